"""A diver, and the people around their body."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field

from nightdeck.engine.state import FIXED, GM, Count, Id, Line, Name, Record, Text
from nightdeck.games.cyberdiving.catalog import Amount
from nightdeck.games.cyberdiving.figures import Damage, Figure, Second
from nightdeck.games.cyberdiving.gear import Credential, FittedDeck, FittedInterface, Program
from nightdeck.games.cyberdiving.session import Pace, Session, Turn
from nightdeck.games.cyberdiving.software import Software

P = TypeVar("P", bound=Software)

PARTY = "party"
Stat = Annotated[int, Meta(ge=1, le=30)]
Score = Annotated[int, Meta(ge=0, le=40)]
Derived = Literal[
    "hp", "dodge", "stealth", "perception", "initiative", "actions", "power", "storage"
]
Waits = Literal["own-actions", "every-roll", "no-roll"]


class Stats(Record):
    int: Annotated[Stat, Meta(title="INT")] = 5
    wil: Annotated[Stat, Meta(title="WIL")] = 5
    dex: Annotated[Stat, Meta(title="DEX")] = 5
    ref: Annotated[Stat, Meta(title="REF")] = 5


class Skills(Record):
    """Each score already includes its stat (ruling checks)."""

    cyberdiving: Score = 8
    hacking: Annotated[Score, Meta(title="VR Hacking")] = 8
    melee: Annotated[Score, Meta(title="VR Melee")] = 8
    ranged: Annotated[Score, Meta(title="VR Ranged")] = 8
    stealth: Annotated[Score, Meta(title="Cyberstealth")] = 8


class Body(Record):
    hp: Annotated[int, Meta(ge=1, le=999, title="HP")] = 20
    damage: Damage = 0
    stun: Damage = 0

    @property
    def alive(self) -> bool:
        return self.damage < self.hp


class Diver(Figure, kw_only=True):
    concept: Line = ""
    player: Annotated[bool, FIXED] = True
    team: Id = PARTY
    by_hand: Annotated[bool, Meta(title="The GM takes a rival's turns")] = False
    ai_of: Id = ""
    stats: Stats
    skills: Skills
    overrides: dict[Derived, Count] = {}
    body: Body
    int_lost: Annotated[Amount, Meta(title="INT lost to Neural Burn")] = 0
    hp_lost: Annotated[Damage, FIXED] = 0
    """All that their avatar has lost in this dive, whatever has been repaired since."""
    felled_by: Annotated[Line, FIXED] = ""
    """What destroyed their avatar, knocked it out or killed them."""
    interface: FittedInterface
    deck: FittedDeck
    programs: dict[str, Program] = {}
    credentials: list[Credential] = []
    start: Id
    inside: Annotated[bool, FIXED] = False
    session: Session = field(default_factory=Session)
    left_at: Second | None = None
    how_left: Line = ""
    dazed_until: Second | None = None
    located_at: Second | None = None
    found: Annotated[bool, Meta(title="Found by an IP Scan")] = False
    hounded: Annotated[bool, Meta(title="An Epic Hellhound awaits their next login")] = False
    waits_for: Annotated[Waits, Meta(title="Dice wait for")] = "own-actions"
    notes: Text = ""

    @property
    def seat(self) -> str:
        return self.id if self.player else GM

    @property
    def turn(self) -> Turn:
        return self.session.turn

    @property
    def exposed(self) -> bool:
        """They are in the site, and not inside a flight path."""
        return self.inside and self.session.lands_at is None

    @property
    def pace(self) -> Pace:
        """Whoever has attacked this second cannot sprint in it."""
        pace = self.session.pace
        return "run" if pace == "sprint" and self.turn.attacked else pace

    @property
    def moving(self) -> bool:
        orders = self.session.orders
        return bool(self.turn.feet or (orders and orders.kind == "go"))

    def wound(self, amount: int, most_hp: int) -> None:
        self.hp_lost += max(0, min(amount, most_hp - self.damage))
        self.damage += amount

    def is_dazed(self, second: int) -> bool:
        return self.dazed_until is not None and self.dazed_until >= second

    def interrupt(self) -> None:
        """Something has happened, so they stop what they were doing and decide afresh."""
        self.session.orders = None

    def truly_holds(self, tier: int) -> bool:
        return any(held.profile.tier >= tier and not held.spoofed for held in self.credentials)

    def lasting_credentials(self) -> list[Credential]:
        """Those that will still be good for another dive."""
        return [
            held
            for held in self.credentials
            if not (held.spoofed or held.lapses_at or (self.inside and held.profile.one_session))
        ]

    def rank_running(self, program: Program) -> int:
        for condition in self.conditions:
            if condition.kind == "deck-stunned" or condition.program == program.id:
                return 0
        return program.running

    def running(self, kind: type[P]) -> Iterator[tuple[Program, P, int]]:
        """Each running program of a kind, with its numbers and the Rank that it runs at."""
        for program in self.programs.values():
            if program.running and isinstance(profile := program.profile, kind):
                rank = self.rank_running(program) if self.conditions else program.running
                if rank:
                    yield program, profile, rank

    def stored(self, kind: str) -> Program | None:
        """A usable program that follows the rules of one of the book's."""
        for program in self.programs.values():
            if program.kind == kind and program.usable:
                return program
        return None


class Person(Record, kw_only=True):
    """A friend or a guard in the physical world."""

    id: Id
    name: Name
    concept: Line = ""
    player: Annotated[bool, FIXED] = False
    team: Id = PARTY
    by_hand: Annotated[bool, Meta(title="The GM takes a guard's turns")] = False
    body: Body
    skills: dict[Name, Score] = {}
    arrives: Annotated[Literal["at-once", "when-located"], Meta(title="Comes")] = "at-once"
    present: bool = True
    standing_by: bool = True
    on_watch: Annotated[bool, Meta(title="Steps in when something happens")] = False
    acted_at: Second | None = None
    notes: Text = ""

    @property
    def seat(self) -> str:
        return self.id if self.player else GM

    @property
    def able(self) -> bool:
        return self.present and self.body.alive
