"""A bot's turn in a fight: patch up, close in, aim and hit."""

from nightdeck.games.cybersteel.board import hexes
from nightdeck.games.cybersteel.board.ground import ground_of
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.bots.actor import Actor, Move
from nightdeck.games.cybersteel.catalog import AMMUNITION, Talent, Weapon
from nightdeck.games.cybersteel.views.card import Card
from nightdeck.games.cybersteel.views.sheet import Power

TARGETS_WEIGHED = 3
_WEAK = ("Vulnerable", "Critical")


def fight(me: Actor) -> Move:
    if care := _care(me):
        return care
    if not me.has_main:
        return None if me.temper.bold else _take_cover(me)
    if not me.foes:
        return me.does("search") if me.has_maneuver else None
    powers = _powers(me)
    return _charge(me, powers) or _attack(me, powers) or _close_in(me, powers) or _reload(me)


def _care(me: Actor) -> Move:
    card = me.card
    if me.has_maneuver:
        vitals = card.vitals if card.is_operator or me.sheet.archetype else None
        low = vitals and vitals.current <= me.temper.breathes_at * vitals.maximum
        if low and (breath := me.does("catch_breath")):
            return breath
        if card.has("prone") or card.has("burning"):
            return me.does("stand_up") or me.does("extinguish")
    return _rescue(me) if me.has_main and card.is_operator else None


def _rescue(me: Actor) -> Move:
    """A Talent for an ally who is nearly down, or First Aid for one who is Dying."""
    cures = [power.id for power in me.sheet.talents if power.entry.tier_1.heal]
    for ally in me.allies if cures or not me.temper.bold else ():
        if ally.health not in ("Dying", "stable", "Critical") or ally.is_machine:
            continue
        heals = (me.does("use_talent", talent=id, target=ally.id) for id in cures)
        if heal := next(filter(None, heals), None):
            return heal
        if ally.health == "Dying" and not me.temper.bold:
            return me.does("first_aid", patient=ally.id, trouble="dying")
    return None


def _worth(talent: Talent) -> int:
    line = talent.tier_2 if talent.attribute else talent.tier_1
    return line.damage + len(line.conditions)


def _powers(me: Actor) -> list[Power]:
    held = [*me.sheet.talents, *me.sheet.weapons]
    hostile = [p for p in held if p.entry.target == "enemy" and p.entry.cost != "reaction"]
    return sorted([p for p in hostile if not p.used_up], key=lambda p: -_worth(p.entry))


def _charge(me: Actor, powers: list[Power]) -> Move:
    """The bold make for the enemy if their best blow is in melee, and shoot if they fall short."""
    melee = me.temper.bold and powers and powers[0].reach == 1
    far = melee and me.ranges[me.foes[0].id] > 1
    return _close_in(me, powers[:1]) if far and me.card.hexes_left[0] else None


def _attack(me: Actor, powers: list[Power]) -> Move:
    """An adjacent enemy comes first, and then one who is nearly down."""
    nearest = me.foes[:TARGETS_WEIGHED]
    for foe in sorted(nearest, key=lambda c: (me.ranges[c.id] > 1, c.health not in _WEAK)):
        for power in powers:
            if me.ranges[foe.id] <= power.reach and (attack := _with(me, power, foe)):
                entry = power.entry
                shot = power.reach > 1 and entry.cost == "main" and not entry.shape
                aims = shot and me.has_maneuver
                ready = (
                    _load(me, power, foe) or me.does("take_aim", target=foe.id) if aims else None
                )
                return ready or attack
    return None


def _load(me: Actor, power: Power, foe: Card) -> Move:
    """Special rounds, where they get through armor that Standard ones do not."""
    outclassed = power.ammunition == "Standard" and foe.armor_tier > me.sheet.weapon_tier
    for id in me.sheet.printed.spare_ammunition if outclassed else ():
        rounds = AMMUNITION[id]
        if rounds.tiers or (foe.is_machine and "machine" in rounds.against):
            reload = me.does("reload", weapon=power.gun)
            return reload and reload.filled_in(ammunition=id)
    return None


