"""Where the faces of a roll come from: chance, a person, or an earlier roll."""

from collections.abc import Mapping, Sequence
from random import Random

from nightdeck.dice.die import Die, F, Face
from nightdeck.errors import BadInput
from nightdeck.names import counted

Faces = dict[str, list[Face]]
"""The faces of one roll, by kind of die, in the order rolled."""


class Hand:
    """Throws the stated faces first, and random ones after them if it has a generator."""

    def __init__(self, stated: Mapping[str, Sequence[Face]], random: Random | None = None) -> None:
        self._stated = stated
        self._random = random
        self.thrown: Faces = {}

    def __call__(self, die: Die[F], /) -> F:
        thrown = self.thrown.setdefault(die.name, [])
        stated = self._stated.get(die.name, ())
        if len(thrown) < len(stated):
            face = die.read(stated[len(thrown)])
        elif self._random:
            face = self._random.choice(die.faces)
        else:
            given = counted(len(stated), f"{die.name} face")
            raise BadInput(f"this roll needs more than the {given} given")
        thrown.append(face)
        return face

    def check_all_thrown(self) -> None:
        for name, stated in self._stated.items():
            needed = len(self.thrown.get(name, ()))
            if len(stated) > needed:
                dice = counted(needed, f"{name} die", f"{name} dice")
                raise BadInput(f"this roll has {dice}, not {len(stated)}")
