"""The site's answer to each level of Threat (rulings threat and ice-waking)."""

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.games.cyberdiving import alarms, bombs
from nightdeck.games.cyberdiving.catalog import ICE
from nightdeck.games.cyberdiving.figures import Ice
from nightdeck.games.cyberdiving.ice import roster
from nightdeck.games.cyberdiving.rolls import SITE, dice, throw
from nightdeck.games.cyberdiving.sight import report, sees, show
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
    while alarm.answered < alarm.threat:
        alarm.answered += 1
        await _wake_due(dive)
        await _answer(dive, alarm.answered)
    if alarm.spawn_at is not None and alarm.spawn_at <= dive.second:
        await _spawn(dive)


async def _answer(dive: Dive, level: int) -> None:
    if dive.reads("ice-waking", "rising-tiers"):
        for ice in roster.standing(dive):
            _promote(ice, level)
    match level:
        case alarms.INTRUDER:
            await alarms.start_trace(dive)
        case alarms.BREACH:
            alarms.halve_trace(dive)
        case alarms.WATCHED:
            delay = await throw(dive, SITE, dice("Seconds until ICE spawns", "1d4+1"))
            dive.alarm.spawn_at = dive.second + delay
        case alarms.DISRUPTION:
            for ice in dive.awake:
                if ice.profile.speed:
                    ice.state = "search"
            alarms.send_hunters(dive)
        case alarms.CORE_FAILURE:
            for diver in alarms.quarry_of_trace(dive):
                alarms.locate(dive, diver)
            dive.alarm.trace = None


def _promote(ice: Ice, threat: int) -> None:
    family = [id for id, profile in ICE.items() if profile.family == ice.profile.family]
    higher = family[family.index(ice.kind) :]
    if not ice.own:
        ice.kind = max(
            (id for id in higher if ICE[id].wakes_at <= threat), key=higher.index, default=ice.kind
        )


async def _wake_due(dive: Dive) -> None:
    if threat := dive.alarm.answered:
        dormant = [ice for ice in dive.ice.values() if ice.state == "dormant"]
        for ice in dormant:
            if ice.profile.wakes_at <= threat and ice.state == "dormant":
                await wake(dive, ice)


async def wake(dive: Dive, ice: Ice) -> None:
    """A bomb planted on it goes off first, while it cannot dodge."""
    await bombs.spring_under(dive, ice)
    if ice.state != "dormant":
        return
    report(dive, ice, f"{ice.name} wakes.")
    for diver in dive.inside():
        if sees(dive, diver.team, ice):
            dive.crew(diver).met[ice.id] = dive.second
            diver.interrupt()
    ice.state, ice.heading = "search", dive.alarm.spot
    dive.recount()


async def _spawn(dive: Dive) -> None:
    alarm = dive.alarm
    alarm.spawn_at = dive.second + SPAWN_EVERY if dive.site.level >= ENDLESS_FROM else None
    if alarm.spot and roster.has_room(dive) and "root-server" not in alarm.lost:
        scorpion = roster.add_ice(dive, "scorpion", alarm.spot, "search")
        scorpion.spawned = True
        tell(GM_ONLY, lambda: f"{scorpion.name} spawns at {dive.site.where(scorpion.at)}.")
        await show(dive, scorpion)
