"""Adding to a network, from a file or by hand. What would not hang together is refused."""

from collections.abc import Mapping
from itertools import chain

from nightdeck.engine.schema import at
from nightdeck.engine.state import part_of
from nightdeck.errors import BadInput
from nightdeck.games.cyberspace.catalog import ICE_FUNCTIONS, NODE_TYPES, TRAPS
from nightdeck.games.cyberspace.entries import DataEntry, IceEntry, LinkEntry, NodeEntry
from nightdeck.games.cyberspace.figures import Design, Ice
from nightdeck.games.cyberspace.ice import release
from nightdeck.games.cyberspace.network.plan import (
    EVERYTHING,
    NETWORK,
    SERVED,
    Data,
    DataFeatures,
    Link,
    LinkFeatures,
    Network,
    Node,
    NodeFeatures,
)
from nightdeck.games.cyberspace.state import Run
from nightdeck.names import call_signs, find, new_id, slug

MOST_NODES, MOST_DESIGNS = 1000, 50


def node_named(run: Run, name: str) -> Node:
    return run.network.nodes[find("node", name, run.network.nodes)]


def unused(run: Run, name: str, things: Mapping[str, Node | Ice | Data | Design]) -> str:
    """For what the GM has not named. One that was renamed keeps its id, so both are avoided."""
    taken = {*things, *(slug(thing.name) for thing in things.values())}
    signed = (f"{name[:55]} {sign}" for sign in call_signs(run.title, run.notes, name))
    return next(each for each in chain([name], signed) if slug(each) not in taken)


def node_name(run: Run, name: str) -> str:
    return unused(run, name, {**run.network.nodes, **run.ice})


def design_name(run: Run, function: str) -> str:
    return unused(run, ICE_FUNCTIONS[function].name, run.designs)


def add_node(run: Run, entry: NodeEntry) -> Node:
    network = run.network
    if len(network.nodes) >= MOST_NODES:
        raise BadInput(f"a network holds {MOST_NODES} nodes at most")
    disguise = TRAPS[entry.trap].looks_like if entry.trap else None
    kind = entry.type or disguise or ("s" if entry.master else None)
    if kind is None:
        raise BadInput(f"'type' is missing; choose from {', '.join(NODE_TYPES)}")
    if entry.master and (kind != "s" or entry.trap):
        raise BadInput('only a true s-Node can be the Master; set type = "s", with no trap')
    if entry.master and network.master:
        raise BadInput(f"{network.nodes[network.master].name} is the Master already; keep one")
    taken = network.nodes if slug(entry.name) in network.nodes else (NETWORK, *run.ice)
    node = Node(id=new_id(entry.name, taken), type=kind, **part_of(entry, NodeFeatures))
    node.active = entry.active
    network.nodes[node.id] = node
    network.master = node.id if entry.master else network.master
    network.redrawn()
    return node


def add_link(run: Run, entry: LinkEntry) -> Link:
    with at("from"):
        start = node_named(run, entry.start)
    with at("to"):
        end = node_named(run, entry.end)
    if start is end:
        raise BadInput(f"{start.name} cannot be linked to itself")
    links = run.network.links
    if f"{start.id}--{end.id}" in links or f"{end.id}--{start.id}" in links:
        raise BadInput(f"{start.name} and {end.name} are linked already; remove one link")
    link = run.network.join(start.id, end.id)
    for name, value in part_of(entry, LinkFeatures).items():
        setattr(link, name, value)
    return link


def set_controller(run: Run, node: Node, name: str | None = None) -> None:
    if name:
        controller = node_named(run, name)
        if not controller.is_server or controller is node:
            raise BadInput(f"{controller.name} cannot control {node.name}; name another s-Node")
        node.controller = controller.id
    else:
        node.controller = usual_controller(run.network, node)


def usual_controller(network: Network, node: Node) -> str:
    """The nearest s-Node or, for other types the Master."""
    if node.type in SERVED:
        return network.nearest_server.get(node.id, "")
    return network.master if node.id != network.master else ""


def add_data(run: Run, entry: DataEntry) -> Data:
    network = run.network
    with at("at"):
        node = node_named(run, entry.at)
        if not NODE_TYPES[node.type].holds_data:
            raise BadInput(f"{node.name} holds no data; put it in a b-, d- or s-Node")
    id = new_id(entry.name, [EVERYTHING, *network.data])
    data = network.data[id] = Data(id=id, node=node.id, **part_of(entry, DataFeatures))
    if data.accounts and not data.encryption:
        data.needs, data.alert = "super-admin", True
        data.encryption, data.wild_card = network.die, True
    return data


def completed(entry: Design) -> Design:
    """With the powers that its other values imply."""
    design = Design(**part_of(entry, Design))
    implied = [
        *design.advanced,
        *["enhanced"] * bool(design.enhanced),
        *["size"] * bool(design.size),
    ]
    design.powers = list(dict.fromkeys([*design.powers, *implied]))
    return design


def add_design(run: Run, entry: IceEntry) -> str:
    if len(run.designs) >= MOST_DESIGNS:
        raise BadInput(f"a network has {MOST_DESIGNS} designs of ICE at most")
    id = new_id(entry.name, run.designs)
    run.designs[id] = completed(entry)
    for name in entry.at:
        with at("at"):
            node = node_named(run, name)
            if len(run.ice) >= release.MOST_ICE:
                raise BadInput(f"a network runs {release.MOST_ICE} ICE at most")
            post_ice(run, id, node.id)
    return id


def post_ice(run: Run, design: str, node: str = "") -> Ice:
    """In a node or, given none, at the source nearest the latest report. Capacity is no bar."""
    network = run.network
    near = node or next(reversed(run.alert.reports.values()), next(iter(network.nodes)))
    source = network.nearest(near, release.sources_for(run, run.designs[design]))
    ice = release.release(run, design, source or near, node)
    ice.post = node
    return ice
