"""Slap-patches for oneself and for the fallen."""

from nightdeck.games.beanstalk.bots.actor import Actor, Move, vitals, wounds_left
from nightdeck.games.beanstalk.combat.ranges import ENGAGED, MEDIUM
from nightdeck.games.beanstalk.views.cards import Card


def give_aid(me: Actor) -> Move:
    if not (me.sheet.gear.painkillers and (me.free_maneuvers or me.maneuvers)):
        return None
    for patient in (me.card, *me.allies):
        if _needs_a_patch(me, patient) and (move := _treat(me, patient)):
            return move
    return None


def _needs_a_patch(me: Actor, patient: Card) -> bool:
    """A patch is not wasted on a scratch, on a machine, or on minions, who fall one at a time."""
    if patient.health not in ("hurt", "down") or wounds_left(patient) > me.temper.patches_at:
        return False
    living = patient.members is None and not patient.machine
    return living and 0 < vitals(patient).dose <= vitals(patient).wounds


def _treat(me: Actor, patient: Card) -> Move:
    """It crosses the floor only for somebody who is down, and whom its patches can wake."""
    distance, down = me.card.distance_to(patient), patient.health == "down"
    if down and not _can_wake(me, patient):
        return None
    if distance == ENGAGED:
        return me.does("painkiller", patient=patient.id)
    return me.does("move", target=patient.id, way="closer") if down and distance <= MEDIUM else None


def _can_wake(me: Actor, patient: Card) -> bool:
    """With two patches at most. They do nothing for strain."""
    dose, exhausted = vitals(patient).dose, (patient.strain_left or 0) < 0
    healed = dose + (dose - 1 if me.sheet.gear.painkillers > 1 else 0)
    return not exhausted and wounds_left(patient) + healed > 0
