"""The total of the dice that are kept by rank, without listing every roll.

The faces are visited in order. The state is how many dice of each kind have yet to be given a
face, and it is dropped as soon as every kept place is filled, since the rest cannot matter.
"""

from collections.abc import Mapping, Sequence
from math import comb, prod
from operator import mul
from typing import Any

from nightdeck.dice.exact.budget import Budget, multiplying
from nightdeck.dice.exact.polynomials import Weights
from nightdeck.dice.exact.totals import Totals


def walk(
    kinds: Sequence[Weights],
    counts: tuple[int, ...],
    places: range,
    gains: Mapping[Any, Weights],
    totals: Totals[Any],
    shared: int,
    budget: Budget,
) -> Weights:
    """`places` are those kept, in the order of `gains`. Each weight is divided by `shared`."""
    size, last = sum(counts), places.stop
    filled = [0] * places.start + list(range(len(places) + 1))
    unvisited = [sum(kind.values()) for kind in kinds]
    states, finished = {counts: totals.one}, None
    add, useful = totals.add, totals.useful
    bits = sum(map(mul, counts, map(int.bit_length, unvisited)))
    each_power, each_term = multiplying(bits / 2, bits / 2), 100 + multiplying(bits, bits / size)
    for face, gain in gains.items():
        totals.visit(gain)
        for n, kind in enumerate(kinds):
            if not (weight := kind.get(face)):
                continue
            later = unvisited[n] = unvisited[n] - weight
            budget.spend(len(states) * (900 + 200 * len(kinds)))
            # A state moves only to those before it here, so none is given this face twice.
            for state in sorted(states):
                if not (left := state[n]):
                    continue
                so_far = states[state] if later else states.pop(state)
                placed = size - sum(state)
                needed, before = last - placed, filled[placed]
                # With no later face to show, they must all show this one.
                fewest = 1 if later else min(left, needed)
                ways = comb(left, fewest - 1) * weight ** (fewest - 1)
                head, tail = state[:n], state[n + 1 :]
                for count in range(fewest, min(left + 1, needed)):
                    gained = filled[placed + count] - before
                    if not (part := useful(so_far, gained)):
                        break
                    ways = ways * weight * (left - count + 1) // count
                    key = (*head, left - count, *tail)
                    states[key] = add(states.get(key), part, ways, gained)
                gained = filled[-1] - before
                if left >= needed and (part := useful(so_far, gained)):
                    budget.spend(2 * each_power + needed * each_term / 2)
                    ways = _at_least(needed, left, weight, later)
                    ways *= prod(map(pow, unvisited, (*head, 0, *tail)))
                    finished = add(finished, part, ways // shared, gained)
    return totals.weights(finished) if finished else {}


def _at_least(needed: int, dice: int, hits: int, misses: int) -> int:
    """The ways in which at least so many of some dice hit."""
    too_few, term = 0, 1
    for count in range(needed):
        too_few = too_few * misses + term
        term = term * hits * (dice - count) // (count + 1)
    ways: int = (hits + misses) ** dice - too_few * misses ** (dice - needed + 1)
    return ways
