"""A virus is written beforehand, gets one try at the door, and one at its task (ruling virus)."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.checks import Check
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import Line
from nightdeck.engine.sums import Term
from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.actions.base import PersonaAction
from nightdeck.games.cyberspace.actions.workshop import Preparation
from nightdeck.games.cyberspace.attempts import Attempt
from nightdeck.games.cyberspace.checks import DIE_TYPES, Result, Trait, stepped
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.modifiers import attempt_of
from nightdeck.games.cyberspace.personas import MOST_VIRUSES, Persona, Virus
from nightdeck.games.cyberspace.rolls import make, one_die, roll_out
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import tell_own_side
from nightdeck.games.cyberspace.trials import Trial, system
from nightdeck.names import new_id

WANTED = -2
MOST_FEATURES = 8
WRITING = Trial(sheet.OWN + "hacking", "Write a virus")


def _having(persona: Persona, status: str) -> list[str]:
    return [id for id, virus in persona.viruses.items() if virus.status == status]


class WriteVirus(Preparation):
    name: Annotated[str, Meta(max_length=60)] = ""
    purpose: Line = ""

    days: ClassVar[int] = 1

    @classmethod
    def aims(cls, run: Run, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id)] if len(persona.viruses) < MOST_VIRUSES else ()

    def label(self, state: Run) -> str:
        return WRITING.title

    def preview(self, state: Run, seat: str) -> Check[Any]:
        return attempt_of(state, state.personas[self.who], WRITING)

    async def do(self, run: Run, persona: Persona) -> None:
        name = self.name or f"Virus {run.number}.{len(persona.viruses) + 1}"
        id = new_id(name, persona.viruses)
        if (result := await make(run, persona, WRITING)).success:
            virus = Virus(name=name, purpose=self.purpose, die=stepped(persona.hacking, -1))
            for _ in range(min(result.raises, MOST_FEATURES)):
                await _improve(persona, virus)
            persona.viruses[id] = virus
            tell_own_side(persona, lambda: f"{persona.name} has written {name}, a d{virus.die}.")


async def _improve(persona: Persona, virus: Virus) -> None:
    options = [
        *[Option("die", f"A d{stepped(virus.die, 1)}")] * (virus.die < DIE_TYPES[-1]),
        *[Option("wild-die", "A wild die")] * (not virus.wild_card),
        Option("benny", "A Benny of its own"),
    ]
    chosen = (await ask(persona, "virus-feature", "What does a raise add?", options)).id
    virus.die = stepped(virus.die, chosen == "die")
    virus.wild_card |= chosen == "wild-die"
    virus.bennies += chosen == "benny"


class RewriteVirus(Preparation):
    virus: str

    days: ClassVar[int] = 7

    @classmethod
    def aims(cls, run: Run, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id, id) for id in _having(persona, "destroyed")]

    def label(self, state: Run) -> str:
        return f"Rewrite {state.personas[self.who].viruses[self.virus].name}"

    async def do(self, run: Run, persona: Persona) -> None:
        virus = persona.viruses[self.virus]
        virus.status = "ready"
        tell_own_side(persona, lambda: f"{virus.name} is changed enough for another try.")


class _VirusAction(PersonaAction):
    virus: str

    account: ClassVar[bool | None] = None
    title: ClassVar[str]
    status: ClassVar[str]

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id, id) for id in _having(persona, cls.status)]

    def label(self, state: Run) -> str:
        return f"{self.title} {state.personas[self.who].viruses[self.virus].name}"

    def modifier(self, persona: Persona) -> Term:
        raise NotImplementedError

    def preview(self, state: Run, seat: str) -> Attempt:
        persona = state.personas[self.who]
        virus = persona.viruses[self.virus]
        return Attempt(
            "virus",
            self.label(state),
            Trait(virus.die, (self.modifier(persona),), virus.wild_card),
            foe=system(state, state.network).trait,
            veiled=not self.believed(state).knows_die(state.network),
        )

    async def contest(self, run: Run, persona: Persona) -> Result:
        trial = Trial("virus", self.title, foe=system(run, run.network))
        check = self.preview(run, persona.seat)
        return await roll_out(run, persona, check, trial, [persona.viruses[self.virus]])


class ReleaseVirus(_VirusAction):
    title: ClassVar[str] = "Release"
    status: ClassVar[str] = "ready"

    def modifier(self, persona: Persona) -> Term:
        return "Wanted", WANTED * persona.wanted

    async def do(self, run: Run, persona: Persona) -> None:
        virus, result = persona.viruses[self.virus], await self.contest(run, persona)
        virus.status = "inside" if result.success else "destroyed"
        fate = "is inside, and waits" if result.success else "is destroyed, and known everywhere"
        tell_own_side(persona, lambda: f"{virus.name} {fate}.")
        critical = result.critical
        if result.skill_die_one and not virus.wild_card:
            critical = await one_die(run, persona, "Critical on a 1", 6) == 1
        if critical:
            persona.wanted = True
            tell_own_side(persona, lambda: f"It gave its author away: {persona.name} is wanted.")


class TriggerVirus(_VirusAction):
    title: ClassVar[str] = "Trigger"
    status: ClassVar[str] = "inside"

    def modifier(self, persona: Persona) -> Term:
        return "Its task", persona.viruses[self.virus].difficulty

    async def do(self, run: Run, persona: Persona) -> None:
        virus, result = persona.viruses[self.virus], await self.contest(run, persona)
        virus.status = "succeeded" if result.success else "failed"
        tell_own_side(persona, lambda: f"{virus.name} has {virus.status}. {virus.purpose}".strip())