def _with(me: Actor, power: Power, foe: Card) -> Move:
    entry = power.entry
    if isinstance(entry, Weapon):
        bursts = entry.burst and me.temper.bold
        burst = me.does("fire_burst", weapon=power.id, target=foe.id) if bursts else None
        return burst or me.does("attack", weapon=power.id, target=foe.id)
    if entry.cost != "main" and not (entry.cost == "maneuver" and me.has_maneuver):
        return None
    if entry.shape and any(ally.distance_to(foe) <= entry.size for ally in me.allies):
        return None
    how = "area" if entry.shape and me.view.board.rows else "talent"
    use = me.does(f"use_{how}", talent=power.id, target=foe.id)
    return use or (me.does(f"fire_{how}", talent=power.id, target=foe.id) if entry.fires else None)


def _reload(me: Actor) -> Move:
    empty = next((gun for gun in me.sheet.weapons if gun.ammo_left == 0), None)
    return me.does("reload", weapon=empty.id) if empty else None


def _close_in(me: Actor, powers: list[Power]) -> Move:
    """To the nearest hex from which it can hit, or else as near to the enemy as it can get."""
    foe, start = me.foes[0], me.card.anchor
    loaded = [power for power in powers if power.ammo_left != 0]
    if not loaded or (len(loaded) < len(powers) and me.has_maneuver):
        return None
    reach = max(power.best_within for power in loaded)
    if not (start and foe.anchor):
        far = me.ranges[foe.id] > reach
        return me.does("reposition", target=foe.id) if far else None
    ground, body = ground_of(me.view.board.rows), [hexes.named(name) for name in foe.hexes]
    steps, own = ground.steps_from(foe.anchor), [hexes.named(name) for name in me.card.hexes]
    spread = [(q - start[0], r - start[1]) for q, r in own]

    def rank(hex: Hex, cost: int) -> tuple[int, int]:
        gap = min([hexes.distance(hexes.shifted(hex, by), at) for by in spread for at in body])
        if gap <= reach and not ground.sight(hex, body[0]).blocked:
            return 0, cost
        return 1 + steps.get(hex, len(steps)), cost

    plain, most = me.card.hexes_left
    costs = {start: 0} | me.card.costs_within(plain or most)
    return _go(me, min(costs, key=lambda hex: rank(hex, costs[hex])))


def head_for(me: Actor, area: list[Hex]) -> Move:
    """Into it, or as near as one Movement goes."""
    if not (area and (start := me.card.anchor)):
        return None
    costs, inside = {start: 0} | me.card.costs_within(me.card.hexes_left[0]), set(area)
    steps = ground_of(me.view.board.rows).steps_from(area[len(area) // 2])
    far = {hex: 0 if hex in inside else steps.get(hex, len(steps)) for hex in costs}
    return _go(me, min(costs, key=lambda hex: (far[hex], costs[hex])))


def _take_cover(me: Actor) -> Move:
    """With what is left of its Movement, if that provokes nothing."""
    foe = me.foes[0] if me.foes else None
    if not (foe and foe.anchor and me.card.anchor) or me.ranges[foe.id] <= 1:
        return None
    sight, enemy = ground_of(me.view.board.rows).sight, foe.anchor
    if not sight(enemy, me.card.anchor).in_the_open or all(p.reach == 1 for p in _powers(me)):
        return None
    costs = me.card.costs_within(me.card.hexes_left[0])
    covered = [hex for hex in costs if (line := sight(enemy, hex)).cover and not line.blocked]
    return _go(me, min(covered, key=costs.__getitem__)) if covered else None


def _go(me: Actor, hex: Hex) -> Move:
    move = me.does("move") if hex != me.card.anchor else None
    return move and move.filled_in(to=hexes.name_of(hex))
