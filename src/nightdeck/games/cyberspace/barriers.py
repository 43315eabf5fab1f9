"""A node's Barrier: things get into that node, but not through it (ruling barrier)."""

from nightdeck.games.cyberspace.figures import Figure, Ice
from nightdeck.games.cyberspace.knowledge import Facts, unfound_links
from nightdeck.games.cyberspace.network.plan import NONE, Among, Routes
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.security.accounts import is_staff
from nightdeck.games.cyberspace.state import Run

WAY_BACK = "A Barrier blocks every way but the way back."


def _is_exempt(run: Run, figure: Figure) -> bool:
    """The staff have the switch, and Burrowing ICE tunnels past."""
    if isinstance(figure, Ice):
        return run.design_of(figure).has("burrowing")
    return isinstance(figure, Persona) and is_staff(figure)


def bars(facts: Facts, figure: Figure, to: str) -> bool:
    """Whether one in the figure's own node stands between it and a neighbour."""
    if facts.node(figure.at).barrier is None or _is_exempt(facts.run, figure):
        return False
    if isinstance(figure, Persona):
        return to != figure.session.came_from
    assert isinstance(figure, Ice)
    has_a_side = facts.run.network.between(figure.at, figure.came_from) is not None
    return has_a_side and to != figure.came_from


def open_routes(facts: Facts, figure: Figure, *, burrowing: bool = False) -> Routes:
    """The ways from a figure that pass through none, unless it burrows out of its own node."""
    return _round_barriers(facts, figure, unfound_links(facts.run, figure), burrowing=burrowing)


def _round_barriers(
    facts: Facts, figure: Figure, unfound: Among, *, burrowing: bool = False
) -> Routes:
    if _is_exempt(facts.run, figure):
        return facts.routes(figure.at, unfound)
    fitted = [id for id, node in facts.run.network.nodes.items() if node.barrier is not None]
    walls = (id for id in fitted if id in facts.node_ids() and facts.node(id).barrier is not None)
    exits = () if burrowing else facts.links_at(figure.at)
    barred = (link.id for link in exits if bars(facts, figure, link.other_end(figure.at)))
    return facts.routes(figure.at, unfound.union(barred), frozenset(walls) - {figure.at})


def teleport_routes(facts: Facts, figure: Figure) -> Routes:
    return open_routes(facts, figure, burrowing=facts.run.spell("burrow", figure.id) is not None)


def cut_off(facts: Facts, figure: Figure) -> set[str]:
    """The nodes to which there are ways, every one of them through a Barrier.

    A secret link counts only for a node to which there is no other way.
    """
    return {
        id
        for unfound in {unfound_links(facts.run, figure), NONE}
        for id in facts.routes(figure.at, unfound).keys() - _round_barriers(facts, figure, unfound)
    }


def next_step(run: Run, figure: Figure, to: str) -> str | None:
    """Round any Barrier or, with no way round, as far as the first."""
    facts = Facts(run)
    routes = open_routes(facts, figure)
    path = run.network.path(figure.at, to, routes if to in routes else None)
    return path[0][1].id if path and not bars(facts, figure, path[0][1].id) else None
