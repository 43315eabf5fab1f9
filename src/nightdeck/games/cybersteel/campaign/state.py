"""The city, the crew's standing in it, and the operation in hand."""

from typing import Annotated, Literal

from msgspec import Meta, field

from nightdeck.engine.state import FIXED, Count, Id, Line, Name, Record, Text
from nightdeck.games.cybersteel.campaign.catalog import (
    Ability,
    EffectKind,
    Goods,
    HoldingKind,
    LayerId,
    MissionId,
    Pressure,
    Reach,
    RetaliationId,
    Status,
)

MOST_PROJECTS = 20
CREW = "crew"
"""Its key among the factions, wherever Influence is held."""
NOBODY = "nobody"
"""In place of a faction."""

Tier = Annotated[int, Meta(ge=1, le=4)]
Influence = Annotated[int, Meta(ge=0, le=20)]
Boxes = Annotated[int, Meta(ge=4, le=8, multiple_of=2)]
Stage = Literal[
    "planning", "playing", "sentence", "retaliate", "advance", "exploit", "score", "record"
]


class Project(Record):
    name: Line
    progress: Count = 0
    length: Annotated[int, Meta(ge=1, le=20, title="Advances that finish it")] = 4


class Faction(Record, kw_only=True):
    name: Name
    summary: Annotated[Line, Meta(title="What it runs")] = ""
    layer: Annotated[LayerId, Meta(title="Power Layer")] = "street"
    tier: Tier = 1
    dnd: Annotated[bool, Meta(title="DND-tagged")] = False
    retaliation: Annotated[Line, Meta(title="Typical Retaliation")] = ""
    goal: Annotated[Line, Meta(title="Current Goal")] = ""
    projects: Annotated[list[Project], Meta(max_length=MOST_PROJECTS)] = []
    products: Annotated[Goods, Meta(title="Product line")] = field(default_factory=Goods)
    notes: Annotated[Text, Meta(title="The GM's notes")] = ""


class Territory(Record, kw_only=True):
    name: Name
    summary: Line = ""
    district: Name
    agora: Annotated[bool, Meta(title="It is a quarter of the Agora")] = False
    influence: dict[str, Influence] = {}
    """Of the crew and of every faction."""


class Holding(Record, kw_only=True):
    """A Claim, a Contact or an Asset. Every other kind is a sort of Asset."""

    name: Name
    kind: HoldingKind = "asset"
    tier: Tier = 1
    territory: Id = ""
    summary: Line = ""
    status: Status = "held"
    why: Annotated[Line, Meta(title="Why it is not held")] = ""
    new: Annotated[bool, FIXED] = False
    """Gained since the last close-out."""


class Award(Record):
    source: Line
    points: Count


class Lasting(Record, kw_only=True):
    id: Id
    kind: Annotated[EffectKind, FIXED]
    text: Line
    result: Id
    """The name of the Retaliation, or whatever else began it."""
    faction: Id = ""
    territory: Id = ""
    reach: Reach = "territory"
    threat: Id = ""
    """Answering this one ends it."""


class Threat(Record, kw_only=True):
    id: Id
    result: Annotated[RetaliationId, FIXED]
    faction: Id
    territory: Id
    influence: Annotated[Literal["none", "one", "all"], Meta(title="Influence at stake")]
    holding: Id = ""
    aim: Annotated[Line, Meta(title="What else it is aimed at")] = ""
    tracker: Id = ""


class Worked(Record):
    """How a step of the mission went."""

    how: Literal["done", "at a cost", "skipped"]
    price: Line = ""


class Prep(Record, kw_only=True):
    """The GM's half of the prep sheet."""

    wants: Annotated[Line, Meta(title="What the crew wants")] = ""
    helper: Annotated[Line, Meta(title="Somebody who helps")] = ""
    obstacle: Annotated[Line, Meta(title="Somebody who gets in the way")] = ""
    boxes: Annotated[Boxes, Meta(title="Scene Tracker boxes")] = 6
    response: Annotated[Line, Meta(title="What happens when it fills")] = ""
    deed: Annotated[Line, Meta(title="Because the crew…")] = ""
    loss: Annotated[Line, Meta(title="…they can no longer reliably…")] = ""
    restricted: Annotated[bool, Meta(title="It touches a Nexus, Mythos or restricted tech")] = False


