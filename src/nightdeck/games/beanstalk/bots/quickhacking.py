"""A quickhacker's turn: hack whoever is in reach, unless a weapon is the better bet."""

from nightdeck.games.beanstalk.bots.actor import Actor, Move
from nightdeck.games.beanstalk.bots.fighting import best_target

SPENDS = (
    *("system-reset", "puppet", "stagger", "overheat", "neural-stun"),
    *("daze", "expose", "lock-up", "trip"),
)
"""Best first. It leaves Contagion alone, which could catch its own side."""


def quickhack(me: Actor) -> Move:
    if not (me.has_action and me.sheet.decks.held):
        return None
    weapons = (weapon for weapon in me.sheet.gear.weapons if not weapon.broken)
    if any(sum(weapon.training) > sum(me.sheet.decks.training) for weapon in weapons):
        return None
    for deck in me.sheet.decks.held:
        hacks = {foe.id: me.does("quickhack", deck=deck.id, target=foe.id) for foe in me.foes}
        if in_reach := [foe for foe in me.foes if hacks[foe.id]]:
            return hacks[best_target(me, in_reach, deck.reach).id]
    return None
