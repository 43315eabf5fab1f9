"""Locks, and the webs and firewalls that lay them (ruling locks)."""

from nightdeck.games.cyberdiving import hitting, scans
from nightdeck.games.cyberdiving.detection import belongs
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Ice, Lock
from nightdeck.games.cyberdiving.rolls import SITE, say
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
    say(dive, diver, f"{diver.name} is Locked in, and can neither move nor leave.")


def webs_over(dive: Dive, diver: Diver) -> list[Ice]:
    spinners = (ice for ice in dive.awake if ice.profile.web)
    return [ice for ice in spinners if dive.within(ice.profile.web, diver.at, ice.at)]


async def spring_webs(dive: Dive) -> None:
    """Each web makes one Lock attack a second."""
    sprung: list[Ice] = []
    for diver in dive.inside():
        for ice in webs_over(dive, diver):
            helpless = dive.lock_on(diver) or diver.session.unconscious or not diver.exposed
            if not (ice in sprung or helpless or belongs(dive, diver)):
                sprung.append(ice)
                terms = hitting.ice_attack(dive, ice, diver)
                if await hitting.attack(dive, ice, diver, terms, what="throws a web at") >= 0:
                    lock(dive, diver)


async def is_captured(dive: Dive, diver: Diver, level: int | None = None) -> bool:
    """A level 6 firewall strikes at a flagged diver who leaves it, or who logs out behind it."""
    if level is None:
        firewall = scans.scanner(dive, diver)
        level = firewall.scanning_level if firewall else 0
    if level < CAPTURE_LEVEL or not diver.session.flagged:
        return False
    say(dive, diver, f"The firewall lunges at {diver.name}.")
    if caught := await hitting.attack(dive, SITE, diver, [("Firewall", CAPTURE_ATTACK)]) >= 0:
        lock(dive, diver)
    return caught
