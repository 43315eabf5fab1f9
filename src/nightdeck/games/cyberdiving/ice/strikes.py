"""An ICE's attack, and all that its hit brings."""

from nightdeck.games.cyberdiving import alarms, hitting, locks
from nightdeck.games.cyberdiving.catalog import TOUCH
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Bot, Condition, Figure, Ice
from nightdeck.games.cyberdiving.harm import Blow, is_standing, land
from nightdeck.games.cyberdiving.rolls import dice, pick_at_random, say, throw
from nightdeck.games.cyberdiving.sight import report
from nightdeck.games.cyberdiving.software import Software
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
    margin = await hitting.attack(dive, ice, target, hitting.ice_attack(dive, ice, target))
    ice.backed_off |= profile.backs_off == "after-attacking"
    if margin < 0:
        # A margin of -1 is a tie, which a diver wins.
        if profile.near_miss and margin >= -1 - NEAR_MISS and isinstance(target, Diver):
            alarms.halve_trace(dive)
        return
    if profile.reach <= TOUCH and hitting.deflects(dive, target):
        return
    if profile.damage:
        await land(dive, target, _blow(dive, ice, await _damage(dive, ice)))
    if isinstance(target, Diver) and target.exposed:
        await _afflict(dive, ice, target)


async def _damage(dive: Dive, ice: Ice) -> int:
    return max(0, await throw(dive, ice, dice("Damage", ice.profile.damage)))


def _blow(dive: Dive, ice: Ice, amount: int) -> Blow:
    profile = ice.profile
    return Blow(
        amount,
        ice,
        subdual=profile.subdual and not dive.reads("subdual", "baton-hp"),
        biofeedback=profile.biofeedback,
        skips_shields=profile.ignores != "nothing",
        skips_everything=profile.ignores == "everything",
    )


async def _afflict(dive: Dive, ice: Ice, diver: Diver) -> None:
    profile, now = ice.profile, dive.second
    if profile.stuns:
        diver.suffer(Condition("stunned", now, 1, profile.stuns))
    if profile.toxin:
        diver.suffer(Condition("toxin", now))
    if profile.tags:
        diver.suffer(Condition("tagged", now))
        say(dive, diver, f"{ice.name} tags {diver.name}.")
    if profile.halves_trace:
        alarms.halve_trace(dive)
    if profile.locks:
        locks.lock(dive, diver)
        ice.backed_off |= profile.backs_off == "after-locking"
    if profile.nets_for:
        await _net(dive, ice, diver)


async def _net(dive: Dive, ice: Ice, diver: Diver) -> None:
    seconds = await throw(dive, ice, dice("Seconds netted", ice.profile.nets_for))
    diver.suffer(Condition("netted", dive.second, seconds, source=ice.id))
    say(dive, diver, f"{diver.name} is netted.")
    running = [program for program, _, _ in diver.running(Software)]
    if ice.profile.suppresses and running:
        program = running[await pick_at_random(dive, "Suppressed", [p.name for p in running])]
        diver.suffer(
            Condition("suppressed", dive.second, seconds, source=ice.id, program=program.id)
        )
        say(dive, diver, f"{diver.name}'s {program.name} stops.")


async def discharge(dive: Dive, zapper: Ice) -> None:
    """It charges and fires by turns, with one roll against all around it (ruling zapper-net)."""
    if zapper.profile.charges and not zapper.charged:
        zapper.charged = True
        report(dive, zapper, f"{zapper.name} crackles, building up a charge.")
        return
    zapper.charged = False
    report(dive, zapper, f"{zapper.name} discharges.")
    around = dive.around(zapper.at, zapper.profile.reach).feet
    caught = [
        figure
        for figure in dive.figures()
        if figure.at in around and figure is not zapper
        if isinstance(figure, Diver | Bot) or (isinstance(figure, Ice) and figure.awake)
    ]
    total = await throw(dive, zapper, dice("Attack", "1d20", *hitting.ice_attack(dive, zapper)))
    struck = []
    for figure in caught:
        dodges = hitting.can_dodge(dive, figure, zapper)
        hitting.come_under_attack(dive, figure, zapper)
        tag = hitting.tag_bonus(dive, zapper, figure)
        if not dodges or await hitting.margin(dive, total + tag, figure, from_ice=True) >= 0:
            struck.append(figure)
    blow = (
        _blow(dive, zapper, await _damage(dive, zapper))
        if struck and zapper.profile.damage
        else None
    )
    for figure in struck:
        if blow:
            await land(dive, figure, blow)
        if isinstance(figure, Diver) and is_standing(dive, figure):
            await _afflict(dive, zapper, figure)
