"""Attacking a foe, and supporting a friend."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.games.cyberspace.actions.base import FigureAction
from nightdeck.games.cyberspace.catalog import BASIC_SKILLS, Skill
from nightdeck.games.cyberspace.checks import Result
from nightdeck.games.cyberspace.combat import attacks
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.personas import MOST_SUPPORT, Persona
from nightdeck.games.cyberspace.security.fallout import support_key
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial


def _attack_skills(run: Run, persona: Persona) -> list[str]:
    running = ((id, run.software(id)) for id in persona.programs if persona.runs(id))
    return [id for id, it in running if isinstance(it, Skill) and it.attacks] or ["fighting"]


class Attack(FigureAction):
    skill: str

    in_vr: ClassVar[bool | None] = None
    can_retract: ClassVar[bool] = True

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        return [
            cls(persona.id, facts.handle(foe), skill)
            for foe in attacks.foes_at(facts.run, persona)
            for skill in _attack_skills(facts.run, persona)
        ]

    def label(self, state: Run) -> str:
        by = "" if self.skill == "fighting" else f" with {state.software(self.skill).name}"
        return f"Attack {self.named(state)}{by}"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        return attacks.attack_trial(facts.run, persona, self.aimed_at(facts.run), self.skill)

    async def do(self, run: Run, persona: Persona) -> None:
        await attacks.attack(run, persona, self.aimed_at(run), self.skill)


class Support(FigureAction):
    """It goes toward the other's next action with that skill."""

    skill: str

    can_retract: ClassVar[bool] = True

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        run = facts.run
        if not (run.group and persona.id in run.group.members):
            return ()
        members = (id for id in run.group.members if id != persona.id)
        at_the_door = (p.id for p in run.party() if p.at and not p.session.account)
        return [
            *(cls(persona.id, id, skill) for id in members for skill in BASIC_SKILLS),
            *(cls(persona.id, id, "lockpicking") for id in at_the_door),
        ]

    def label(self, state: Run) -> str:
        return f"Support {self.named(state)}'s {BASIC_SKILLS[self.skill].name}"

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        other = facts.run.personas[self.target]
        if other.at != persona.at and other.session.account:
            yield f"{other.name} is in another node."
        if other.session.support.get(self.skill, 0) >= MOST_SUPPORT:
            yield f"Support adds {MOST_SUPPORT} at most."

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        title = f"Support {self.named(facts.run)}"
        return Trial(self.skill, title, retry=support_key(self.target, self.skill))

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        helped, skill = [run.personas[self.target]], BASIC_SKILLS[self.skill].name
        if persona.has("group-leader"):
            here = (p for p in run.inside() if p.at == persona.at and run.grouped(p, persona))
            helped += [p for p in here if p.id not in (persona.id, self.target)]
        for other in helped:
            support = other.session.support
            total = min(MOST_SUPPORT, support.get(self.skill, 0) + result.successes)
            support[self.skill] = total
            say(run, lambda _: f"{other.name}'s next {skill} roll has +{total}.")
