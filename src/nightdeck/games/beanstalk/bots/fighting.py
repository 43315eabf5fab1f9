"""Choosing a weapon and a target, getting into range, and what to do with a spare maneuver."""

from collections.abc import Iterable

from nightdeck.games.beanstalk.bots.actor import Actor, Move, wounds_left
from nightdeck.games.beanstalk.combat.ranges import ENGAGED
from nightdeck.games.beanstalk.gear.views import WeaponView
from nightdeck.games.beanstalk.views import Card

USUAL_SOAK = 3
"""A player's seat is not shown an adversary's soak, so weapons are compared against this."""
DICE_FOR_AUTO_FIRE = 4


def fight(me: Actor) -> Move:
    if not (me.has_action or me.free_maneuvers) or not me.foes:
        return None
    if me.sheet.rig and me.sheet.rig.deep:
        return me.does("go_shallow")
    if "prone" in me.card.statuses and (stand := me.does_if_free("stand_up")):
        return stand
    nearest = min(map(me.card.distance_to, me.foes))
    usable = [weapon for weapon in me.sheet.gear.weapons if not weapon.broken]
    weapon = max(usable, key=lambda each: _worth(me, each, nearest), default=None)
    reach = weapon.reach if weapon else ENGAGED
    target = best_target(me, me.foes, reach)
    return (
        _get_ready(me, weapon, target, reach)
        or _steady(me, reach)
        or _attack(me, weapon, target)
        # Whatever kept it from its first choice, such as being immobilized, may leave it another.
        or (me.does("attack") if me.has_action else None)
    )


def _worth(me: Actor, weapon: WeaponView, nearest: int) -> float:
    """A rule of thumb: damage times dice, and less for each maneuver that must come first."""
    harm = max(1, weapon.damage + 1 + weapon.ratings.get("pierce", 0) - USUAL_SOAK)
    worth: float = harm * (max(weapon.training) + min(weapon.training) / 2)
    if nearest == ENGAGED < weapon.reach:
        worth /= 2
    maneuvers = (not weapon.in_hand) + weapon.empty + max(0, nearest - weapon.reach)
    if maneuvers and maneuvers > me.maneuvers:
        worth /= 2
    return worth * (0.9 if me.temper.bold else 0.7) ** maneuvers


def best_target(me: Actor, among: Iterable[Card], reach: int) -> Card:
    """One in reach who is a danger: the nearest, and of those the one most likely to fall."""

    def order(foe: Card) -> tuple[int, bool, int, int]:
        distance = me.card.distance_to(foe)
        return max(0, distance - reach), not foe.holding, distance, _staying_power(foe)

    return min(among, key=order)


def _staying_power(foe: Card) -> int:
    if foe.vitals:
        return wounds_left(foe)
    # Every minion who falls takes a die from the rest.
    return 0 if foe.members else 1 if foe.health == "hurt" else 2


def _get_ready(me: Actor, weapon: WeaponView | None, target: Card, reach: int) -> Move:
    """It will pay for these while its action is left, since that is no use without them."""
    does = me.does if me.has_action else me.does_if_free
    if weapon and not weapon.in_hand:
        return does("draw", weapon=weapon.id)
    if weapon and weapon.empty:
        return does("reload", weapon=weapon.id)
    if me.card.distance_to(target) > reach:
        return does("move", target=target.id, way="closer")
    if weapon and "prepare" in weapon.ratings:
        return does("prepare", weapon=weapon.id)
    return None


def _steady(me: Actor, reach: int) -> Move:
    if not me.free_maneuvers:
        return None
    wants_cover = not (me.temper.bold and me.has_action) and reach > ENGAGED
    if wants_cover and "in-cover" not in me.card.statuses:
        return me.does("take_cover")
    return me.does("aim") if me.has_action else None


def _attack(me: Actor, weapon: WeaponView | None, target: Card) -> Move:
    if not me.has_action:
        return None
    if not weapon:
        return me.does("attack", weapon="unarmed", target=target.id)
    skilled = max(weapon.training) >= DICE_FOR_AUTO_FIRE
    sprays = me.temper.bold and skilled and "auto-fire" in weapon.ratings
    return me.does("auto_fire" if sprays else "attack", weapon=weapon.id, target=target.id)
