"""Where the faces of a roll come from: chance, a person, or an earlier roll."""

import re
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from nightdeck.dice.die import Die, F, Face
from nightdeck.errors import BadInput
from nightdeck.names import counted

Faces = dict[str, list[Face]]
"""The faces of one roll, by kind of die, in the order rolled."""


class Hand:
    """Throws the stated faces first. With a generator, it rolls whatever they do not cover."""

    def __init__(self, stated: Mapping[str, Sequence[Face]], random: Random | None = None) -> None:
        self._stated = stated
        self._random = random
        self.thrown: Faces = {}

    def __call__(self, die: Die[F], /) -> F:
        thrown = self.thrown.setdefault(die.name, [])
        try:
            face = self._stated_face(die, len(thrown))
        except BadInput:
            if not self._random:
                raise
            face = self._random.choice(die.faces)
        thrown.append(face)
        return face

    def _stated_face(self, die: Die[F], position: int) -> F:
        stated = self._stated.get(die.name, ())
        if position >= len(stated):
            given = counted(len(stated), f"{die.name} face")
            raise BadInput(f"this roll needs more than the {given} given")
        return die.read(stated[position])

    def check_all_thrown(self) -> None:
        for name, stated in self._stated.items():
            needed = len(self.thrown.get(name, ()))
            if len(stated) > needed:
                dice = counted(needed, f"{name} die", f"{name} dice")
                raise BadInput(f"this roll has {dice}, not {len(stated)}")


class InOrder:
    """Throws stated faces one after another, whatever the kind of die."""

    def __init__(self, stated: str | Iterable[Face]) -> None:
        self._stated = _split(stated) if isinstance(stated, str) else list(stated)
        self._used = 0

    def __call__(self, die: Die[F], /) -> F:
        if self._used == len(self._stated):
            given = counted(self._used, "face")
            raise BadInput(f"this roll needs more than the {given} given; next: {die.name}")
        self._used += 1
        return die.read(self._stated[self._used - 1])

    def check_all_thrown(self) -> None:
        if self._used < len(self._stated):
            needed = counted(self._used, "face")
            raise BadInput(f"this roll takes {needed}, not {len(self._stated)}")


def _split(stated: str) -> list[Face]:
    # A named face may be several words, so there a comma is the only divider if one is used.
    named = "," in stated and any(map(str.isalpha, stated))
    faces = re.split("," if named else r"[\s,;]", stated)
    return [face.strip() for face in faces if face.strip()]
