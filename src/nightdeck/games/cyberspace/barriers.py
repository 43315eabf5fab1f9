"""A node's Barrier: things get into that node, but not through it (ruling barrier)."""

from collections.abc import Collection

from nightdeck.games.cyberspace.figures import Figure, Ice
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.network.plan import Link, Routes, survey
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


def open_routes(
    facts: Facts, figure: Figure, *, burrowing: bool = False, without: Collection[str] = ()
) -> Routes:
    """The ways from a figure that pass through none, unless it burrows out of its own node."""
    run = facts.run
    free = _is_exempt(run, figure) or all(n.barrier is None for n in run.network.nodes.values())
    if free and not without:
        return facts.routes(figure.at)

    def ways_on(id: str) -> list[Link]:
        links = [link for link in facts.links_at(id) if link.id not in without]
        if free or (id == figure.at and burrowing):
            return links
        if id == figure.at:
            return [link for link in links if not bars(facts, figure, link.other_end(id))]
        return links if facts.node(id).barrier is None else []

    return survey(figure.at, ways_on)


def teleport_routes(facts: Facts, figure: Figure) -> Routes:
    return open_routes(facts, figure, burrowing=facts.run.spell("burrow", figure.id) is not None)


def cuts_off(facts: Facts, figure: Figure, id: str) -> bool:
    """Whether there are ways to a node, and every one of them passes through a Barrier."""
    if id == figure.at or id in open_routes(facts, figure):
        return False
    return id in facts.routes(figure.at)


def next_step(run: Run, figure: Figure, to: str) -> str | None:
    """Round any Barrier or, with no way round, as far as the first."""
    facts = Facts(run)
    routes = open_routes(facts, figure)
    path = run.network.path(figure.at, to, routes if to in routes else None)
    return path[0][1].id if path and not bars(facts, figure, path[0][1].id) else None
