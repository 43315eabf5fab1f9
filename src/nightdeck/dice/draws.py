"""Where notation draws its faces from: the system's randomness, a generator, or a `Throw`."""

import os
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from random import Random

from nightdeck.dice.die import Die, Throw

Draw = Callable[[Die[int], int], list[int]]
"""Gives the faces of some dice of one kind."""

_BATCH_BYTES = 1024
_MOST_KINDS = 100
_unused: dict[str, Iterator[int]] = {}
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unused.clear)


def drawing_from(random: Random) -> Draw:
    return lambda die, count: [random.choice(die.faces) for _ in range(count)]


def drawing_singly(throw: Throw) -> Draw:
    return lambda die, count: [throw(die) for _ in range(count)]


def system_draw(die: Die[int], count: int) -> list[int]:
    """Each kind of die is rolled a batch ahead, since a system call a die is slow."""
    faces = []
    while count > 0:
        # For a handful of dice this loop is quicker than setting up an `islice`.
        for face in _unused.get(die.name, ()):
            faces.append(face)
            if not (count := count - 1):
                return faces
        if len(_unused) > _MOST_KINDS:
            _unused.clear()
        _unused[die.name] = iter(_batch(die.faces))
    return faces


def _batch(faces: Sequence[int]) -> Sequence[int]:
    """The numbers past the last whole set of faces are left out: they would favour the low ones."""
    noise, sides = os.urandom(_BATCH_BYTES), len(faces)
    if sides > 256:
        numbers = memoryview(noise).cast("H" if sides < 2**14 else "Q")
        end = 256**numbers.itemsize // sides * sides
        return [faces[n % sides] for n in numbers if n < end]
    by_byte = [*faces] * (256 // sides)
    fair = noise.translate(None, bytes(range(len(by_byte), 256)))
    rolled: tuple[int, ...] = itemgetter(*fair)(by_byte)
    return rolled
