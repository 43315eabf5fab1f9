"""Sums of independent dice, as products of polynomials with integer coefficients."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from math import gcd
from typing import Any

from nightdeck.dice.exact.budget import Budget, multiplying
from nightdeck.dice.exact.packing import cell_for, pack, unpack

Weights = dict[Any, int]
"""For each outcome, a whole number or a fraction, the number of ways to get it."""
_SMALL = 2**30


def spread(coefficients: Sequence[int], low: int, step: int = 1) -> Weights:
    outcomes = range(low, low + step * len(coefficients), step)
    return dict(zip(compress(outcomes, coefficients), filter(None, coefficients), strict=True))


def all_whole(outcomes: Iterable[Any]) -> bool:
    return set(map(type, outcomes)) <= {int}


def convolve(a: Weights, b: Weights, budget: Budget) -> Weights:
    """The weights of a sum, by whichever of two methods is cheaper."""
    if not (a and b):
        return {}
    if len(b) == 1:
        ((y, more),) = b.items()
        if more == 1 and type(y) is int and -_SMALL < y < _SMALL:
            budget.go_through(a, 0)
            return {x + y: ways for x, ways in a.items()}
    bits_a, bits_b = sum(a.values()).bit_length(), sum(b.values()).bit_length()
    whole, pairs = all_whole(a) and all_whole(b), len(a) * len(b)
    if not whole:
        budget.go_through(a, 0, times=2 * len(b))
        budget.go_through(b, 0, times=2 * len(a))
    low_a, high_a, low_b, high_b = min(a), max(a), min(b), max(b)
    size = int(max(-low_a, high_a, -low_b, high_b)).bit_length()
    length_a, length_b = min(1e18, high_a - low_a + 1), min(1e18, high_b - low_b + 1)
    bits = bits_a + bits_b
    outcomes = min(pairs, length_a + length_b) if whole else pairs
    budget.hold(outcomes, bits + size)
    budget.hash(outcomes, size)

    cell = cell_for((1 << bits) - 1)
    pairwise = pairs * (multiplying(bits_a, bits_b) + 70 + bits / 15 + size / 4)
    packed = multiplying(8 * cell * length_a, 8 * cell * length_b) + 300 * (length_a + length_b)
    if whole and packed < pairwise:
        budget.spend(packed)
        return spread(unpack(pack(a, low_a, cell) * pack(b, low_b, cell), cell), low_a + low_b)
    budget.spend(pairwise)
    total: Weights = defaultdict(int)
    for x, ways in a.items():
        for y, more in b.items():
            total[x + y] += ways * more
    return dict(total)


def power(weights: Weights, count: int, budget: Budget, below: float | None = None) -> Weights:
    """The weights of the sum of `count` dice, perhaps only `below` some total."""
    low = min(weights)
    whole = all_whole(weights)
    step = (whole and gcd(*[n - low for n in weights])) or 1
    degree, bits = (max(weights) - low) // step, sum(weights.values()).bit_length() * count
    if not whole or degree > 100 * len(weights):
        half = power(weights, count // 2, budget) if count > 1 else {0: 1}
        doubled = convolve(half, half, budget)
        return convolve(doubled, weights, budget) if count % 2 else doubled
    length = degree * count + 1
    if below is not None:
        length = min(length, int(below - low * count) // step + 1)
    budget.hold(length, bits)
    if length <= 0:
        return {}

    terms = {(n - low) // step: weight for n, weight in weights.items()}
    cell = cell_for(sum(weights.values()) ** count)
    size = 4 * cell * (degree * count + 1)
    packed = 1.6 * multiplying(size, size)
    stepwise = _series_work(len(terms), length, bits, bits / count)
    if packed < stepwise:
        budget.spend(packed)
        return spread(unpack(pack(terms, 0, cell) ** count, cell)[:length], low * count, step)
    return spread(series_power(terms, count, terms[0] ** count, length, budget), low * count, step)


def _series_work(terms: int, length: int, bits: float, term_bits: float) -> float:
    return length * (terms + 2) * (multiplying(bits, term_bits + 20) + 60 + bits / 30)


def series_power(
    terms: Mapping[int, int], exponent: int, first: int, length: int, budget: Budget
) -> list[int]:
    """The first coefficients of a polynomial to any power, by J. C. P. Miller's recurrence.

    `first` is the constant term of the result, scaled so that every coefficient is whole.
    """
    constant, higher = terms[0], sorted(item for item in terms.items() if item[0])
    budget.spend(_series_work(len(terms), length, first.bit_length(), constant.bit_length()))
    found = [first]
    for k in range(1, length):
        total = 0
        for j, weight in higher:
            if j > k:
                break
            total += weight * ((exponent + 1) * j - k) * found[k - j]
        found.append(total // (k * constant))
    return found


def plain_dice(count: int, faces: Sequence[int], budget: Budget) -> Weights:
    """The sum of evenly numbered dice, from a recurrence of three terms whatever their size."""
    sides = len(faces)
    length = count * (sides - 1) + 1
    bits = count * sides.bit_length()
    budget.hold(length, bits)
    budget.spend(length * (200 + bits / 4))
    # The leading zeros are the coefficients below the lowest total.
    found, latest = [0] * sides + [1], 1
    falling, rising = 1 - sides - count * sides, length + sides - 1
    for k in range((length - 1) // 2):
        latest = (k + count) * latest + (k + falling) * found[k + 1] + (rising - k) * found[k]
        latest //= k + 1
        found.append(latest)
    half, step = found[sides:], faces[1] - faces[0] if sides > 1 else 1
    totals = range(count * faces[0], count * faces[-1] + 1, step)
    return dict(zip(totals, half + half[: length // 2][::-1], strict=True))
