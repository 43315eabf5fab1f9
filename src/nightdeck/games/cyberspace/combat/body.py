"""Harm to a hacker's body, which is kept apart from the persona's."""

from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.combat.wounds import add_wounds, soak, wounds_from
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import make
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import tell_own_side
from nightdeck.games.cyberspace.trials import Trial
from nightdeck.names import counted

SOAK = Trial(sheet.OWN + "vigor", "Soak, in the flesh", (), "reflex", in_the_flesh=True)
RECOVER = Trial(sheet.OWN + "spirit", "Recover, in the flesh", (), "reflex", in_the_flesh=True)


def wound(persona: Persona, wounds: int) -> None:
    add_wounds(persona.body, wounds)
    then = ", and is incapacitated" if persona.body.down else ""
    tell_own_side(persona, lambda: f"{persona.name}'s body takes {counted(wounds, 'wound')}{then}.")


async def hurt(run: Run, persona: Persona, damage: int) -> None:
    body = persona.body
    wounds = wounds_from(damage, body.toughness, shaken=body.shaken)
    if not wounds:
        body.shaken |= wounds is not None
        effect = "is unharmed" if wounds is None else "is Shaken"
        tell_own_side(persona, lambda: f"{persona.name}'s body {effect} by {damage} damage.")
        return
    wounds = await soak(run, persona, wounds, SOAK)
    body.shaken = wounds > 0
    if wounds:
        wound(persona, wounds)


async def recover(run: Run, persona: Persona) -> None:
    """A body has no card of its own, so it rolls as each round begins."""
    body = persona.body
    if body.shaken and not body.down and (await make(run, persona, RECOVER, bennies=False)).success:
        body.shaken = False
        tell_own_side(persona, lambda: f"{persona.name}'s body is no longer Shaken.")
