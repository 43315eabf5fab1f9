"""Beginning a social encounter, and its optional rounds."""

from collections.abc import Iterable
from typing import ClassVar, Self

from nightdeck.engine.actions import Action
from nightdeck.engine.events import EVERYONE, TICK, tell
from nightdeck.games.beanstalk.rounds import begin_encounter
from nightdeck.games.beanstalk.state import Scene


class BeginTalk(Action[Scene]):
    """People speak when they like or, if initiative has been rolled, on their turns."""

    by_gm: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [] if state.talking else [cls(who)]

    def label(self, state: Scene) -> str:
        return "Begin a social encounter"

    async def perform(self, state: Scene) -> None:
        begin_encounter(state)
        state.talking = True
        tell(EVERYONE, lambda: "The talking begins", heading=True)


class BeginRounds(Action[Scene]):
    """For a long or crowded talk. Nobody rolls initiative."""

    by_gm: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.talking and not state.round else []

    def label(self, state: Scene) -> str:
        return "Talk in rounds"

    async def perform(self, state: Scene) -> None:
        state.round, state.any_order = 1, True
        tell(EVERYONE, lambda: "Round 1", heading=True, mark=TICK)
