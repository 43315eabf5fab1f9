"""How much ICE a network can run, and putting it to work (rulings ice-capacity, ice-release)."""

from itertools import count

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.figures import FOE_BENNIES, Design, Ice
from nightdeck.games.cyberspace.learning import look_around
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say

MOST_ICE = 200
"""Running or destroyed, whatever the GM allows."""
DRAWBACKS = "feature", "weakness"


def capacity(run: Run) -> dict[str, int]:
    """Of each node that supports ICE."""
    network = run.network
    nodes = (node for node in network.nodes.values() if node.is_gateway and node.active)
    sources = {node.id: node.die // 2 for node in nodes}
    if master := network.nodes.get(network.master):
        die = master.die if run.reads("ice-capacity", "master") else network.die
        sources[master.id] = die // 2 * master.active
    return sources


def in_use(run: Run) -> dict[str, int]:
    used: dict[str, int] = {}
    for ice in run.running():
        design = run.design_of(ice)
        used[ice.source] = used.get(ice.source, 0) + design.of_class.cost * (not design.outside)
    return used


def sources_for(run: Run, design: Design) -> list[str]:
    """IntruderSystems bring their own capacity, and come in by their own node."""
    if design.outside:
        return [n.id for n in run.network.nodes.values() if n.intruder_systems and n.active]
    used, cost = in_use(run), design.of_class.cost
    return [id for id, most in capacity(run).items() if used.get(id, 0) + cost <= most]


def allowance(run: Run, design: Design) -> int:
    """How many powers it should have beyond its class's."""
    steps = (sheet.design_die(run, design) - sheet.LEAST) // 2
    return steps if design.of_class.wild_card else min(1, steps)


def extra_powers(design: Design) -> int:
    listed = set(design.powers) - {*design.of_class.powers, *DRAWBACKS, "enhanced", "size"}
    return len(listed) + len(design.enhanced) + bool(design.size)


def fit_to_class(run: Run, ice: Ice) -> None:
    """A wild die and Bennies, or neither. One that fits already keeps the Bennies that it has."""
    if ice.wild_card != (wild_card := run.design_of(ice).of_class.wild_card):
        ice.wild_card, ice.bennies = wild_card, FOE_BENNIES * wild_card


def release(run: Run, id: str, source: str, at: str = "") -> Ice:
    design = run.designs[id]
    free = (n for n in count(1) if not run.is_taken(f"{id}-{n}"))
    number = next(n for n in free if f"{id}-{n}" not in run.network.nodes)
    ice = Ice(
        id=f"{id}-{number}",
        name=f"{design.name[:55]} {number}",
        design=id,
        source=source,
        at=at or source,
        wild_card=False,
    )
    fit_to_class(run, ice)
    run.ice[ice.id] = ice
    for persona in run.party():
        look_around(run, persona)
    say(run, lambda name: f"{name(ice)} is released in {name(run.node_of(ice))}.", ice)
    return ice


def release_near(run: Run, id: str, near: str, at: str = "") -> Ice | None:
    design = run.designs[id]
    source = run.network.nearest(near, sources_for(run, design))
    if source is None or len(run.ice) >= MOST_ICE:
        tell(GM_ONLY, lambda: f"There is no capacity left for {design.name}.")
        return None
    return release(run, id, source, at)


def answer_alert(run: Run, near: str) -> None:
    for id, design in run.designs.items():
        running = sum(ice.design == id for ice in run.running())
        if design.released_from <= run.alert.level and running < design.copies:
            if run.by_hand:
                tell(GM_ONLY, lambda: f"{design.name} could be released now.")
            else:
                release_near(run, id, near)
