"""Crossing a link: its sealed or open gateway, its firewall, and a change of layer."""

from nightdeck.games.cyberdiving.catalog import Gateway
from nightdeck.games.cyberdiving.checks import skill_check
from nightdeck.games.cyberdiving.combat import bombs, locks
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Firewall
from nightdeck.games.cyberdiving.rolls import less_unknown, passes, say
from nightdeck.games.cyberdiving.security import alarms, credentials, scans, signature
from nightdeck.games.cyberdiving.site.plan import Link, Spot
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import counted

KIOSK_GRACE = 10
LOUD_ARCH_FROM = 3
LOG_LENGTH = 20


def has_backdoor(dive: Dive, diver: Diver, link: Link, through: str) -> bool:
    return link.backdoor(through) in dive.crew(diver).backdoors


def stays_shut(dive: Dive, diver: Diver, link: Link) -> bool:
    backdoor = has_backdoor(dive, diver, link, "gateway")
    gate = link.gate
    if gate and not credentials.unseals(dive, diver, link.seal, backdoor=backdoor):
        say(dive, diver, lambda: f"The {gate.name} stays shut to {diver.name}.")
        diver.session.shut_out_by = link.id
        return True
    return False


async def lets_out(dive: Dive, diver: Diver, link: Link, to: Spot) -> bool:
    """A firewall may capture a diver who leaves through it."""
    firewall = dive.firewalls.get(link.firewall)
    if firewall and not dive.ground.leads_inward(link, to):
        return not await locks.is_captured(dive, diver, firewall.scanning_level)
    return True


async def cross(dive: Dive, diver: Diver, link: Link) -> None:
    """What happens to a diver who has just stepped over it."""
    tier = dive.site.layer_of(diver.at).tier
    if gate := link.gate:
        if link.seal and not has_backdoor(dive, diver, link, "gateway"):
            _log(dive, diver, link)
        elif not link.seal:
            await _pass_open_gateway(dive, diver, link, gate, tier)
    if gate or link.firewall:
        await bombs.spring(dive, "credential-scans", Spot(link.start))
    if diver.inside and (firewall := dive.firewalls.get(link.firewall)):
        await _pass_firewall(dive, diver, link, firewall, tier)
    if diver.inside and dive.site.changes_layer(link):
        await credentials.recheck_at_scan(dive, diver)


def _log(dive: Dive, diver: Diver, link: Link) -> None:
    entry = f"Second {dive.second}: {'a masked avatar' if diver.has('masked') else diver.name}"
    if entry not in link.log:
        link.log = [*link.log, entry][-LOG_LENGTH:]


async def _pass_open_gateway(
    dive: Dive, diver: Diver, link: Link, gate: Gateway, tier: int
) -> None:
    """Somebody who truly belongs walks through in plain sight (ruling open-gates)."""
    level = link.gateway_level or gate.level
    cleared = credentials.is_cleared(dive, diver, max(1, tier))
    # A flag that they have not been told of is left out, since being asked to roll would tell them.
    suspect = diver.session.known_flagged or signature.runs_anything(diver)
    if cleared and not (suspect or credentials.shown_spoof(dive, diver)):
        _log(dive, diver, link)
        return
    terms = signature.stealth_terms(dive, diver)
    check = skill_check(dive.rulings, *terms, name="gate", title=f"Slip past the {gate.name}")
    penalty = max(level, dive.alarm.threat)
    if await passes(dive, diver, less_unknown(check, "level or Threat", penalty, (0, 3, 6))):
        return
    _log(dive, diver, link)
    if gate.if_noticed == "pings":
        await scans.ping(dive, diver, f"the {gate.name}", level, (gate.level, scans.LEVELS[-1]))
    elif gate.if_noticed == "warns" and not cleared:
        diver.session.kiosk_alarm_at = diver.session.kiosk_alarm_at or dive.second + KIOSK_GRACE
        left = counted(diver.session.kiosk_alarm_at - dive.second, "second")
        say(dive, diver, lambda: f"The {gate.name} gives {diver.name} {left} to show a credential.")
        diver.interrupt()
    elif gate.if_noticed == "screams" and not cleared:
        say(dive, diver, lambda: f"The {gate.name} screams at {diver.name}.")
        diver.interrupt()
        loud = dive.site.level >= LOUD_ARCH_FROM
        alarms.raise_threat(dive, alarms.INTRUDER if loud else alarms.ANOMALY, diver)


def tick_kiosk(dive: Dive, diver: Diver) -> None:
    session = diver.session
    if session.kiosk_alarm_at is None:
        return
    if credentials.is_cleared(dive, diver, max(1, dive.site.layer_of(diver.at).tier)):
        session.kiosk_alarm_at = None
    elif session.kiosk_alarm_at <= dive.second:
        session.kiosk_alarm_at = None
        say(dive, diver, lambda: f"{diver.name}'s time to show a credential is up.")
        diver.interrupt()
        alarms.raise_threat(dive, alarms.INTRUDER, diver)


def _meets_firewall(dive: Dive, diver: Diver, link: Link, to: Spot) -> bool:
    """On the way in, and not by a backdoor."""
    inward = bool(link.firewall) and dive.ground.leads_inward(link, to)
    return inward and not has_backdoor(dive, diver, link, "firewall")


async def _pass_firewall(
    dive: Dive, diver: Diver, link: Link, firewall: Firewall, tier: int
) -> None:
    diver.session.past = dive.ground.past_after(diver.session.past, link, diver.at)
    if firewall.scanning_level and _meets_firewall(dive, diver, link, diver.at):
        _log(dive, diver, link)
        if not credentials.is_cleared(dive, diver, tier):
            await scans.ping_from(dive, diver, firewall)


def expects_ping(dive: Dive, diver: Diver, route: list[Spot]) -> bool:
    """Whether, for all they know, a route goes in past a firewall that they have no pass for."""
    return any(
        _meets_firewall(dive, diver, link, to)
        and dive.crew(diver).levels.get(link.firewall) != 0
        and (tier := dive.site.layer_of(to).tier)
        and not credentials.best(diver, tier)
        for link, to in dive.ground.crossings(diver.at, route)
    )
