"""Nodes, the links between them and the data in them."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.lazy import part
from nightdeck.engine.maps import Cell
from nightdeck.engine.state import FIXED, GM, Id, Line, Name, Record
from nightdeck.games.cyberspace.alterations import Altered
from nightdeck.games.cyberspace.catalog import (
    NODE_TYPES,
    TOP_ALERT,
    TRAPS,
    AccessId,
    AlertLevel,
    Amount,
    BandwidthId,
    CommandId,
    DistanceId,
    LoadId,
    NodeTypeId,
    Rights,
    Sides,
    TrapId,
)

NETWORK = "network"
"""The id of the network itself, which takes cards and rolls."""
EVERYTHING = "everything"
"""Stands for all the data in a node."""
AD_HOC_CEILING = 3
GATEWAYS = frozenset(id for id, kind in NODE_TYPES.items() if kind.gateway)
SERVED = frozenset(id for id, kind in NODE_TYPES.items() if kind.served)


class NodeFeatures(Record, kw_only=True):
    """What a file says of a node in the same words as the state does."""

    name: Name
    die: Annotated[Sides, Meta(title="System die")] = 6
    wild_card: bool = False
    description: Annotated[Line, Meta(title="Purpose, found by Investigation")] = ""
    in_reach: Annotated[bool, Meta(title="The players can plug in here")] = False
    mapped: Annotated[bool, Meta(title="The players know it from the start")] = False
    grade: Annotated[AccessId, Meta(title="Grade, of an a-Node")] = "general"
    wireless: bool = False
    distance: Annotated[DistanceId, Meta(title="Distance, of an l-Node")] = "near"
    strangeness: Annotated[int, Meta(ge=0, le=8, title="Penalty in its VR")] = 0
    restricted: bool = False
    kaleidoscope: bool = False
    hardwired: bool = False
    essential: bool = True
    intruder_systems: Annotated[bool, Meta(title="IntruderSystems come in here")] = False
    barrier: Annotated[Amount | None, Meta(title="Toughness of its Barrier")] = None
    trap: TrapId | None = None
    rating: Annotated[Amount | None, Meta(title="Rating, of its trap")] = None
    harsh: Annotated[bool, Meta(title="Its Power Filter stops bigger programs")] = False
    protected: Annotated[dict[CommandId, Rights], Meta(title="Rights that commands take")] = {}
    alerts: Annotated[list[CommandId], Meta(max_length=7, title="Commands with an alert")] = []
    cell: Annotated[Cell | None, FIXED] = None


class Node(NodeFeatures, kw_only=True, omit_defaults=True):
    """Most of its fields are at their defaults, which would treble a large network's snapshot."""

    id: Id
    type: NodeTypeId
    """A trap has the type that it imitates."""
    controller: Id = ""
    active: bool = True
    altered: Altered = {}

    @property
    def is_gateway(self) -> bool:
        return self.type in GATEWAYS

    @property
    def is_server(self) -> bool:
        """A true s-Node, and no trap that passes for one."""
        return self.type == "s" and not self.trap

    @property
    def is_way_in(self) -> bool:
        return self.in_reach and self.type in ("a", "d")

    @property
    def trap_rating(self) -> int:
        return self.rating if self.rating is not None else TRAPS[self.trap or ""].rating


class LinkFeatures(Record, kw_only=True):
    bandwidth: BandwidthId = "normal"
    adjustable: Annotated[bool, Meta(title="An Admin can open its choke")] = False
    spares_ice: Annotated[bool, Meta(title="Its bandwidth spares ICE")] = False
    traffic: Literal["low", "medium", "high"] = "medium"
    tunnel: Annotated[Rights | None, Meta(title="It is a tunnel, of this level")] = None
    secret: Annotated[bool, Meta(title="It takes a raise to find")] = False


class Link(LinkFeatures, kw_only=True, omit_defaults=True):
    id: Id
    start: Id
    end: Id
    owner: Id = ""
    altered: Altered = {}

    def other_end(self, node: str) -> str:
        return self.end if node == self.start else self.start


class DataFeatures(Record, kw_only=True):
    name: Name
    contents: Annotated[Line, Meta(title="What a copy tells")] = ""
    needs: Annotated[Rights, Meta(title="Rights that it takes")] = "user"
    encryption: Sides | None = None
    wild_card: Annotated[bool, Meta(title="Its encryption has a wild die")] = False
    streaming: bool = False
    watched: bool = False
    alert: Annotated[bool, Meta(title="Touching it raises an alert")] = False
    lock: Annotated[Literal["alert", "wipe"] | None, Meta(title="Security Lock")] = None
    accounts: Annotated[bool, Meta(title="It is the store of valid accounts")] = False


