"""Taking a blow, being healed, and what becomes of whatever has no HP left."""

from collections.abc import Iterable
from dataclasses import replace

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.sums import added_up
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.catalog import CONDITIONS
from nightdeck.games.cyberdiving.combat import black_ice
from nightdeck.games.cyberdiving.combat.absorption import Blow, absorb
from nightdeck.games.cyberdiving.combat.ejection import eject, hurt_body, survives, take_away
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import (
    Bomb,
    Bot,
    Condition,
    Figure,
    Firewall,
    Fixture,
    Ice,
    Lock,
    SystemObject,
)
from nightdeck.games.cyberdiving.rolls import SITE, dice, say, throw
from nightdeck.games.cyberdiving.security import alarms
from nightdeck.games.cyberdiving.sight import report, sees
from nightdeck.games.cyberdiving.software import Infliction
from nightdeck.games.cyberdiving.state import Dive


def culprit(dive: Dive, source: Figure | None) -> Diver | None:
    if isinstance(source, Bot | Bomb):
        return dive.divers.get(source.owner)
    return source if isinstance(source, Diver) else None


def is_standing(dive: Dive, figure: Figure) -> bool:
    match figure:
        case Diver():
            return figure.exposed
        case Ice():
            return figure.state != "down"
        case SystemObject() | Firewall():
            return not figure.ruined
    return dive.figure(figure.id) is figure


