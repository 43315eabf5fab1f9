"""Choosing a weapon and a target, getting into range, spending symbols, and reacting."""

from collections.abc import Iterable, Iterator

from nightdeck.engine.requests import Option
from nightdeck.engine.tactics import Question
from nightdeck.games.beanstalk.bots import talents
from nightdeck.games.beanstalk.bots.actor import Actor, Move, wounds_left
from nightdeck.games.beanstalk.combat.ranges import ENGAGED
from nightdeck.games.beanstalk.combat.talents.melee import BERSERK_STRAIN
from nightdeck.games.beanstalk.gear.views import WeaponView
from nightdeck.games.beanstalk.turns import SECOND_MANEUVER_STRAIN
from nightdeck.games.beanstalk.views.cards import Card

USUAL_SOAK = 3
"""A player's seat is not shown an adversary's soak, so weapons are compared against this."""
DICE_FOR_A_HARDER_ATTACK = 4
MOST_UPGRADES = 2
"""That it buys with strain at one time."""

_FOR_ITSELF = "berserk", "dual-wielder", "defensive-stance", "side-step"
_FOR_A_STORY_POINT = ("lucky-strike", "grenadier", "urban-combatant")
PRICED_REACTIONS = ("parry", "dodge", "deadeye", *_FOR_A_STORY_POINT)
"""It takes any other reaction whenever it is offered."""


def fight(me: Actor) -> Move:
    if not (me.has_action or me.free_maneuvers) or not me.foes:
        return None
    if me.sheet.rig and me.sheet.rig.deep:
        return me.does("go_shallow")
    if relief := _recover(me):
        return relief
    nearest = min(map(me.card.distance_to, me.foes))
    usable = [weapon for weapon in me.sheet.gear.weapons if not weapon.broken]
    weapon = max(usable, key=lambda each: _worth(me, each, nearest), default=None)
    reach = weapon.reach if weapon else ENGAGED
    target = best_target(me, me.foes, reach)
    return (
        _get_ready(me, weapon, target, reach)
        or _use_a_talent(me, weapon)
        or (None if me.has_action else talents.with_no_shot(me))
        or _steady(me, reach)
        or talents.hold_down(me, target)
        or _attack(me, weapon, target)
        # Whatever kept it from its first choice, such as being immobilized, may leave it another.
        or (me.does("attack") or me.does("break_free") if me.has_action else None)
    )


def _recover(me: Actor) -> Move:
    statuses = me.card.statuses
    if "burning" in statuses and (douse := me.does("put_out_fire", target=me.id)):
        return douse
    if "prone" in statuses and (stand := me.does("stand_up")):
        return stand if me.free_maneuvers or stand.cost != "maneuver" else None
    return None


def _worth(me: Actor, weapon: WeaponView, nearest: int) -> float:
    """A rule of thumb: damage times dice, and less for each maneuver that must come first."""
    harm = max(1, weapon.damage + 1 + weapon.ratings.get("pierce", 0) - USUAL_SOAK)
    worth: float = harm * (max(weapon.training) + min(weapon.training) / 2)
    if nearest == ENGAGED < weapon.reach:
        worth /= 2
    if "berserk" in me.card.statuses and weapon.reach > ENGAGED:
        return 0
    maneuvers = (not weapon.in_hand) + weapon.empty + max(0, nearest - weapon.reach)
    if maneuvers and maneuvers > me.maneuvers:
        worth /= 2
    return worth * (0.9 if me.temper.bold else 0.7) ** maneuvers


def best_target(me: Actor, among: Iterable[Card], reach: int) -> Card:
    """One in reach who is a danger: the nearest, and of those the one most likely to fall."""

    def order(foe: Card) -> tuple[int, bool, int, int]:
        distance = me.card.distance_to(foe)
        return max(0, distance - reach), not foe.holding, distance, _staying_power(foe)

    foes = list(among)
    return foes[0] if len(foes) == 1 else min(foes, key=order)


