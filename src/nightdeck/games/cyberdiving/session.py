"""What lasts while a diver is jacked in: their turn, their orders and what they have set up."""

from typing import Annotated, Literal

from msgspec import Meta, field

from nightdeck.engine.state import FIXED, Id, Record
from nightdeck.engine.sums import Term
from nightdeck.games.cyberdiving.catalog import Amount
from nightdeck.games.cyberdiving.figures import Damage, Ids, Second
from nightdeck.games.cyberdiving.site.plan import Spot

Pace = Literal["walk", "run", "sprint"]


class Turn(Record, omit_defaults=True):
    """What a diver has done in this second."""

    actions: int = 0
    feet: int = 0
    acted: bool = False
    attacked: bool = False
    was_attacked: bool = False
    move_over: bool = False
    over: bool = False
    used: list[Term] = []
    """Each program used, with its Sig."""
    spike: int = 0
    """Power drawn for this second alone."""
    once: list[str] = []
    """Whatever else happens at most once a second, and has."""

    @property
    def begun(self) -> bool:
        return bool(self.feet or self.acted or self.was_attacked)

    def first(self, what: str) -> bool:
        """Note that something happens, and say whether it is the first time this second."""
        if what in self.once:
            return False
        self.once.append(what)
        return True


class Orders(Record, omit_defaults=True):
    """What a diver keeps doing, second after second, until something happens."""

    kind: Literal["go", "step", "wait", "logout"]
    route: list[Spot] = []
    until: int = 0
    waived: bool = False
    """The GM has allowed this second's move, whatever holds the diver."""


class IpScan(Record):
    by: Id
    stage: Annotated[int, Meta(ge=1, le=4)]
    ends: Second
    decoyed: bool = False


class Session(Record):
    """All that lasts from jacking in to jacking out."""

    pace: Pace = "walk"
    turn: Annotated[Turn, FIXED] = field(default_factory=Turn)
    orders: Annotated[Orders | None, FIXED] = None
    bound_for: Id = ""
    """Where they last set out for."""
    flagged: bool = False
    known_flagged: Annotated[bool, Meta(title="They know that they are flagged")] = False
    traced: Annotated[bool, Meta(title="A Trace would find them")] = False
    past: Ids = []
    """The firewalls that they have crossed."""
    waypoints: Ids = []
    markers: Ids = []
    on_lightcycle: bool = False
    lands_at: Annotated[Second | None, FIXED] = None
    """They are on a flight path until this second ends."""
    phasing: Id = ""
    shut_out_by: Id = ""
    """The link whose gateway has just stopped them."""
    aimed: bool = False
    snipe_ready: bool = False
    swung_at: Second | None = None
    meditated: Amount = 0
    kiosk_alarm_at: Second | None = None
    ice_eater: Amount = 0
    plating_damage: Damage = 0
    form_damage: Damage = 0
    """What an Enlarged Form took away with it when it shrank."""
    black_damage: Damage = 0
    placed_backdoor: bool = False
    unconscious: bool = False
    ip_scan: IpScan | None = None
