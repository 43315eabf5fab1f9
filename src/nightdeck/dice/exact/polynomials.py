"""Sums of independent dice, as products of polynomials with integer coefficients."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import gcd
from typing import Any

from nightdeck.dice.exact.budget import Budget, multiplying

Weights = dict[Any, int]
"""For each outcome, a whole number or a fraction, the number of ways to get it."""


def pack(weights: Mapping[int, int], low: int, cell: int) -> int:
    """One big integer with `cell` bytes an outcome, so that its arithmetic is the polynomial's."""
    cells = (weights.get(n, 0).to_bytes(cell, "little") for n in range(low, max(weights) + 1))
    return int.from_bytes(b"".join(cells), "little")


def unpack(packed: int, cell: int) -> list[int]:
    data, read = packed.to_bytes(packed.bit_length() // 8 + 1, "little"), int.from_bytes
    return [read(data[n : n + cell], "little") for n in range(0, len(data), cell)]


def spread(coefficients: Iterable[int], low: int, step: int = 1) -> Weights:
    return {low + n * step: weight for n, weight in enumerate(coefficients) if weight}


def all_whole(outcomes: Iterable[Any]) -> bool:
    return set(map(type, outcomes)) <= {int}


def convolve(a: Weights, b: Weights, budget: Budget) -> Weights:
    """The weights of a sum, by whichever of two methods is cheaper."""
    if not (a and b):
        return {}
    bits_a, bits_b = sum(a.values()).bit_length(), sum(b.values()).bit_length()
    whole, pairs = all_whole(a) and all_whole(b), len(a) * len(b)
    pairwise = pairs * (
        multiplying(bits_a, bits_b) + (70 if whole else 3000) + (bits_a + bits_b) / 15
    )
    length_a, length_b = (min(1e18, max(x) - min(x) + 1) for x in (a, b))
    budget.hold(min(pairs, length_a + length_b) if whole else pairs, bits_a + bits_b)

    cell = (bits_a + bits_b) // 8 + 1
    packed = multiplying(8 * cell * length_a, 8 * cell * length_b) + 500 * (length_a + length_b)
    if whole and packed < pairwise:
        budget.spend(packed)
        low_a, low_b = min(a), min(b)
        return spread(unpack(pack(a, low_a, cell) * pack(b, low_b, cell), cell), low_a + low_b)
    budget.spend(pairwise)
    total: Weights = defaultdict(int)
    for x, ways in a.items():
        for y, more in b.items():
            total[x + y] += ways * more
    return dict(total)


def power(weights: Weights, count: int, budget: Budget, below: float | None = None) -> Weights:
    """The weights of the sum of `count` whole-numbered dice, perhaps only `below` some total."""
    low = min(weights)
    step = gcd(*(n - low for n in weights)) or 1
    degree, bits = (max(weights) - low) // step, sum(weights.values()).bit_length() * count
    if degree > 100 * len(weights):
        half = power(weights, count // 2, budget) if count > 1 else {0: 1}
        doubled = convolve(half, half, budget)
        return convolve(doubled, weights, budget) if count % 2 else doubled
    length = degree * count + 1
    if below is not None:
        length = min(length, int(below - low * count) // step + 1)
    budget.hold(length, bits)

    terms = {(n - low) // step: weight for n, weight in weights.items()}
    cell = bits // 8 + 1
    size = 4 * cell * (degree * count + 1)
    packed = 1.6 * multiplying(size, size)
    stepwise = _series_work(len(terms), length, bits, bits / count)
    if packed < stepwise:
        budget.spend(packed)
        coefficients = unpack(pack(terms, 0, cell) ** count, cell)[:length]
    else:
        coefficients = series_power(terms, count, terms[0] ** count, length, budget)
    return spread(coefficients, low * count, step)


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
    step = faces[1] - faces[0] if sides > 1 else 1
    # The leading zeros are the coefficients below the lowest total.
    found, latest, falling, rising = (
        [0] * sides + [1],
        1,
        1 - sides - count * sides,
        length + sides - 1,
    )
    for k in range((length - 1) // 2):
        latest = (
            (k + count) * latest + (k + falling) * found[k + 1] + (rising - k) * found[k]
        ) // (k + 1)
        found.append(latest)
    half = found[sides:]
    lowest = count * faces[0]
    return dict(
        zip(
            range(lowest, lowest + step * length, step),
            half + half[: length // 2][::-1],
            strict=True,
        )
    )
