"""Computers, the programs on them, and how far each runner has come."""

from itertools import count
from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.state import FIXED, Count, Id, Line, Name, Record
from nightdeck.games.beanstalk.catalog import (
    COMPUTERS,
    ICE,
    ICEBREAKERS,
    BreakerId,
    BreakerProfile,
    ComputerId,
    Difficulty,
    IceId,
    IceProfile,
    InterfaceId,
    Strength,
)
from nightdeck.games.beanstalk.effects import Timer
from nightdeck.games.beanstalk.wear import MAJOR, Damage
from nightdeck.names import slug

MOST_TRACES = 4
HONED_STRENGTH = 4

Purpose = Literal["shown", "unknown", "secret"]
"""What a runner first sees of a sub-system: its name, only that it is there, or nothing."""


class Breaker(Record):
    kind: Annotated[BreakerId, FIXED]
    active: bool = False
    damage: Damage = 0
    spent: bool = False
    """Faerie has had its one attempt."""
    honed: Timer | None = None
    """Gordian Blade is at strength 4."""
    own: Annotated[BreakerProfile | None, FIXED] = None

    @property
    def id(self) -> str:
        return slug(self.own.name) if self.own else self.kind

    @property
    def profile(self) -> BreakerProfile:
        return self.own or ICEBREAKERS[self.kind]

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def strength(self) -> int:
        return max(self.profile.strength, HONED_STRENGTH if self.honed else 0)

    @property
    def usable(self) -> bool:
        return self.damage < MAJOR and not self.spent


class Rig(Record):
    computer: ComputerId
    interface: InterfaceId | None = None
    deep: bool = False
    damage: Damage = 0
    breakers: dict[str, Breaker] = {}

    @property
    def name(self) -> str:
        return COMPUTERS[self.computer].name

    @property
    def works(self) -> bool:
        return self.damage < MAJOR

    @property
    def on_bmi(self) -> bool:
        return self.interface is not None and self.works

    @property
    def running(self) -> list[Breaker]:
        """The active icebreakers, strongest first. Only Codeslinger allows two."""
        active = (b for b in self.breakers.values() if b.active and b.damage < MAJOR)
        return sorted(active, key=lambda breaker: -breaker.strength)


class Ice(Record):
    id: Id
    kind: IceId
    strength: Strength
    protects: Annotated[list[str], FIXED]
    active: bool = True
    damage: Damage = 0
    down: Timer | None = None
    sealed: bool = False
    """It stays down for the rest of the encounter."""
    corroded: Count = 0
    """Strength lost for the rest of the encounter."""
    talked_down: list[Timer] = []
    reinforced: Timer | None = None
    dynamic_code: Count = 0
    """Setback on the next attempt to break it."""
    has_learned: bool = False
    """Syn 2.2 has been failed."""
    own: Annotated[IceProfile | None, FIXED] = None

    @property
    def profile(self) -> IceProfile:
        return self.own or ICE[self.kind]

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def up(self) -> bool:
        return self.active and self.damage < MAJOR


class Subsystem(Record):
    id: Id
    name: Name
    purpose: Purpose = "shown"
    result: Annotated[Line, Meta(title="Told when commanded")] = ""
    commands_needed: Annotated[int, Meta(ge=1, le=9)] = 1
    commands: Count = 0

    @property
    def commanded(self) -> bool:
        return self.commands >= self.commands_needed


class Run(Record):
    """One runner's standing on one system."""

    inside: bool = False
    mapped: bool = False
    """They have been in, and so have seen which sub-systems there are."""
    at: Id = ""
    reached: Annotated[list[str], FIXED] = []
    known: Annotated[dict[str, int], FIXED] = {}
    """Each piece of ice that they have identified, with its strength when they last saw it."""
    encounters: Annotated[dict[str, int], FIXED] = {}
    openings: Annotated[dict[str, int], FIXED] = {}
    """Successes that Garrote has stored against each sentry."""
    slipped_past: Annotated[list[str], FIXED] = []
    held_by: Id = ""
    """The Janus that they must try again."""
    back_door: bool = False
    locked_out: bool = False
    disguised: Annotated[bool, Meta(title="Has disguised their signature")] = False
    noticed: bool = False
    traces: Annotated[int, Meta(ge=0, le=MOST_TRACES)] = 0
    wrong_person: Annotated[bool, Meta(title="The trace has one detail wrong")] = False
    tracks_covered: Count = 0
    recognized: Count = 0
    broke_in_round: Annotated[int, FIXED] = 0
    """When their action last broke a piece of ice, if Burn Through has not followed it up."""

    def move_to(self, subsystem: str) -> None:
        self.at, self.slipped_past, self.held_by = subsystem, [], ""


class System(Record):
    id: Id
    name: Name
    difficulty: Annotated[Difficulty, Meta(title="Difficulty to access, 0 to 5")]
    secret: Annotated[bool, Meta(title="Unknown to the players")] = False
    terminal: Annotated[int, Meta(ge=0, le=20, title="Zone of its only terminal")] | None = None
    one_check: Annotated[bool, Meta(title="Players may make a one-check run on it")] = False
    damage: Damage = 0
    sysops: Annotated[list[str], FIXED] = []
    studied_by: Annotated[list[str], FIXED] = []
    """Those to whose checks Web of Knowledge adds a Success, for this encounter."""
    backed_up: Annotated[bool, Meta(title="Has had its Backup Ice in this encounter")] = False
    subsystems: dict[str, Subsystem] = {}
    ice: dict[str, Ice] = {}
    """Outermost first."""
    runs: dict[str, Run] = {}
    televised: Annotated[bool, Meta(title="The television shows what the runners know")] = False

    def layers(self, subsystem: str) -> list[Ice]:
        return [ice for ice in self.ice.values() if subsystem in ice.protects]

    def in_reach(self, zone: int | None) -> bool:
        return self.terminal is None or self.terminal == zone

    def run(self, runner: str) -> Run:
        """A runner's standing, which is blank and not kept before their first Access System."""
        return self.runs.get(runner) or Run()

    def install(
        self,
        kind: str,
        protects: list[str],
        strength: int | None = None,
        own: IceProfile | None = None,
    ) -> Ice:
        """Add ice, as the innermost layer."""
        ids = (f"{kind}-{n}" for n in count(1))
        id = next(id for id in ids if id not in self.ice)
        strength = (own or ICE[kind]).strength if strength is None else strength
        self.ice[id] = Ice(id, kind, strength, protects, own=own)
        return self.ice[id]
