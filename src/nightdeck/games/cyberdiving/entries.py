"""The tables of a scenario file. Things are known by their names."""

from typing import Annotated, Literal

from msgspec import Meta, field

from nightdeck.engine.maps import Cell
from nightdeck.engine.state import Count, Line, Name, Record, Text
from nightdeck.games.cyberdiving.catalog import Amount, CredentialId, GatewayId, Level, ModId
from nightdeck.games.cyberdiving.divers import Derived, Score, Skills, Stats
from nightdeck.games.cyberdiving.figures import Damage, IceNumber, Post, Variant
from nightdeck.games.cyberdiving.gear import DeckState
from nightdeck.games.cyberdiving.site.plan import LayerNumber, Length, Obstacle, Way, Waypoint
from nightdeck.games.cyberdiving.software import EffectId, Rank

Names = Annotated[list[Name], Meta(max_length=100)]
BodyHp = Annotated[int, Meta(ge=1, le=999)]


class ProgramEntry(Record):
    kind: Name
    rank: Level | None = None
    effect: EffectId | None = None
    running: Rank | None = None


class DiverEntry(Record, kw_only=True):
    name: Name
    concept: Line = ""
    stats: Stats = field(default_factory=Stats)
    skills: Skills = field(default_factory=Skills)
    overrides: dict[Derived, Annotated[int, Meta(ge=0, le=999)]] = {}
    body_hp: BodyHp = 20
    body_damage: Damage = 0
    stun: Damage = 0
    int_lost: Amount = 0
    hounded: bool = False
    interface: Name = "cortex-mk3"
    deck: Name = "zendai-worldgate"
    deck_state: DeckState = "working"
    mods: dict[ModId, Level] = {}
    programs: Annotated[list[Name | ProgramEntry], Meta(max_length=100)] = []
    credentials: Annotated[list[CredentialId], Meta(max_length=20)] = []
    start: Name | None = None
    team: Annotated[str, Meta(max_length=60)] = ""
    ai_of: Name | None = None
    notes: Text = ""
    beyond_the_book: bool = False


class PersonEntry(Record, kw_only=True):
    name: Name
    concept: Line = ""
    body_hp: BodyHp = 20
    body_damage: Damage = 0
    stun: Damage = 0
    skills: Annotated[dict[Name, Score], Meta(max_length=40)] = {}
    arrives: Literal["at-once", "when-located"] | None = None
    notes: Text = ""


class LayerEntry(Record):
    number: LayerNumber
    name: Name
    credential: CredentialId | None = None
    root: bool = False


class PlaceEntry(Record):
    name: Name
    layer: LayerNumber = 0
    description: Line = ""
    mapped: bool = False
    secret: bool = False
    waypoint: Waypoint | None = None
    terminal: bool = False
    speed_limit: bool = False
    kill_zone: bool = False
    cell: Cell | None = None


class LinkEntry(Record):
    start: Name = field(name="from")
    end: Name = field(name="to")
    feet: Length | None = None
    way: Way = "walk"
    one_way: bool = False
    secret: bool = False
    gateway: GatewayId | None = None
    gateway_level: Level | None = None
    firewall: Level | None = None
    firewall_name: Name | None = None
    backdoors: dict[Obstacle, Names] = {}


class IceEntry(Record):
    kind: Name
    at: Name
    post: Post = "dormant"
    name: Name | None = None
    route: Names = []
    hunts: Names = []
    variant: Variant = "relocator"
    secret: bool = False
    overrides: dict[IceNumber, Count] = {}


class ObjectEntry(Record):
    kind: Name
    at: Name
    name: Name | None = None
    encryption: Amount | None = None
    packets: Annotated[int, Meta(ge=1, le=99)] = 1
    watcher: bool = False
    contents: Line = ""
    secret: bool | None = None


class GoalEntry(Record):
    summary: Line = ""
    copy: Names = []
    destroy: Names = []
    reach: Names = []
    leads: Names = []
    get_out: bool = True
    seconds: Annotated[int, Meta(ge=1, le=3600)] = 600
    won: Line = ""
    lost: Line = ""
