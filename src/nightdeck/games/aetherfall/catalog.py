"""The book's tables, read from `data/`."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from nightdeck.content.data import load_table
from nightdeck.engine.catalog import Entry
from nightdeck.engine.rulings import Ruling
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import Id, Line

T = TypeVar("T")

STATS = {id: Entry(name=id.upper()) for id in ("br", "pc", "in", "sp", "aw", "pw")}
StatId = Annotated[str, one_of("stat", STATS)]
Fault = Literal["jammed", "broken", "destroyed"]
Points = Annotated[int, Meta(ge=-200, le=200)]
Speed = Annotated[int, Meta(ge=1, le=30)]
Reliability = Annotated[int, Meta(ge=0, le=200)]
Rating = Annotated[int, Meta(ge=0, le=20, title="Galvanic rating")]
Dice = Annotated[
    str,
    Meta(
        pattern=r"\A[1-9]?[dD][1-9][0-9]?( ?[+-] ?[0-9]{1,2})?\Z", description="dice such as 2d6+1"
    ),
]


def table(name: str, entry: type[T]) -> dict[str, T]:
    return load_table("nightdeck.games.aetherfall", name, entry)


class Span(Entry):
    """Something that the book gives a range for."""

    least: int = 0
    most: int = 0
    open_ended: bool = False

    def value(self, given: int | None = None) -> int:
        """The GM's own, or else the end nearest 0 (ruling ranges)."""
        return min(self.least, self.most, key=abs) if given is None else given


class Disposition(Entry):
    modifier: int


class Skill(Entry):
    stat: StatId
    social: bool = False
    opposed_by: Id = ""
    leaves: Id = ""
    """What a success leaves an NPC, for now."""


class Band(Entry):
    shot: int


SKILLS = table("skills", Skill)
BANDS = table("bands", Band)
SkillId = Annotated[str, one_of("skill", SKILLS, or_own="skill")]
BookSkillId = Annotated[str, one_of("skill", SKILLS)]
BandId = Annotated[str, one_of("range band", BANDS)]


class ChaseAction(Entry):
    speed: int = 0
    bands: int = 0
    penalty: int = 0


class Complication(Entry):
    skills: list[BookSkillId] = []
    """With several, the GM names one."""
    penalty: int = 0


class Vehicle(Entry):
    speed: Annotated[Speed, Meta(title="Counts for a band")]
    reliability: Annotated[Reliability | None, Meta(title="Reliability, if it has an engine")] = (
        None
    )
    obstacles: Annotated[Points, Meta(title="Piloting at obstacles")] = 0
    piloted: bool = True
    exposed: Annotated[bool, Meta(title="A failed obstacle is a crash")] = False
    flies: bool = False


class Weapon(Entry):
    skill: SkillId
    speed: Speed
    damage: Annotated[Dice, Meta(title="Our stand-in damage")]
    reach: BandId = "far"
    reliability: Annotated[Reliability | None, Meta(title="Reliability, if it is a gun")] = None
    galvanic: Rating = 0
    unstable: bool = False


class Mishap(Entry):
    """A row of a table that is rolled on."""

    up_to: int
    counts: int = 0
    fault: Fault | None = None
    damage: str = ""


class SpellTier(Entry):
    margin: Annotated[int, Meta(title="From a margin of")]
    accumulation: int
    backlash: Annotated[int, Meta(title="Backlash %")]


class Spell(Entry):
    backlash: Line
    harms: bool = False


class Analog(Entry):
    rating: Rating


class DeviceClass(Entry):
    reliability: int


class Rung(Entry):
    level: int


class Backing(Entry):
    floor: Annotated[int, Meta(title="Station Floor")]


class Payout(Entry):
    marks: str
    steps: Annotated[int, Meta(title="Steps toward Flush")] = 0
    stops_drift: bool = True
    may_raise_station: bool = False


def row_for(total: int, rows: Mapping[str, Mishap]) -> str:
    return next((id for id, row in rows.items() if total <= row.up_to), list(rows)[-1])


RULINGS = table("rulings", Ruling)
DIFFICULTIES = table("difficulties", Span)
CONSEQUENCES = table("consequences", Entry)
ATTITUDES = table("dispositions", Disposition)
ROLEPLAY = table("roleplay", Span)
CHASE_ACTIONS = table("chase-actions", ChaseAction)
COMPLICATIONS = table("complications", Complication)
VEHICLES = table("vehicles", Vehicle)
ENGINE_FAILURES = table("engine-failures", Mishap)
WEAPONS = table("weapons", Weapon)
MALFUNCTIONS = table("malfunctions", Mishap)
BASELINES = table("baselines", Span)
TRACKING = table("tracking", Entry)
SPELLS = table("spells", Spell)
SPELL_TIERS = table("spell-tiers", SpellTier)
WILD_EFFECTS = table("wild-effects", Entry)
ANALOGS = table("analogs", Analog)
DEVICE_CLASSES = table("device-classes", DeviceClass)
RARITIES = table("rarities", Entry)
STATIONS = table("stations", Rung)
COST_TIERS = table("cost-tiers", Rung)
LEDGER = table("ledger", Entry)
PAYOUTS = table("payouts", Payout)
BACKING = table("backing", Backing)

DispositionId = Annotated[str, one_of("disposition", ATTITUDES)]
VehicleId = Annotated[str, one_of("vehicle", VEHICLES, or_own="vehicle")]
WeaponId = Annotated[str, one_of("weapon", WEAPONS, or_own="weapon")]
SpellId = Annotated[str, one_of("spell", SPELLS, or_own="spell")]
AnalogId = Annotated[str, one_of("analog", ANALOGS)]
RarityId = Annotated[str, one_of("rarity", RARITIES)]
LocationId = Annotated[str, one_of("location", BASELINES)]
