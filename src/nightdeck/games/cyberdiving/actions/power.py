"""Sharing out a deck's Power."""

from collections.abc import Iterable, Iterator
from typing import Self

from nightdeck.engine.actions import Action
from nightdeck.games.cyberdiving import deck, sheet
from nightdeck.games.cyberdiving.rolls import say
from nightdeck.games.cyberdiving.state import Dive


class SetPower(Action[Dive]):
    program: str
    rank: int

    @classmethod
    def options(cls, state: Dive, who: str) -> Iterable[Self]:
        programs = state.divers[who].programs.values() if who in state.divers else ()
        return [
            cls(who, program.id, rank)
            for program in programs
            if program.usable and sheet.is_sustained(program)
            for rank in (0, *deck.ranks_of(program))
            if (rank, rank) != (program.planned, program.running)
        ]

    def subject(self) -> str:
        return f"{self.who}/power"

    def label(self, state: Dive) -> str:
        program = state.divers[self.who].programs[self.program]
        if self.rank and len(program.profile.ranks) > 1:
            return f"{program.name} at Rank {self.rank}"
        return f"{program.name} {'on' if self.rank else 'off'}"

    def cost(self, state: Dive) -> str:
        diver = state.divers[self.who]
        program = diver.programs[self.program]
        if self.rank > deck.highest_rank(state, diver, program):
            return "once free"
        return "" if deck.changes_at_once(state, diver, program, self.rank) else "from next second"

    def objections(self, state: Dive) -> Iterator[str]:
        diver = state.divers[self.who]
        program = diver.programs[self.program]
        if diver.session.unconscious:
            yield f"{diver.name} is unconscious."
        if self.rank > program.planned:
            yield from deck.plan_faults(state, diver, deck.plan_with(diver, program, self.rank))

    async def perform(self, state: Dive) -> None:
        diver = state.divers[self.who]
        if diver.inside:
            say(
                state,
                diver,
                lambda: f"{diver.name}: {self.label(state)} {self.cost(state)}".strip() + ".",
            )
        deck.set_power(state, diver, diver.programs[self.program], self.rank)
