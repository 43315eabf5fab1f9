"""A bot's card: what it would like to do, best first. The first that the rules allow is taken."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from nightdeck.engine.prompts import Offer
from nightdeck.engine.state import GM
from nightdeck.engine.tactics import Bot, Outlook, Question, Wish
from nightdeck.games.cyberspace.bots.job import get_on, is_finished, take_over, toward
from nightdeck.games.cyberspace.catalog import NODE_TYPES
from nightdeck.games.cyberspace.network.plan import GATEWAYS
from nightdeck.games.cyberspace.security.alerts import CLOSES
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.views.console import Console
from nightdeck.games.cyberspace.views.nodes import NodeView
from nightdeck.games.cyberspace.views.scene import View

MOST_RETRIES = 5
CAST = "bolt", "burst"
WORTH_A_BENNY = "benny-critical", "benny-failure"


@dataclass(frozen=True)
class Crew(Bot):
    """The best hacker leads and does the job. Any others come as a Group, to support and fight."""

    together: bool
    most_wounds: int
    runs_suspended: bool
    plan: Callable[[View, Console], Iterator[Wish]] = get_on

    def act(self, seat: Outlook[Run], who: str) -> Offer[Run] | None:
        return seat.granted(who, self._wishes(seat.view, who))

    def answer(self, seat: Outlook[Run], question: Question) -> str | None:
        ids = [option.id for option in question.options]
        if question.name.startswith("benny-"):
            return ids[-2] if question.name in WORTH_A_BENNY else None
        return None if question.before_a_roll else ids[0]

    def _wishes(self, view: View, who: str) -> Iterator[Wish]:
        me = view.consoles.get(who)
        if who == GM:
            yield "play_on", {}
            return
        if me and me.player:
            yield from self._inside(view, who, me) if me.inside else self._outside(view, who, me)
        else:
            helpless = (id for id, each in view.consoles.items() if each.shaken and each.wounds > 1)
            yield "play_itself", {}
            yield from (("pull_plug", {"target": id}) for id in helpless)
            yield "stall", {}
            if all(card.side == "party" or card.kind != "people" for card in view.cards.values()):
                yield from [("stand_by", {})] if view.acting == who else ()
        yield "end_turn", {}

    def _outside(self, view: View, who: str, me: Console) -> Iterator[Wish]:
        first = not any(each.has_run for each in view.consoles.values() if each.player)
        if (first and who == _leader(view)) or (view.group and self.together and not me.has_run):
            ways = sorted(view.nodes.values(), key=lambda node: node.type != "a")
            yield from (("jack_in", {"node": node.id}) for node in ways if node.in_reach)

    def _inside(self, view: View, who: str, me: Console) -> Iterator[Wish]:
        if view.acting != who:
            yield from [("play_held", {})] if not view.acting else ()
            return
        if me.bennies > 1:
            yield "shake_off", {}
        leader = _leader(view)
        spooked = me.suspended and not self.runs_suspended
        beaten = me.wounds > self.most_wounds or me.worst_retry >= MOST_RETRIES
        late = view.round >= view.rounds_allowed - 1
        if is_finished(view) or spooked or beaten or late or _is_shut_in(view, me):
            yield from (("clear_mark", {}), ("jack_out", {}))
        elif not me.account:
            yield from (("join_group", {}), ("log_in", {"mode": "hacking"}))
        elif who == leader:
            yield from self._lead(view, me)
        else:
            yield from _follow(view, me, leader)

    def _lead(self, view: View, me: Console) -> Iterator[Wish]:
        here = view.nodes[me.node]
        waiting = any(each.player and not each.has_run for each in view.consoles.values())
        if self.together and waiting and not (view.group or view.alert.raised) and here.type == "s":
            if me.companions and me.can_act:
                yield "create_group" if here.id in me.admin_of else "request_admin", {}
            if me.companions:
                return
        yield from self.plan(view, me)


def _leader(view: View) -> str:
    """The best of those who are inside or, before anybody is, of all."""
    party = {id: each for id, each in view.consoles.items() if each.player}
    inside = {id: each for id, each in party.items() if each.inside} or party
    return max(inside, key=lambda id: inside[id].hacking)


def _is_shut_in(view: View, me: Console) -> bool:
    closed = (view.alert.level or 0) >= CLOSES and me.rights == "user"
    return closed and view.nodes[me.node].type in GATEWAYS


def _is_free_to_leave(node: NodeView) -> bool:
    return bool(node.type) and not NODE_TYPES[node.type].guards_exit


def _follow(view: View, me: Console, leader_id: str) -> Iterator[Wish]:
    """It stops short of a gate, whose rolls raise more alerts than its support saves."""
    leader = view.consoles[leader_id]
    if leader.suspended or me.suspended:
        for program in me.programs:
            if program.id in CAST and program.points <= me.power_points:
                yield "cast", {"power": program.id}
        yield "attack", {}
    if leader.node != me.node:
        for name, step in toward(view, me, lambda node: node.id == leader.node):
            if step and (me.suspended or _is_free_to_leave(view.nodes[str(step["node"])])):
                yield name, step
    elif view.nodes[me.node].type in ("s", "b") and not leader.support.get("lockpicking"):
        yield "support", {"target": leader_id, "skill": "lockpicking"}


AGGRESSIVE = Crew(together=True, most_wounds=2, runs_suspended=True)
CAUTIOUS = Crew(together=False, most_wounds=0, runs_suspended=False)
TAKEOVER = Crew(together=False, most_wounds=2, runs_suspended=True, plan=take_over)
