"""Short cuts for keeping only one die."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, compress, repeat
from math import inf, prod
from operator import mul, sub
from typing import Any

from nightdeck.dice.exact.budget import Budget, multiplying
from nightdeck.dice.exact.partial import Partial, joined, mixed
from nightdeck.dice.exact.polynomials import Weights, gathered


def first_met(
    kinds: Sequence[Weights], counts: Sequence[int], faces: list[Any], total: int, budget: Budget
) -> list[int]:
    """For each face, the ways in which some die shows it and none shows an earlier one."""
    budget.spend(len(faces) * len(kinds) * 2 * multiplying(*[total.bit_length() / 2] * 2))
    none_earlier: list[int] = []
    for kind, count in zip(kinds, counts, strict=True):
        this_or_later = accumulate(map(kind.get, reversed(faces), repeat(0)))
        all_of_them = map(pow, this_or_later, repeat(count)) if count > 1 else this_or_later
        none_earlier = list(map(mul, none_earlier, all_of_them) if none_earlier else all_of_them)
    return list(map(sub, none_earlier, [0, *none_earlier]))[::-1]


def nth_met(place: int, weights: Sequence[int], count: int, budget: Budget) -> list[int]:
    """For each face in turn, the ways in which it takes some place among like dice."""
    sides = sum(weights)
    bits = count * sides.bit_length()
    each = 2 * multiplying(bits / 2, bits / 2) + place * (200 + multiplying(bits, bits / count))
    budget.spend(len(weights) * each)
    by_then = [at_least(place, count, met, sides - met) for met in accumulate(weights)]
    return list(map(sub, by_then, [0, *by_then]))


def at_least(needed: int, dice: int, hits: int, misses: int) -> int:
    """The ways in which at least so many of some dice hit."""
    too_few, term = 0, 1
    for count in range(needed):
        too_few = too_few * misses + term
        term = term * hits * (dice - count) // (count + 1)
    ways: int = (hits + misses) ** dice - too_few * misses ** (dice - needed + 1)
    return ways


def extreme_of(entries: Sequence[tuple[Partial, int]], highest: bool, budget: Budget) -> Partial:
    """The highest or the lowest of so many of each. Any that are open-ended must run one way."""
    kinds, counts = [entry.with_far for entry, _ in entries], [count for _, count in entries]
    faces = sorted(set().union(*kinds), reverse=highest)
    bits = sum([entry.total.bit_length() * count for entry, count in entries])
    budget.check_size(len(faces), bits)
    budget.go_through(faces[1:-1], bits, times=10 + 2 * len(kinds))
    total = prod([entry.total**count for entry, count in entries])
    ways = first_met(kinds, counts, faces, total, budget)
    if highest:
        faces, ways = faces[::-1], ways[::-1]
    weights = dict(compress(zip(faces, ways, strict=True), ways))
    for far in (inf, -inf):
        weights.pop(far, None)
    return Partial(weights, total, joined([entry.lost for entry, _ in entries]))


def one_of(worths: Sequence[Any], ways: Sequence[int], total: int, budget: Budget) -> Partial:
    """One of some worths, each in so many ways. A worth is a number, or a `Partial`."""
    weights = gathered(compress(worths, ways), filter(None, ways))
    if Partial not in map(type, weights):
        return Partial(weights, total)
    uncertain = [(Fraction(weights.pop(n), total), n) for n in [*weights] if type(n) is Partial]
    if not any(part.weights for _, part in uncertain):
        return Partial(weights, total, joined([part.lost for _, part in uncertain]))
    certain = sum(weights.values())
    return mixed([(Fraction(certain, total), Partial(weights, certain)), *uncertain], budget)
