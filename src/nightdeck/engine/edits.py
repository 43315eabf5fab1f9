"""The edits that the GM of any game can make: a value, a ruling, the scene."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

import msgspec
from msgspec import Meta, inspect

from nightdeck.engine.actions import Action
from nightdeck.engine.catalog import own_entries
from nightdeck.engine.events import EVERYONE, GM_ONLY, SceneEnds, tell
from nightdeck.engine.rulings import switched
from nightdeck.engine.schema import Shape, at, shape_of, tidy
from nightdeck.engine.state import Record, S, State
from nightdeck.errors import BadInput
from nightdeck.names import find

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


class Spot:
    """The place that a dotted path names in a plain copy of the state."""

    def __init__(self, state: State, path: str) -> None:
        self._state = state
        self._data = msgspec.json.decode(msgspec.json.encode(state))
        self.holder: Any = {"": self._data}
        self.key: str | int = ""
        self.shape = self.holder_shape = shape_of(type(state), own_entries(state).tables)
        for step in filter(None, path.split(".")):
            self._enter(step)

    def inside(self, step: str) -> Self:
        """One step further, in the same copy."""
        spot = copy(self)
        spot._enter(step)
        return spot

    def _enter(self, step: str) -> None:
        holder, shape = self.value, self.shape
        if isinstance(holder, list):
            # A list of choices grows by setting the place past its end.
            places = len(holder) + bool(step == str(len(holder)) and shape.child(0).choices)
            self.key = int(find("position", step, [str(n) for n in range(places)]))
        elif not isinstance(holder, dict):
            raise BadInput(f"there is no {step!r} to edit")
        elif isinstance(shape.info, inspect.DictType) and shape.key.choices:
            self.key = tidy(step, shape.key)
        else:
            self.key = find("name", step, holder)
        self.holder, self.holder_shape, self.shape = holder, shape, shape.child(self.key)
        if self.shape.fixed:
            raise BadInput(f"{step!r} holds the scene together and cannot be edited")
        if self.value and (kind := self._short_record()):
            whole = msgspec.structs.asdict(msgspec.convert(self.value, kind))
            holder[self.key] = msgspec.to_builtins(whole)

    def _short_record(self) -> type[msgspec.Struct] | None:
        """Its type, if it is saved without the fields that are at their defaults."""
        kind = self.shape.info.cls if isinstance(self.shape.info, inspect.StructType) else None
        return kind if kind and kind.__struct_config__.omit_defaults else None

    @property
    def value(self) -> Any:
        if isinstance(self.holder, dict):
            return self.holder.get(self.key)
        return None if self.key == len(self.holder) else self.holder[self.key]

    def put(self, value: object) -> None:
        if not is_plain(self.shape):
            raise BadInput("edit the values inside it one at a time")
        if self.key == len(self.holder):
            self.holder.append(None)
        self.holder[self.key] = tidy(value, self.shape)
        self._write_back()

    def remove(self) -> None:
        if not can_remove_from(self.holder_shape) or self.value is None:
            raise BadInput("this cannot be removed")
        del self.holder[self.key]
        self._write_back()

    def _write_back(self) -> None:
        edited = msgspec.convert(self._data, type(self._state), strict=False, str_keys=True)
        _become(self._state, edited)


def is_plain(shape: Shape) -> bool:
    return not isinstance(
        shape.info, inspect.StructType | inspect.DictType | inspect.CollectionType
    )


def can_remove_from(shape: Shape) -> bool:
    """Nothing refers to an item of a list, or to a number filed under a catalogue id."""
    if isinstance(shape.info, inspect.DictType):
        return shape.key.choices is not None
    return isinstance(shape.info, inspect.ListType)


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
        _fill_in(house, state.house)
    _become(state, scene)


def _fill_in(house: Record, earlier: Record) -> None:
    """House numbers stay, but for those that the new scene has changed from the usual."""
    usual = type(house)()
    for field in house.__struct_fields__:
        if getattr(house, field) == getattr(usual, field):
            setattr(house, field, getattr(earlier, field))


def _become(state: State, other: State) -> None:
    for field in state.__struct_fields__:
        setattr(state, field, getattr(other, field))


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
            with at(*filter(None, self.path.split("."))):
                self.change(Spot(edited, self.path))
            yield from Counter(out_of_range(edited)) - Counter(out_of_range(state))

    async def perform(self, state: State) -> None:
        label = self.label(state)
        with at(*filter(None, self.path.split("."))):
            spot = Spot(state, self.path)
            before = spot.value
            after = self.change(spot)
        before, after = (("no", "yes")[v] if isinstance(v, bool) else v for v in (before, after))
        shown = "" if before is None or isinstance(before, dict) else f" (was {before})"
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
