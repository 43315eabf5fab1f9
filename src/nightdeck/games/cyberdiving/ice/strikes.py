"""An ICE's attack, and all that its hit brings."""

from nightdeck.games.cyberdiving.catalog import TOUCH
from nightdeck.games.cyberdiving.combat import hitting, locks
from nightdeck.games.cyberdiving.combat.absorption import Blow
from nightdeck.games.cyberdiving.combat.harm import inflict, is_standing, land
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Condition, Figure, Ice
from nightdeck.games.cyberdiving.ice.numbers import ice_attack, tag_bonus
from nightdeck.games.cyberdiving.rolls import dice, pick_at_random, say, throw
from nightdeck.games.cyberdiving.security import alarms
from nightdeck.games.cyberdiving.sight import report
from nightdeck.games.cyberdiving.software import Infliction, Software
from nightdeck.games.cyberdiving.state import Dive

NEAR_MISS = 2


def is_worth_striking(dive: Dive, ice: Ice, target: Figure) -> bool:
    """It leaves the unconscious alone, and does not net or tag anybody twice."""
    profile = ice.profile
    if not isinstance(target, Diver):
        return bool(profile.damage)
    done = (profile.tags and target.has("tagged")) or (profile.nets_for and target.has("netted"))
    return not (target.session.unconscious or (done and not profile.damage))


async def strike(dive: Dive, ice: Ice, target: Figure) -> None:
    profile = ice.profile
    outcome = await hitting.attack(dive, ice, target, ice_attack(dive, ice, target))
    ice.backed_off |= profile.backs_off == "after-attacking"
    if not outcome.hits:
        if profile.near_miss and outcome.short_by <= NEAR_MISS and isinstance(target, Diver):
            alarms.halve_trace(dive)
    elif not (profile.reach <= TOUCH and hitting.deflects(dive, target, ice)):
        await _hit(dive, ice, target, await _roll_blow(dive, ice))


async def _roll_blow(dive: Dive, ice: Ice) -> Blow | None:
    profile = ice.profile
    if not profile.damage:
        return None
    return Blow(
        await throw(dive, ice, dice("Damage", profile.damage)),
        ice,
        subdual=profile.subdual and not dive.reads("subdual", "baton-hp"),
        biofeedback=profile.biofeedback,
        black_ice=profile.lethal,
        skips_shields=profile.ignores != "nothing",
        skips_everything=profile.ignores == "everything",
    )


async def _hit(dive: Dive, ice: Ice, target: Figure, blow: Blow | None) -> None:
    turned_back = blow and not await land(dive, target, blow)
    if turned_back or not is_standing(dive, target):
        return
    profile = ice.profile
    if profile.stuns:
        inflict(dive, target, [Infliction("stunned", seconds=1, amount=profile.stuns)])
    if not isinstance(target, Diver):
        return
    if profile.toxin:
        inflict(dive, target, [Infliction("toxin")])
    if profile.tags:
        inflict(dive, target, [Infliction("tagged")])
    if profile.halves_trace:
        alarms.halve_trace(dive)
    if profile.locks:
        locks.lock(dive, target)
        ice.backed_off |= profile.backs_off == "after-locking"
    if profile.nets_for and ice.awake:
        await _net(dive, ice, target)


async def _net(dive: Dive, ice: Ice, diver: Diver) -> None:
    seconds = await throw(dive, ice, dice("Seconds netted", ice.profile.nets_for))
    diver.suffer(Condition("netted", dive.second, seconds, source=ice.id))
    say(dive, diver, lambda: f"{diver.name} is netted.")
    running = [program for program, _, _ in diver.running(Software)]
    if ice.profile.suppresses and running:
        program = running[await pick_at_random(dive, "Suppressed", [p.name for p in running])]
        diver.suffer(
            Condition("suppressed", dive.second, seconds, source=ice.id, program=program.id)
        )
        say(dive, diver, lambda: f"{diver.name}'s {program.name} stops.")


def is_live(zapper: Ice) -> bool:
    """It fires this turn whether or not a foe is near, so it can be baited (ruling zapper-net)."""
    profile = zapper.profile
    return profile.blasts and (zapper.charged if profile.charges else zapper.state == "search")


async def discharge(dive: Dive, zapper: Ice) -> None:
    """It charges and fires by turns, with one roll against all around it."""
    if zapper.profile.charges and not zapper.charged:
        zapper.charged = True
        report(dive, zapper, lambda: f"{zapper.name} crackles, building up a charge.")
        return
    caught = _around(dive, zapper)
    if caught or zapper.charged:
        report(dive, zapper, lambda: f"{zapper.name} discharges.")
    zapper.charged = False
    if not caught:
        return
    total = await throw(dive, zapper, dice("Attack", "1d20", *ice_attack(dive, zapper)))
    struck = [figure for figure in caught if await _arcs_to(dive, zapper, figure, total)]
    blow = await _roll_blow(dive, zapper) if struck else None
    for figure in struck:
        await _hit(dive, zapper, figure, blow)


def _around(dive: Dive, zapper: Ice) -> list[Figure]:
    near = dive.around(zapper.at, zapper.profile.reach).feet
    movers: list[Figure] = [*dive.inside(), *dive.bots.values(), *dive.awake]
    return [f for f in movers if f.at in near and f is not zapper and is_standing(dive, f)]


async def _arcs_to(dive: Dive, zapper: Ice, figure: Figure, total: int) -> bool:
    total += tag_bonus(dive, zapper, figure) + hitting.grip(figure)[1]
    dodges = hitting.can_dodge(dive, figure, zapper)
    hitting.come_under_attack(dive, figure, zapper)
    return not dodges or (await hitting.against_dodge(dive, total, figure, from_ice=True)).hits
