"""A game's checks that need no table, as the terminal and the odds page both ask for them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.inspect import CollectionType, IntType
from msgspec.structs import FieldInfo, fields

from nightdeck.dice.die import Die, F, Face, Throw
from nightdeck.engine.actions import PlainCheck
from nightdeck.engine.checks import Check
from nightdeck.engine.game import Book
from nightdeck.engine.schema import Shape, shape_of

Fallen = list[tuple[str, Face]]
"""The name and the face of each die, in the order thrown."""


@dataclass(frozen=True)
class Argument:
    """One declared field of a check."""

    name: str
    title: str
    """Empty where the name will do."""
    about: str
    required: bool
    comes_first: bool
    """It is required, or its `Meta` has `extra={"argument": True}`."""
    default: object
    several: bool
    numbers: IntType | None
    """Its range, if it takes whole numbers."""
    choices: Sequence[str] | None

    @property
    def is_flag(self) -> bool:
        return self.default is False

    def read(self, typed: str) -> int | str:
        """Takes "+10", "05" and "58%" as a sheet means them. The field's type refuses the rest."""
        match = self.numbers and re.fullmatch(r"([+-]?[0-9]{1,18})%?", typed.strip())
        return int(match[1]) if match else typed.strip()


def kinds_of(book: Book) -> Mapping[str, type[PlainCheck]]:
    """Its checks by name. An only one has the empty name."""
    return book.plain_check if isinstance(book.plain_check, Mapping) else {"": book.plain_check}


def arguments_of(kind: type[PlainCheck]) -> list[Argument]:
    shapes = shape_of(kind).fields
    return [_argument(field, shapes[field.name]) for field in fields(kind)]


def _argument(field: FieldInfo, shape: Shape) -> Argument:
    several = isinstance(shape.info, CollectionType)
    each = shape.child(0) if several else shape
    return Argument(
        name=field.name,
        title=shape.notes.get("title", ""),
        about=shape.notes.get("description", ""),
        required=field.required,
        comes_first=field.required or bool(shape.extra.get("argument")),
        default=None if field.required or several else field.default,
        several=several,
        numbers=each.info if isinstance(each.info, IntType) else None,
        choices=shape.choices,
    )


def roll_openly(check: Check[Any], throw: Throw) -> tuple[Any, Fallen]:
    """The result, and each die as it fell."""
    fallen: Fallen = []

    def watched(die: Die[F], /) -> F:
        face = throw(die)
        fallen.append((die.name, face))
        return face

    return check.roll(watched), fallen
