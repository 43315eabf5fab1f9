"""The operating system's randomness, at a cost that suits thousands of dice."""

import os
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random, SystemRandom

from nightdeck.dice.die import Die

Draw = Callable[[Die[int], int], list[int]]
"""Gives the faces of some dice of one kind."""

_BATCH = 1024
_unused: dict[str, Iterator[int]] = {}
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unused.clear)


def drawing_from(random: Random) -> Draw:
    return lambda die, count: [random.choice(die.faces) for _ in range(count)]


_one_at_a_time = drawing_from(SystemRandom())


def system_draw(die: Die[int], count: int) -> list[int]:
    """Small dice take a byte each from a batch, since a system call a die is slow."""
    faces = list(islice(_unused.get(die.name, ()), count))
    while len(faces) < count:
        sides = len(die.faces)
        if sides > 256:
            return _one_at_a_time(die, count)
        # The bytes past the last whole set of faces would favour the low ones.
        fair = os.urandom(_BATCH).translate(None, bytes(range(256 - 256 % sides, 256)))
        batch = _unused[die.name] = iter([die.faces[byte % sides] for byte in fair])
        faces += islice(batch, count - len(faces))
    return faces
