"""Whether ICE notices a diver, and when it loses them again (ruling ice-stealth)."""

from nightdeck.engine.sums import added_up
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.catalog import LONGEST_RANGE, TOUCH
from nightdeck.games.cyberdiving.checks import opposed_check
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Figure, Ice
from nightdeck.games.cyberdiving.ice.numbers import ice_perception
from nightdeck.games.cyberdiving.rolls import SITE, throw, wins
from nightdeck.games.cyberdiving.security import alarms, credentials, signature
from nightdeck.games.cyberdiving.sight import sees
from nightdeck.games.cyberdiving.state import Dive

RADII = {"guard": 20, "patrol": 30, "search": 50}
VEIL = 8


def radius(dive: Dive, ice: Ice) -> int:
    if dive.reads("ice-stealth", "ten-feet"):
        return TOUCH
    return max(RADII[ice.state], ice.profile.radius)


def belongs(dive: Dive, diver: Diver) -> bool:
    """ICE pays no heed to somebody who has the credential and runs nothing."""
    cleared = credentials.is_cleared(dive, diver, dive.site.layer_of(diver.at).tier)
    return cleared and not (diver.session.flagged or signature.runs_anything(diver))


def is_veiled(dive: Dive, ice: Ice, diver: Diver) -> bool:
    rank = sheet.benefit(diver, lambda it: it.veils)
    if not rank or diver.turn.attacked:
        return False
    return added_up(ice_perception(dive, ice, diver)) < VEIL + rank


def keeps_track(dive: Dive, ice: Ice, quarry: Figure) -> bool:
    """A Hellhound has the signature, and waits at the end of a flight path."""
    if isinstance(quarry, Diver) and (not quarry.inside or is_veiled(dive, ice, quarry)):
        return False
    reach = max(RADII["search"], ice.profile.radius)
    return ice.profile.relentless or dive.within(reach, quarry.at, ice.at)


def lose(ice: Ice, quarry: Figure) -> None:
    """It makes for where they were last."""
    ice.detected.remove(quarry.id)
    ice.make_for(quarry.at)


def vanish(dive: Dive, diver: Diver) -> None:
    """They leave at a stroke, so their hunters know only where they stood."""
    for ice in dive.awake:
        if diver.id in ice.detected and not ice.profile.relentless:
            lose(ice, diver)
        if diver.id in ice.checked:
            ice.checked.remove(diver.id)


async def watch(dive: Dive, ice: Ice, diver: Diver) -> None:
    """They roll once each time that the diver comes inside its radius."""
    if not (ice.awake and ice.profile.perceives):
        return
    if diver.id in ice.detected:
        if not keeps_track(dive, ice, diver):
            lose(ice, diver)
    elif not (diver.exposed and dive.within(radius(dive, ice), diver.at, ice.at)):
        if diver.id in ice.checked:
            ice.checked.remove(diver.id)
    elif diver.session.unconscious:
        _detect(dive, ice, diver)
    elif diver.id not in ice.checked and not (belongs(dive, diver) or is_veiled(dive, ice, diver)):
        ice.checked.append(diver.id)
        if not await slips_past(dive, diver, ice):
            _detect(dive, ice, diver)


async def slips_past(dive: Dive, diver: Diver, ice: Ice) -> bool:
    terms, title = ice_perception(dive, ice, diver), f"Cyberstealth against {ice.name}"
    stealth = signature.stealth_terms(dive, diver)
    contest = opposed_check(*stealth, against=added_up(terms), name="stealth", title=title)
    if sees(dive, diver.team, ice):
        return await wins(dive, diver, ice, contest, "Perception", terms)
    # Asking the diver to roll would tell them that something is there.
    return (await throw(dive, SITE, contest)).success


def _detect(dive: Dive, ice: Ice, diver: Diver) -> None:
    ice.detected.append(diver.id)
    ice.state, ice.provoked_by = "search", diver.id
    seen = sees(dive, diver.team, ice)
    if seen:
        diver.interrupt()
    shares = "security-hub" not in dive.alarm.lost
    alarms.flag(dive, diver, ice.name if seen else "", tells_where=shares)


async def watch_for(dive: Dive, diver: Diver) -> None:
    """Most ICE is nowhere near, and has nothing to notice or to forget."""
    near = dive.around(diver.at, LONGEST_RANGE).feet
    for ice in dive.awake:
        if ice.detected or ice.checked or ice.at in near:
            await watch(dive, ice, diver)
