"""The whole of a dive: the site, all who are in it, the alarm and the clock."""

from math import inf
from typing import Annotated

from msgspec import Meta, field

from nightdeck.engine.catalog import OwnEntries
from nightdeck.engine.lazy import part
from nightdeck.engine.state import FIXED, Endings, Line, Record, State, Text
from nightdeck.games.cyberdiving.catalog import Amount, Deck, IceProfile, Interface
from nightdeck.games.cyberdiving.divers import PARTY, Diver, Person
from nightdeck.games.cyberdiving.figures import (
    Bomb,
    Bot,
    Figure,
    Firewall,
    Fixture,
    Ice,
    Ids,
    Lock,
    Second,
    SystemObject,
)
from nightdeck.games.cyberdiving.knowledge import Knowledge
from nightdeck.games.cyberdiving.site.ground import Ground, Survey
from nightdeck.games.cyberdiving.site.plan import Site, Spot
from nightdeck.games.cyberdiving.software import (
    AnySoftware,
    BombProfile,
    BotProfile,
    Enchantment,
    MeleeWeapon,
    Movement,
    Passive,
    RangedForm,
    Utility,
)

Threat = Annotated[int, Meta(ge=0, le=6)]
Actor = Diver | Ice | Bot | Person
_OF_THE_ICE = "awake", "floors", "spinners", "blockers", "barriers", "next_waking"


class Own(OwnEntries):
    ice: dict[str, IceProfile] = {}
    deck: dict[str, Deck] = {}
    interface: dict[str, Interface] = {}
    melee_weapon: dict[str, MeleeWeapon] = {}
    enchantment: dict[str, Enchantment] = {}
    ranged_form: dict[str, RangedForm] = {}
    defence: dict[str, Passive] = {}
    add_on: dict[str, Passive] = {}
    movement: dict[str, Movement] = {}
    utility: dict[str, Utility] = {}
    bot: dict[str, BotProfile] = {}
    bomb: dict[str, BombProfile] = {}

    @property
    def software(self) -> dict[str, AnySoftware]:
        entries = (entry for table in self.tables.values() for entry in table.items())
        return {id: entry for id, entry in entries if isinstance(entry, AnySoftware)}


class House(Record):
    """What the book leaves to the GM. The defaults are ours."""

    sight: Annotated[int, Meta(ge=10, le=200, title="Feet that a diver sees")] = 60
    ice_initiative: Annotated[Amount, Meta(title="Initiative of ICE and bots")] = 2
    location_multiplier: Annotated[int, Meta(ge=1, le=9, title="Location multiplier, if used")] = 2
    response: Annotated[Second, Meta(title="Seconds until guards reach a located diver")] = 10
    alarms_shown: Annotated[bool, Meta(title="Divers see Threat and the Trace")] = False


class Goal(Endings):
    summary: Line = ""
    copy: Ids = []
    destroy: Ids = []
    reach: Ids = []
    leads: Ids = []
    """Places that the job points to."""
    get_out: Annotated[bool, Meta(title="A diver must then get out")] = True
    seconds: Annotated[int, Meta(ge=1, le=3600, title="Time limit in seconds")] = 600

    @property
    def is_set(self) -> bool:
        """There is more to it than getting out."""
        return bool(self.copy or self.destroy or self.reach)


class Alarm(Record):
    threat: Threat = 0
    answered: Annotated[Threat, Meta(title="Threat already responded to")] = 0
    trace: Annotated[Second | None, Meta(title="Seconds left on the Trace")] = None
    trace_begun: Annotated[Second, FIXED] = 0
    raised_at: Annotated[Second | None, FIXED] = None
    spot: Annotated[Spot | None, FIXED] = None
    """Where the site last knew an intruder to be."""
    new_intruder: Annotated[bool, FIXED] = False
    """Somebody has come to its notice in this second."""
    spawn_at: Second | None = None
    open_until: Annotated[Second | None, Meta(title="No credentials needed until")] = None
    lost: Ids = []
    """The kinds of vital object that are destroyed or hacked."""


