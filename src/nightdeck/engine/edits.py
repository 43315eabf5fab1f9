"""The edits that the GM of any game can make: a value, a ruling, the scene."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

import msgspec
from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.catalog import own_entries
from nightdeck.engine.events import EVERYONE, GM_ONLY, SceneEnds, tell
from nightdeck.engine.rulings import switched
from nightdeck.engine.schema import at
from nightdeck.engine.spots import Spot
from nightdeck.engine.state import Record, S, State
from nightdeck.errors import BadInput

if TYPE_CHECKING:
    from nightdeck.engine.game import Game


class Edit(Action[S]):
    """Something that the GM changes by hand."""

    by_gm: ClassVar[bool] = True
    is_edit: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False
    needs_input: ClassVar[bool] = False
    """Its targets are too many to offer, so it does nothing until its fields are filled in."""

    @classmethod
    def bound(cls, **of_the_game: object) -> type[Self]:
        """The same edit for one game, whose cartographer or catalogue it then has to hand."""
        return type(cls.__name__, (cls,), of_the_game)


def _in_words(state: State, path: str) -> str:
    """A thing with a name stands for its place: "characters.juno.strain" is "Juno > strain"."""
    words: list[str] = []
    thing: object = state
    for step in filter(None, path.split(".")):
        in_table = isinstance(thing, dict)
        thing = thing.get(step) if isinstance(thing, dict) else getattr(thing, step, None)
        if in_table and isinstance(name := getattr(thing, "name", None), str):
            words[-1:] = [name]
        else:
            words.append(step.replace("_", " "))
    return " > ".join(words)


def change_scene(state: Any, scene: Any) -> None:
    """Another scene takes this one's place. What belongs to the table stays."""
    own_entries(scene).inherit(own_entries(state))
    scene.rulings = state.rulings | scene.rulings
    scene.show_odds, scene.first_ids = state.show_odds, state.first_ids
    if house := getattr(scene, "house", None):
        fill_in(house, state.house)
    state.become(scene)


def fill_in(house: Record, earlier: Record, *only: str) -> None:
    """House numbers stay, but for those that the new scene has changed from the usual."""
    usual = type(house)()
    for field in only or house.__struct_fields__:
        if getattr(house, field) == getattr(usual, field):
            setattr(house, field, getattr(earlier, field))


class _ValueEdit(Edit[Any]):
    path: Annotated[str, Meta(max_length=300)] = ""

    needs_input: ClassVar[bool] = True
    game: ClassVar[Any]

    def label(self, state: State) -> str:
        return f"Edit {_in_words(state, self.path)}"

    def objections(self, state: State) -> Iterator[str]:
        """What has been allowed once is not asked about again."""
        if self.path and (out_of_range := self.game.out_of_range):
            edited = copy(state)
            with suppress(BadInput, msgspec.ValidationError):  # `perform` names the mistake.
                self.change(Spot(edited, self.path))
            yield from Counter(out_of_range(edited)) - Counter(out_of_range(state))

    async def perform(self, state: State) -> None:
        label = self.label(state)
        with at(*filter(None, self.path.split("."))):
            spot = Spot(state, self.path)
            before = spot.value
            after = self.change(spot)
        before, after = (("no", "yes")[v] if isinstance(v, bool) else v for v in (before, after))
        shown = "" if before in (None, "") or isinstance(before, dict) else f" (was {before})"
        tell(GM_ONLY, lambda: f"{label}: {after}{shown}.")

    def change(self, spot: Spot) -> object:
        raise NotImplementedError


class SetValue(_ValueEdit):
    value: Any = None

    def change(self, spot: Spot) -> object:
        spot.put(self.value)
        return spot.value


class AddToValue(_ValueEdit):
    """Unlike a new value, a difference stays right when an action beneath it is undone."""

    amount: Annotated[int, Meta(ge=-999, le=999)] = 1

    def change(self, spot: Spot) -> object:
        if type(spot.value) is not int:
            raise BadInput("this is not a number")
        spot.put(spot.value + self.amount)
        return spot.value


class RemoveValue(_ValueEdit):
    def change(self, spot: Spot) -> object:
        spot.remove()
        return "removed"


def edits_for(game: "Game[S]") -> list[type[Action[S]]]:
    class SwitchRuling(Edit[Any]):
        ruling: str
        reading: str

        @classmethod
        def options(cls, state: State, who: str) -> Iterable[Self]:
            switchable = ((id, ruling) for id, ruling in game.rulings.items() if ruling.others)
            return [cls(who, id, name) for id, ruling in switchable for name in ruling.readings]

        def label(self, state: State) -> str:
            return f"Switch the ruling {self.ruling}"

        async def perform(self, state: State) -> None:
            ruling = game.rulings[self.ruling]
            state.rulings |= switched(game.rulings, [f"{self.ruling}={self.reading}"])
            tell(EVERYONE, lambda: f"Ruling: {ruling.question} {ruling.readings[self.reading]}")

    class NextScene(Edit[Any]):
        scene: Any = None

        needs_input: ClassVar[bool] = True

        def label(self, state: State) -> str:
            return "Move to the next scene"

        async def perform(self, state: Any) -> None:
            with at("scene"):
                scene = msgspec.convert(self.scene, game.state)
            ended = SceneEnds(state.title, state.outcome)
            game.carry_over(state, scene)
            change_scene(state, scene)
            tell(EVERYONE, lambda: f"New scene: {scene.title}", heading=True, mark=ended)

    of_values = (kind.bound(game=game) for kind in (SetValue, AddToValue, RemoveValue))
    return [*of_values, SwitchRuling, NextScene]
