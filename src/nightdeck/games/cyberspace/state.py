"""The whole of a run: the network, all who are in it or beside it, the alert and the cards."""

from typing import Annotated, Literal

from msgspec import Meta, field

from nightdeck.engine.catalog import OwnEntries
from nightdeck.engine.state import FIXED, GM, Count, Endings, Id, Line, Record, State, Text
from nightdeck.games.cyberspace.catalog import (
    SOFTWARE,
    TOP_ALERT,
    Amount,
    Deck,
    Ids,
    LoadId,
    Power,
    Rights,
    Skill,
    Software,
)
from nightdeck.games.cyberspace.figures import Design, Figure, Ice, Person, Round
from nightdeck.games.cyberspace.network.plan import NETWORK, Network, Node
from nightdeck.games.cyberspace.personas import Persona

ROUND_SECONDS = 6
DATA_JOBS, NODE_JOBS = ("copy", "edit", "delete"), ("reach", "switch_off")
"""The lists of a `Goal`, by what their ids are of."""
ON_NODES = "barrier", "light", "obscure", "puppet"
"""The powers that stay on a node. None of them can be on a character."""
Seconds = Annotated[int, Meta(ge=0)]
Rounds = Annotated[int, Meta(ge=1, le=999, title="Time limit in rounds")]


class Own(OwnEntries):
    deck: dict[str, Deck] = {}
    skill: dict[str, Skill] = {}
    power: dict[str, Power] = {}

    def software(self, id: str) -> Software:
        return SOFTWARE.get(id) or self.skill.get(id) or self.power[id]


class House(Record):
    """What the book leaves to the GM. The defaults are ours."""

    alerts_shown: Annotated[bool, Meta(title="Players see the alert level")] = False
    ice_speed: Annotated[
        Literal["never", "in-alert", "always"], Meta(title="All ICE has Quick and Quickness")
    ] = "never"
    dump_shock: Annotated[int, Meta(ge=0, le=9, title="d6s of damage for being dumped")] = 2
    impostor_odds: Annotated[
        int, Meta(ge=0, le=100, title="Percent of an impersonator's commands that are noticed")
    ] = 10
    infection: Annotated[int, Meta(ge=0, le=4, title="Die types lost to Infection")] = 1
    lock: Annotated[int, Meta(ge=0, le=20, title="Penalty to decrypt under a Security Lock")] = 6
    filters_bind_ice: Annotated[bool, Meta(title="Power Filters hold ICE down too")] = False
    response: Annotated[Amount, Meta(title="Rounds until a guard who is called arrives")] = 5


class Goal(Endings):
    summary: Line = ""
    copy: Ids = []
    delete: Ids = []
    edit: Ids = []
    switch_off: Ids = []
    reach: Ids = []
    get_out: Annotated[bool, Meta(title="The hackers must then get out")] = True
    rounds: Rounds = 100


class Lore(Record, omit_defaults=True):
    """What the players have learned of one node."""

    handle: str
    """What they call it in place of its id, which would tell them what it is."""
    beside: str = ""
    visited: bool = False
    type: bool = False
    links: bool = False
    die: bool = False
    address: bool = False
    controller: bool = False
    protections: bool = False
    alerts: bool = False
    features: bool = False
    trap: bool = False


class Sighting(Record, omit_defaults=True):
    handle: str
    noticed: bool = False
    """They see it, although it hides."""
    function: bool = False
    die: bool = False


class Knowledge(Record, omit_defaults=True):
    """What the players have learned. They talk, so they share it."""

    nodes: dict[str, Lore] = {}
    ice: dict[str, Sighting] = {}
    ids: dict[str, str] = {}
    """By handle."""
    links: dict[str, bool] = {}
    """Each with whether its status has been read."""
    data: list[str] = []
    ciphers: list[str] = []
    """The data whose encryption die they have learned."""
    sized_up: list[str] = []
    """The other side's personas whose dice they have learned."""
    network_die: bool = False
    alert: int = 0
    """The level that they last read."""


class Alert(Record):
    level: Annotated[int, Meta(ge=0, le=TOP_ALERT)] = 0
    since: Annotated[Seconds, FIXED] = 0
    highest: Annotated[int, FIXED] = 0
    reports: Annotated[dict[str, str], FIXED] = {}
    """Where each offender was last known to be, the latest last."""
    traced: Ids = []
    """The ways in that a Tracker has found."""
    log: Ids = []


class Order(Record, kw_only=True):
    """A command that has yet to take effect."""

    what: Annotated[Literal["deactivate", "activate", "delete"], FIXED]
    node: Id
    data: Ids = []
    due: Annotated[Round, Meta(title="Takes effect after round")]
    by: Id
    rights: Annotated[Rights, FIXED] = "super-admin"


class Spell(Record, kw_only=True):
    """A power that is still at work on a figure or a node."""

    power: Id
    rule: Id
    """The book's power that it works as."""
    caster: Id
    on: Id
    amount: Annotated[int, Meta(ge=-99, le=99)] = 0
    trait: Id = ""
    cards: Annotated[Count | None, Meta(title="Caster's cards left")] = None


