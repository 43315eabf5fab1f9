"""Locks, and the webs and firewalls that lay them (ruling locks)."""

from nightdeck.games.cyberdiving.combat import hitting
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Ice, Lock
from nightdeck.games.cyberdiving.ice.numbers import ice_attack
from nightdeck.games.cyberdiving.rolls import SITE, say
from nightdeck.games.cyberdiving.security import scans
from nightdeck.games.cyberdiving.security.detection import belongs
from nightdeck.games.cyberdiving.software import Movement
from nightdeck.games.cyberdiving.state import Dive

STANDARD_HP, CORPORATE_HP, CORPORATE_FROM = 15, 25, 3
CAPTURE_LEVEL, CAPTURE_ATTACK = 6, 18


def lock(dive: Dive, diver: Diver) -> None:
    if dive.lock_on(diver) or not diver.exposed:
        return
    hp = CORPORATE_HP if dive.site.level >= CORPORATE_FROM else STANDARD_HP
    id = f"{diver.id}/lock"
    name = f"The Lock on {diver.name}"[:60]
    dive.locks[id] = Lock(id=id, name=name, at=diver.at, holds=diver.id, hp=hp)
    for program, _, _ in diver.running(Movement):
        program.running = 0
    diver.session.on_lightcycle = False
    say(dive, diver, lambda: f"{diver.name} is Locked in, and can neither move nor leave.")


def webs_over(dive: Dive, diver: Diver) -> list[Ice]:
    return [ice for ice in dive.spinners if dive.within(ice.profile.web, diver.at, ice.at)]


async def spring_webs(dive: Dive) -> None:
    """Each web makes one Lock attack a second."""
    for ice in dive.spinners:
        if diver := next((d for d in dive.inside() if _is_prey(dive, ice, d)), None):
            terms = ice_attack(dive, ice, diver)
            if (await hitting.attack(dive, ice, diver, terms, what="throws a web at")).hits:
                lock(dive, diver)


def _is_prey(dive: Dive, ice: Ice, diver: Diver) -> bool:
    if not (diver.exposed and ice in webs_over(dive, diver)):
        return False
    return not (dive.lock_on(diver) or diver.session.unconscious or belongs(dive, diver))


async def is_captured(dive: Dive, diver: Diver, level: int | None = None) -> bool:
    """A level 6 firewall strikes at a flagged diver who leaves it, or who logs out behind it."""
    if level is None:
        firewall = scans.scanner(dive, diver)
        level = firewall.scanning_level if firewall else 0
    if level < CAPTURE_LEVEL or not diver.session.flagged:
        return False
    say(dive, diver, lambda: f"The firewall lunges at {diver.name}.")
    outcome = await hitting.attack(dive, SITE, diver, [("Firewall", CAPTURE_ATTACK)])
    if outcome.hits:
        lock(dive, diver)
    return outcome.hits
