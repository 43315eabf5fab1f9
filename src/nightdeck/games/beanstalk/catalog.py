"""The book's lists and tables, read from `data/`."""

from typing import Annotated, Literal, TypeVar, get_args

from msgspec import Meta

from nightdeck.content.data import load_table
from nightdeck.engine.catalog import Entry
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import FIXED, Count, Id, Line, Record, Text
from nightdeck.games.beanstalk.effects import NO_CHANGE, Effect, Modifier, Small

T = TypeVar("T")

Characteristic = Literal["brawn", "agility", "intellect", "cunning", "willpower", "presence"]
Derived = Literal["soak", "wound_threshold", "strain_threshold", "melee_defense", "ranged_defense"]
Band = Literal["engaged", "short", "medium", "long", "extreme", "strategic"]
Group = Literal["general", "social", "combat", "knowledge", "computers"]
IceType = Literal["barrier", "sentry", "code-gate"]
Limb = Literal["arm", "leg"]
Span = Literal["round", "encounter", "session"]
Difficulty = Annotated[int, Meta(ge=0, le=5)]
Rating = Annotated[int, Meta(ge=0, le=10)]
Strength = Annotated[int, Meta(ge=0, le=30)]
Credits = Annotated[int, Meta(ge=0, le=1_000_000_000)]

CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
DIFFICULTIES = ("Simple", "Easy", "Average", "Hard", "Daunting", "Formidable")
SIMPLE, EASY, AVERAGE, HARD, DAUNTING, FORMIDABLE = range(6)


def table(name: str, entry: type[T]) -> dict[str, T]:
    return load_table("nightdeck.games.beanstalk", name, entry)


class Skill(Entry):
    characteristic: Characteristic
    group: Group = "general"
    opposed_by: Id = ""


SKILLS = table("skills", Skill)
SkillId = Annotated[str, one_of("skill", SKILLS, or_own="skill")]

_TAGS = SKILLS | {
    id: Entry(name=f"Any {id} check") for id in get_args(Literal[Group, Characteristic])
}
CheckTag = Annotated[str, one_of("skill, group or characteristic", _TAGS, or_own="skill")]
CONDITIONS = table("conditions", Entry)
QUALITIES = table("qualities", Entry)
QualityId = Annotated[str, one_of("quality", QUALITIES)]


class Injury(Entry):
    up_to: int
    """The highest roll that gives it."""
    severity: int
    strain: int = 0
    at_once: list[Effect] = []
    lasting: list[Effect] = []
    limbs: dict[Limb, Effect] = {}
    """What lasts, by the limb that it strikes. That takes the place of the reminder."""
    remind: str = ""


INJURIES = table("injuries", Injury)
InjuryId = Annotated[str, one_of("Critical Injury", INJURIES)]


class Choice(Record):
    """What is chosen as a talent is taken."""

    of: Literal["skill", "noncombat-skill", "career-skill", "characteristic", "program"]
    """A "career-skill" is one that the talent makes a career skill."""
    among: list[SkillId] = []
    first: Rating = 1
    later: Rating = 0
    """How many more come with each rank after the first."""


class TalentCheck(Record):
    skill: SkillId
    difficulty: Difficulty


class Talent(Entry, kw_only=True):
    tier: Annotated[int, Meta(ge=0, le=5, title="Tier (0 cannot be bought)")]
    ranked: bool = False
    requires: Id = ""
    choice: Annotated[Choice | None, FIXED] = None

    adds: Annotated[dict[Derived, Small], Meta(title="What each rank adds")] = {}
    dice: Annotated[Modifier, Meta(title="What each rank adds to a check")] = NO_CHANGE
    on: Annotated[list[CheckTag], Meta(title="The checks that it adds to")] = []
    remind_on: Annotated[list[CheckTag], Meta(title="The checks that it is shown beside")] = []

    activation: Literal["passive", "incidental", "out-of-turn", "maneuver", "action"] = "passive"
    once_per: Span | None = None
    strain: Annotated[Rating, Meta(title="Strain to use it")] = 0
    story_points: Annotated[Rating, Meta(title="Story Points to use it")] = 0
    check: TalentCheck | None = None
    asks: Annotated[Line, Meta(title="What its user is asked to write")] = ""

    published: Id = ""
    """How the published Genesys rules have it, where they differ from this book."""
    summary: Text = ""


TALENTS = table("talents", Talent)
TalentId = Annotated[str, one_of("talent", TALENTS, or_own="talent")]


class Goods(Entry, kw_only=True):
    """Anything that has a price."""

    price: Credits = 0
    rarity: Rating = 0
    restricted: bool = False
    encumbrance: Count = 0


class Computer(Goods):
    icebreakers: int


class Interface(Goods):
    strain_threshold: int = 0
    always_linked: bool = False


COMPUTERS = table("computers", Computer)
INTERFACES = table("interfaces", Interface)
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


class IceProfile(Goods, kw_only=True):
    type: IceType
    strength: Strength
    on_fail: Sting | None = None
    lets_through: bool = False
    """It does not keep out a runner who fails to break it."""
    stands_down: bool = False
    """After a failure it deactivates as though broken."""
    triggers: list[Trigger] = []
    """Only the first that the symbols can pay for is set off."""
    most_protected: Annotated[int, Meta(ge=1, le=100, title="Sub-systems it can protect")] = 1
    summary: Text = ""


class BreakerProfile(Goods, kw_only=True):
    affects: list[IceType]
    strength: Strength
    fits_pad: bool = True
    summary: Text = ""


ICE = table("ice", IceProfile)
ICEBREAKERS = table("icebreakers", BreakerProfile)
IceId = Annotated[str, one_of("ice", ICE)]
BreakerId = Annotated[str, one_of("icebreaker", ICEBREAKERS)]