def _staying_power(foe: Card) -> int:
    if foe.wounds_left is not None:
        return foe.wounds_left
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


def _use_a_talent(me: Actor, weapon: WeaponView | None) -> Move:
    """In place of aiming or taking cover."""
    if not me.free_maneuvers:
        return None
    if teamwork := talents.for_the_team(me):
        return teamwork
    if me.talents.isdisjoint(_FOR_ITSELF):
        return None
    in_a_melee = any(me.card.distance_to(foe) == ENGAGED for foe in me.foes)
    if me.temper.bold and me.has_action:
        brawls = in_a_melee and not (weapon and weapon.reach) and me.can_spare(BERSERK_STRAIN)
        rage = me.does("berserk") if brawls else None
        return rage or (me.does("dual_wielder") if _pairs(me, weapon) else None)
    ward = "defensive_stance" if in_a_melee else "side_step"
    ways = (me.does(ward, upgrades=n) for n in range(MOST_UPGRADES, 0, -1) if me.can_spare(n))
    return next(filter(None, ways), None)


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
    if "auto-fire" in weapon.ratings and _takes_risks(me, weapon):
        return me.does("auto_fire", weapon=weapon.id, target=target.id)
    both = _pairs(me, weapon) and me.does("attack_with_two", weapon=weapon.id, target=target.id)
    return both or me.does("attack", weapon=weapon.id, target=target.id)


def _takes_risks(me: Actor, weapon: WeaponView) -> bool:
    """Whether it will make an attack harder for the chance of a second hit."""
    return me.temper.bold and max(weapon.training) >= DICE_FOR_A_HARDER_ATTACK


def _pairs(me: Actor, weapon: WeaponView | None) -> bool:
    if not (weapon and len(me.card.holding) > 1 and _takes_risks(me, weapon)):
        return False
    return bool(me.does("attack_with_two", weapon=weapon.id))


def spends(me: Actor, offered: list[str]) -> Iterator[str]:
    """What an attack's Advantage and Triumph should buy, the best first."""
    yield from ("trick-of-the-light", "second-weapon", "linked", "auto-fire", "knock-out")
    yield from ("critical", "second-critical", "guided", "burn", "concussive", "stun")
    if "blast" in offered and not _in_a_melee(me):
        yield "blast"
    if "recover" in offered and not me.can_spare(SECOND_MANEUVER_STRAIN):
        yield "recover"
    if me.temper.bold:
        yield from ("inspire", "boost-next", "boost", "recover")
    else:
        yield from ("harry", "defense", "hinder", "recover", "boost-next")


def _in_a_melee(me: Actor) -> bool:
    """Whether any of its side could be caught by a Blast."""
    allies = me.card, *me.allies
    return any(
        foe.distance_to(ally) == ENGAGED for foe in me.foes if foe.engaged for ally in allies
    )


def reaction(me: Actor, question: Question) -> str | None:
    """The answer to one of `PRICED_REACTIONS`, whose options come cheapest first."""
    taken = [option for option in question.options if option.id != "decline"]
    if question.name in _FOR_A_STORY_POINT:
        return None if me.behind_on_story_points else taken[0].id
    if question.name == "parry":
        return "parry" if _parries(me, question.text, _strain_of(taken[0])) else None
    affordable = [option.id for option in taken if me.can_spare(_strain_of(option))]
    return affordable[:MOST_UPGRADES][-1] if affordable else None


def _strain_of(option: Option) -> int:
    amount, _, unit = option.cost.partition(" ")
    return int(amount) if unit.startswith("strain") else 0


def _parries(me: Actor, question: str, strain: int) -> bool:
    """A rival pays for it in wounds, so for them it must stop more than it costs."""
    harm = int(question.split()[0])  # Only the question says how bad the hit is.
    if me.card.strain_left is None:
        return harm > strain and wounds_left(me.card) >= strain
    return harm > 1 and me.can_spare(strain)
