"""Before the run: the deck, what it runs, and fresh code."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.checks import Check
from nightdeck.engine.state import Name
from nightdeck.games.cyberspace import cast, sheet, slots
from nightdeck.games.cyberspace.actions.base import figure
from nightdeck.games.cyberspace.catalog import (
    BASIC_SKILLS,
    DECKS,
    MOST_AMOUNT,
    DeckId,
    Element,
    Sides,
)
from nightdeck.games.cyberspace.entries import ProgramEntry
from nightdeck.games.cyberspace.figures import OfferBennies, WaitsFor
from nightdeck.games.cyberspace.modifiers import attempt_of, condition
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import make
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import tell_own_side
from nightdeck.games.cyberspace.trials import Trial
from nightdeck.names import counted

FAILED = {"failure": (-2, -1), "critical failure": (-4, -2)}
"""What a bad refresh does to its program, and to all the others."""
MOST_FRESH = 2


class Preparation(Action[Run]):
    for_bots: ClassVar[bool] = False
    days: ClassVar[int] = 0

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        persona = state.personas.get(who)
        if persona is None or persona.at:
            return ()
        has_time = persona.player and state.days and not persona.has_run
        return cls.aims(state, persona) if has_time or not cls.days else ()

    @classmethod
    def aims(cls, run: Run, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id)]

    def subject(self) -> str:
        return f"deck/{self.who}"

    def cost(self, state: Run) -> str:
        return counted(self.days, "day") if self.days else ""

    def objections(self, state: Run) -> Iterator[str]:
        if self.days > (left := state.days_left(state.personas[self.who])):
            yield f"That takes {counted(self.days, 'day')}, and the job leaves {left}."

    async def perform(self, state: Run) -> None:
        persona = state.personas[self.who]
        persona.days_spent += min(self.days, state.days_left(persona))
        await self.do(state, persona)

    async def do(self, run: Run, persona: Persona) -> None:
        raise NotImplementedError


class ChooseDeck(Preparation):
    deck: DeckId = "workhorse"

    is_edit: ClassVar[bool] = True

    def label(self, state: Run) -> str:
        return "Change deck"

    async def do(self, run: Run, persona: Persona) -> None:
        cast.fit_deck(persona, run.own.deck.get(self.deck) or DECKS[self.deck])
        tell_own_side(persona, lambda: f"{persona.name} takes the {persona.deck}.")


class Load(Preparation):
    program: Name = "Weapon d4"
    die: Annotated[Sides, Meta(title="Die, of a skill")] = 6
    greater: Annotated[bool, Meta(title="The greater version, of a power")] = False
    element: Element | None = None

    is_edit: ClassVar[bool] = True

    def label(self, state: Run) -> str:
        return "Load a program"

    async def do(self, run: Run, persona: Persona) -> None:
        entry = ProgramEntry(self.program, self.die, self.greater, self.element)
        id = cast.load_program(run.own, persona, entry)
        slots.fit_programs(run, persona)
        full = " The deck has no room to run it." if id in persona.offline else ""
        tell_own_side(persona, lambda: f"{persona.name} loads {run.software(id).name}.{full}")


class _OnProgram(Preparation):
    program: str

    def subject(self) -> str:
        return f"program/{self.who}/{self.program}"


class Unload(_OnProgram):
    is_edit: ClassVar[bool] = True

    @classmethod
    def aims(cls, run: Run, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id, id) for id in persona.programs if id not in BASIC_SKILLS]

    def label(self, state: Run) -> str:
        return f"Unload {state.software(self.program).name}"

    async def do(self, run: Run, persona: Persona) -> None:
        del persona.programs[self.program]
        tell_own_side(persona, lambda: f"{persona.name} unloads {run.software(self.program).name}.")


class RunNakid(Preparation):
    is_edit: ClassVar[bool] = True

    @classmethod
    def aims(cls, run: Run, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id)] if persona.mech else ()

    def label(self, state: Run) -> str:
        return "Stop running nakid" if state.personas[self.who].nakid else "Run nakid"

    async def do(self, run: Run, persona: Persona) -> None:
        persona.nakid = not persona.nakid
        will = "will" if persona.nakid else "will not"
        tell_own_side(persona, lambda: f"{persona.name} {will} run nakid.")


class Refresh(_OnProgram):
    """A day's work on one program, on which no Benny can be spent (ruling refresh)."""

    days: ClassVar[int] = 1

    @classmethod
    def aims(cls, run: Run, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id, id) for id, it in persona.programs.items() if it.refreshed is None]

    def label(self, state: Run) -> str:
        return f"Refresh {state.software(self.program).name}"

    def _trial(self, run: Run) -> Trial:
        return Trial(sheet.OWN + "programming", self.label(run))

    def preview(self, state: Run, seat: str) -> Check[Any]:
        return attempt_of(state, state.personas[self.who], self._trial(state))

    async def do(self, run: Run, persona: Persona) -> None:
        program = persona.programs[self.program]
        result = await make(run, persona, self._trial(run), bennies=False)
        if result.failed:
            program.refreshed, others = FAILED[result.outcome]
            persona.bugs = min(persona.bugs, others)
        else:
            program.refreshed = min(result.raises, MOST_FRESH)
            program.bennies = min(max(0, result.raises - MOST_FRESH), MOST_AMOUNT)
        if not (result.success and not result.raises and run.reads("refresh", "keeps")):
            program.months = 0
        name, amount = run.software(self.program).name, condition(persona, program)
        bugs = "" if result.success else f" Every other program is at {persona.bugs}."
        tell_own_side(persona, lambda: f"{persona.name}'s {name} is at {amount:+}.{bugs}")


class SetDice(Action[Run]):
    """For whoever rolls real dice, or would rather not be asked."""

    waits_for: WaitsFor = "own-actions"
    offer_bennies: OfferBennies = "in-trouble"

    is_edit: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        me = figure(state, who)
        return [cls(who, me.waits_for, me.offer_bennies)] if me.player else ()

    def subject(self) -> str:
        return f"settings/{self.who}"

    def label(self, state: Run) -> str:
        return "Set how the dice wait"

    async def perform(self, state: Run) -> None:
        me = figure(state, self.who)
        me.waits_for, me.offer_bennies = self.waits_for, self.offer_bennies
