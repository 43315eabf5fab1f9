"""The total of the dice that are kept by rank, without listing every roll.

The faces are visited in order. The state is how many dice of each kind have yet to be given a
face, and it is dropped as soon as every kept place is filled, since the rest cannot matter.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from math import comb, lcm, prod
from typing import Any

from nightdeck.dice.exact.budget import Budget, multiplying
from nightdeck.dice.exact.kinds import Kind, weight_of
from nightdeck.dice.exact.partial import Partial, joined
from nightdeck.dice.exact.polynomials import Weights, all_whole, convolve, pack, spread, unpack
from nightdeck.dice.intervals import Interval, combined

Dice = Sequence[tuple[Kind, int]]


def kept_total(
    dice: Dice, kept: Sequence[int], worth: Callable[[Any], Any], budget: Budget
) -> Partial:
    """`kept` holds places counted from the lowest die. `worth` gives a number or a `Partial`."""
    if not kept:
        return Partial.certain(0)
    size = sum(count for _, count in dice)
    from_the_top = size - kept[0] < kept[-1] + 1
    places = {size - 1 - place for place in kept} if from_the_top else set(kept)
    faces = sorted({value for kind, _ in dice for value, _ in kind}, reverse=from_the_top)
    bits = sum(count * weight_of(kind).bit_length() for kind, count in dice)
    budget.hold(len(faces), bits)

    worths = {face: worth(face) for face in faces}
    uncertain = [each for each in worths.values() if isinstance(each, Partial)]
    scale = lcm(*(each.total for each in uncertain))
    gains = {face: _scaled(each, scale) for face, each in worths.items()}
    total = prod(weight_of(kind) ** count for kind, count in dice) * scale ** len(kept)

    outcomes = [n for gain in gains.values() for n in gain] or [0]
    length = (max(outcomes) - min(outcomes)) * len(kept) + 1
    dense = len(kept) > 1 and all_whole(outcomes) and length < 50 * len(outcomes) * len(kept)
    totals = (
        _Packed(min(outcomes), len(kept), length, total, budget)
        if dense
        else _Listed(total, budget)
    )
    weights = totals.weights(_walk(dice, places, gains, totals))

    lost = joined(each.lost for each in uncertain)
    if lost:
        others = Interval.around(*outcomes, *lost)
        lost = combined(lost, "+", combined(others, "*", Interval(len(kept) - 1, len(kept) - 1)))
    return Partial(weights, total, lost)


def _scaled(worth: Any, scale: int) -> Weights:
    if isinstance(worth, Partial):
        return {n: ways * (scale // worth.total) for n, ways in worth.weights.items()}
    return {worth: scale}


def _walk(
    dice: Dice, places: set[int], gains: Mapping[Any, Weights], totals: "_Packed | _Listed"
) -> Any:
    last, size = max(places) + 1, sum(count for _, count in dice)
    filled = [0, *accumulate(place in places for place in range(last))]
    weights = [dict(kind) for kind, _ in dice]
    unvisited = [weight_of(kind) for kind, _ in dice]
    states = {tuple(count for _, count in dice): totals.one}
    finished = None
    add = totals.add
    for face, gain in gains.items():
        totals.visit(gain, filled[-1])
        for n, kind in enumerate(weights):
            if not (weight := kind.get(face)):
                continue
            after = unvisited[n] = unvisited[n] - weight
            following: dict[tuple[int, ...], Any] = {}
            for state, so_far in states.items():
                left, placed = state[n], size - sum(state)
                needed, before = last - placed, filled[placed]
                most = min(left, needed - 1)
                totals.spend(most + 2, len(state))
                enough = (weight + after) ** left
                for count in range(0 if after else left, most + 1):
                    ways = comb(left, count) * weight**count
                    enough -= ways * after ** (left - count)
                    key = (*state[:n], left - count, *state[n + 1 :])
                    following[key] = add(
                        following.get(key), so_far, ways, filled[placed + count] - before
                    )
                if left >= needed:
                    others = prod([unvisited[k] ** state[k] for k in range(len(state)) if k != n])
                    finished = add(finished, so_far, enough * others, filled[-1] - before)
            states = following
    return finished


class _Packed:
    """Totals as one big integer, where they are close together."""

    one = 1

    def __init__(self, low: int, kept: int, length: int, total: int, budget: Budget) -> None:
        self._low, self._kept, self._budget = low, kept, budget
        self._cell = total.bit_length() // 8 + 1
        self._bits = 8 * self._cell * length
        budget.hold(length, 8 * self._cell)

    def visit(self, gain: Weights, most: int) -> None:
        least = min(gain, default=self._low)
        self._shift = (least - self._low) * 8 * self._cell
        packed = pack(gain, least, self._cell) if gain else 0
        self._work = 900 + multiplying(
            self._bits / 2, 4 * self._cell + packed.bit_length() * most / 3
        )
        self._budget.spend(self._work * most * (packed > 1))
        self._powers = list(accumulate([packed] * most, int.__mul__, initial=1))

    def spend(self, steps: int, kinds: int) -> None:
        self._budget.spend(steps * (self._work + 100 * kinds))

    def add(self, to: int | None, so_far: int, ways: int, dice: int) -> int:
        more = so_far * (ways * self._powers[dice]) << self._shift * dice
        return to + more if to else more

    def weights(self, packed: int | None) -> Weights:
        return spread(unpack(packed or 0, self._cell), self._low * self._kept)


class _Listed:
    """Totals in a dict, where they are far apart or fractions, or only one die is kept."""

    def __init__(self, total: int, budget: Budget) -> None:
        self.one: Weights = {0: 1}
        self._bits, self._budget = total.bit_length(), budget
        self._work = multiplying(self._bits / 2, self._bits / 2)

    def visit(self, gain: Weights, most: int) -> None:
        self._gain, self._powers = gain, [self.one, gain]
        self._each = self._work + (150 if all_whole(gain) else 3000)

    def spend(self, steps: int, kinds: int) -> None:
        self._budget.spend(steps * (1200 + 100 * kinds + 3 * self._work))

    def add(self, to: Weights | None, so_far: Weights, ways: int, dice: int) -> Weights:
        to, powers = {} if to is None else to, self._powers
        while len(powers) <= dice:
            powers.append(convolve(powers[-1], self._gain, self._budget))
        self._budget.spend(len(so_far) * len(powers[dice]) * self._each)
        for gained, more in powers[dice].items() if ways else ():
            more *= ways
            for n, weight in so_far.items():
                to[n + gained] = to.get(n + gained, 0) + weight * more
        self._budget.check_size(len(to), self._bits)
        return to

    def weights(self, totals: Weights | None) -> Weights:
        return totals or {}
