"""Whatever costs power points."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Self

from nightdeck.games.cyberspace import barriers, movement, powers, sheet
from nightdeck.games.cyberspace.actions.base import FigureAction, PersonaAction, Takes, figure
from nightdeck.games.cyberspace.catalog import Power, TraitId
from nightdeck.games.cyberspace.checks import Result
from nightdeck.games.cyberspace.combat import attacks, harm
from nightdeck.games.cyberspace.figures import Figure, Ice
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.network.plan import Node, node_subject
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.state import Run, Spell
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.traps import power_gets_through
from nightdeck.games.cyberspace.trials import Trial
from nightdeck.names import counted

REPAIR_PENALTY, REPAIR_POINTS = -2, 2


class _Powered(PersonaAction):
    in_vr: ClassVar[bool | None] = None

    def points(self, run: Run) -> int:
        raise NotImplementedError

    def cost(self, state: Run) -> str:
        return f"{super().cost(state)} · {counted(self.points(state), 'point')}"

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        if persona.power_points < (points := self.points(facts.run)):
            yield f"That takes {points} points, and {persona.name} has {persona.power_points}."

    async def do(self, run: Run, persona: Persona) -> None:
        if power_gets_through(run, persona, points := self.points(run)):
            persona.power_points = max(0, persona.power_points - points)
            await self.paid_for(run, persona)

    async def paid_for(self, run: Run, persona: Persona) -> None:
        await super().do(run, persona)


def _destinations(facts: Facts, caster: Persona, most: int) -> list[Node]:
    known, routes = facts.run.known.nodes, facts.routes(caster.at)
    return [
        facts.node(id)
        for id, links in ((id, routes[id][0]) for id in facts.node_ids() if id in routes)
        if links == 1 or (1 < links <= most and (not caster.player or known[id].visited))
    ]


def _targets(facts: Facts, caster: Persona, power: Power, rule: str) -> Sequence[Figure | Node]:
    run, here = facts.run, facts.node(caster.at)
    friends = [each for each in facts.figures_at(here.id) if each.friendly == caster.friendly]
    foes = attacks.foes_at(run, caster)
    match rule, power.aim:
        case "boost-lower", _:
            return [*friends, *foes]
        case "puppet", _:
            return [here, *(foe for foe in foes if isinstance(foe, Ice))]
        case "zombie", _:
            return [i for i in facts.ice() if i.down and i.at == here.id and facts.sees(i)]
        case "teleport", _:
            return _destinations(facts, caster, power.raised)
        case _, "self":
            return [caster]
        case _, "friend":
            return friends
        case _, "foe":
            return foes
    return [] if power.aim == "none" else [here]


class Cast(_Powered):
    power: str
    target: str
    """A figure's handle, or a node's subject."""

    on_a_trait: ClassVar[bool] = False

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterator[Self]:
        for id in filter(persona.runs, persona.programs) if persona.arcane else ():
            power = facts.run.software(id)
            rule = power.like or id
            if isinstance(power, Power) and cls.on_a_trait == (rule == "boost-lower"):
                for thing in _targets(facts, persona, power, rule):
                    handle = facts.handle(thing)
                    target = node_subject(handle) if isinstance(thing, Node) else handle
                    yield cls(persona.id, id, target)

    def subject(self) -> str:
        return self.target

    def casting(self, run: Run) -> powers.Casting:
        is_node, _, handle = self.target.rpartition("/")
        id = self.believed(run).id_of(handle)
        target = run.network.nodes[id] if is_node else figure(run, id)
        return powers.Casting(run, run.personas[self.who], self.power, target)

    def label(self, state: Run) -> str:
        casting = self.casting(state)
        where = "at" if isinstance(casting.target, Node) else "on"
        return f"Cast {casting.power.name} {where} {self.believed(state).name(casting.target)}"

    def points(self, run: Run) -> int:
        return self.casting(run).points

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        yield from super().hindrances(facts, persona)
        if (casting := self.casting(facts.run)).rule == "teleport":
            yield from movement.restraints(facts.run, persona)
            if casting.target.id not in barriers.teleport_routes(facts, persona):
                yield "A Barrier stands in every way there. It can be attacked."

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        return powers.casting_trial(facts, self.casting(facts.run))

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        await powers.take_effect(self.casting(run), result)


class CastOnTrait(Cast):
    trait: TraitId = "lockpicking"

    on_a_trait: ClassVar[bool] = True

    def casting(self, run: Run) -> powers.Casting:
        return replace(super().casting(run), trait=self.trait)


class Maintain(_Powered):
    """Pay for one more card of a power that is about to run out."""

    power: str

    takes: ClassVar[Takes] = "free"
    quiet: ClassVar[bool] = True

    @staticmethod
    def _ending(run: Run, who: str) -> dict[str, Spell]:
        return {s.power: s for s in run.spells if s.caster == who and s.cards == 1}

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id, id) for id in cls._ending(facts.run, persona.id)]

    def points(self, run: Run) -> int:
        power = run.software(self.power)
        assert isinstance(power, Power)
        return power.upkeep

    def label(self, state: Run) -> str:
        return f"Keep {state.software(self.power).name} up for another card"

    async def paid_for(self, run: Run, persona: Persona) -> None:
        self._ending(run, persona.id)[self.power].cards = 2
        say(run, lambda _: f"{persona.name} keeps {run.software(self.power).name} up.", persona)


class RemoteRepair(_Powered, FigureAction):
    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        if not (persona.mech and persona.has("remote-repair")):
            return ()
        side = (p for p in facts.run.inside() if p.friendly == persona.friendly)
        return [cls(persona.id, p.id) for p in side if p.at == persona.at and p.mech and p.wounds]

    def label(self, state: Run) -> str:
        return f"Repair {self.named(state)}"

    def points(self, run: Run) -> int:
        return REPAIR_POINTS

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        return Trial(sheet.OWN + "repair", "Remote Repair", [("In one round", REPAIR_PENALTY)])

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        harm.heal(run, self.aimed_at(run), min(harm.MOST_HEALED, result.successes))
