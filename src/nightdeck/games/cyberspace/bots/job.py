"""How a bot finds the job and does it, from nothing but the players' map."""

from collections.abc import Callable, Iterator

from nightdeck.engine.tactics import Wish
from nightdeck.games.cyberspace.catalog import COMMANDS, RANK, Rights
from nightdeck.games.cyberspace.network.plan import EVERYTHING, GATEWAYS
from nightdeck.games.cyberspace.views.console import Console
from nightdeck.games.cyberspace.views.nodes import NodeView
from nightdeck.games.cyberspace.views.scene import Job, View

WORTH_A_REPORT = 3
"""How many unknown links make asking an s-Node quicker than walking them."""


def _to_do(view: View) -> list[Job]:
    ordered = {(order.what, order.node) for order in view.pending}
    return [job for job in view.jobs if not (job.done or (job.verb.lower(), job.node) in ordered)]


def is_finished(view: View) -> bool:
    return not (_to_do(view) or view.unfound)


def toward(view: View, me: Console, wanted: Callable[[NodeView], object]) -> Iterator[Wish]:
    """A step toward the nearest other node that is wanted."""
    first_steps = {me.node: ""}
    queue = [me.node]
    for here in queue:
        for id in view.nodes[here].next_door:
            if id not in first_steps:
                first_steps[id] = first_steps[here] or id
                queue.append(id)
                if wanted(view.nodes[id]):
                    yield "move", {"node": first_steps[id]}
                    yield from [("break_barrier", {})] if me.moves else ()
                    return


def get_on(view: View, me: Console) -> Iterator[Wish]:
    here, jobs = view.nodes[me.node], _to_do(view)
    needs = _needs(view, jobs[0]) if jobs else "user"
    # Rights are risky to hold, but riskier to ask for twice: first see what this server runs.
    searching = here.id in me.admin_of and not (jobs or view.alert.raised)
    served = (node for node in view.nodes.values() if node.controller == here.id)
    stores = list(filter(_may_hold_the_job, served)) if searching else []
    if searching and not stores and not here.named:
        yield "report", {"node": here.id}
        return
    if needs == "user" and all(store.investigated for store in stores):
        yield from (("drop_rights", {"of": id}) for id in me.admin_of)
    if not here.explored and here.type not in ("b", "d"):
        yield "examine", {"node": here.id}
    elif jobs:
        yield from _do(view, me, jobs[0], needs)
    else:
        yield from _explore(view, me, _may_hold_the_job)


def _needs(view: View, job: Job) -> Rights:
    if not job.action:
        return "user"
    node = view.nodes[job.node]
    command = "switch" if job.verb == "Deactivate" else job.verb.lower()
    guarded = job.verb == "Deactivate" and (node.master or node.type in GATEWAYS)
    rights: list[Rights] = [COMMANDS[command].needs, node.protected.get(command, "user")]
    rights += [data.needs for data in node.data if data.id == job.data]
    return "super-admin" if guarded else max(rights, key=RANK.__getitem__)


def _do(view: View, me: Console, job: Job, needs: Rights) -> Iterator[Wish]:
    here, node = view.nodes[me.node], view.nodes[job.node]
    is_super = me.rights == "super-admin"
    serves_it = node.controller == here.id and here.id in me.admin_of
    in_reach = here is node or serves_it or (is_super and here.master)
    if needs == "super-admin" and not is_super:
        yield from _seek_the_master(view, me)
    elif needs == "admin" and not is_super and node.controller not in me.admin_of:
        if here.id == node.controller:
            yield "request_admin", {}
        else:
            yield from toward(view, me, lambda each: each.id == node.controller)
    elif job.action and in_reach and node.id not in me.cut_off:
        data = next((data for data in node.data if data.id == job.data), None)
        if data and data.encrypted and job.verb != "Delete":
            yield "decrypt", {"data": job.data}
        else:
            yield job.action, {"data": job.data} if job.data else {"node": job.node}
    else:
        steps = list(toward(view, me, lambda each: each is node))
        yield from steps or _explore(view, me, lambda each: False)


def _seek_the_master(view: View, me: Console) -> Iterator[Wish]:
    if view.nodes[me.node].master:
        yield "request_super_admin", {}
    elif any(each.master for each in view.nodes.values()):
        yield from toward(view, me, lambda each: each.master)
    else:
        yield from _explore(view, me, lambda each: each.master is None)


def take_over(view: View, me: Console) -> Iterator[Wish]:
    """Win SuperAdmin on first standing in the Master, and wipe every store from there."""
    here = view.nodes[me.node]
    if here.type == "s" and here.master is None:
        yield "investigate", {"node": here.id}
    elif here.master and me.rights != "super-admin":
        yield "request_super_admin", {}
    elif here.master and view.unfound == ["Delete"]:
        yield from _wipe(view, here)
    else:
        yield from get_on(view, me)


def _wipe(view: View, master: NodeView) -> Iterator[Wish]:
    """It cannot remember what it has tried, so it takes each lead in turn, by the round."""
    nodes, ordered = view.nodes.values(), {order.node for order in view.pending}
    reported = {node.controller for node in nodes}
    stores = [node for node in nodes if node.type == "b" and node.id not in ordered]
    if leads := stores + [n for n in nodes if n.type == "s" and n.id not in reported]:
        lead = leads[view.round % len(leads)]
        wipe = "delete", {"node": lead.id, "data": EVERYTHING}
        yield wipe if lead.type == "b" else ("report", {"node": lead.id})
    elif not ordered:
        yield "report", {"node": master.id}


def _may_hold_the_job(node: NodeView) -> bool:
    return node.type == "b" and not node.trap


def _explore(view: View, me: Console, promising: Callable[[NodeView], bool]) -> Iterator[Wish]:
    """Investigate what is promising and examine what is new. Failing both, try all the rest."""
    here = view.nodes[me.node]
    unknown = sum(not view.nodes[id].type for id in here.next_door)
    if here.type == "s" and unknown >= WORTH_A_REPORT and not here.named:
        yield "report", {"node": here.id}

    def is_lead(node: NodeView) -> bool:
        new = not node.explored and node.type not in ("a", "b", "d")
        return new or (promising(node) and not node.investigated)

    def is_last_resort(node: NodeView) -> bool:
        return not node.investigated and node.type in ("d", "s")

    wanted = is_lead if any(map(is_lead, view.nodes.values())) else is_last_resort
    if wanted(here):
        yield "investigate", {"node": here.id}
    elif steps := list(toward(view, me, wanted)):
        yield from steps
    else:
        yield "jack_out", {}