class Plan(Record, kw_only=True):
    faction: Id
    territory: Id
    ability: Ability
    mission: Annotated[MissionId | None, FIXED] = None
    second: Annotated[Pressure, Meta(title="Second pressure")] | None = None
    prep: Annotated[Prep, Meta(title="Prep sheet")] = field(default_factory=Prep)
    spoils: Annotated[list[Holding], Meta(title="What the crew stands to gain")] = []
    reinforcements: Annotated[list[str], FIXED] = []
    """Secret adversaries whom a full Scene Tracker reveals."""
    stage: Annotated[Stage, FIXED] = "planning"
    tracker: Id = ""
    steps: Annotated[list[Worked], FIXED] = []
    hurt: Annotated[bool, FIXED] = False
    """The faction lost Influence."""
    outcome: Id = ""
    """As it stood at the Influence Test."""
    beneficiary: Id = ""

    @property
    def is_closing(self) -> bool:
        return self.stage not in ("planning", "playing")


def turns_of_phrase(hurt: bool) -> tuple[str, str]:
    """How the closing sentence opens, and what it says that the faction can do."""
    return ("Because", "no longer") if hurt else ("Although", "still")


class Sentence(Record):
    deed: Line
    faction: Line
    loss: Line
    territory: Line
    hurt: Annotated[bool, Meta(title="The faction lost Influence")] = True

    def __str__(self) -> str:
        opening, can = turns_of_phrase(self.hurt)
        effect = f"{self.faction} can {can} reliably {self.loss} in {self.territory}"
        return f"{opening} the crew {self.deed}, {effect}."


class CampaignHouse(Record):
    """What the book does not print. These defaults are Nightdeck's own."""

    most_influence: Annotated[int, Meta(ge=1, le=20, title="Most Influence in a territory")] = 5
    contact_stress: Annotated[Count, Meta(title="Stress that using a Contact costs")] = 0
    bribe: Annotated[Count, Meta(title="Resources that a checkpoint bribe costs")] = 1
    price_percent: Annotated[Count, Meta(title="Market prices, as a percentage")] = 100
    fence_percent: Annotated[Count, Meta(title="Percentage of the price that a fence pays")] = 50
    repair: Annotated[Count, Meta(title="Resources that a shop repair costs")] = 2
    surgery: Annotated[Count, Meta(title="Resources that surgery costs")] = 3
    question_1: Line = "Can they still {ability} here tomorrow, as they did yesterday?"
    question_2: Line = "Do they still have the people and the means to {ability}?"
    question_3: Line = "Can they make good the damage without outside help?"
    question_4: Line = "Do the locals still believe that they can {ability}?"


class Campaign(Record, kw_only=True):
    house: Annotated[CampaignHouse, Meta(title="House values")] = field(
        default_factory=CampaignHouse
    )
    factions: dict[str, Faction] = {}
    territories: dict[str, Territory] = {}
    here: Id = ""
    """The territory that the crew is in."""
    plan: Annotated[Plan, Meta(title="The operation")] | None = None

    tier: Annotated[Tier, Meta(title="Crew Tier")] = 1
    points: Annotated[Count, Meta(title="Crew Tier Points")] = 0
    earned: Annotated[list[Award], Meta(title="Points not yet scored")] = []
    milestones: Annotated[list[int], FIXED] = []
    """The Crew Tiers whose milestones have been reached."""
    resources: Count = 0
    stress: Count = 0
    stocked: Annotated[Goods, Meta(title="Your own entries that are on sale")] = field(
        default_factory=Goods
    )
    ledger: dict[str, Holding] = {}

    threats: dict[str, Threat] = {}
    lasting: Annotated[dict[str, Lasting], Meta(title="Lasting effects")] = {}
    sentences: list[Sentence] = []

    def name_of(self, holder: str) -> str:
        return "the crew" if holder == CREW else self.factions[holder].name

    def district_of(self, territory: str) -> str:
        return self.territories[territory].district if territory else ""
