"""What takes cards and wounds: the part that all share, ICE, and people in the flesh."""

from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.state import FIXED, GM, Count, Id, Line, Name, Record, Text
from nightdeck.games.cyberspace.alterations import Altered
from nightdeck.games.cyberspace.catalog import (
    ICE_CLASSES,
    AlertLevel,
    Amount,
    EdgeId,
    Element,
    IceClass,
    IceClassId,
    IceFunctionId,
    IcePowerId,
    Ids,
    Modifier,
    Sides,
    TraitId,
)

MOST_WOUNDS = 3
"""One more incapacitates a Wild Card."""
Wounds = Annotated[int, Meta(ge=0, le=MOST_WOUNDS + 1)]
Round = Annotated[int, Meta(ge=0, le=10**6)]
SESSION_BENNIES = 3
FOE_BENNIES = 2
WaitsFor = Annotated[Literal["own-actions", "every-roll", "nothing"], Meta(title="Dice wait for")]
OfferBennies = Annotated[Literal["in-trouble", "always", "never"], Meta(title="Offer a Benny")]
MOST_SKILLS, MOST_REMINDERS, LONGEST_REMINDER = 80, 200, 1000
OwnSkills = Annotated[dict[Name, Sides], Meta(max_length=MOST_SKILLS)]
BySkill = Annotated[dict[Name, Modifier], Meta(max_length=MOST_SKILLS)]
MOST_RANKS = 5
Edges = dict[EdgeId, Annotated[int, Meta(ge=0, le=MOST_RANKS)]]
Overrides = dict[Literal["parry", "toughness"], Amount]
ReminderKind = Literal["edge", "hindrance", "power", "ability", "gear", "other"]


class Reminder(Record, omit_defaults=True):
    """Something on a character's sheet that these rules leave to the table."""

    name: Name
    kind: ReminderKind = "other"
    text: Annotated[str, Meta(max_length=LONGEST_REMINDER)] = ""
    rolls: BySkill = {}
    """The character's own traits at whose rolls it is shown, each with what it may add."""


Reminders = Annotated[list[Reminder], Meta(max_length=MOST_REMINDERS)]


class Figure(Record, kw_only=True):
    id: Id
    name: Name
    player: Annotated[bool, FIXED] = False
    at: Id = ""
    """Its node, if it is in the network."""
    wild_card: bool = True
    bennies: Amount = 0
    wounds: Wounds = 0
    shaken: bool = False
    stunned_until: Annotated[Round, Meta(title="Cannot recover until after round")] = 0
    paralysed: Annotated[Amount, Meta(title="Cards to lose to Paralysis")] = 0
    infected: bool = False
    hidden: bool = False
    held: Id = ""
    """The card that it is holding."""
    by_hand: Annotated[bool, Meta(title="The GM plays its cards")] = False
    waits_for: WaitsFor = "own-actions"
    offer_bennies: OfferBennies = "in-trouble"

    @property
    def seat(self) -> str:
        return self.id if self.player else GM

    @property
    def down(self) -> bool:
        return self.wounds > (MOST_WOUNDS if self.wild_card else 0)

    @property
    def friendly(self) -> bool:
        """It is on the players' side."""
        return self.player


class Design(Record, kw_only=True, rename={"grade": "class"}):
    """A kind of ICE that a network can release."""

    name: Name
    grade: IceClassId = "ordinary"
    function: IceFunctionId = "combat"
    powers: Annotated[list[IcePowerId], Meta(max_length=24)] = []
    """Those beyond what its class has."""
    advanced: Annotated[
        list[Literal["paralysis", "poison", "spawning"]],
        Meta(max_length=3, title="Powers in their advanced form"),
    ] = []
    enhanced: Annotated[list[TraitId], Meta(max_length=10, title="Enhanced traits")] = []
    size: Annotated[int, Meta(ge=-2, le=10)] = 0
    element: Annotated[Element, Meta(title="Element, for Elemental or Immunity")] = "shock"
    weak_to: Literal["heat", "cold", "shock", "melee", "powers"] = "powers"
    flaw: Annotated[Line, Meta(title="Its Feature")] = ""
    die: Annotated[Sides | None, Meta(title="Die, if not its class's")] = None
    alert: Annotated[AlertLevel | None, Meta(title="Released from alert level")] = None
    copies: Annotated[int, Meta(ge=0, le=20, title="Most that alerts keep running")] = 1
    outside: Annotated[bool, Meta(title="IntruderSystems send it")] = False

    @property
    def of_class(self) -> IceClass:
        return ICE_CLASSES[self.grade]

    @property
    def released_from(self) -> int:
        return self.alert or self.of_class.alert

    def has(self, power: str) -> bool:
        return power in self.powers or power in self.of_class.powers


class Ice(Figure, kw_only=True):
    design: Id
    source: Id
    """The node whose capacity it uses."""
    post: Id = ""
    """The node that the GM stood it in, if no alert released it."""
    came_from: Id = ""
    """The node that it last left, which is its side of a Barrier."""
    master: Id = ""
    """The persona that has turned it."""
    met: Ids = []
    vetted: Ids = []
    """Those whom it has challenged at this alert level."""
    probed: Ids = []
    spotted: Ids = []
    """Those whom it sees in spite of a power."""
    quarry: Id = ""
    """Whom it follows, tracks, or is about to suspend."""
    detours: Annotated[Count, Meta(title="Wrong turnings left to check")] = 0
    spawned: Annotated[bool, Meta(title="It has spawned, or is a spawn")] = False
    overrides: Overrides = {}

    @property
    def friendly(self) -> bool:
        return bool(self.master)


class Character(Figure, kw_only=True):
    """Somebody with a body and a sheet of their own, whether or not they have a deck."""

    concept: Line = ""
    notes: Text = ""
    skills: Annotated[OwnSkills, Meta(title="The character's own skills")] = {}
    modifiers: Annotated[BySkill, Meta(title="Modifiers on those skills")] = {}
    edges: Edges = {}
    reminders: Reminders = []
    pace: Amount | None = None
    armour: Annotated[Amount, Meta(title="Armour, counted in the body's Toughness")] = 0
    fresh_bennies: Annotated[Amount | None, Meta(title="Bennies at the start of a run")] = None
    altered: Altered = {}

    def has(self, edge: str) -> bool:
        return bool(self.edges.get(edge))


class Person(Character, kw_only=True):
    """A friend or a guard, in the physical world."""

    parry: Amount | None = None
    toughness: Amount = 5
    present: bool = True
    called_at: Annotated[AlertLevel | None, Meta(title="Called at alert level")] = None
    arrives: Annotated[Round | None, Meta(title="Arrives in round")] = None
    stalled: Annotated[Amount, Meta(title="Cards to lose to stalling")] = 0
    standing_by: Annotated[bool, Meta(title="Takes no cards until a guard comes")] = False
