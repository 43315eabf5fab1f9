"""Damage: what soaks it up, and what becomes of whatever it brings down."""

from dataclasses import dataclass, replace

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.sums import Term, added_up
from nightdeck.games.cyberdiving import alarms, sheet
from nightdeck.games.cyberdiving.checks import RollHigh
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.ejection import eject, hurt_body, yank_cable
from nightdeck.games.cyberdiving.figures import Bomb, Bot, Figure, Firewall, Ice, Lock, SystemObject
from nightdeck.games.cyberdiving.rolls import SITE, dice, passes, say, throw
from nightdeck.games.cyberdiving.sight import report
from nightdeck.games.cyberdiving.state import Dive

BURN_EVERY, BURN_SAVE, CRASH_AT = 10, 25, 20


@dataclass(frozen=True)
class Blow:
    amount: int
    source: Figure | None = None
    subdual: bool = False
    bash: bool = False
    biofeedback: int = 0
    """How many times the amount the body takes."""
    cuts: int = 0
    pierces: bool = False
    skips_shields: bool = False
    skips_everything: bool = False
    overflows: bool = False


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


async def land(dive: Dive, target: Figure, blow: Blow) -> None:
    """An attack's damage, which a Mirror reflects in part and a Mirror Fist turns back whole."""
    if blow.source and blow.source.has("mirrored"):
        blow.source.shed("mirrored")
        report(dive, blow.source, f"{blow.source.name}'s hit is turned back on it.")
        await hurt(dive, blow.source, replace(blow, source=target))
        return
    percent = 0
    if isinstance(target, Diver) and not blow.skips_everything:
        percent = sheet.benefit(target, lambda it: it.reflects_percent)
    await hurt(dive, target, blow)
    if blow.source and (reflected := blow.amount * percent // 100):
        await hurt(dive, blow.source, Blow(reflected, target))


async def hurt(dive: Dive, target: Figure, blow: Blow) -> None:
    if not (is_standing(dive, target) and sheet.most_hp(dive, target)):
        return
    total = blow.amount + target.amount("decaying")
    if isinstance(target, Diver):
        await _hurt_diver(dive, target, total, blow)
        return
    subdual = blow.subdual and isinstance(target, Ice | Bot)
    if subdual:
        target.subdual += total
    else:
        target.damage += total
    report(dive, target, f"{target.name} takes {total}{' subdual' if subdual else ''}.")
    await _react(dive, target, total, culprit(dive, blow.source))
    if max(target.damage, target.subdual) >= sheet.most_hp(dive, target):
        await destroy(dive, target, culprit(dive, blow.source))


async def _react(dive: Dive, target: Figure, total: int, by: Diver | None) -> None:
    if isinstance(target, Firewall | SystemObject) and by:
        target.struck_by = by.id
        if target.kind == "root-server":
            alarms.raise_threat(dive, alarms.CORE_FAILURE, by)
    if isinstance(target, Ice) and target.awake and total:
        profile = target.profile
        if profile.howls and profile.alarm_when_struck and not target.has_howled:
            await alarms.howl(dive, target, by)
        elif profile.blocks and profile.alarm_when_struck and by and by.inside:
            alarms.flag(dive, by, f"{target.name}'s alarm")
        target.provoked_by = by.id if by else target.provoked_by


def shield_of(dive: Dive, figure: Figure) -> int:
    if not isinstance(figure, Diver) or figure.has("nulled"):
        return 0
    absorbs = sheet.benefit(figure, lambda it: it.absorbs)
    return min(absorbs, 2) if dive.reads("shield", "flat") else absorbs


def _absorb(dive: Dive, diver: Diver, total: int, blow: Blow) -> list[Term]:
    """Each defence with what it takes off, in order (ruling damage-order). They are used up."""
    taken: list[Term] = []

    def take(source: str, most: int) -> int:
        taken.append((source, amount := max(0, min(most, total - added_up(taken)))))
        return amount

    session = diver.session
    if blow.skips_everything:
        return taken
    if "neural-buffer" in diver.deck.mods and (blow.bash or blow.subdual):
        take("Neural Buffer", total - total // 2)
    if isinstance(blow.source, Ice) and dive.reads("deck-features", "damage"):
        take("Hardware Firewall", sheet.hardware_firewall(diver))
    if not (blow.skips_shields or blow.biofeedback):
        hardshell = sheet.benefit(diver, lambda it: it.absorbs_once)
        shell_is_up = bool(hardshell) and "hardshell" not in diver.turn.once
        if shell_is_up and not blow.pierces:
            diver.turn.first("hardshell")
            take("Hardshell", hardshell)
        if shell_is_up or not blow.pierces:
            take("Shield", shield_of(dive, diver) - blow.cuts)
    session.ice_eater -= take("Ice Eater", session.ice_eater)
    plating = sheet.benefit(diver, lambda it: it.plating)
    session.plating_damage += take("Armor Plating", plating - session.plating_damage)
    return [term for term in taken if term[1]]


async def _hurt_diver(dive: Dive, diver: Diver, total: int, blow: Blow) -> None:
    session, most = diver.session, sheet.most_hp(dive, diver)
    session.meditated, diver.turn.was_attacked = 0, True
    diver.turn.first("hit")
    diver.interrupt()
    absorbed = _absorb(dive, diver, total, blow)
    through = total - added_up(absorbed)
    subdual = blow.subdual and not session.unconscious
    if subdual:
        diver.subdual = min(most, diver.subdual + through)
    else:
        diver.damage += through
    working = "".join(f" - {amount} {source}" for source, amount in absorbed)
    said = f"{diver.name} takes {through}{' subdual' if subdual else ''}"
    say(dive, diver, f"{said} ({total}{working})." if absorbed else f"{said}.")
    hurt_body(dive, diver, total * blow.biofeedback)
    if isinstance(blow.source, Ice) and blow.source.profile.lethal and diver.inside:
        await _black_ice(dive, diver, through)
    if diver.inside and diver.damage >= most:
        await eject(dive, diver, overflow=diver.damage - most, to_body=blow.overflows)
    elif diver.inside and diver.subdual >= most and not session.unconscious:
        session.unconscious = True
        report(dive, diver, f"{diver.name}'s avatar collapses.")


async def _black_ice(dive: Dive, diver: Diver, through: int) -> None:
    """Neural Burn and Cortex Crash (ruling black-ice)."""
    before, diver.session.black_damage = (
        diver.session.black_damage,
        diver.session.black_damage + through,
    )
    for _ in range((before + through) // BURN_EVERY - before // BURN_EVERY):
        if dive.reads("black-ice", "save-first"):
            terms = sheet.skill(dive, diver, "cyberdiving"), sheet.bonus(dive, diver, "wil")
            save = RollHigh(
                "burn", "Resist Neural Burn", (*terms, *sheet.on_every_roll(diver)), BURN_SAVE
            )
            if await passes(dive, diver, save):
                continue
        if await throw(dive, diver, dice("Neural Burn", "1d6")) <= 2:
            diver.int_lost = min(diver.stats.int, diver.int_lost + 1)
            say(dive, diver, f"Neural Burn: {diver.name} loses 1 INT for good.")
    if through >= CRASH_AT and (face := await throw(dive, diver, dice("Cortex Crash", "1d6"))) <= 2:
        diver.deck.state = "destroyed" if face == 1 else "needs-repair"
        fate = "is destroyed" if face == 1 else "will need repair"
        say(dive, diver, f"Cortex Crash: {diver.name}'s deck {fate}.")
        if face == 1 and diver.damage < sheet.most_hp(dive, diver):
            await yank_cable(dive, diver, "lost their deck")


async def destroy(dive: Dive, figure: Figure, by: Diver | None) -> None:
    down = figure.damage < sheet.most_hp(dive, figure) and figure.subdual
    report(dive, figure, f"{figure.name} is {'down' if down else 'destroyed'}.")
    if isinstance(figure, SystemObject | Firewall):
        figure.ruined = True
        if isinstance(figure, Firewall) and by:
            dive.crew(by).levels[figure.id] = 0
        alarms.raise_threat(dive, alarms.DISRUPTION, by)
        await take_offline(dive, figure.kind)
        return
    remove(dive, figure)
    node = dive.objects.get(figure.attached_to) if isinstance(figure, Bot) else None
    if node and not node.ruined:
        await destroy(dive, node, culprit(dive, figure))


def remove(dive: Dive, figure: Figure) -> None:
    match figure:
        case Ice():
            figure.state, figure.detected, figure.initiative = "down", [], None
            dive.recount()
            for diver in dive.inside():
                diver.conditions = [c for c in diver.conditions if c.source != figure.id]
        case Bot():
            del dive.bots[figure.id]
            if program := dive.divers[figure.owner].programs.get(figure.program):
                program.running = program.planned = 0
        case Lock():
            del dive.locks[figure.id]
        case Bomb():
            del dive.bombs[figure.id]


async def take_offline(dive: Dive, kind: str) -> None:
    """What the site suffers for losing one of its objects."""
    if kind == "authentication-server":
        minutes = await throw(dive, SITE, dice("Minutes without credentials", "1d6"))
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
        report(dive, target, f"Nothing mends {target.name} inside the Black Nuke's ruin.")
        return
    healed = min(amount, target.damage)
    target.damage -= healed
    report(dive, target, f"{target.name} regains {healed} HP.")
