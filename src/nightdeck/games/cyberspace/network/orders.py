"""Commands that take time: switching nodes, shutting down, and deleting (ruling delay)."""

from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.games.cyberspace.alterations import alter
from nightdeck.games.cyberspace.catalog import Rights
from nightdeck.games.cyberspace.combat.ejection import dump, take_out_of_play
from nightdeck.games.cyberspace.figures import MOST_WOUNDS
from nightdeck.games.cyberspace.knowledge import Belief, Facts
from nightdeck.games.cyberspace.network.plan import NETWORK, Node
from nightdeck.games.cyberspace.rolls import one_die
from nightdeck.games.cyberspace.state import Order, Run
from nightdeck.games.cyberspace.telling import Namer, say

DEEDS = {"deactivate": "Shutting down", "activate": "Starting", "delete": "Deleting data in"}


def pending(run: Run, what: str, node: str) -> Order | None:
    return next((o for o in run.orders if (o.what, o.node) == (what, node)), None)


def is_known(run: Run, order: Order) -> bool:
    """The players know of their own, of one on a node that they use, and a SuperAdmin of all."""
    return order.node in run.known.nodes and any(
        order.by == p.id or p.session.super_admin or order.node in (p.at, p.session.entry)
        for p in run.party()
    )


def described(run: Run, order: Order, name: Namer) -> str:
    return f"{DEEDS[order.what]} {name(run.network.nodes[order.node])}"


def _announce(run: Run, order: Order, ending: str) -> None:
    if is_known(run, order):
        say(run, lambda name: f"{described(run, order, name)}: {ending}.")
    else:
        tell(GM_ONLY, lambda: f"{described(run, order, Facts(run).name)}: {ending}.")


def place(run: Run, order: Order) -> None:
    run.orders.append(order)
    _announce(run, order, f"due at the end of round {order.due}")


async def shut_down(
    run: Run,
    node: Node,
    by: str = NETWORK,
    rights: Rights = "super-admin",
    *,
    emergency: bool = False,
) -> None:
    """An s-Node takes its b-Nodes with it, and the Master takes everything."""
    network = run.network
    if pending(run, "deactivate", node.id) or not node.active:
        return
    if node.id == network.master:
        tell(EVERYONE, lambda: "The whole network begins to shut down.")
        first = [other for other in network.nodes.values() if other is not node]
    else:
        first = [other for other in network.controlled_by(node.id) if other.type == "b"]
    going = {order.node for order in run.orders if order.what == "deactivate"}
    for each in (*first, node):
        if each.active and each.id not in going:
            due = run.round + await _rounds_to_stop(run, each, emergency)
            place(run, Order(what="deactivate", node=each.id, due=due, by=by, rights=rights))


async def _rounds_to_stop(run: Run, node: Node, emergency: bool) -> int:
    if node.type != "b":
        return 1
    if emergency:
        tell(GM_ONLY, lambda: f"{node.name} has no time to save. What is lost is yours to say.")
        return 1
    return await one_die(run, run.network, f"Rounds for {node.name} to shut down", 6)


def cancel(run: Run, order: Order) -> None:
    """Reversing the Master's shutdown reverses the network's."""
    _announce(run, order, "countermanded")
    run.orders = [other for other in run.orders if other is not order]
    if order.what == "deactivate" and order.node == run.network.master:
        run.orders = [other for other in run.orders if other.what != "deactivate"]


async def carry_out_due(run: Run) -> None:
    """Deletions come first, and then nodes from the b-Nodes up to the Master.

    An s-Node waits for its b-Nodes that are still saving, and the Master for every node.
    """
    nodes, master = run.network.nodes, run.network.master

    def turn(order: Order) -> tuple[bool, bool, bool]:
        return order.what != "delete", nodes[order.node].type != "b", order.node == master

    later = [nodes[o.node] for o in run.orders if o.what == "deactivate" and o.due > run.round]
    waiting = {node.controller for node in later if node.type == "b"} | {master for _ in later}
    due = (order for order in run.orders if order.due <= run.round)
    for order in sorted(due, key=turn):
        if not (order.what == "deactivate" and order.node in waiting):
            run.orders.remove(order)
            await carry_out(run, order)


async def carry_out(run: Run, order: Order) -> None:
    node = run.network.nodes[order.node]
    _announce(run, order, "done")
    if order.what == "delete":
        for id in order.data:
            run.network.data[id].deleted = True
        return
    alter(node, "active", order.what == "activate")
    if not node.active:
        if order.by in run.personas and node.id not in run.tampered:
            run.tampered.append(node.id)
        await _go_dark(run, node)


async def _go_dark(run: Run, node: Node) -> None:
    everything = node.id == run.network.master
    for ice in run.running():
        if everything or ice.at == node.id:
            say(run, lambda name: f"{name(ice)} is destroyed as its node shuts down.", ice)
            ice.wounds = MOST_WOUNDS + 1
            take_out_of_play(run, ice)
    for persona in run.inside():
        if everything or node.id in (persona.at, persona.session.entry):
            where = "the network" if everything else Belief(run).name(node)
            await dump(run, persona, f"{where} has shut down")