class Data(DataFeatures, kw_only=True):
    id: Id
    node: Id
    decrypted: bool = False
    copied: bool = False
    edited: bool = False
    filtered: bool = False
    deleted: bool = False
    altered: Altered = {}

    @property
    def is_encrypted(self) -> bool:
        return self.encryption is not None and not self.decrypted


class NetworkFeatures(Record, kw_only=True):
    die: Annotated[Sides, Meta(title="System die")] = 6
    wealth: Annotated[Sides | None, Meta(title="Wealth die")] = None
    load: LoadId = "moderate"
    levels: Annotated[list[AlertLevel], Meta(max_length=TOP_ALERT, title="Alert levels")] = []
    super_alert: Annotated[AlertLevel, Meta(title="Alert when a SuperAdmin fails")] = 3
    upkeep: Annotated[int, Meta(ge=-2, le=2, title="Modifier for fresh or stale code")] = 0


Routes = dict[str, tuple[int, Link | None]]
"""For each node that can be reached from one, how many links away it is and the last of them."""
Among = frozenset[str]
NONE: Among = frozenset()


class Network(NetworkFeatures, kw_only=True, dict=True):
    master: Id = ""
    """A Domain's Master s-Node. An ad hoc network has none."""
    nodes: dict[str, Node] = {}
    links: dict[str, Link] = {}
    data: dict[str, Data] = {}
    altered: Altered = {}

    @property
    def id(self) -> str:
        return NETWORK

    @property
    def name(self) -> str:
        return "The network"

    @property
    def seat(self) -> str:
        return GM

    @property
    def alert_levels(self) -> list[int]:
        ceiling = TOP_ALERT if self.master else AD_HOC_CEILING
        return sorted(set(self.levels)) or list(range(1, ceiling + 1))

    @part
    def links_at(self) -> dict[str, list[Link]]:
        at: dict[str, list[Link]] = {id: [] for id in self.nodes}
        for link in self.links.values():
            at[link.start].append(link)
            at[link.end].append(link)
        return at

    @part
    def secret_links(self) -> frozenset[str]:
        """With the tunnels that were opened in play, of which only their makers need know."""
        return frozenset(id for id, link in self.links.items() if link.secret or link.owner)

    @part
    def _routes(self) -> dict[tuple[str, Among, Among], Routes]:
        return {}

    @part
    def nearest_server(self) -> dict[str, str]:
        """To each node that has one, not counting hackers' tunnels. The earlier link wins a tie."""
        nearest = {id: id for id, node in self.nodes.items() if node.is_server}

        def wired_to(id: str) -> list[str]:
            return [link.other_end(id) for link in self.links_at[id] if not link.owner]

        ring = dict(nearest)
        while ring:
            further = {other for id in ring for other in wired_to(id) if other not in nearest}
            ring = {id: next(ring[n] for n in wired_to(id) if n in ring) for id in further}
            nearest |= ring
        return nearest

    def redrawn(self) -> None:
        """Call when a node or a link comes or goes, or a node changes its type."""
        vars(self).clear()

    def between(self, one: str, other: str) -> Link | None:
        return next((link for link in self.links_at[one] if link.other_end(one) == other), None)

    def routes(self, start: str, without: Among = NONE, dead_ends: Among = NONE) -> Routes:
        """Leaving out some links, and going no further than some nodes."""
        if (key := (start, without, dead_ends)) not in self._routes:
            at: dict[str, list[Link]] = self.links_at | {id: [] for id in dead_ends}
            self._routes[key] = survey(start, at.__getitem__, without)
        return self._routes[key]

    def path(self, start: str, end: str, among: Routes | None = None) -> list[tuple[Link, Node]]:
        """Each link on the shortest way, with the node that it leads to. With no way, nothing."""
        routes, steps = among or self.routes(start), []
        while end in routes and (link := routes[end][1]):
            steps.append((link, self.nodes[end]))
            end = link.other_end(end)
        return steps[::-1]

    def nearest(self, start: str, ids: Iterable[str]) -> str | None:
        routes = self.routes(start)
        return min(ids, key=lambda id: routes[id][0] if id in routes else len(routes), default=None)

    def controlled_by(self, id: str) -> list[Node]:
        return [node for node in self.nodes.values() if node.controller == id]

    def join(self, start: str, end: str) -> Link:
        link = Link(id=f"{start}--{end}", start=start, end=end)
        self.links[link.id] = link
        self.redrawn()
        return link


def survey(start: str, links_at: Callable[[str], Iterable[Link]], without: Among = NONE) -> Routes:
    routes: Routes = {start: (0, None)}
    queue = [start]
    for here in queue:
        for link in links_at(here):
            if (there := link.other_end(here)) not in routes and link.id not in without:
                routes[there] = routes[here][0] + 1, link
                queue.append(there)
    return routes


def node_subject(handle: str) -> str:
    return f"node/{handle}"


def link_subject(handle: str) -> str:
    return f"link/{handle}"
