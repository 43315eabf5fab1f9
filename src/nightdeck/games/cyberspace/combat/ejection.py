"""Leaving the network, by choice or not."""

from nightdeck.games.cyberspace import sheet, slots
from nightdeck.games.cyberspace.attempts import Damage
from nightdeck.games.cyberspace.combat import body
from nightdeck.games.cyberspace.combat.wounds import add_wounds
from nightdeck.games.cyberspace.figures import MOST_WOUNDS, Figure
from nightdeck.games.cyberspace.personas import Persona, Session
from nightdeck.games.cyberspace.rolls import throw
from nightdeck.games.cyberspace.state import Run, Spell
from nightdeck.games.cyberspace.telling import say, tell_own_side


def take_out_of_play(run: Run, figure: Figure) -> None:
    """It loses the cards that it has yet to play, and the powers on it or by it end."""
    figure.held = ""
    for slot in run.order[run.played :]:
        slot.over |= slot.who == figure.id
    on_it = run.spells_on(figure)
    for spell in run.spells:
        if spell.caster == figure.id or spell in on_it:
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
        body.wound(persona, persona.wounds)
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
    slots.fit_programs(run, persona)


async def dump(run: Run, persona: Persona, why: str) -> None:
    """A sudden exit, which leaves any mark and brings dump shock."""
    say(run, lambda _: f"{persona.name} is dumped from the network: {why}.", persona)
    persona.session.mark = "left"
    disconnect(run, persona)
    if dice := run.house.dump_shock:
        shock = Damage("dump-shock", "Dump shock", (("Dump shock", 6),) * dice)
        await body.hurt(run, persona, await throw(run, persona, shock))
