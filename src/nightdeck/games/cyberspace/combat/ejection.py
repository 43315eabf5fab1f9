"""Leaving the network, by choice or not, and what that does to the body."""

from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.attempts import Damage
from nightdeck.games.cyberspace.checks import RAISE
from nightdeck.games.cyberspace.figures import MOST_WOUNDS, Figure
from nightdeck.games.cyberspace.knowledge import say, tell_own_side
from nightdeck.games.cyberspace.personas import Body, Persona, Session
from nightdeck.games.cyberspace.rolls import throw
from nightdeck.games.cyberspace.state import Run, Spell
from nightdeck.names import counted


def wounds_from(damage: int, toughness: int, *, shaken: bool) -> int | None:
    """None if it does nothing, and 0 if it only Shakes."""
    if damage < toughness:
        return None
    return (damage - toughness) // RAISE or int(shaken)


def add_wounds(victim: Figure | Body, wounds: int) -> None:
    victim.wounds = min(MOST_WOUNDS + 1, victim.wounds + wounds)


def wound_body(persona: Persona, wounds: int) -> None:
    add_wounds(persona.body, wounds)
    then = ", and is incapacitated" if persona.body.down else ""
    tell_own_side(persona, lambda: f"{persona.name}'s body takes {counted(wounds, 'wound')}{then}.")


def hurt_body(persona: Persona, damage: int) -> None:
    body = persona.body
    wounds = wounds_from(damage, body.toughness, shaken=body.shaken)
    body.shaken |= wounds is not None
    if wounds:
        wound_body(persona, wounds)
    else:
        effect = "is unharmed" if wounds is None else "is Shaken"
        tell_own_side(persona, lambda: f"{persona.name}'s body {effect} by {damage} damage.")


def take_out_of_play(run: Run, figure: Figure) -> None:
    """It loses the cards that it has yet to play, and the powers on it or by it end."""
    figure.held = ""
    for slot in run.order[run.played :]:
        slot.over |= slot.who == figure.id
    for spell in run.spells:
        if figure.id in (spell.caster, spell.on):
            end_spell(run, spell)


def end_spell(run: Run, spell: Spell) -> None:
    run.spells = [other for other in run.spells if other is not spell]
    if spell.rule in ("puppet", "zombie") and (ice := run.ice.get(spell.on)):
        ice.master = ""
        if spell.rule == "zombie":
            add_wounds(ice, MOST_WOUNDS + 1)


def disconnect(run: Run, persona: Persona) -> None:
    if sheet.charm(persona) and persona.session.mark != "cleared":
        persona.on_file += 1
        tell_own_side(persona, lambda: f"{persona.name} leaves a mark, which goes on file.")
    if persona.nakid and persona.mech and persona.wounds:
        wound_body(persona, persona.wounds)
        persona.wounds *= persona.down  # The body has them now.
    take_out_of_play(run, persona)
    run.alert.reports.pop(persona.id, None)
    if (group := run.group) and persona.id in group.members:
        group.members.remove(persona.id)
        run.group = group if group.members else None
    for ice in run.ice.values():
        for ids in ice.met, ice.vetted, ice.probed, ice.spotted:
            ids[:] = [id for id in ids if id != persona.id]
        ice.master = "" if ice.master == persona.id else ice.master
        ice.quarry = "" if ice.quarry == persona.id else ice.quarry
    persona.at, persona.session = "", Session()
    persona.shaken = persona.hidden = persona.infected = False
    persona.paralysed = persona.stunned_until = 0
    sheet.fit_programs(run, persona)


async def dump(run: Run, persona: Persona, why: str) -> None:
    """A sudden exit, which leaves any mark and brings dump shock."""
    say(run, lambda _: f"{persona.name} is dumped from the network: {why}.", persona)
    persona.session.mark = "left"
    disconnect(run, persona)
    if dice := run.house.dump_shock:
        shock = Damage("dump-shock", "Dump shock", (("Dump shock", 6),) * dice)
        hurt_body(persona, await throw(run, persona, shock))