class Slot(Record, omit_defaults=True):
    """One card in the round's order, and what has been done on it."""

    card: str
    who: str
    begun: bool = False
    held: bool = False
    """It has come up before, and was put on Hold."""
    moves: int = 0
    acted: bool = False
    dazed: bool = False
    """Its action went on being Shaken, and a Benny would win it back."""
    over: bool = False


class Group(Record):
    leader: str
    members: list[str]
    """The leader among them."""
    room: int
    """For how many besides the leader."""


class Run(State, kw_only=True):
    dice_wait: Annotated[bool, Meta(title="The GM rolls the network's dice")] = False
    real_cards: Annotated[bool, Meta(title="Cards come from a real deck")] = False
    by_hand: Annotated[bool, Meta(title="The GM releases and plays all ICE")] = False
    bennies: Annotated[Amount, Meta(title="The GM's Bennies")] = 0
    briefing: Text = ""
    notes: Text = ""
    goal: Goal = field(default_factory=Goal)
    house: House = field(default_factory=House)
    own: Own = field(default_factory=Own)
    days: Annotated[Count, Meta(title="Days to prepare")] = 0
    months_later: Annotated[Count, Meta(title="Months since the last run")] = 0
    network: Network
    designs: dict[str, Design] = {}
    alert: Alert = field(default_factory=Alert)
    personas: dict[str, Persona] = {}
    people: dict[str, Person] = {}
    ice: dict[str, Ice] = {}
    orders: list[Order] = []
    spells: list[Spell] = []
    next_load: Annotated[LoadId | None, Meta(title="Load from the next round")] = None
    group: Annotated[Group | None, FIXED] = None
    known: Annotated[Knowledge, FIXED] = field(default_factory=Knowledge)
    tampered: Ids = []
    """The nodes that intruders have switched off or set filtering."""
    number: Annotated[int, FIXED] = 1
    round: Annotated[int, FIXED] = 0
    seconds: Annotated[Seconds, FIXED] = 0
    dealt: Ids = []
    """The cards that are out of the deck."""
    order: Annotated[list[Slot], FIXED] = []
    played: Annotated[int, FIXED] = 0
    slowed: Annotated[bool, FIXED] = False
    """A heavy load has cost an ICE a card this round."""
    choked: Annotated[dict[str, int], FIXED] = {}
    """The points that have passed through each Power Choke this round."""
    report: Ids = []
    """How things stood when the outcome was decided."""

    def reads(self, ruling: str, reading: str) -> bool:
        return self.rulings.get(ruling) == reading

    def figure(self, id: str) -> Figure | None:
        return self.personas.get(id) or self.ice.get(id) or self.people.get(id)

    def is_taken(self, id: str) -> bool:
        """Among figures. A character may have a node's id, or it would give a secret one away."""
        return id in (GM, NETWORK) or self.figure(id) is not None

    def node_of(self, figure: Figure) -> Node:
        return self.network.nodes[figure.at]

    def design_of(self, ice: Ice) -> Design:
        return self.designs[ice.design]

    def software(self, id: str) -> Software:
        return self.own.software(id)

    @property
    def slot(self) -> Slot | None:
        return self.order[self.played] if self.played < len(self.order) else None

    def slot_of(self, who: str) -> Slot | None:
        """The card that is up, if it is theirs."""
        slot = self.slot
        return slot if slot and slot.who == who else None

    def characters(self) -> list[Persona | Person]:
        return [*self.personas.values(), *self.people.values()]

    def inside(self) -> list[Persona]:
        return [persona for persona in self.personas.values() if persona.at]

    def party(self) -> list[Persona]:
        return [persona for persona in self.personas.values() if persona.player]

    def running(self) -> list[Ice]:
        return [ice for ice in self.ice.values() if not ice.down]

    def days_left(self, persona: Persona) -> int:
        return max(0, self.days - persona.days_spent)

    def grouped(self, one: Figure, other: Figure) -> bool:
        members = self.group.members if self.group else ()
        return one is other or (one.id in members and other.id in members)

    def spell(self, rule: str, on: str) -> Spell | None:
        """The strongest, since the same power does not add to itself."""
        if not self.spells:
            return None
        found = (spell for spell in self.spells if spell.rule == rule and spell.on == on)
        return max(found, key=lambda spell: spell.amount, default=None)

    def spells_on(self, thing: Node | Figure) -> list[Spell]:
        """A node and a character with the same id are told apart by the power."""
        of_a_place = isinstance(thing, Node)
        return [
            spell
            for spell in self.spells
            if spell.on == thing.id
            if isinstance(thing, Ice) or (spell.rule in ON_NODES) == of_a_place
        ]

    def boon(self, rule: str, on: str) -> int:
        spell = self.spell(rule, on)
        return spell.amount if spell else 0
