"""The site's answer to each level of Threat (rulings threat and ice-waking)."""

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.games.cyberdiving.catalog import ICE
from nightdeck.games.cyberdiving.combat import bombs
from nightdeck.games.cyberdiving.figures import Ice
from nightdeck.games.cyberdiving.ice import roster
from nightdeck.games.cyberdiving.rolls import SITE, dice, throw
from nightdeck.games.cyberdiving.security import alarms
from nightdeck.games.cyberdiving.security.alarms import CORE_FAILURE, INTRUDER
from nightdeck.games.cyberdiving.sight import report, sees
from nightdeck.games.cyberdiving.site.plan import Spot
from nightdeck.games.cyberdiving.spotting import show
from nightdeck.games.cyberdiving.state import Dive

ENDLESS_FROM, SPAWN_EVERY = 6, 10


async def howl(dive: Dive) -> None:
    """Each Watchdog that has detected somebody, or been hurt, and is still standing."""
    for ice in dive.awake:
        if ice.profile.howls and ice.provoked_by and not ice.has_howled:
            culprit = dive.divers.get(ice.provoked_by)
            await alarms.howl(dive, ice, culprit if culprit and culprit.inside else None)


async def respond(dive: Dive) -> None:
    """Levels that were skipped are answered too, in order."""
    alarm = dive.alarm
    await _wake_due(dive)
    # The first Trace is the answer to Threat 2. This is for whoever turns up after it.
    if alarm.new_intruder and INTRUDER <= alarm.answered < CORE_FAILURE and alarm.trace is None:
        await alarms.start_trace(dive)
    alarm.new_intruder = False
    while alarm.answered < alarm.threat:
        alarm.answered += 1
        await _wake_due(dive)
        await _answer(dive, alarm.answered)
    if alarm.answered == CORE_FAILURE:
        for diver in alarms.quarry_of_trace(dive):
            alarms.locate(dive, diver)
        alarm.trace = None
    if _intruders_have_escaped(dive):
        stand_down(dive)
    if alarm.spawn_at is not None and alarm.spawn_at <= dive.second:
        await _spawn(dive)


async def _answer(dive: Dive, level: int) -> None:
    for ice in roster.standing(dive):
        _promote(dive, ice)
    match level:
        case alarms.INTRUDER:
            await alarms.start_trace(dive)
        case alarms.BREACH:
            alarms.halve_trace(dive)
        case alarms.WATCHED:
            delay = await throw(dive, SITE, dice("Seconds until ICE spawns", "1d4+1"))
            dive.alarm.spawn_at = dive.second + delay
        case alarms.DISRUPTION:
            alarms.send_hunters(dive)


def _promote(dive: Dive, ice: Ice) -> None:
    """The GM's own ICE has no tiers to rise through."""
    if ice.own or not dive.reads("ice-waking", "rising-tiers"):
        return
    tiers = [id for id, profile in ICE.items() if profile.family == ice.profile.family]
    for higher in tiers[tiers.index(ice.kind) + 1 :]:
        if ICE[higher].wakes_at <= dive.alarm.answered:
            ice.risen_from, ice.kind = ice.risen_from or ice.kind, higher
            dive.recount()


async def _wake_due(dive: Dive) -> None:
    if dive.alarm.answered < dive.next_waking:
        return
    dormant = (ice for ice in dive.ice.values() if ice.state == "dormant")
    for ice in [ice for ice in dormant if ice.profile.wakes_at <= dive.alarm.answered]:
        # A bomb planted on it goes off first, while it cannot dodge.
        if ice.state == "dormant":
            await bombs.spring_under(dive, ice)
        if ice.state == "dormant":
            _wake(dive, ice)
    dive.recount()


def _wake(dive: Dive, ice: Ice) -> None:
    report(dive, ice, lambda: f"{ice.name} wakes.")
    for diver in dive.inside():
        if sees(dive, diver.team, ice):
            dive.crew(diver).met[ice.id] = dive.second
            diver.interrupt()
    ice.state = "search"
    ice.make_for(dive.alarm.spot)


async def _spawn(dive: Dive) -> None:
    alarm = dive.alarm
    alarm.spawn_at = dive.second + SPAWN_EVERY if dive.site.level >= ENDLESS_FROM else None
    if alarm.spot and roster.has_room(dive):
        scorpion = roster.add_ice(dive, "scorpion", alarm.spot, "search")
        scorpion.spawned = True
        _promote(dive, scorpion)
        tell(GM_ONLY, lambda: f"{scorpion.name} spawns at {dive.site.where(scorpion.at)}.")
        await show(dive, scorpion)


def _intruders_have_escaped(dive: Dive) -> bool:
    if dive.alarm.spot is None or any(diver.session.traced for diver in dive.inside()):
        return False
    return not any(ice.detected for ice in dive.awake)


def stand_down(dive: Dive) -> None:
    """The hunt is off, and ICE goes back to its posts. Threat stands: the system remembers."""
    tell(GM_ONLY, lambda: "The ICE stands down.")
    dive.alarm.trace = dive.alarm.spawn_at = dive.alarm.spot = None
    for ice in dive.awake:
        if ice.state == "search":
            ice.state, ice.leg = "patrol" if ice.post == "patrol" else "guard", 0
            ice.make_for(Spot(ice.home))
        ice.detected, ice.provoked_by, ice.has_howled = [], "", False
