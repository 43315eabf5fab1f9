"""A network's problems: those of its design, and what would keep a scene from playing as meant."""

from collections.abc import Iterator

from nightdeck.engine.maps import Problem
from nightdeck.games.cyberspace.network import lint
from nightdeck.games.cyberspace.network.plan import node_subject
from nightdeck.games.cyberspace.state import Run


def problems(run: Run) -> Iterator[Problem]:
    yield from lint.problems(run)
    yield from _out_of_reach(run)
    top, posted = run.network.alert_levels[-1], {ice.design for ice in run.ice.values()}
    for id, design in run.designs.items():
        if design.copies and design.released_from > top and id not in posted:
            text = f"{design.name} waits for alert level {design.released_from}"
            fix = f"and the network stops at {top}; release it sooner."
            yield Problem(f"{text}, {fix}", f"design/{id}")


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
