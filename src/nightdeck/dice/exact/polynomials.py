"""Sums of independent dice, as products of polynomials with integer coefficients."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress
from math import gcd
from typing import Any

from nightdeck.dice.exact.budget import MOST_OUTCOMES, Budget, multiplying
from nightdeck.dice.exact.packing import cell_for, pack, unpack
from nightdeck.dice.exact.recurrence import coefficients, stepping

Weights = dict[Any, int]
"""For each outcome, a whole number or a fraction, the number of ways to get it."""
_FEW_PAIRS = 1000


def spread(weights: Sequence[int], low: int, step: int = 1) -> Weights:
    outcomes = range(low, low + step * len(weights), step)
    return dict(zip(compress(outcomes, weights), filter(None, weights), strict=True))


def gathered(outcomes: Iterable[Any], ways: Iterable[int]) -> Weights:
    """The weights of outcomes that may repeat."""
    weights: Weights = {}
    for n, more in zip(outcomes, ways):  # noqa: B905 (the keyword costs as much as a few outcomes)
        weights[n] = weights[n] + more if n in weights else more
    return weights


def all_whole(outcomes: Iterable[Any]) -> bool:
    # This is the quickest pass that Python has over numbers, and it takes only integers.
    try:
        return gcd(1, *outcomes) == 1
    except TypeError:
        return False


def convolve(a: Weights, b: Weights, budget: Budget) -> Weights:
    """The weights of a sum, by whichever of two methods is cheaper."""
    if not (a and b):
        return {}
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
    budget.pay_for_collisions(outcomes, size)

    cell = cell_for((1 << bits) - 1)
    pairwise = pairs * (multiplying(bits_a, bits_b) + 70 + bits / 15 + size / 4)
    packed = multiplying(8 * cell * length_a, 8 * cell * length_b) + 300 * (length_a + length_b)
    if whole and packed < pairwise:
        budget.spend(packed)
        return spread(unpack(pack(a, low_a, cell) * pack(b, low_b, cell), cell), low_a + low_b)
    budget.spend(pairwise)
    return dict(_pairwise(a, b))


def multiplied(a: Weights, b: Weights, budget: Budget) -> Weights:
    """The product of polynomials whose coefficients may be negative."""
    if len(b) == 1:
        ((y, more),) = b.items()
        budget.spend(1000 + len(a) * (100 + more.bit_length()))
        return {x + y: ways * more for x, ways in a.items() if ways}
    if len(a) * len(b) > _FEW_PAIRS and min(*a.values(), *b.values()) > 0:
        return convolve(a, b, budget)
    bits_a = max(map(int.bit_length, a.values()), default=0)
    bits_b = max(map(int.bit_length, b.values()), default=0)
    budget.spend(3000 + len(a) * len(b) * (multiplying(bits_a, bits_b) + 100))
    budget.check_size(len(a) + len(b), bits_a + bits_b)
    return {n: weight for n, weight in _pairwise(a, b).items() if weight}


def weighed(*parts: tuple[int, Weights]) -> Weights:
    """The sum of some polynomials, each times a number."""
    total: Weights = {}
    for times, part in parts:
        for n, weight in part.items():
            total[n] = total.get(n, 0) + times * weight
    return {n: weight for n, weight in total.items() if weight}


def _pairwise(a: Weights, b: Weights) -> Weights:
    total: Weights = defaultdict(int)
    for x, ways in a.items():
        for y, more in b.items():
            total[x + y] += ways * more
    return total


def products(a: Weights, b: Weights, budget: Budget) -> Weights | None:
    """The weights of a product of whole outcomes, in order, if they lie close enough to zero."""
    corners = [x * y for x in (min(a), max(a)) for y in (min(b), max(b))]
    low, high = min(0, *corners), max(0, *corners)
    length, pairs = high - low + 1, len(a) * len(b)
    if length > min(2 * pairs, 4 * MOST_OUTCOMES):
        return None
    bits_a, bits_b = sum(a.values()).bit_length(), sum(b.values()).bit_length()
    budget.spend(length * 60 + pairs * (60 + multiplying(bits_a, bits_b)))
    budget.check_size(length / 4, bits_a + bits_b)
    row, cells = [*a.items()], [0] * length
    for y, more in b.items():
        for x, ways in row:
            cells[x * y] += ways * more
    # Negative products were counted from the end of the list.
    weights = spread(cells[low:] + cells[:low] if low else cells, low)
    budget.hold(len(weights), bits_a + bits_b)
    return weights


def power(weights: Weights, count: int, budget: Budget, below: float | None = None) -> Weights:
    """The weights of the sum of `count` dice, perhaps only `below` some total.

    Whole outcomes may have negative weights, as in the two halves of a series.
    """
    low = min(weights)
    whole = all_whole(weights)
    step = (whole and gcd(*[n - low for n in weights])) or 1
    size = sum(map(abs, weights.values()))
    degree, bits = (max(weights) - low) // step, size.bit_length() * count
    if whole and below is None and size == len(weights) == degree + 1 and min(weights.values()) > 0:
        return plain_dice(count, range(low, max(weights) + 1, step), budget)
    is_signed = min(weights.values()) < 0
    if not (is_signed or (whole and degree <= 100 * len(weights))):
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
    cell = cell_for(budget.power(size, count))
    half_bits = 4 * cell * (degree * count + 1)
    packed = 1.6 * multiplying(half_bits, half_bits)
    if not is_signed and packed < stepping(len(terms), length, bits, bits / count):
        budget.spend(packed)
        return spread(unpack(pack(terms, 0, cell) ** count, cell)[:length], low * count, step)
    return spread(coefficients(terms, {0: 1}, count, length, budget)[0], low * count, step)


def plain_dice(count: int, faces: range, budget: Budget) -> Weights:
    """The sum of evenly numbered dice, from a recurrence of three terms whatever their size."""
    sides = len(faces)
    length = count * (sides - 1) + 1
    bits = count * sides.bit_length()
    budget.hold(length, bits)
    if count == 1:
        return dict.fromkeys(faces, 1)
    budget.spend(length * (200 + bits / 4))
    # The leading zeros are the coefficients below the lowest total.
    found, latest = [0] * sides + [1], 1
    falling, rising = 1 - sides - count * sides, length + sides - 1
    for k in range((length - 1) // 2):
        latest = (k + count) * latest + (k + falling) * found[k + 1] + (rising - k) * found[k]
        latest //= k + 1
        found.append(latest)
    half, totals = found[sides:], range(count * faces[0], count * faces[-1] + 1, faces.step)
    return dict(zip(totals, half + half[: length // 2][::-1], strict=True))


def binomial(count: int, hits: int, misses: int, budget: Budget) -> Weights:
    """How many dice hit, if each has so many faces that do and so many that do not."""
    bits = count * (hits + misses).bit_length()
    budget.hold(count + 1, bits)
    if not (hits and misses):
        return {count if hits else 0: (hits + misses) ** count}
    budget.spend(count * (200 + bits / 4))
    ways = misses**count
    weights = {0: ways}
    for n in range(1, count + 1):
        ways = weights[n] = ways * (hits * (count + 1 - n)) // (misses * n)
    return weights
