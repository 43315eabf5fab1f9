"""What a diver's hit does, by weapon, enchantment and ranged effect."""

from collections.abc import Iterable
from dataclasses import replace

from nightdeck.engine.sums import Term, added_up
from nightdeck.games.cyberdiving import hitting, sheet
from nightdeck.games.cyberdiving.arrival import push
from nightdeck.games.cyberdiving.catalog import CONDITIONS
from nightdeck.games.cyberdiving.checks import USUAL_TARGET
from nightdeck.games.cyberdiving.divers import Diver, Program
from nightdeck.games.cyberdiving.ejection import leave
from nightdeck.games.cyberdiving.figures import Bot, Condition, Figure, Firewall, Ice, SystemObject
from nightdeck.games.cyberdiving.harm import Blow, heal, is_standing, land, shield_of
from nightdeck.games.cyberdiving.rolls import dice, throw
from nightdeck.games.cyberdiving.sight import report
from nightdeck.games.cyberdiving.software import EFFECTS, Enchantment, Infliction, MeleeWeapon
from nightdeck.games.cyberdiving.state import Dive

SPECIAL_FROM_RANK, SAVE_BASE = 4, 10


async def _roll_damage(
    dive: Dive, diver: Diver, notation: str, *bonuses: Term, times: int = 1, doubled: bool
) -> int:
    """A Snipe doubles the dice, and not what is added to them."""
    check = dice("Damage", notation, *bonuses, times=times)
    total = await throw(dive, diver, check)
    return total + (total - added_up(bonuses)) * doubled


async def _melee_damage(
    dive: Dive, diver: Diver, program: Program, weapon: MeleeWeapon, extra: Term, *, doubled: bool
) -> int:
    if dive.reads("melee-damage", "example"):
        rolled = await _roll_damage(dive, diver, "1d6", times=program.rank, doubled=doubled)
        return (3 * rolled + 1) // 2 + extra[1]
    if dive.reads("melee-damage", "full-wil"):
        will: Term = "WIL", sheet.stat(dive, diver, "wil")
    else:
        will = sheet.bonus(dive, diver, "wil")
    if not weapon.damage:
        return max(1, will[1] + extra[1])
    return max(1, await _roll_damage(dive, diver, weapon.damage, will, extra, doubled=doubled))


async def melee_hit(
    dive: Dive, diver: Diver, target: Figure, program: Program, *, subdual: bool, doubled: bool
) -> None:
    weapon = program.profile
    assert isinstance(weapon, MeleeWeapon)
    enchanted = next(diver.running(Enchantment), None)
    charm, rank = (enchanted[1], enchanted[2]) if enchanted else (None, 0)
    extra = (charm.name if charm else "Enchantment", rank)
    amount = await _melee_damage(dive, diver, program, weapon, extra, doubled=doubled)
    if weapon.against_no_shield and not shield_of(dive, target):
        amount += await throw(dive, diver, dice("Against no Shield", weapon.against_no_shield))
    if isinstance(target, SystemObject | Firewall):
        amount = amount * weapon.percent_against_objects // 100
    special = None
    if (
        charm
        and rank >= SPECIAL_FROM_RANK
        and not await hitting.saves(dive, target, SAVE_BASE + rank)
    ):
        special = charm
    black = bool(charm and charm.black)
    blow = Blow(amount, diver, subdual and not black, bool(weapon.push), int(black), weapon.cuts)
    await land(dive, target, replace(blow, skips_shields=bool(special and special.phases)))
    if not is_standing(dive, target):
        if weapon.heals_on_kill and diver.inside and isinstance(target, Diver | Ice | Bot):
            heal(dive, diver, await throw(dive, diver, dice("Healing", weapon.heals_on_kill)))
        return
    inflict(dive, target, [*weapon.inflicts, *(special.inflicts if special else ())])
    if weapon.trips and not await hitting.saves(dive, target, USUAL_TARGET):
        inflict(dive, target, [Infliction("tripped")])
    if special and special.blacks_out and isinstance(target, Diver):
        minutes = await throw(dive, target, dice("Minutes unconscious", "1d10"))
        target.dazed_until = dive.second + 60 * minutes
        leave(dive, target, "blacks out")
        return
    await _shove(dive, diver, target, weapon.push + (special.push if special else 0))


async def ranged_hit(
    dive: Dive, diver: Diver, target: Figure, program: Program, *, doubled: bool
) -> None:
    effect, rank = EFFECTS[program.effect or "slash"], program.running or program.rank
    if effect.damage != "none":
        amount = await _roll_damage(dive, diver, "1d6", times=rank, doubled=doubled)
        blow = Blow(
            amount,
            diver,
            subdual=effect.damage == "subdual",
            bash=effect.bash,
            biofeedback=int(effect.black),
            cuts=effect.cuts_per_rank * rank,
            pierces=effect.pierces,
        )
        await land(dive, target, blow)
    if not is_standing(dive, target):
        return
    if effect.holds:
        inflict(dive, target, [Infliction("immobilised", rank)])
    if effect.stuns and rank >= 2:
        inflict(dive, target, [Infliction("stunned", 1, rank // 2)])
    await _shove(dive, diver, target, effect.push + effect.push_per_rank * rank)


def inflict(dive: Dive, target: Figure, inflictions: Iterable[Infliction]) -> None:
    for each in inflictions if isinstance(target, Diver | Ice | Bot) else ():
        target.suffer(Condition(each.condition, dive.second, each.seconds, each.amount))
        report(dive, target, f"{target.name}: {CONDITIONS[each.condition].name.lower()}.")


async def _shove(dive: Dive, diver: Diver, target: Figure, feet: int) -> None:
    if isinstance(target, Diver):
        movable = not dive.lock_on(target)
    else:
        movable = isinstance(target, Ice | Bot) and bool(target.profile.speed)
    if feet and movable:
        report(dive, target, f"{target.name} is pushed back.")
        await push(dive, target, diver.at, feet)