async def land(dive: Dive, target: Figure, blow: Blow) -> bool:
    """An attack's damage, which a Mirror reflects in part and a Mirror Fist turns back whole.

    Returns whether it reached the target, and so whether the rest of the hit's effects follow.
    """
    attacker = blow.source
    if attacker and attacker.has("mirrored"):
        attacker.shed("mirrored")
        report(dive, attacker, lambda: f"{attacker.name}'s hit is turned back on it.")
        await hurt(dive, attacker, replace(blow, source=target))
        return False
    percent = 0
    if isinstance(target, Diver) and not blow.skips_everything:
        percent = sheet.benefit(target, lambda it: it.reflects_percent)
    await hurt(dive, target, blow)
    if attacker and (reflected := blow.amount * percent // 100) > 0:
        await hurt(dive, attacker, Blow(reflected, target))
    return True


async def hurt(dive: Dive, target: Figure, blow: Blow) -> None:
    if not (is_standing(dive, target) and sheet.most_hp(dive, target)):
        return
    total = max(0, blow.amount) + target.amount("decaying")
    if isinstance(target, Diver):
        await _hurt_diver(dive, target, total, blow)
    else:
        await _hurt_construct(dive, target, total, blow)


async def _hurt_diver(dive: Dive, diver: Diver, total: int, blow: Blow) -> None:
    session, most = diver.session, sheet.most_hp(dive, diver)
    session.meditated, diver.turn.was_attacked = 0, True
    diver.turn.first("hit")
    diver.interrupt()
    absorbed = absorb(dive, diver, total, blow)
    through = total - added_up(absorbed)
    subdual = blow.subdual and not session.unconscious
    if subdual:
        diver.subdual = min(most, diver.subdual + through)
    else:
        diver.wound(through, most)
    working = "".join(f" - {amount} {source}" for source, amount in absorbed)
    said = _takes(diver, through, subdual=subdual)
    say(dive, diver, lambda: f"{said} ({total}{working})." if absorbed else f"{said}.")
    if max(diver.damage, diver.subdual) >= most or not survives(diver, total * blow.biofeedback):
        diver.felled_by = diver.felled_by or _cause(blow)
    hurt_body(dive, diver, total * blow.biofeedback)
    if blow.black_ice and through and diver.inside:
        black_ice.remind_of_deck(diver)
        await black_ice.neural_burn(dive, diver, through)
        await black_ice.cortex_crash(dive, diver, through)
    if diver.inside and diver.damage >= most:
        await eject(dive, diver, overflow=diver.damage - most, to_body=blow.overflows)
    elif diver.inside and diver.subdual >= most and not session.unconscious:
        session.unconscious = True
        report(dive, diver, lambda: f"{diver.name}'s avatar collapses.")


def _cause(blow: Blow) -> str:
    """ICE goes by its stat block, since one Scorpion is as good as another."""
    if isinstance(blow.source, Ice):
        return blow.source.profile.name
    return blow.source.name if blow.source else "lasting damage"


async def _hurt_construct(dive: Dive, target: Figure, total: int, blow: Blow) -> None:
    """Only ICE and bots have a subdual track. The rest lose HP (ruling subdual)."""
    subdual, by = blow.subdual and isinstance(target, Ice | Bot), culprit(dive, blow.source)
    if subdual:
        target.subdual += total
    else:
        target.damage += total
    report(dive, target, lambda: f"{_takes(target, total, subdual=subdual)}.")
    if isinstance(target, Fixture) and by:
        target.struck_by = by.id
        if target.kind == "root-server":
            alarms.raise_threat(dive, alarms.CORE_FAILURE, by)
    if isinstance(target, Ice) and target.awake and total:
        await _cry_out(dive, target, by)
    if max(target.damage, target.subdual) >= sheet.most_hp(dive, target):
        await destroy(dive, target, by)


def _takes(figure: Figure, amount: int, *, subdual: bool) -> str:
    return f"{figure.name} takes {amount}{' subdual' if subdual else ''}"


async def _cry_out(dive: Dive, ice: Ice, by: Diver | None) -> None:
    """It comes before the ICE falls, so a killing blow sets it off too (ruling watchdog)."""
    # With no diver to blame, as after a Zapper's blast, it is provoked all the same.
    ice.provoked_by = by.id if by else ice.provoked_by or SITE.id
    if not ice.profile.alarm_when_struck:
        return
    if ice.profile.howls:
        if not ice.has_howled:
            await alarms.howl(dive, ice, by)
    elif by and by.inside:
        alarms.flag(dive, by, f"{ice.name}'s alarm" if sees(dive, by.team, ice) else "")


def inflict(dive: Dive, target: Figure, inflictions: Iterable[Infliction]) -> None:
    """Conditions are for what moves and acts."""
    for each in inflictions if isinstance(target, Diver | Ice | Bot) else ():
        target.suffer(Condition(each.condition, dive.second, each.seconds, each.amount))
        report(dive, target, lambda: f"{target.name}: {CONDITIONS[each.condition].name.lower()}.")


async def destroy(dive: Dive, figure: Figure, by: Diver | None) -> None:
    subdued = figure.subdual and sheet.hp_left(dive, figure)
    report(dive, figure, lambda: f"{figure.name} is {'down' if subdued else 'destroyed'}.")
    if isinstance(figure, Fixture):
        figure.ruined = True
        if isinstance(figure, Firewall) and by and sees(dive, by.team, figure):
            dive.crew(by).levels[figure.id] = 0
        alarms.raise_threat(dive, alarms.DISRUPTION, by)
        await take_offline(dive, figure.kind)
        return
    remove(dive, figure)
    node = dive.objects.get(figure.attached_to) if isinstance(figure, Bot) else None
    if node and not node.ruined:
        await destroy(dive, node, culprit(dive, figure))


def remove(dive: Dive, figure: Figure) -> None:
    if isinstance(figure, Bot | Lock | Bomb):
        take_away(dive, figure)
    elif isinstance(figure, Ice):
        figure.state, figure.detected, figure.initiative = "down", [], None
        dive.recount()
        for diver in dive.inside():
            diver.conditions = [c for c in diver.conditions if c.source != figure.id]
        if figure.profile.follows_logins and not any(i.profile.follows_logins for i in dive.awake):
            # Whoever has yet to jack in is hounded by one from an earlier dive.
            for diver in dive.divers.values():
                diver.hounded &= diver.left_at is None


async def take_offline(dive: Dive, kind: str) -> None:
    minutes = 0
    if kind == "authentication-server":
        minutes = await throw(dive, SITE, dice("Minutes without credentials", "1d6"))
    lose(dive, kind, minutes)


def lose(dive: Dive, kind: str, minutes: int) -> None:
    """What the site suffers for losing one of its objects."""
    if kind == "authentication-server":
        dive.alarm.open_until = dive.second + 60 * minutes
    elif kind == "root-server":
        for ice in dive.ice.values():
            remove(dive, ice)
        tell(GM_ONLY, lambda: "The site has crashed, and all its ICE is offline.")
    if kind not in dive.alarm.lost:
        dive.alarm.lost.append(kind)


def is_corrupted(dive: Dive, figure: Figure) -> bool:
    return any(dive.within(radius, centre, figure.at) for centre, radius in dive.corrupted)


def heal(dive: Dive, target: Figure, amount: int) -> None:
    if is_corrupted(dive, target):
        report(dive, target, lambda: f"Nothing mends {target.name} inside the Black Nuke's ruin.")
        return
    healed = min(max(0, amount), target.damage)
    target.damage -= healed
    report(dive, target, lambda: f"{target.name} regains {healed} HP.")
