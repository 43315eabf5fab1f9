"""Examining, investigating and searching: how the players come to know the network."""

from collections.abc import Iterable, Iterator
from typing import Self

from nightdeck.games.cyberspace.actions.base import FigureAction, NodeAction, PersonaAction
from nightdeck.games.cyberspace.catalog import RIGHTS
from nightdeck.games.cyberspace.checks import USUAL_TARGET, Result
from nightdeck.games.cyberspace.combat.harm import ice_has
from nightdeck.games.cyberspace.figures import Ice
from nightdeck.games.cyberspace.ice.contact import ETHEREAL
from nightdeck.games.cyberspace.knowledge import UNKNOWN, Belief, Facts
from nightdeck.games.cyberspace.learning import learn, learn_links, sight
from nightdeck.games.cyberspace.network.plan import Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import in_secret
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial, opponent
from nightdeck.games.cyberspace.wording import (
    defences,
    ice_facts,
    mid_sentence,
    node_facts,
    what_node_is,
)
from nightdeck.names import counted

NEXT_DOOR = -2


def _study(facts: Facts, skill: str, title: str, node: Node) -> Trial:
    """Ruling examine."""
    trial = Trial(skill, title, node=node, retry=f"{skill} {node.id}")
    if not facts.run.reads("examine", "simple"):
        trial.foe = opponent(facts, node) if node.is_gateway and node.active else None
        trial.notes = ("An x-Node would contest this.",) if node.type == UNKNOWN else ()
    return trial


class Examine(NodeAction):
    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        return [persona.at, *facts.next_door(persona.at)] if persona.player else ()

    def label(self, state: Run) -> str:
        is_here = self.believed(state).id_of(self.node) == state.personas[self.who].at
        return f"Examine {self.named(state)}{'' if is_here else ' from next door'}"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        node = self.aimed_at(facts)
        trial = _study(facts, "notice", "Examine", node)
        trial.terms = [("From next door", NEXT_DOOR * (node.id != persona.at))]
        return trial

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        node, belief, links = self.aimed_at(Facts(run)), Belief(run), ""
        learn(run, node, "type", *(("die", "trap") if result.raises else ()))
        if node.id == persona.at:
            learn_links(run, node, secret_too=result.raises > 0)
            links = f", with {counted(len(belief.links_at(node.id)), 'link')}"
        what = what_node_is(belief, node.id, article=True)
        say(run, lambda name: f"{name(node)} is {what}{links}.")
        if node.id == persona.at and node.type == "s" and run.alert.level:
            run.known.alert = run.alert.level
            say(run, lambda _: f"The alert stands at level {run.alert.level}.")


class Investigate(NodeAction):
    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        return [persona.at] if persona.player else ()

    def label(self, state: Run) -> str:
        return f"Investigate {self.named(state)}"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        return _study(facts, "investigation", "Investigate", facts.node(persona.at))

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        node, known, called = run.node_of(persona), run.known, self.named(run)
        learn(run, node, "type", "address", "controller", "protections")
        found = Facts(run).data_in(node.id)
        known.data += [data.id for data in found if data.id not in known.data]
        if result.raises:
            learn(run, node, "alerts")
            known.ciphers += [data.id for data in found if data.id not in known.ciphers]
        for other in run.network.controlled_by(node.id):
            if other.id in known.nodes:
                learn(run, other, "controller")

        def findings() -> Iterator[str]:
            address = "" if called == node.name else f"{node.name}, "
            yield f"{called} is {address}{what_node_is(Belief(run), node.id, article=True)}."
            yield from node_facts(Belief(run), node.id)
            yield from (f"It holds {mid_sentence(data.name)}." for data in found)

        say(run, lambda _: " ".join(findings()))


class ExamineIce(FigureAction):
    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        here = (each for each in facts.figures_at(persona.at) if isinstance(each, Ice))
        return [cls(persona.id, facts.handle(ice)) for ice in here] if persona.player else ()

    def label(self, state: Run) -> str:
        return f"Examine {self.named(state)}"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        return Trial("notice", "Examine ICE", retry=f"examine {self.target}")

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        ice, called = self.aimed_at(run), self.named(run)
        assert isinstance(ice, Ice)
        sighting = sight(run, ice)
        sighting.function, sighting.die = True, sighting.die or result.raises > 0
        say(run, lambda _: f"{called}: {' '.join(ice_facts(Belief(run), ice))}")


class ExaminePersona(FigureAction):
    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        here = (each for each in facts.figures_at(persona.at) if isinstance(each, Persona))
        return [cls(persona.id, p.id) for p in here if not p.player] if persona.player else ()

    def label(self, state: Run) -> str:
        return f"Examine {self.named(state)}"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        return Trial("notice", "Examine a persona", retry=f"examine {self.target}")

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        other = run.personas[self.target]
        if result.raises and other.id not in run.known.sized_up:
            run.known.sized_up.append(other.id)
        shown = f" {defences(run, other)}" if result.raises else ""
        say(run, lambda _: f"{other.name} has {RIGHTS[other.rights]} rights.{shown}")


class Search(PersonaAction):
    """Notice against the Stealth of whatever hides here, which is rolled in secret."""

    def label(self, state: Run) -> str:
        return "Search for anything hidden"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        return Trial("notice", "Search", retry=f"search {persona.at}")

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        found = False
        for other in Facts(run).figures_at(persona.at):
            unseen = not Belief(run).sees(other) if persona.player else other.hidden
            if not unseen or other.friendly == persona.friendly:
                continue
            total = result.total + ETHEREAL * ice_has(run, other, "ethereal")
            stealth = await in_secret(run, other, Trial("stealth", "Stay hidden", (), "reflex"))
            if total >= USUAL_TARGET and total > stealth.total:
                found, other.hidden = True, False
                if isinstance(other, Ice):
                    sight(run, other).noticed = True
                say(run, lambda name: f"{persona.name} finds {name(other)}.", persona)
        if not found:
            say(run, lambda _: f"{persona.name} finds nothing.", persona)
