"""The book's lists and tables, read from `data/`."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from nightdeck.content.data import load_table
from nightdeck.engine.catalog import Entry
from nightdeck.engine.rulings import Ruling
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import Count, Record
from nightdeck.games.beanstalk.effects import Effect

T = TypeVar("T")

Characteristic = Literal["brawn", "agility", "intellect", "cunning", "willpower", "presence"]
Derived = Literal["soak", "wound_threshold", "strain_threshold", "melee_defense", "ranged_defense"]
Band = Literal["engaged", "short", "medium", "long", "extreme", "strategic"]
IceType = Literal["barrier", "sentry", "code-gate"]
Rating = Annotated[int, Meta(ge=0, le=10)]

DIFFICULTIES = ("Simple", "Easy", "Average", "Hard", "Daunting", "Formidable")
SIMPLE, EASY, AVERAGE, HARD, DAUNTING, FORMIDABLE = range(6)


def _table(name: str, entry: type[T]) -> dict[str, T]:
    return load_table("nightdeck.games.beanstalk", name, entry)


class Skill(Entry):
    characteristic: Characteristic
    group: Literal["general", "social", "combat", "knowledge", "computers"] = "general"
    opposed_by: str = ""


SKILLS = _table("skills", Skill)
SkillId = Annotated[str, one_of("skill", SKILLS)]

CONDITIONS = _table("conditions", Entry)
QUALITIES = _table("qualities", Entry)
QualityId = Annotated[str, one_of("quality", QUALITIES)]


class Injury(Entry):
    up_to: int
    """The highest roll that gives it."""
    severity: int
    strain: int = 0
    at_once: list[Effect] = []
    lasting: list[Effect] = []
    remind: str = ""


INJURIES = _table("injuries", Injury)
InjuryId = Annotated[str, one_of("Critical Injury", INJURIES)]


class Talent(Entry):
    tier: int
    ranked: bool = False
    adds: dict[Derived, int] = {}
    """What each rank adds to a derived number."""
    remind_on: list[str] = []


TALENTS = _table("talents", Talent)
TalentId = Annotated[str, one_of("talent", TALENTS)]


class WeaponProfile(Entry):
    skill: SkillId
    damage: Count
    """Brawl and Melee weapons add their user's Brawn to it."""
    crit: Rating
    range: Band = "engaged"
    qualities: dict[QualityId, Rating] = {}


class ArmorProfile(Entry):
    soak: Rating = 0
    defense: Rating = 0


WEAPONS = _table("weapons", WeaponProfile)
ARMOR = _table("armor", ArmorProfile)


class Computer(Entry):
    icebreakers: int


class Interface(Entry):
    strain_threshold: int = 0
    always_linked: bool = False


COMPUTERS = _table("computers", Computer)
INTERFACES = _table("interfaces", Interface)
ComputerId = Annotated[str, one_of("computer", COMPUTERS)]
InterfaceId = Annotated[str, one_of("interface", INTERFACES)]


class Sting(Record):
    """What a piece of ice does to a runner."""

    strain: int = 0
    wounds: int = 0
    alerts: bool = False
    traces: int = 0
    breaker_damage: int = 0
    boots: bool = False


class Trigger(Record):
    """A sting that the symbols of a break check set off, pass or fail."""

    sting: Sting
    on_bmi: Sting | None = None
    threat: int = 0
    despair: int = 0
    repeats: bool = False


class IceProfile(Entry):
    type: IceType
    strength: int
    price: int
    rarity: int
    restricted: bool = False
    on_fail: Sting | None = None
    lets_through: bool = False
    """It does not keep out a runner who fails to break it."""
    stands_down: bool = False
    """After a failure it deactivates as though broken."""
    triggers: list[Trigger] = []
    """Only the first that the symbols can pay for is set off."""
    most_protected: int = 1


class BreakerProfile(Entry):
    affects: list[IceType]
    strength: int
    price: int
    rarity: int
    restricted: bool = False
    fits_pad: bool = True


ICE = _table("ice", IceProfile)
ICEBREAKERS = _table("icebreakers", BreakerProfile)
IceId = Annotated[str, one_of("ice", ICE)]
BreakerId = Annotated[str, one_of("icebreaker", ICEBREAKERS)]

RULINGS = _table("rulings", Ruling)
