"""Vehicles, who is aboard, and the chase that they may be in."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from nightdeck.engine.events import EVERYONE, GM_ONLY, Audience
from nightdeck.engine.state import FIXED, Count, Id, Name, Record
from nightdeck.games.beanstalk.catalog import Difficulty, Rating
from nightdeck.games.beanstalk.effects import Timer
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.vehicles.catalog import (
    CRITICAL_HITS,
    VEHICLES,
    Arc,
    Component,
    ControlSkill,
    CriticalHitId,
    Handling,
    MountProfile,
    Seats,
    Speed,
    VehicleId,
    VehicleProfile,
)

MOST_VEHICLES = 100
MOST_AMOUNT = 20
"""Of anything that grows with a check's symbols, which a typed result could make any size."""
COMPONENTS: tuple[Component, ...] = get_args(Component)
LEFT_BY_A_JURY_RIG: tuple[Component, ...] = ("defenses", "hull", "navigation", "weapons")

Post = Literal["pilot", "gunner", "passenger"]
Escape = Literal["medium", "long", "extreme", "strategic"]
Marking = Literal[
    "advantage",
    "barrage",
    "boosted",
    "braced",
    "course",
    "evading",
    "fire-discipline",
    "full-throttle",
    "hacked",
    "held",
    "intercepting",
    "jammed",
]


class Mount(Record):
    """One of a vehicle's weapons."""

    kind: Id
    """Those of one kind make a battery."""
    weapon: Weapon
    arc: Annotated[Arc, Meta(title="Fire arc")] = "all"
    own: Annotated[MountProfile | None, FIXED] = None

    @property
    def name(self) -> str:
        return self.weapon.name


class Harm(Record):
    """An unrepaired Critical Hit."""

    hit: CriticalHitId
    mount: Id = ""
    """The weapon that it put out of use."""
    fatal_in: Timer | None = None


class Mark(Record):
    """Something passing that a vehicle is under."""

    kind: Annotated[Marking, FIXED]
    timer: Timer | None = None
    """With no timer it lasts until it is removed, or the encounter ends."""
    ends_early: Annotated[bool, FIXED] = False
    """It ends as the last turn of its timer begins."""
    amount: Annotated[int, Meta(ge=0, le=MOST_AMOUNT)] = 1
    other: Id = ""
    """The vehicle that it has the advantage over, whoever holds it, or its barrage's weapon."""


class Spent(Record):
    """What a vehicle has had this round, whoever was at the controls."""

    maneuvers: Annotated[Count, Meta(title="Pilot Only maneuvers")] = 0
    action: Annotated[bool, Meta(title="Pilot Only action")] = False
    move: Annotated[bool, Meta(title="Forced move")] = False
    spare: Annotated[Count, Meta(title="Bands kept to follow the quarry with")] = 0


class Vehicle(Record, kw_only=True):
    id: Id
    name: Name
    kind: Annotated[VehicleId, FIXED]
    own: Annotated[VehicleProfile | None, FIXED] = None
    side: Literal["party", "opposition"]
    owner: Id = ""

    skill: Annotated[ControlSkill, Meta(title="Control skill")]
    silhouette: Rating
    max_speed: Speed
    handling: Handling
    defense: Rating
    armor: Rating
    hull_threshold: Count
    strain_threshold: Annotated[Count, Meta(title="System strain threshold")]
    seats: Seats
    open: Annotated[bool, Meta(title="Its riders are in the open")] = False
    mounts: Annotated[dict[str, Mount], Meta(title="Weapons")] = {}

    hull: Annotated[Count, Meta(title="Hull trauma")] = 0
    strain: Annotated[Count, Meta(title="System strain")] = 0
    harms: Annotated[list[Harm], Meta(title="Critical Hits")] = []
    broken: Annotated[list[Component], Meta(title="Compromised by other means")] = []
    jury_rigged: Annotated[bool, Meta(title="Running on an emergency repair")] = False
    burning: bool = False
    destroyed: bool = False
    patched_in: Annotated[int | None, FIXED] = None
    """The encounter, or the lull, that had the one attempt at its hull."""

    parked: Annotated[bool, Meta(title="Parked outside the scene")] = False
    zone: Annotated[int, Meta(ge=-99, le=99)] = 0
    speed: Speed = 0
    crew: Annotated[dict[str, Post], FIXED] = {}
    marks: Annotated[list[Mark], Meta(title="Passing effects")] = []
    spent: Annotated[Spent, Meta(title="Used this round")] = field(default_factory=Spent)
    scanned: Annotated[bool, Meta(title="The other side knows its weapons and thresholds")] = False

    @property
    def profile(self) -> VehicleProfile:
        return self.own or VEHICLES[self.kind]

    @property
    def insiders(self) -> Audience:
        """Who may know its numbers."""
        return EVERYONE if self.side == "party" else GM_ONLY

    @property
    def overstrained(self) -> bool:
        return self.strain > self.strain_threshold

    @property
    def disabled(self) -> bool:
        return self.destroyed or self.hull > self.hull_threshold or self.overstrained

    def compromised(self, component: Component) -> bool:
        return (
            self.disabled
            or component in self.broken
            or (self.jury_rigged and component in LEFT_BY_A_JURY_RIG)
            or (component == "defenses" and self.mark("hacked") is not None)
            or any(component in CRITICAL_HITS[harm.hit].compromises for harm in self.harms)
        )

    def battery(self, kind: str) -> list[Mount]:
        return [mount for mount in self.mounts.values() if mount.kind == kind]

    def can_fire(self, mount: str) -> bool:
        return not (self.compromised("weapons") or any(h.mount == mount for h in self.harms))

    def mark(self, kind: Marking) -> Mark | None:
        for mark in self.marks:
            if mark.kind == kind:
                return mark
        return None

    def amount(self, kind: Marking) -> int:
        return sum(mark.amount for mark in self.marks if mark.kind == kind)

    def lose(self, kind: Marking) -> None:
        self.marks = [mark for mark in self.marks if mark.kind != kind]

    def gain(self, mark: Mark) -> None:
        """In place of any other of its kind."""
        self.lose(mark.kind)
        self.marks.append(mark)

    def has_the_advantage(self, over: "Vehicle") -> bool:
        return any(mark.kind == "advantage" and mark.other == over.id for mark in self.marks)


class Chase(Record):
    """One vehicle runs and the other side's follow. With no quarry, it is a dogfight."""

    quarry: Id = ""
    escape: Annotated[Escape, Meta(title="The range at which the quarry gets away")] = "extreme"
    winner: Annotated[Literal["party", "opposition"] | None, FIXED] = None


class TrafficNumbers(Record):
    terrain: Annotated[Rating, Meta(title="Setback from the terrain")] = 0
    hull_price: Annotated[Count, Meta(title="Credits to repair 1 hull trauma")] = 100
    fire_wounds: Annotated[Rating, Meta(title="Wounds a round aboard a burning vehicle")] = 3
    component_repair: Annotated[Difficulty, Meta(title="Difficulty to repair a component")] = 2


class Traffic(TrafficNumbers):
    vehicles: dict[str, Vehicle] = {}
    chase: Chase | None = None

    def carrying(self, character: str) -> Vehicle | None:
        for vehicle in self.vehicles.values():
            if character in vehicle.crew:
                return vehicle
        return None

    @property
    def quarry(self) -> Vehicle | None:
        """While a chase is on."""
        chase = self.chase
        return self.vehicles.get(chase.quarry) if chase and not chase.winner else None
