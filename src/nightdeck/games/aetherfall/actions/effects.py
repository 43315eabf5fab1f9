"""What a spell or a mishap leaves on somebody. The book narrates it, so the table only times it."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from nightdeck.engine.edits import Edit
from nightdeck.engine.state import Count, Name
from nightdeck.games.aetherfall import cast, clock
from nightdeck.games.aetherfall.characters import Minutes
from nightdeck.games.aetherfall.sight import tell_of
from nightdeck.games.aetherfall.state import COUNTS_A_MINUTE, Scene


class PutEffect(Edit[Scene]):
    """With no time given, it lasts until the GM ends it."""

    character: str
    name: Annotated[Name, Meta(title="What it is")] = "Held"
    counts: Annotated[Count, Meta(title="For how many counts")] = 0
    minutes: Annotated[Minutes, Meta(title="Or minutes")] = 0

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.characters]

    def subject(self) -> str:
        return self.character

    def label(self, state: Scene) -> str:
        return f"Put an effect on {state.characters[self.character].name}"

    async def perform(self, state: Scene) -> None:
        character = state.characters[self.character]
        cast.add_effect(character, self.name, self.counts + COUNTS_A_MINUTE * self.minutes or None)
        tell_of(state, character, lambda: f"{character.name}: {self.name}.")


class EndEffect(Edit[Scene]):
    character: str
    name: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        everybody = state.characters.values()
        return [cls(who, each.id, name) for each in everybody for name in each.effects]

    def subject(self) -> str:
        return self.character

    def label(self, state: Scene) -> str:
        return f"End {self.name}"

    async def perform(self, state: Scene) -> None:
        clock.wear_off(state, state.characters[self.character], self.name)
