"""Leaving the site, willingly or not, and what it costs the body."""

from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Bomb, Bot, Figure, Lock
from nightdeck.games.cyberdiving.knowledge import drop
from nightdeck.games.cyberdiving.rolls import dice, say, throw
from nightdeck.games.cyberdiving.security import alarms
from nightdeck.games.cyberdiving.session import Session
from nightdeck.games.cyberdiving.sight import report
from nightdeck.games.cyberdiving.state import Dive


def leave(dive: Dive, diver: Diver, how: str) -> None:
    """All that a diver had running goes with them, and so does a Trace on them alone."""
    if not diver.inside:
        return
    report(dive, diver, lambda: f"{diver.name} {how}.")
    diver.inside, diver.left_at, diver.how_left = False, dive.second, how
    diver.session, diver.conditions, diver.initiative = Session(), [], None
    diver.credentials = [
        held for held in diver.credentials if not (held.spoofed or held.profile.one_session)
    ]
    owned: list[Bot | Bomb] = [*dive.bots.values(), *dive.bombs.values()]
    for figure in owned:
        # A bomb that is already going off burns itself out.
        if figure.owner == diver.id and not (isinstance(figure, Bomb) and figure.bursts):
            take_away(dive, figure)
    if lock := dive.lock_on(diver):
        take_away(dive, lock)
    diver.hounded = dive.is_hounded(diver)
    _forget(dive, diver)
    for other in dive.inside():
        orders = other.session.orders
        if other.ai_of == diver.id:
            leave(dive, other, "goes out with its deck")
        elif other.team == diver.team and orders and orders.kind == "wait":
            other.interrupt()
    if not alarms.quarry_of_trace(dive):
        dive.alarm.trace = None


def take_away(dive: Dive, figure: Bot | Bomb | Lock) -> None:
    """These leave no wreck behind, and a bot gives its Power back."""
    for table in dive.bots, dive.bombs, dive.locks:
        table.pop(figure.id, None)
    if isinstance(figure, Bot):
        program = dive.divers[figure.owner].programs.get(figure.program)
        if program:
            program.running = program.planned = 0
    _forget(dive, figure)


def _forget(dive: Dive, figure: Figure) -> None:
    for ice in dive.awake:
        drop(figure.id, ice.detected, ice.checked)
    for crew in dive.crews.values():
        crew.forget(figure.id)


def survives(diver: Diver, body_damage: int) -> bool:
    return bool(diver.ai_of) or diver.body.damage + body_damage < diver.body.hp


def hurt_body(dive: Dive, diver: Diver, amount: int) -> None:
    if not amount or diver.ai_of:
        return
    body = diver.body
    body.damage += amount
    left = max(0, body.hp - body.damage)
    say(dive, diver, lambda: f"{diver.name}'s body takes {amount}, and has {left} HP left.")
    rouse_friends(dive, diver.team)
    if not body.alive:
        diver.felled_by = diver.felled_by or "harm to the body"
        leave(dive, diver, "is dead")


def stun_body(dive: Dive, diver: Diver, amount: int) -> None:
    if not amount or diver.ai_of:
        return
    if "neural-buffer" in diver.deck.mods:
        amount //= 2
    diver.body.stun += amount
    say(dive, diver, lambda: f"{diver.name}'s body takes {amount} Stun.")


def rouse_friends(dive: Dive, team: str) -> None:
    """Those who were standing by take turns again."""
    for person in dive.people.values():
        if person.team == team and person.on_watch:
            person.standing_by = False


def throw_out(dive: Dive, diver: Diver) -> None:
    leave(dive, diver, "is thrown out, their avatar destroyed")
    diver.deck.needs_reboot = True


async def eject(dive: Dive, diver: Diver, *, overflow: int, to_body: bool = False) -> None:
    """The avatar is destroyed (ruling zero-hp)."""
    throw_out(dive, diver)
    if to_body:
        hurt_body(dive, diver, overflow)
    if dive.reads("zero-hp", "overflow"):
        stun_body(dive, diver, 0 if to_body else overflow)
    elif not diver.ai_of:
        stun_body(dive, diver, await throw(dive, diver, dice("Stun", "2d6")))


async def yank_cable(dive: Dive, diver: Diver, how: str = "yanks the cable") -> None:
    """An emergency jack-out (ruling jack-out)."""
    leave(dive, diver, how)
    feedback = await throw(dive, diver, dice("Neural feedback", "1d6"))
    if dive.reads("jack-out", "avatar"):
        diver.wound(feedback, sheet.most_hp(dive, diver))
    else:
        hurt_body(dive, diver, feedback)
    diver.dazed_until = dive.second + await throw(dive, diver, dice("Seconds dazed", "1d4"))
