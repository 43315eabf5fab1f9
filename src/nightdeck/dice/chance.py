"""The operating system's randomness, at a cost that suits thousands of dice."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from random import Random, SystemRandom

from nightdeck.dice.die import Die

Draw = Callable[[Die[int], int], list[int]]
"""Gives the faces of some dice of one kind."""

_BATCH = 2048
_unused: dict[str, Iterator[int]] = {}
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unused.clear)


def drawing_from(random: Random) -> Draw:
    return lambda die, count: [random.choice(die.faces) for _ in range(count)]


_one_at_a_time = drawing_from(SystemRandom())


def system_draw(die: Die[int], count: int) -> list[int]:
    """Small dice take a byte each from a batch, since a system call a die is slow."""
    # One call takes them all, so no two threads are given the same byte.
    faces = [*islice(_unused.get(die.name, ()), count)]
    while len(faces) < count:
        if len(die.faces) > 256:
            return _one_at_a_time(die, count)
        batch = _unused[die.name] = _batch(die.faces)
        faces += islice(batch, count - len(faces))
    return faces


def _batch(faces: Sequence[int]) -> Iterator[int]:
    by_byte = [*faces] * (256 // len(faces))
    # The bytes past the last whole set of faces would favour the low ones.
    fair = os.urandom(_BATCH).translate(None, bytes(range(len(by_byte), 256)))
    return iter(itemgetter(*fair)(by_byte))
