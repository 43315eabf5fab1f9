"""A single die, with numbers or names on its faces."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from nightdeck.dice.numbers import written
from nightdeck.errors import BadInput
from nightdeck.names import slug

Face = int | str
F = TypeVar("F", int, str)

_LONGEST_QUOTE = 40
_AS_PRINTED = {range(-1, 2): {"+": 1, "-": -1, "\u2212": -1}, range(1, 101): {"00": 100}}
"""What Fate dice and percentile dice show, where that is not their number."""


class Die(Struct, Generic[F], frozen=True, cache_hash=True):
    """Equally likely faces. The name tells this kind of die from the others in a roll."""

    name: str
    faces: Sequence[F]

    def read(self, typed: Face) -> F:
        """The face that a person means. The words of a named face may come in any order."""
        if isinstance(self.faces, range):
            return self._read_number(typed, self.faces)
        # Spelling comes first, since faces such as -1 and 1, or "+" and "-", have the same words.
        for spelling in (str, _words):
            for face in self.faces:
                if spelling(face) == spelling(typed):
                    return face
        faces = ", ".join(map(repr, dict.fromkeys(self.faces)))
        raise BadInput(f"the {self.name} die has no face {typed!r}; its faces are {faces}")

    def _read_number(self, typed: Face, numbers: range) -> int:
        text = written(typed) if type(typed) is int else str(typed).strip()
        number = _AS_PRINTED.get(numbers, {}).get(text)
        if number is None and re.fullmatch(r"[-+]?[0-9]{1,30}", text):
            number = int(text)
        if number is not None and number in numbers:
            return number
        steps = f" in steps of {numbers.step}" if numbers.step > 1 else ""
        shown = repr(text[:_LONGEST_QUOTE]) if isinstance(typed, str) else text[:_LONGEST_QUOTE]
        raise BadInput(f"a {self.name} shows {numbers[0]} to {numbers[-1]}{steps}, not {shown}")


def _words(face: Face) -> str:
    return " ".join(sorted(slug(str(face)).split("-"))) or str(face)


@lru_cache(maxsize=1024)
def d(sides: int) -> Die[int]:
    return Die(f"d{sides}", range(1, sides + 1))


class Throw(Protocol):
    """Gives the face of one more die. Whatever rolls dice takes one, and never chooses faces."""

    def __call__(self, die: Die[F], /) -> F: ...
