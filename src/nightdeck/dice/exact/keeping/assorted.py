"""The best few of many unlike dice, for which a walk would have too many states."""

from collections.abc import Mapping, Sequence
from typing import Any

from nightdeck.dice.exact.budget import Budget, multiplying
from nightdeck.dice.exact.packing import cell_for, unpack
from nightdeck.dice.exact.polynomials import Weights, spread


def first_few(
    dice: Sequence[Weights], kept: int, worths: Mapping[Any, int], total: int, budget: Budget
) -> Weights:
    """The total of the dice whose faces come first in `worths`.

    The last die kept shows a face if too few dice show an earlier one, less the rolls in which too
    few show that or an earlier one. Either way, that face fills the places that are left.
    """
    low, cell = min(worths.values()), cell_for(total)
    span = max(worths.values()) - low + 1
    budget.hold(span * kept, 8 * cell)
    each = 150 + multiplying(4 * cell * span * kept, 8 * cell * span)
    budget.spend(len(worths) * len(dice) * kept * each)

    met, unmet = [0] * len(dice), [sum(die.values()) for die in dice]
    before, packed = [total] + [0] * (kept - 1), 0
    for face, worth in worths.items():
        shift = 8 * cell * (worth - low)
        # For each number of dice that show a face met so far, their totals.
        after = [1] + [0] * (kept - 1)
        for n, die in enumerate(dice):
            if weight := die.get(face):
                met[n] += weight << shift
                unmet[n] -= weight
            for count in range(kept - 1, 0, -1):
                after[count] = after[count] * unmet[n] + after[count - 1] * met[n]
            after[0] *= unmet[n]
        for count in range(kept):
            packed += before[count] - after[count] << shift * (kept - count)
        before = after
    return spread(unpack(packed, cell), low * kept)
