"""Exact odds for dice whose faces add to several tallies at once."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import prod

from nightdeck.dice.odds import Odds

Tallies = tuple[int, ...]


def tally_odds(dice: Sequence[Sequence[Tallies]], start: Tallies) -> Odds[Tallies]:
    """The joint odds of `start` plus one face of each die.

    The distribution is one big integer with a fixed-width cell for each outcome, so adding a
    die is a few shifts and additions, which run at the speed of the interpreter's own code.
    """
    total = prod(map(len, dice))
    cell = total.bit_length() // 8 + 1
    lows = [[min(column) for column in zip(*faces, strict=True)] for faces in dice]
    highs = [[max(column) for column in zip(*faces, strict=True)] for faces in dice]
    axes = [
        range(base + sum(low[i] for low in lows), base + sum(high[i] for high in highs) + 1)
        for i, base in enumerate(start)
    ]
    strides = [8 * cell * prod(map(len, axes[i + 1 :])) for i in range(len(axes))]

    packed = 1
    for faces, low in zip(dice, lows, strict=True):
        shifts = Counter(
            sum((n - least) * stride for n, least, stride in zip(face, low, strides, strict=True))
            for face in faces
        )
        packed = sum(packed * ways << shift for shift, ways in shifts.items())

    cells = packed.to_bytes(cell * prod(map(len, axes)), "little")
    weights = (int.from_bytes(cells[i : i + cell], "little") for i in range(0, len(cells), cell))
    return Odds({key: n for key, n in zip(product(*axes), weights, strict=True) if n}, total)
