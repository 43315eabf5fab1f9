"""Any value in a state, found by a dotted path, to be read or replaced."""

from copy import copy
from typing import Any, Self

import msgspec
from msgspec import inspect

from nightdeck.engine.catalog import own_entries
from nightdeck.engine.schema import Shape, shape_of, tidy
from nightdeck.engine.state import State
from nightdeck.errors import BadInput
from nightdeck.names import find


class Spot:
    """Only what lies along the path is copied, so a large scene costs no more than a small one."""

    def __init__(self, state: State, path: str) -> None:
        self._state = state
        self._top: dict[str, Any] = {"": state}
        self.holder: Any = self._top
        self.key: str | int = ""
        self.shape = self.holder_shape = shape_of(type(state), own_entries(state).tables)
        for step in filter(None, path.split(".")):
            self._enter(step)

    def inside(self, step: str) -> Self:
        """One step further, only to be read."""
        spot = copy(self)
        spot._enter(step)
        return spot

    def _enter(self, step: str) -> None:
        holder, shape = self.opened, self.shape
        key: str | int
        if isinstance(holder, list):
            # A list of choices grows by setting the place past its end.
            places = len(holder) + bool(step == str(len(holder)) and shape.child(0).choices)
            key = int(find("position", step, [str(n) for n in range(places)]))
        elif not isinstance(holder, dict):
            raise BadInput(f"there is no {step!r} to edit")
        elif isinstance(shape.info, inspect.DictType) and shape.key.choices:
            key = tidy(step, shape.key)
        else:
            key = find("name", step, holder)
        self.holder[self.key] = holder
        self.holder, self.holder_shape, self.key, self.shape = holder, shape, key, shape.child(key)
        if self.shape.fixed:
            raise BadInput(f"{step!r} holds the scene together and cannot be edited")

    @property
    def opened(self) -> Any:
        """The value, plain only at its top level."""
        if isinstance(self.holder, dict):
            return _opened(self.holder.get(self.key))
        return None if self.key == len(self.holder) else _opened(self.holder[self.key])

    @property
    def value(self) -> Any:
        """A plain copy of all of it."""
        return msgspec.json.decode(msgspec.json.encode(self.opened))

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
        edited = msgspec.convert(self._top[""], type(self._state), strict=False, str_keys=True)
        self._state.become(edited)


def is_plain(shape: Shape) -> bool:
    return not isinstance(
        shape.info, inspect.StructType | inspect.DictType | inspect.CollectionType
    )


def can_remove_from(shape: Shape) -> bool:
    """Nothing refers to an item of a list, or to a number filed under a catalogue id."""
    if isinstance(shape.info, inspect.DictType):
        return shape.key.choices is not None
    return isinstance(shape.info, inspect.ListType)


def _opened(value: Any) -> Any:
    """A record, table or list as JSON would have it. What it holds is left as it is."""
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag_field else {}
        fields = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        return tag | dict(fields)
    if isinstance(value, dict):
        return {str(key): item for key, item in value.items()}
    return list(value) if isinstance(value, list | tuple | set | frozenset) else value
