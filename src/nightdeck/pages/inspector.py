"""Form fields worked out from types: the GM's inspector, and the inputs that an action takes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Any

import msgspec
from msgspec import inspect as types

from nightdeck.engine.prompts import Offer
from nightdeck.engine.schema import Shape
from nightdeck.engine.spots import Spot, can_remove_from, is_plain
from nightdeck.engine.state import GM, State

_LONG_TEXT = 1000


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    control: str
    """One of number, flag, choice, line and text, or group for more fields within."""
    value: Any
    choices: Mapping[str, str] | None = None
    """The name of each id that can be chosen."""
    optional: bool = False
    low: int | None = None
    high: int | None = None
    step: int | None = None


@dataclass(frozen=True)
class Inspection:
    trail: list[tuple[str, str]]
    """The path and the caption of each level down to this one."""
    fields: list[Field]
    removable: bool
    addable: Mapping[str, str]
    """The choices that could be added here, and their names. In a table, each has a number."""
    length: int | None
    """Of a list."""


def caption(name: object) -> str:
    words = "GM" if name == GM else str(name).replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


def names_of(shape: Shape) -> dict[str, str]:
    """What each choice is called: its name in the catalogue, where it has one."""
    entries = shape.extra.get("ids")
    known = {**entries, **shape.own_choices} if isinstance(entries, Mapping) else {}
    return {id: getattr(known.get(id), "name", caption(id)) for id in shape.choices or ()}


def field_of(name: str, heading: str, shape: Shape, value: Any) -> Field:
    label, info = shape.notes.get("title") or heading, shape.info
    if not is_plain(shape):
        return Field(name, label, "group", value)
    if shape.choices is not None:
        return Field(name, label, "choice", value, names_of(shape), shape.optional)
    if isinstance(info, types.IntType):
        limits = info.ge, info.le, info.multiple_of
        return Field(name, label, "number", value, None, shape.optional, *limits)
    if isinstance(info, types.BoolType):
        return Field(name, label, "flag", value)
    longest = info.max_length if isinstance(info, types.StrType) else None
    return Field(
        name, label, "text" if (longest or 0) > _LONG_TEXT else "line", value, high=longest
    )


def _heading(key: str | int, value: Any) -> str:
    """A record goes by its name or, in a list, by the first word in it."""
    record = value if isinstance(value, dict) else {}
    if isinstance(name := record.get("name"), str):
        return name
    if isinstance(key, int):
        return caption(next((v for v in record.values() if v and isinstance(v, str)), key + 1))
    return caption(key)


def inspect(state: State, path: str) -> Inspection:
    steps = [step for step in path.split(".") if step]
    spots = list(accumulate(steps, Spot.inside, initial=Spot(state, "")))
    trail = [(".".join(steps[:n]), _heading(spot.key, spot.opened)) for n, spot in enumerate(spots)]
    value, shape = spots[-1].value, spots[-1].shape
    items = (
        enumerate(value)
        if isinstance(value, list)
        else value.items()
        if isinstance(value, dict)
        else ()
    )
    names = names_of(shape.key) if isinstance(shape.info, types.DictType) else {}
    fields = [
        field_of(
            ".".join([*steps, str(key)]), names.get(str(key), _heading(key, item)), child, item
        )
        for key, item in items
        if key != getattr(shape.info, "tag_field", None)
        if not (child := shape.child(key)).fixed
        and (is_plain(child) or _worth_opening(child, item))
    ]
    length = len(value) if isinstance(value, list) else None
    return Inspection(trail[1:], fields, can_remove_from(shape), _addable(shape, value), length)


def _worth_opening(shape: Shape, value: Any) -> bool:
    return bool(value or _addable(shape, value))


def _addable(shape: Shape, value: Any) -> dict[str, str]:
    info = shape.info
    if isinstance(info, types.DictType) and isinstance(Shape(info.value_type).info, types.IntType):
        return {key: name for key, name in names_of(shape.key).items() if key not in value}
    if isinstance(info, types.ListType):
        return {id: name for id, name in names_of(shape.child(0)).items() if id not in value}
    return {}


def inputs_of(offer: Offer[Any]) -> list[Field]:
    """The fields of an action that a person fills in."""
    fields = _optional_fields(offer.kind)
    shapes = offer.shape.fields if fields else {}
    return [
        field_of(f"args.{f.name}", caption(f.name), shapes[f.name], getattr(offer.action, f.name))
        for f in fields
        if f.name not in offer.inputs
    ]


@cache
def _optional_fields(action: type[msgspec.Struct]) -> list[msgspec.structs.FieldInfo]:
    return [field for field in msgspec.structs.fields(action) if not field.required]
