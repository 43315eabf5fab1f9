"""The book's lists and tables, read from `data/`."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from nightdeck.content.data import load_table
from nightdeck.engine.catalog import Catalog, Entry, OwnEntries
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
Strength = Annotated[int, Meta(ge=0, le=30)]
Credits = Annotated[int, Meta(ge=0, le=1_000_000_000)]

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

    def __post_init__(self) -> None:
        if SKILLS[self.skill].group != "combat":
            skills = ", ".join(id for id, skill in SKILLS.items() if skill.group == "combat")
            raise ValueError(f"a weapon's skill is one of {skills}")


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

    strain: Count = 0
    wounds: Count = 0
    alerts: bool = False
    traces: Rating = 0
    breaker_damage: Rating = 0
    boots: bool = False


class Trigger(Record):
    """A sting that the symbols of a break check set off, pass or fail."""

    sting: Sting
    on_bmi: Sting | None = None
    threat: Rating = 0
    despair: Annotated[int, Meta(ge=0, le=1)] = 0
    repeats: bool = False

    def __post_init__(self) -> None:
        if not (self.threat or self.despair):
            raise ValueError("a trigger needs some threat or a despair to set it off")


class IceProfile(Entry):
    type: IceType
    strength: Strength
    price: Credits
    rarity: Rating
    restricted: bool = False
    on_fail: Sting | None = None
    lets_through: bool = False
    """It does not keep out a runner who fails to break it."""
    stands_down: bool = False
    """After a failure it deactivates as though broken."""
    triggers: list[Trigger] = []
    """Only the first that the symbols can pay for is set off."""
    most_protected: Annotated[int, Meta(ge=1, le=100, title="Sub-systems it can protect")] = 1


class BreakerProfile(Entry):
    affects: list[IceType]
    strength: Strength
    price: Credits
    rarity: Rating
    restricted: bool = False
    fits_pad: bool = True


ICE = _table("ice", IceProfile)
ICEBREAKERS = _table("icebreakers", BreakerProfile)
IceId = Annotated[str, one_of("ice", ICE)]
BreakerId = Annotated[str, one_of("icebreaker", ICEBREAKERS)]

CATALOG: Catalog = {
    "skill": SKILLS,
    "condition": CONDITIONS,
    "injury": INJURIES,
    "talent": TALENTS,
    "quality": QUALITIES,
    "gear": {**WEAPONS, **ARMOR, **COMPUTERS, **INTERFACES},
    "ice": ICE,
    "icebreaker": ICEBREAKERS,
}


class Own(OwnEntries):
    ice: dict[str, IceProfile] = {}
    icebreaker: dict[str, BreakerProfile] = {}
    weapon: dict[str, WeaponProfile] = {}
    armor: dict[str, ArmorProfile] = {}


RULINGS = _table("rulings", Ruling)
