"""Changing a network, before play or during it, so that all that refers to it still holds."""

from collections.abc import Iterator
from contextlib import contextmanager

from nightdeck.engine.state import part_of
from nightdeck.errors import Impossible
from nightdeck.games.cyberspace import cast
from nightdeck.games.cyberspace.catalog import NODE_TYPES, TRAPS
from nightdeck.games.cyberspace.checks import stepped
from nightdeck.games.cyberspace.combat.ejection import end_spell
from nightdeck.games.cyberspace.entries import LinkEntry, NodeEntry
from nightdeck.games.cyberspace.ice import release
from nightdeck.games.cyberspace.learning import learn_link
from nightdeck.games.cyberspace.network import building
from nightdeck.games.cyberspace.network.plan import Data, Link, LinkFeatures, Node
from nightdeck.games.cyberspace.state import DATA_JOBS, NODE_JOBS, Run

MASTER = "master"
KINDS = {
    **{id: kind.name for id, kind in NODE_TYPES.items()},
    MASTER: "Master s-Node",
    **{id: trap.name for id, trap in TRAPS.items()},
}
"""All that a GM would call a kind of node."""

OWN_VALUES = {
    "a": ("in_reach", "grade", "wireless"),
    "d": ("in_reach", "restricted"),
    "s": ("restricted", "kaleidoscope", "barrier"),
    "x": ("intruder_systems",),
    "xb": ("intruder_systems",),
    "b": (),
    "l": ("distance", "restricted"),
    "vr": ("strangeness",),
    MASTER: ("restricted", "kaleidoscope", "barrier"),
    "power-filter": ("rating", "harsh"),
    "power-choke": ("rating",),
    "worm-hole": ("rating",),
}
"""The values that mean something only in some kinds of node."""


def kind_of(run: Run, node: Node) -> str:
    return node.trap or (MASTER if node.id == run.network.master else node.type)


@contextmanager
def rewiring(run: Run) -> Iterator[None]:
    """Control follows the drawing, unless the GM has chosen a controller that is still one."""
    network, nodes = run.network, run.network.nodes
    chosen = {
        id: node.controller
        for id, node in nodes.items()
        if node.controller != building.usual_controller(network, node)
    }
    yield
    network.redrawn()
    for id, node in nodes.items():
        controller = nodes.get(chosen.get(id, ""))
        stands = controller and controller.is_server
        node.controller = chosen[id] if stands else building.usual_controller(network, node)
    _find_ice_room(run)


def _find_ice_room(run: Run) -> None:
    """ICE moves off a source that can no longer support it, if another can."""
    capacity, used = release.capacity(run), release.in_use(run)
    for ice in reversed(run.running()):
        if used[ice.source] > capacity.get(ice.source, 0):
            with_room = release.sources_for(run, run.design_of(ice))
            ice.source = run.network.nearest(ice.at, with_room) or ice.source
            used = release.in_use(run)


def add_node(run: Run, name: str, kind: str) -> Node:
    """Its die is a type below the network's, unless it guards or rules."""
    node = building.add_node(run, NodeEntry(name=name, type="s", die=run.network.die))
    set_kind(run, node, kind)
    if not (node.is_gateway or kind == MASTER):
        node.die = stepped(node.die, -1)
    return node


def set_kind(run: Run, node: Node, kind: str) -> None:
    network = run.network
    type = TRAPS[kind].looks_like if kind in TRAPS else "s" if kind == MASTER else kind
    held = next((data for data in network.data.values() if data.node == node.id), None)
    if held and not NODE_TYPES[type].holds_data:
        raise Impossible(f"{node.name} holds {held.name}, and no {KINDS[kind]} can; delete that.")
    if "in_reach" not in OWN_VALUES[kind]:
        _keep_a_way_in(run, node)
    plain = NodeEntry(name=node.name)
    for name in {name for names in OWN_VALUES.values() for name in names} - {*OWN_VALUES[kind]}:
        setattr(node, name, getattr(plain, name))
        node.altered.pop(name, None)
    node.type, node.trap = type, kind if kind in TRAPS else None
    if kind == MASTER or node.id == network.master:
        network.master = node.id if kind == MASTER else ""


