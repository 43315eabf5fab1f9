"""Exact odds for dice whose faces add to several tallies at once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress, product, repeat
from math import prod
from operator import add
from typing import TypeVar

from nightdeck.dice.exact.packing import cell_for, unpack
from nightdeck.dice.odds import Odds

Tallies = tuple[int, ...]
T = TypeVar("T", bound=Tallies)

_COMMON = 2
"""The first tallies are on most faces, and any others on few."""


def tally_odds(dice: Sequence[Sequence[Tallies]], start: T) -> Odds[T]:
    """The joint odds of `start` plus one face of each die, in tuples of the type of `start`.

    There is a slice for each value of the rare tallies. A slice is one big integer with a cell for
    each value of the common ones, so adding a die is a few shifts and additions.
    """
    total = prod(map(len, dice))
    cell = cell_for(total)
    columns = [list(zip(*faces, strict=True))[:_COMMON] for faces in dice]
    axes = [
        range(
            base + sum(min(die[n]) for die in columns),
            base + sum(max(die[n]) for die in columns) + 1,
        )
        for n, base in enumerate(start[:_COMMON])
    ]
    strides = [8 * cell * prod(map(len, axes[n + 1 :])) for n in range(len(axes))]

    slices = {start[_COMMON:]: 1}
    # The dice that make more slices come last, so that the others are added only once.
    for moves in sorted((_moves(faces, strides) for faces in dice), key=len):
        following: dict[Tallies, int] = defaultdict(int)
        for rare, packed in slices.items():
            for more, shifts in moves.items():
                following[tuple(map(add, rare, more))] += _shifted(packed, shifts)
        slices = following

    weights: dict[T, int] = {}
    for rare, packed in slices.items():
        cells = unpack(packed, cell)
        outcomes = compress(product(*axes, *zip(rare)), cells)
        typed = map(tuple.__new__, repeat(type(start)), outcomes)
        weights.update(zip(typed, filter(None, cells), strict=True))
    return Odds(weights, total)


def _moves(faces: Sequence[Tallies], strides: Sequence[int]) -> dict[Tallies, Counter[int]]:
    """For what a face adds to the rare tallies, how far such faces shift a slice."""
    lows = map(min, zip(*faces, strict=True))
    origin = sum(low * stride for low, stride in zip(lows, strides, strict=False))
    moves: dict[Tallies, Counter[int]] = defaultdict(Counter)
    for face in faces:
        moves[face[_COMMON:]][sum(map(int.__mul__, face, strides)) - origin] += 1
    return moves


def _shifted(packed: int, shifts: Counter[int]) -> int:
    multiples = {ways: packed * ways if ways > 1 else packed for ways in set(shifts.values())}
    first, *others = (multiples[ways] << shift for shift, ways in shifts.items())
    return sum(others, first)
