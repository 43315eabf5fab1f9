"""Nodes, links, data and ICE in words, with no more in them than is known."""

from collections.abc import Iterator

from nightdeck.games.cyberspace import catalog, dealing, sheet
from nightdeck.games.cyberspace.catalog import COMMANDS, RIGHTS, TRAPS
from nightdeck.games.cyberspace.figures import Design, Figure, Ice
from nightdeck.games.cyberspace.knowledge import UNKNOWN, Facts
from nightdeck.games.cyberspace.network.plan import Data, Link, Node
from nightdeck.games.cyberspace.state import Run
from nightdeck.names import counted, listed


def mid_sentence(name: str) -> str:
    return f"t{name[1:]}" if name.startswith("The ") else name


def system_die(sides: int, wild_card: bool, upkeep: int = 0) -> str:
    """Upkeep is learned with a die, since the odds against that die would give it away."""
    return f"d{sides}{f'{upkeep:+}' if upkeep else ''}{' Wild Card' * wild_card}"


def network_system(run: Run) -> str:
    return f"System {system_die(run.network.die, False, run.network.upkeep)}"


def what_network_is(run: Run) -> str:
    kind = "Domain" if run.network.master else "Ad hoc"
    return f"{kind}, {network_system(run)}, {counted(dealing.network_cards(run), 'card')} a round"


def kind_name(node: Node) -> str:
    return TRAPS[node.trap].name if node.trap else catalog.NODE_TYPES[node.type].name


def what_node_is(facts: Facts, id: str, *, article: bool = False) -> str:
    """Such as "Master s-Node, d10 Wild Card"."""
    node = facts.node(id)
    if node.type == UNKNOWN:
        return "Not examined"
    kind = kind_name(node)
    if facts.is_master(id):
        kind = f"{'the ' * article}Master {kind}"
    elif article:
        kind = f"{'a' if node.trap or node.type in ('b', 'd', 'vr') else 'an'} {kind}"
    die = system_die(node.die, node.wild_card, facts.run.network.upkeep)
    return f"{kind}, {die}" if facts.knows_die(node) else kind


def node_facts(facts: Facts, id: str) -> Iterator[str]:
    run, node = facts.run, facts.node(id)
    lore = None if facts.is_gms else run.known.nodes[id]
    felt = lore is None or lore.features or node.in_reach
    if node.description:
        yield node.description
    if not node.active:
        yield "It is switched off."
    if node.trap:
        yield f"{TRAPS[node.trap].summary} Its rating is {node.trap_rating}."
    if node.controller:
        yield f"It is controlled by {facts.name(run.network.nodes[node.controller])}."
    if node.type == "a" and felt:
        yield f"{sheet.access(run, node).name}{', wireless' * node.wireless}."
    if node.type == "l" and felt:
        distance = catalog.DISTANCES[node.distance]
        yield f"{distance.name}: lag of {distance.modifier}."
    if node.barrier is not None:
        yield f"It has a Barrier{'' if lore else f' of Toughness {node.barrier}'}."
    features = {
        "restricted": node.restricted,
        "hardwired": node.hardwired,
        "fitted with a Kaleidoscope": node.kaleidoscope,
        "not essential": not node.essential,
        "the way in for IntruderSystems": node.intruder_systems,
    }
    if any(features.values()):
        yield f"It is {listed(name for name, is_so in features.items() if is_so)}."
    for command, rights in node.protected.items():
        yield f"{COMMANDS[command].name} takes {RIGHTS[rights]} rights."
    if node.alerts:
        yield f"An alert is attached to {listed(COMMANDS[each].name for each in node.alerts)}."
    elif lore and lore.protections and run.network.nodes[id].alerts:
        yield "An alert is attached to some command here."


def link_facts(link: Link, *, read: bool) -> Iterator[str]:
    if link.tunnel:
        yield f"A tunnel at {RIGHTS[link.tunnel]} level."
    if read:
        bandwidth = catalog.BANDWIDTHS[link.bandwidth]
        yield f"Traffic is {link.traffic}."
        if bandwidth.modifier:
            fixed = "adjustable" if link.adjustable else "hardwired"
            yield f"{bandwidth.name} ({bandwidth.modifier}), {fixed}."


def data_facts(facts: Facts, data: Data) -> Iterator[str]:
    if data.encryption and not data.decrypted:
        die = f" ({system_die(data.encryption, data.wild_card)})" if facts.knows_die(data) else ""
        yield f"encrypted{die}"
    marks = {
        f"takes {RIGHTS[data.needs]} rights": data.needs != "user",
        "streaming": data.streaming,
        "watched": data.watched,
        "has an alert attached": data.alert,
        "under a Security Lock": data.lock and not data.decrypted,
        "copied": data.copied,
        "edited": data.edited,
        "filtered": data.filtered,
    }
    yield from (mark for mark, is_so in marks.items() if is_so)


def powers_of(design: Design) -> list[str]:
    details: dict[str, str] = {
        "elemental": design.element,
        "immunity": design.element,
        "weakness": design.weak_to,
        "enhanced": listed(design.enhanced),
        "size": f"{design.size:+}",
        **{str(power): "advanced" for power in design.advanced},
    }
    return [
        catalog.ICE_POWERS[id].name + (f" ({details[id]})" if details.get(id) else "")
        for id in dict.fromkeys([*design.of_class.powers, *design.powers])
    ]


def what_design_is(design: Design) -> str:
    grade = "" if design.grade == "ordinary" else f", {design.of_class.name}"
    return f"{catalog.ICE_FUNCTIONS[design.function].name}{grade}"


def defences(run: Run, figure: Figure) -> str:
    parry, toughness = sheet.parry(run, figure), sheet.toughness(run, figure)
    return f"Parry {parry.value}, Toughness {toughness.value}."


def ice_facts(facts: Facts, ice: Ice) -> Iterator[str]:
    run, design = facts.run, facts.run.design_of(ice)
    if not facts.is_gms and not run.known.ice[ice.id].function:
        return
    yield f"{what_design_is(design)}."
    if facts.knows_die(ice):
        upkeep = 0 if design.outside else run.network.upkeep
        die = system_die(sheet.design_die(run, design), ice.wild_card, upkeep)
        yield f"{die}, {defences(run, ice)}"
        yield f"{listed(powers_of(design))}."