class Dive(State, kw_only=True, dict=True):
    site_dice_wait: Annotated[bool, Meta(title="The GM rolls the site's dice")] = False
    waits_for_unseen: Annotated[bool, Meta(title="The clock stops for unseen pieces")] = False
    briefing: Text = ""
    notes: Text = ""
    goal: Goal = field(default_factory=Goal)
    house: House = field(default_factory=House)
    own: Own = field(default_factory=Own)
    site: Site
    alarm: Alarm = field(default_factory=Alarm)
    divers: dict[str, Diver] = {}
    people: dict[str, Person] = {}
    ice: dict[str, Ice] = {}
    objects: dict[str, SystemObject] = {}
    firewalls: dict[str, Firewall] = {}
    bots: dict[str, Bot] = {}
    locks: dict[str, Lock] = {}
    bombs: dict[str, Bomb] = {}
    crews: Annotated[dict[str, Knowledge], FIXED] = {}
    corrupted: Annotated[list[tuple[Spot, int]], FIXED] = []
    """The centre and the radius of each Black Nuke."""
    number: Annotated[int, FIXED] = 1
    second: Annotated[Second, FIXED] = 0
    decided_at: Annotated[Second | None, FIXED] = None
    """The clock can run on after the outcome."""
    report: Ids = []
    """How things stood when the outcome was decided."""
    order: Ids = []
    turns_taken: Annotated[int, FIXED] = 0
    spent: Ids = []
    """What each ICE or bot that the GM is playing has done this second, such as "net/move"."""

    def reads(self, ruling: str, reading: str) -> bool:
        return self.rulings.get(ruling) == reading

    def figures(self) -> list[Figure]:
        figures: list[Figure] = [diver for diver in self.divers.values() if diver.exposed]
        for table in self.bots, self.ice, self.firewalls, self.objects, self.locks, self.bombs:
            figures += table.values()
        return figures

    def fixtures(self) -> list[Fixture]:
        return [*self.firewalls.values(), *self.objects.values()]

    def figure(self, id: str) -> Figure | None:
        tables = self.divers, self.ice, self.bots, self.firewalls, self.objects, self.locks
        for table in tables:
            if id in table:
                return table[id]
        return self.bombs.get(id)

    def actor(self, id: str) -> Actor | None:
        return self.divers.get(id) or self.ice.get(id) or self.bots.get(id) or self.people.get(id)

    @property
    def acting(self) -> str:
        return self.order[self.turns_taken] if self.turns_taken < len(self.order) else ""

    @property
    def begun(self) -> bool:
        return bool(self.second or self.inside())

    def has_spent(self, piece: Ice | Bot, what: str) -> bool:
        return bool(self.spent) and f"{piece.id}/{what}" in self.spent

    def spend(self, piece: Ice | Bot, *parts: str) -> None:
        self.spent += [f"{piece.id}/{what}" for what in parts]

    def inside(self) -> list[Diver]:
        return [diver for diver in self.divers.values() if diver.inside]

    def party(self) -> list[Diver]:
        return [diver for diver in self.divers.values() if diver.team == PARTY]

    def member(self, id: str) -> Diver | Person:
        return self.divers.get(id) or self.people[id]

    def members(self) -> list[Diver | Person]:
        """Everybody who is on a team."""
        return [*self.divers.values(), *self.people.values()]

    def crew(self, member: Diver | Person) -> Knowledge:
        return self.crews[member.team]

    def is_hounded(self, diver: Diver) -> bool:
        """An Epic Hellhound would be waiting at their next login."""
        hounds = (ice for ice in self.awake if ice.profile.follows_logins)
        return diver.hounded or any(diver.id in hound.detected for hound in hounds)

    def lock_on(self, diver: Diver) -> Lock | None:
        for lock in self.locks.values():
            if lock.holds == diver.id:
                return lock
        return None

    def around(self, spot: Spot, feet: int) -> Survey:
        """All that a range or a blast reaches (ruling areas)."""
        return self.ground.around(spot, feet, self.barriers)

    def within(self, feet: int, one: Spot, other: Spot) -> bool:
        return other in self.ground.around(one, feet, self.barriers).feet

    def is_up_against(self, diver: Diver, figure: Figure) -> bool:
        """A Barrier that has stopped their crew is at hand even across a gateway or a stair."""
        blocks = figure.at in self.barriers and isinstance(figure, Ice) and figure.profile.blocks
        met = blocks and figure.id in self.crew(diver).noticed
        return met and figure.at in dict(self.ground.steps(diver.at))

    # These are worked out once, so that sleeping ICE and far-off places cost no time.

    @part
    def ground(self) -> Ground:
        return Ground.of(self.site)

    @part
    def awake(self) -> list[Ice]:
        return [ice for ice in self.ice.values() if ice.awake]

    @part
    def floors(self) -> list[Ice]:
        return [ice for ice in self.awake if ice.profile.is_floor]

    @part
    def spinners(self) -> list[Ice]:
        return [ice for ice in self.awake if ice.profile.web]

    @part
    def blockers(self) -> list[Ice]:
        return [ice for ice in self.awake if ice.profile.blocks]

    @part
    def barriers(self) -> frozenset[Spot]:
        return frozenset(ice.at for ice in self.blockers)

    @part
    def next_waking(self) -> float:
        """The least Threat that wakes any ICE."""
        dormant = (ice for ice in self.ice.values() if ice.state == "dormant")
        return min((ice.profile.wakes_at for ice in dormant), default=inf)

    def recount(self, *, redrawn: bool = False) -> None:
        """Call when ICE wakes, falls, changes, comes or goes, or when the site is redrawn."""
        for name in _OF_THE_ICE + ("ground",) * redrawn:
            vars(self).pop(name, None)
