"""What raises Threat, and the Trace. The site's answer to it comes at the end of the second."""

from nightdeck.engine.events import EVERYONE, GM_ONLY, Audience, tell
from nightdeck.games.cyberdiving.catalog import THREATS
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Ice
from nightdeck.games.cyberdiving.rolls import SITE, audience, dice, say, throw
from nightdeck.games.cyberdiving.sight import report
from nightdeck.games.cyberdiving.software import EFFECTS, Enchantment
from nightdeck.games.cyberdiving.state import Dive

ANOMALY, INTRUDER, BREACH, WATCHED, DISRUPTION, CORE_FAILURE = range(1, 7)


def told_of_alarms(dive: Dive) -> Audience:
    return EVERYONE if dive.house.alarms_shown else GM_ONLY


def raise_threat(
    dive: Dive, level: int, culprit: Diver | None = None, *, tells_where: bool = True
) -> None:
    """Threat never falls in a session."""
    alarm = dive.alarm
    if culprit and culprit.inside:
        alarm.new_intruder |= not culprit.session.traced
        culprit.session.traced = True
        if tells_where:
            alarm.spot = culprit.at
            send_hunters(dive)
    if level > alarm.threat:
        alarm.threat = level
        tell(told_of_alarms(dive), lambda: f"Threat {level}: {THREATS[level]}.")


def flag(dive: Dive, diver: Diver, by: str, *, tells_where: bool = True) -> None:
    """The site knows that there is an intruder (ruling threat). With no `by`, they are not told."""
    alarm = dive.alarm
    if by:
        say(dive, diver, lambda: f"{diver.name} is flagged by {by}.")
        if not diver.session.known_flagged:
            diver.interrupt()
        diver.session.known_flagged = True
    diver.session.flagged = True
    if dive.reads("threat", "one-each"):
        one_more = min(CORE_FAILURE, alarm.threat + 1)
    else:
        one_more = min(BREACH, alarm.threat + (alarm.raised_at != dive.second))
    alarm.raised_at = dive.second
    raise_threat(dive, max(one_more, _gravity(dive, diver)), diver, tells_where=tells_where)


def _gravity(dive: Dive, diver: Diver) -> int:
    """The least Threat that a flag brings, by what the diver is doing and carrying."""
    carried = [program for program in diver.programs.values() if program.usable]
    if dive.site.layer_of(diver.at).root:
        return CORE_FAILURE
    if "sabotage" in diver.turn.once:
        return DISRUPTION
    for program in carried:
        black_effect = program.effect and EFFECTS[program.effect].black
        if black_effect or (isinstance(program.profile, Enchantment) and program.profile.black):
            return WATCHED
    if "reading" in diver.turn.once or any(program.profile.contraband for program in carried):
        return BREACH
    return ANOMALY


def send_hunters(dive: Dive) -> None:
    """To the last known spot. Guards and patrols keep their posts below Threat 5."""
    threat = dive.alarm.answered
    for ice in dive.awake:
        in_reserve = ice.post == "dormant" and ice.profile.wakes_at <= threat
        called_out = ice.state == "search" or in_reserve or threat >= DISRUPTION
        if called_out and ice.profile.speed and not ice.detected:
            ice.state = "search"
            ice.make_for(dive.alarm.spot)


async def howl(dive: Dive, watchdog: Ice, at: Diver | None) -> None:
    watchdog.has_howled = True
    if "communications-node" in dive.alarm.lost:
        return
    listeners = audience(dive, *(diver.team for diver in dive.inside()))
    report(dive, watchdog, lambda: f"{watchdog.name} throws back its head.")
    tell(listeners, lambda: "A howl goes through the whole site.")
    for diver in dive.inside():
        diver.interrupt()
    if at:
        at.session.flagged = True
    # Below Threat 2, it is the response to that level which starts the one Trace.
    starts_its_own = dive.alarm.answered >= INTRUDER
    raise_threat(dive, INTRUDER, at)
    if starts_its_own:
        await start_trace(dive)


async def start_trace(dive: Dive) -> None:
    alarm = dive.alarm
    if "communications-node" in alarm.lost or not quarry_of_trace(dive):
        return
    seconds = await throw(dive, SITE, dice("Trace", "3d6"))
    if alarm.trace is None or seconds < alarm.trace:
        alarm.trace, alarm.trace_begun = seconds, dive.second
        tell(told_of_alarms(dive), lambda: f"A Trace is running: {seconds} seconds.")


def halve_trace(dive: Dive) -> None:
    if (seconds := dive.alarm.trace) is not None:
        dive.alarm.trace = halved = (seconds + 1) // 2
        tell(told_of_alarms(dive), lambda: f"The Trace is halved, to {halved}.")


def quarry_of_trace(dive: Dive) -> list[Diver]:
    traced = (diver for diver in dive.inside() if diver.session.traced)
    return [diver for diver in traced if _host(dive, diver).located_at is None]


def tick_trace(dive: Dive) -> None:
    alarm = dive.alarm
    if alarm.trace is None or alarm.trace_begun == dive.second:
        return
    alarm.trace = max(0, alarm.trace - 1)
    if alarm.trace == 0:
        alarm.trace = None
        for diver in quarry_of_trace(dive):
            locate(dive, diver)


def _host(dive: Dive, diver: Diver) -> Diver:
    """An AI's body is its host's."""
    return dive.divers.get(diver.ai_of, diver)


def locate(dive: Dive, diver: Diver) -> None:
    diver = _host(dive, diver)
    if diver.located_at is None:
        diver.located_at = dive.second
        told = audience(dive, diver.team) if dive.house.alarms_shown else GM_ONLY
        tell(told, lambda: f"{diver.name}'s body is located.")
