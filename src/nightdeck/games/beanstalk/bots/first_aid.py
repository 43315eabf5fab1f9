"""Slap-patches for oneself and for the fallen, and Second Wind."""

from nightdeck.games.beanstalk.bots.actor import Actor, Move, vitals, wounds_left
from nightdeck.games.beanstalk.combat.ranges import ENGAGED, MEDIUM
from nightdeck.games.beanstalk.views import Card


def give_aid(me: Actor) -> Move:
    if vitals(me.card).strain > 1 and (second_wind := me.does("second_wind")):
        return second_wind
    if not (me.sheet.painkillers and me.maneuvers):
        return None
    if _needs_a_patch(me, me.card):
        return me.does("painkiller", patient=me.id)
    for ally in me.view.cards.values():
        if ally.side == me.card.side and ally is not me.card and (help := _help(me, ally)):
            return help
    return None


def _help(me: Actor, ally: Card) -> Move:
    """It crosses the floor only for somebody whom its patches can wake."""
    if ally.health in ("unhurt", "dead") or ally.left or not _needs_a_patch(me, ally):
        return None
    if ally.health == "down" and not _can_wake(me, ally):
        return None
    distance = me.card.distance_to(ally)
    if distance == ENGAGED:
        return me.does("painkiller", patient=ally.id)
    if ally.health == "down" and distance <= MEDIUM:
        return me.does("move", target=ally.id, way="closer")
    return None


def _needs_a_patch(me: Actor, patient: Card) -> bool:
    """A patch is not wasted on a scratch, or on minions, who fall one at a time."""
    worth_it = patient.members is None and 0 < vitals(patient).dose <= vitals(patient).wounds
    return worth_it and wounds_left(patient) <= me.temper.patches_at


def _can_wake(me: Actor, patient: Card) -> bool:
    """With two patches at most. They do nothing for strain."""
    theirs = vitals(patient)
    exhausted = theirs.strain_threshold is not None and theirs.strain > theirs.strain_threshold
    healed = theirs.dose + (theirs.dose - 1 if me.sheet.painkillers > 1 else 0)
    return not exhausted and wounds_left(patient) + healed > 0
