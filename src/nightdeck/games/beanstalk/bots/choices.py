"""Answers to what the rules ask: spends, Story Points, prices and reactions."""

from collections.abc import Iterable, Iterator
from itertools import chain

from nightdeck.engine.state import GM
from nightdeck.engine.tactics import Outlook, Question
from nightdeck.games.beanstalk.bots import (
    driving,
    fighting,
    guarding,
    quickhacking,
    running,
    talents,
    talking,
)
from nightdeck.games.beanstalk.bots.actor import Actor, Temper
from nightdeck.games.beanstalk.characters import Side, other
from nightdeck.games.beanstalk.combat.ranges import STRATEGIC
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import SECOND_MANEUVER_STRAIN
from nightdeck.games.beanstalk.views.scene import View

_THREATS = (
    *("tongue-tied", "leak-fear", "leak-desire"),
    *("ice-despair", "ice-threat", "trace", "out-of-ammo", "damage-weapon", "wrong-person"),
    *("alert", "fall", "back-door", "rattle", "limited", "careless", "setback", "exposed"),
    *("disorganized", "strain"),
)
"""Worst first. The GM's bot spends them so on its own characters' rolls too."""

_RUN_CHECKS = ("access-system", "break-ice")


def answer(seat: Outlook[Scene], question: Question, temper: Temper) -> str | None:
    offered = [option.id for option in question.options]
    if question.before_a_roll:
        talent = _first(talking.APPEALS, offered)
        if not (talent or talents.BESIDE_A_ROLL.keys().isdisjoint(offered)):
            talent = talents.beside_a_roll(Actor(seat, question.who, temper), offered)
        return talent or _story_point(seat, question, offered, temper)
    if question.name in driving.QUESTIONS:
        return driving.answer(seat, question, offered)
    if question.who == GM:
        return _as_the_gm(seat, question, offered)
    me = Actor(seat, question.who, temper)
    match question.name:
        case "approach":
            return talking.best_skill(me, offered)
        case "facet":
            return _first(("desire", "fear"), offered)
        case "spend":
            return _first(_spends(me, offered), offered)
        case "whom":
            foes = [foe for foe in me.foes if foe.id in offered]
            return (
                fighting.best_target(me, foes, STRATEGIC).id if foes else _first([me.id], offered)
            )
        case "pay" if "strain" in offered:
            return "strain" if me.can_spare(SECOND_MANEUVER_STRAIN) else offered[0]
        case name if name in fighting.PRICED_REACTIONS:
            return fighting.reaction(me, question)
    return offered[0]


def _as_the_gm(seat: Outlook[Scene], question: Question, offered: list[str]) -> str | None:
    if question.name == "spend":
        return _first(_THREATS, offered)
    if "decline" in offered:
        return offered[0]
    if question.name in ("ice", "subsystem"):
        offered = [id for id in _on_the_way_to_the_goal(seat.view) if id in offered] or offered
    return seat.random.choice(offered)


def _on_the_way_to_the_goal(view: View) -> Iterator[str]:
    """The ids of the sub-systems that the party still needs, and of the ice in front of them."""
    for system in view.systems.values():
        for lane in (lane for lane in system.lanes if lane.wanted):
            yield from (lane.id, *(ice.id for ice in lane.layers))


def _first(wishes: Iterable[str], offered: list[str]) -> str | None:
    return next(filter(offered.__contains__, wishes), None)


def _story_point(
    seat: Outlook[Scene], question: Question, offered: list[str], temper: Temper
) -> str | None:
    """A spent point goes to the other side, so outside the run it spends only while ahead."""
    if question.name in _RUN_CHECKS:
        return _first(("upgrade-ability", "upgrade-difficulty"), offered)
    side: Side = "opposition" if seat.seat == GM else "party"
    points = seat.view.story_points
    if question.name not in ("attack", "social") or points[side] <= points[other(side)]:
        return None
    return _first(["upgrade-ability" if temper.bold else "upgrade-difficulty"], offered)


def _spends(me: Actor, offered: list[str]) -> Iterable[str]:
    """Only the Network's table has Opportunity Identified."""
    if "opportunity" in offered:
        return guarding.SPENDS if me.card.side == "opposition" else running.spends(me, offered)
    if me.view.talking:
        return talking.spends(me)
    return chain(quickhacking.SPENDS, fighting.spends(me, offered))
