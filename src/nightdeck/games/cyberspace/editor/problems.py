"""What is wrong with a network, or beyond its Wealth. Each message names the place and a fix."""

from collections.abc import Iterator

from nightdeck.engine.maps import Problem, cut_off, namesakes
from nightdeck.games.cyberspace import slots
from nightdeck.games.cyberspace.catalog import NODE_TYPES, TRAPS, WEALTH
from nightdeck.games.cyberspace.checks import stepped
from nightdeck.games.cyberspace.figures import Design
from nightdeck.games.cyberspace.ice import release
from nightdeck.games.cyberspace.network.plan import (
    AD_HOC_CEILING,
    SERVED,
    Network,
    Node,
    NodeFeatures,
    node_subject,
)
from nightdeck.games.cyberspace.state import Run
from nightdeck.names import counted, listed

FEATURES = {
    "restricted": ("a restriction", ("s", "l", "d")),
    "kaleidoscope": ("a Kaleidoscope", ("s",)),
    "barrier": ("a Barrier", ("s",)),
    "intruder_systems": ("IntruderSystems", ("x", "xb")),
    "in_reach": ("a way in", ("a", "d")),
}
"""What each is called, and the types of node that can have it."""
_PLAIN = NodeFeatures(name="Plain")


def problems(run: Run) -> Iterator[Problem]:
    yield from _reach(run.network)
    for node in run.network.nodes.values():
        yield from (Problem(text, node_subject(node.id)) for text in _of_node(run.network, node))
    yield from _ice(run)
    yield from _out_of_reach(run)
    yield from _namesakes(run)
    yield from map(Problem, (*_alerts(run), *_wealth(run), *_decks(run)))


def _reach(network: Network) -> Iterator[Problem]:
    ways_in = [n.id for n in network.nodes.values() if n.is_way_in]
    if not ways_in:
        yield Problem("The players have no way in; put an a-Node or a d-Node in their reach.")
    reached: set[str] = set()
    for way in ways_in:
        reached.update(() if way in reached else network.routes(way))
    for id, node in network.nodes.items():
        if ways_in and id not in reached:
            reached.update(island := network.routes(id))
            text = cut_off(node.name, len(island) - 1, "node")
            yield Problem(f"{text}; link it to the rest.", node_subject(id))


def _out_of_reach(run: Run) -> Iterator[Problem]:
    """Only a Master grants SuperAdmin."""
    network, goal = run.network, run.goal
    if network.master or any(persona.valid_account == "super-admin" for persona in run.party()):
        return
    jobs = [(network.nodes[id], "switch", "user") for id in goal.switch_off]
    for command, ids in ("copy", goal.copy), ("edit", goal.edit), ("delete", goal.delete):
        jobs += [(network.nodes[network.data[i].node], command, network.data[i].needs) for i in ids]
    for node, command, needs in jobs:
        if "super-admin" in (needs, node.protected.get(command)):
            text = f"The job at {node.name} takes a SuperAdmin, and no node grants that"
            yield Problem(f"{text}; make an s-Node the Master.", node_subject(node.id))


def _namesakes(run: Run) -> Iterator[Problem]:
    network = run.network
    for kind, things in ("node", network.nodes), ("data", network.data), ("design", run.designs):
        yield from namesakes({f"{kind}/{id}": thing.name for id, thing in things.items()})


def _of_node(network: Network, node: Node) -> Iterator[str]:
    controller = network.nodes.get(node.controller)
    if node.type in SERVED and not node.trap and not (controller and controller.type == "s"):
        yield f"{node.name} has no s-Node to control it; link it to one."
    if node.trap and node.type != (looks_like := TRAPS[node.trap].looks_like):
        trap, kind = TRAPS[node.trap].name, NODE_TYPES[looks_like].name
        yield f"{node.name} is a {trap}, which passes for the {kind} type; change its type."
    for field, (feature, types) in FEATURES.items():
        if node.type not in types and getattr(node, field) != getattr(_PLAIN, field):
            kinds = listed(f"{NODE_TYPES[each].name}s" for each in types)
            yield f"{node.name} has {feature}, which is for {kinds}; remove that."
    if network.wealth and node.die > stepped(network.wealth, 1) and not node.intruder_systems:
        yield f"{node.name}, at d{node.die}, is beyond Wealth d{network.wealth}; lower its die."


def most_attached(network: Network) -> int:
    return sum(n.die for n in network.nodes.values() if n.is_server) // 2


def _alerts(run: Run) -> Iterator[str]:
    network = run.network
    attached = sum(len(node.alerts) for node in network.nodes.values())
    attached += sum(data.alert for data in network.data.values())
    if attached > (most := most_attached(network)):
        yield f"{attached} alerts are attached, and the s-Nodes support {most}; remove some."
    if not network.master and network.alert_levels[-1] > AD_HOC_CEILING:
        yield f"An ad hoc network rarely goes past alert level {AD_HOC_CEILING}; name a Master."


def _ice(run: Run) -> Iterator[Problem]:
    capacity, nodes = release.capacity(run), run.network.nodes
    for id, used in release.in_use(run).items():
        if used > (most := capacity.get(id, 0)):
            text = f"{nodes[id].name} runs {counted(used, 'point')} of ICE, and supports {most}"
            yield Problem(f"{text}; remove some, or add an x-Node.", node_subject(id))
    largest = max(capacity.values(), default=0)
    top, posted = run.network.alert_levels[-1], {ice.design for ice in run.ice.values()}
    for id, design in run.designs.items():
        yield from (Problem(text, f"design/{id}") for text in _of_design(run, design, largest))
        if design.copies and design.released_from > top and id not in posted:
            text = f"{design.name} waits for alert level {design.released_from}"
            fix = f"and the network stops at {top}; release it sooner."
            yield Problem(f"{text}, {fix}", f"design/{id}")


def _of_design(run: Run, design: Design, largest_source: int) -> Iterator[str]:
    if (extra := release.extra_powers(design)) > (most := release.allowance(run, design)):
        powers = counted(extra, "extra power")
        yield f"{design.name} has {powers}, and its class and die allow {most}; remove some."
    if design.outside and not any(node.intruder_systems for node in run.network.nodes.values()):
        yield f"{design.name} comes from IntruderSystems; give an x-Node that service."
    elif not design.outside and design.of_class.cost > largest_source:
        yield f"No node can support {design.name}; add an x-Node with a bigger die."


def _wealth(run: Run) -> Iterator[str]:
    network = run.network
    if not (grade := next((each for each in WEALTH.values() if each.die == network.wealth), None)):
        return
    beyond = f"beyond Wealth d{grade.die}"
    if network.die > grade.die:
        yield f"A System of d{network.die} is {beyond}; lower it, or raise the Wealth."
    gateways = [n.name for n in network.nodes.values() if n.is_gateway and not n.intruder_systems]
    if grade.gateways is not None and len(gateways) > grade.gateways:
        yield f"{listed(gateways[:12])}: so many x-Nodes are {beyond}; keep {grade.gateways}."
    for design in run.designs.values():
        if design.grade != "ordinary" and not (grade.black_ice or design.outside):
            yield f"{design.name} is {beyond}; make it ordinary ICE."
    for node in network.nodes.values():
        if node.intruder_systems and not grade.intruder_systems:
            yield f"IntruderSystems, at {node.name}, are {beyond}; remove them."


def _decks(run: Run) -> Iterator[str]:
    for persona in run.personas.values():
        if persona.offline and not persona.session.slots_lost:
            names = listed(slots.name_of(run, id) for id in persona.offline)
            yield f"{persona.name}'s deck has no room for {names}; unload something."
