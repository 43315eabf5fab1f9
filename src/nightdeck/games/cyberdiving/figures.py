"""What stands in a site beside the divers: ICE, bots, objects, Locks and bombs."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from nightdeck.engine.state import FIXED, GM, Count, Id, Line, Name, Record
from nightdeck.games.cyberdiving.catalog import (
    CONDITIONS,
    FAMILIES,
    ICE,
    OBJECTS,
    ROOMS,
    Amount,
    ConditionId,
    FamilyId,
    IceProfile,
    Level,
)
from nightdeck.games.cyberdiving.site.plan import Spot
from nightdeck.games.cyberdiving.software import BombProfile, BotProfile, Rank

Second = Annotated[int, Meta(ge=0, le=10**6)]
Damage = Annotated[int, Meta(ge=0, le=10**6)]
Ids = Annotated[list[str], FIXED]
Position = Annotated[Spot, FIXED]
Post = Literal["dormant", "guard", "patrol", "search"]
Variant = Literal["ejector", "relocator", "splitter", "recycler"]
Trigger = Literal["command", "timer", "ice-activates", "credential-scans", "avatar-enters"]
IceNumber = Literal["hp", "dodge", "perception"]
Quarry = Literal["ice", "avatars", "both"]

HP_PER_RANK = 5


class Condition(Record):
    kind: ConditionId
    begun: Second
    seconds: Second | None = None
    """It lasts this many seconds after the one in which it began."""
    amount: Amount = 0
    source: Id = ""
    """It ends if this ICE falls."""
    program: Id = ""


class Figure(Record, kw_only=True):
    id: Id
    name: Name
    at: Position
    damage: Damage = 0
    subdual: Damage = 0
    conditions: list[Condition] = []
    initiative: Annotated[int, Meta(ge=-999, le=9999)] | None = None

    @property
    def seat(self) -> str:
        return GM

    def has(self, kind: str) -> bool:
        return bool(self.conditions) and any(each.kind == kind for each in self.conditions)

    def amount(self, kind: str) -> int:
        return sum([each.amount for each in self.conditions if each.kind == kind])

    def suffer(self, condition: Condition) -> None:
        """A repeat restarts the clock, unless the effect stacks (ruling conditions)."""
        earlier = next((c for c in self.conditions if c.kind == condition.kind), None)
        if earlier and not CONDITIONS[condition.kind].stacks:
            # It keeps its beginning, or a fire that is lit every second would never burn.
            if condition.seconds is not None:
                condition.seconds += condition.begun - earlier.begun
            condition.begun = earlier.begun
            self.shed(condition.kind)
        self.conditions.append(condition)

    def shed(self, kind: str) -> None:
        self.conditions = [condition for condition in self.conditions if condition.kind != kind]

    def actions_lost(self, second: int) -> int:
        return sum(c.amount for c in self.conditions if c.kind == "stunned" and c.begun < second)


class Ice(Figure, kw_only=True):
    kind: Id
    own: Annotated[IceProfile | None, FIXED] = None
    risen_from: Id = ""
    """Its kind at the start of the dive, if its tier has risen with Threat."""
    overrides: dict[IceNumber, Count] = {}
    post: Annotated[Post, FIXED] = "dormant"
    """Its state at the start of the dive."""
    state: Literal["dormant", "guard", "patrol", "search", "down"] = "dormant"
    secret: Annotated[bool, Meta(title="Unseen until it is spotted")] = False
    by_hand: Annotated[bool, Meta(title="The GM takes its turns")] = False
    variant: Annotated[Variant, Meta(title="If it is a teleporter")] = "relocator"
    home: Id
    route: Ids = []
    """A patrol's loop, after its home. With none, it walks its whole layer."""
    leg: Annotated[int, FIXED] = 0
    awaits: Ids = []
    """The divers whom it is hunting from the moment that they jack in."""
    checked: Ids = []
    """The divers inside its radius who have already rolled against it."""
    detected: Ids = []
    heading: Annotated[Spot | None, FIXED] = None
    trail: Ids = []
    searched: Ids = []
    charged: bool = False
    backed_off: bool = False
    has_howled: bool = False
    provoked_by: Id = ""
    spawned: Annotated[bool, FIXED] = False
    """It came during the dive, and is no part of the site's plan."""

    @property
    def profile(self) -> IceProfile:
        """Its stat block, with any number that the GM has set."""
        printed = self.own or ICE[self.kind]
        return replace(printed, **self.overrides) if self.overrides else printed

    @property
    def look(self) -> str:
        """What anyone can tell of it. Its tier takes a Scan."""
        return self.own.name if self.own else FAMILIES[self.profile.family].name

    @property
    def awake(self) -> bool:
        return self.state not in ("dormant", "down")

    @property
    def lurking(self) -> bool:
        waiting = self.profile.lurks == "while-waiting" and self.post == "guard"
        unseen = self.profile.lurks == "always" and (self.awake or self.profile.teleports)
        return self.state != "down" and (self.secret or waiting or unseen)

    def make_for(self, spot: Spot | None) -> None:
        """Any search starts afresh from there."""
        self.heading, self.trail, self.searched = spot, [], []


class Bot(Figure, kw_only=True):
    kind: Id
    profile: Annotated[BotProfile, FIXED]
    rank: Level
    owner: Id
    program: Id
    quarry: FamilyId | None = None
    attached_to: Id = ""
    by_hand: Annotated[bool, Meta(title="The GM takes its turns")] = False


class Data(Record):
    room: Id
    encryption: Amount
    packets: Annotated[int, Meta(ge=1, le=99)] = 1
    watcher: Annotated[bool, Meta(title="Has watcher software")] = False
    contents: Annotated[Line, Meta(title="Told when it is copied")] = ""


class SystemObject(Figure, kw_only=True):
    kind: Id
    data: Data | None = None
    secret: Annotated[bool, Meta(title="Found only by searching")] = False
    ruined: bool = False
    struck_by: Id = ""

    @property
    def type_name(self) -> str:
        return ROOMS[self.data.room].name if self.data else OBJECTS[self.kind].name


class Firewall(Figure, kw_only=True):
    link: Id
    level: Level
    levels_lost: Rank = 0
    ruined: bool = False
    struck_by: Id = ""

    @property
    def kind(self) -> str:
        return ("personal", "corporate", "elite")[(self.level - 1) // 2] + "-firewall"

    @property
    def scanning_level(self) -> int:
        return 0 if self.ruined else max(0, self.level - self.levels_lost)


Fixture = SystemObject | Firewall


class Lock(Figure, kw_only=True):
    holds: Id
    hp: Annotated[Count, Meta(title="HP")]


class Bomb(Figure, kw_only=True):
    profile: Annotated[BombProfile, FIXED]
    rank: Level
    owner: Id
    team: Id
    planted: Second
    on: Id = ""
    trigger: Trigger = "command"
    fuse: Second = 0
    avatar: Annotated[Line, Meta(title="The one avatar that sets it off")] = ""
    quarry: Quarry = "ice"
    secret: bool = False
    bursts: Rank = 0
    """How many seconds it has been going off for."""
    last_burst: Second = 0