def _keep_a_way_in(run: Run, node: Node) -> None:
    others = (other for other in run.network.nodes.values() if other is not node)
    if node.in_reach and not any(other.in_reach for other in others):
        raise Impossible(f"{node.name} is the players' only way in; let them plug in elsewhere.")


def link(run: Run, start: Node, end: Node) -> Link:
    link = building.add_link(run, LinkEntry(start=start.id, end=end.id))
    show_if_mapped(run, link)
    return link


def show_if_mapped(run: Run, link: Link) -> None:
    """As a briefing would have, had the link been there at the start."""
    ends = run.network.nodes[link.start], run.network.nodes[link.end]
    if not link.secret and all(n.id in run.known.nodes and (n.mapped or n.in_reach) for n in ends):
        learn_link(run, link, link.start)


def splice(run: Run, old: Link, node: Node) -> None:
    """The first half keeps the link's bandwidth and the rest."""
    nodes = run.network.nodes
    remove_link(run, old)
    first = link(run, nodes[old.start], node)
    for name, value in part_of(old, LinkFeatures).items():
        setattr(first, name, value)
    first.altered = old.altered
    link(run, node, nodes[old.end]).traffic = old.traffic


def forget(run: Run, node: Node) -> None:
    """The players' map loses it, and its links and data."""
    known = run.known
    if user := next((p for p in run.inside() if node.id in (p.at, p.session.entry)), None):
        raise Impossible(f"{user.name} is in {node.name}, or plugged in there; move them first.")
    known.nodes.pop(node.id, None)
    for lore in known.nodes.values():
        lore.beside = "" if lore.beside == node.id else lore.beside
    for link in run.network.links_at[node.id]:
        known.links.pop(link.id, None)
    known.data = [id for id in known.data if run.network.data[id].node != node.id]
    for persona in run.party():
        _drop(node.id, persona.session.admin_of)


def _drop(id: str, *lists: list[str]) -> None:
    for ids in lists:
        ids[:] = [each for each in ids if each != id]


def remove_link(run: Run, link: Link) -> None:
    del run.network.links[link.id]
    run.known.links.pop(link.id, None)
    run.network.redrawn()


def remove_data(run: Run, data: Data) -> None:
    del run.network.data[data.id]
    jobs = (getattr(run.goal, job) for job in DATA_JOBS)
    _drop(data.id, *jobs, run.known.data, run.known.ciphers, *(o.data for o in run.orders))
    run.orders = [order for order in run.orders if order.data or order.what != "delete"]


def remove_design(run: Run, id: str) -> None:
    for ice in [ice for ice in run.ice.values() if ice.design == id]:
        cast.remove(run, ice)
    del run.designs[id]


def remove_node(run: Run, node: Node) -> None:
    network, id = run.network, node.id
    if len(network.nodes) == 1:
        raise Impossible("A network keeps its last node.")
    _keep_a_way_in(run, node)
    forget(run, node)
    for link in network.links_at[id]:
        remove_link(run, link)
    for data in [data for data in network.data.values() if data.node == id]:
        remove_data(run, data)
    _clear_out(run, id)
    _drop(id, *(getattr(run.goal, job) for job in NODE_JOBS), run.alert.traced, run.tampered)
    run.alert.reports = {who: at for who, at in run.alert.reports.items() if at != id}
    run.orders = [order for order in run.orders if order.node != id]
    run.choked.pop(id, None)
    network.master = "" if network.master == id else network.master
    del network.nodes[id]


def _clear_out(run: Run, id: str) -> None:
    for ice in list(run.ice.values()):
        if ice.at == id:
            cast.remove(run, ice)
        ice.source = ice.at if ice.source == id else ice.source
        ice.post = "" if ice.post == id else ice.post
        ice.came_from = "" if ice.came_from == id else ice.came_from
    for spell in run.spells_on(run.network.nodes[id]):
        end_spell(run, spell)
    for session in (persona.session for persona in run.personas.values()):
        _drop(id, session.admin_of, session.accepted, session.worm_holes)
        session.came_from = "" if session.came_from == id else session.came_from
