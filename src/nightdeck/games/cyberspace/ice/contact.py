"""ICE and personas in one node: who sees whom, Fear, and the challenge (ruling ice-contact)."""

from nightdeck.games.cyberspace.checks import USUAL_TARGET
from nightdeck.games.cyberspace.combat.harm import frighten
from nightdeck.games.cyberspace.figures import Ice
from nightdeck.games.cyberspace.knowledge import Belief, lurks
from nightdeck.games.cyberspace.learning import look_around, sight
from nightdeck.games.cyberspace.modifiers import biometric, resisting
from nightdeck.games.cyberspace.network.plan import Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import answer, in_secret, make
from nightdeck.games.cyberspace.security import accounts
from nightdeck.games.cyberspace.security.alerts import challenge
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial, system

ETHEREAL = -4


def concealment(run: Run, persona: Persona) -> int:
    """How much harder a power makes it to notice."""
    obscure = run.spell("obscure", persona.at)
    covered = obscure is not None and run.grouped(run.personas[obscure.caster], persona)
    return max(run.boon("obscure", persona.at) * covered, run.boon("invisibility", persona.id))


def perceives(run: Run, ice: Ice, persona: Persona) -> bool:
    if persona.at != ice.at or persona.hidden:
        return False
    return persona.id in ice.spotted or not concealment(run, persona)


def intruders_at(run: Run, node: str) -> list[Persona]:
    return [p for p in run.personas.values() if p.at == node and not accounts.is_staff(p)]


async def meet(run: Run, ice: Ice, persona: Persona) -> None:
    look_around(run, persona)
    if ice.master or ice.down:
        return
    design = run.design_of(ice)
    if persona.id not in ice.met:
        ice.met.append(persona.id)
        await _catch_sight(run, ice, persona)
        if design.has("fear"):
            await frighten(run, persona)
    if not (perceives(run, ice, persona) and persona.session.account):
        return
    if persona.session.suspended:
        accounts.note_sighting(run, persona)
    elif design.function != "ghost" and persona.id not in ice.vetted and not ice.shaken:
        ice.vetted.append(persona.id)
        await challenge(run, persona, "meeting ICE", by=resisting(run, ice, "system"))


async def _catch_sight(run: Run, ice: Ice, persona: Persona) -> None:
    if persona.player and lurks(run, ice) and not Belief(run).sees(ice):
        terms = [("Ethereal", ETHEREAL * run.design_of(ice).has("ethereal"))]
        if (await in_secret(run, persona, Trial("notice", "Notice ICE", terms, "reflex"))).success:
            sight(run, ice).noticed = True
            say(run, lambda name: f"{persona.name} notices {name(ice)}, which was hiding.")


async def _stealth(run: Run, persona: Persona, *, openly: bool) -> int:
    """What a searcher must reach (ruling hide)."""
    if not persona.hidden:
        return USUAL_TARGET
    disguise = "Shape Change", run.boon("shape-change", persona.id)
    terms = [disguise, biometric(run.node_of(persona), "stealth")]
    trial = Trial("stealth", "Stay hidden", terms, "reflex")
    result = await (make(run, persona, trial) if openly else in_secret(run, persona, trial))
    return max(USUAL_TARGET, result.total + 1)


async def look_about(run: Run, ice: Ice) -> None:
    """At the start of its card, and for no action, ICE searches its node and meets who is there."""
    for persona in intruders_at(run, ice.at):
        if not (ice.master or perceives(run, ice, persona)):
            target = await _stealth(run, persona, openly=Belief(run).sees(ice))
            terms = [("Concealment", -concealment(run, persona))]
            trial = Trial("notice", f"Search for {persona.name}", terms, target=target)
            if (await make(run, ice, trial)).success:
                persona.hidden = False
                ice.spotted.append(persona.id)
                say(run, lambda name: f"{name(ice)} finds {persona.name}.", persona)
        await meet(run, ice, persona)


async def node_searches(run: Run, node: Node, persona: Persona) -> None:
    target = await _stealth(run, persona, openly=True)
    if await answer(run, system(run, node)) - concealment(run, persona) >= target:
        persona.hidden = False
        accounts.report(run, persona)
        say(run, lambda name: f"{name(node)} finds {persona.name} hiding in it.", persona)
