"""The power series of a ratio of polynomials, each coefficient from those before it."""

from collections import defaultdict
from collections.abc import Mapping
from math import gcd, inf

from nightdeck.dice.exact.budget import Budget, multiplying

Polynomial = Mapping[int, int]
"""For each power of x, its coefficient."""
_BATCH = 128


def coefficients(
    top: Polynomial, bottom: Polynomial, times: int, least: int, budget: Budget, depth: int = 0
) -> tuple[list[int], int]:
    """The first `least` coefficients of (top / bottom) ** times, and their denominator.

    Both must have a constant term. With a `depth`, the coefficients are chances, and go on until
    no more than 2 to the minus that is left.
    """
    terms = _dividing(bottom) if times == 1 else _raising(top, bottom, times, budget)
    (_, constant, rise), *earlier = terms
    given = top if times == 1 else {}
    padding, term_bits = -terms[-1][0], max([abs(term[1]) for term in terms]).bit_length()
    budget.hold(padding + least, 0)

    found, total = [0] * padding + [budget.power(top[0], times)], budget.power(bottom[0], times)
    left, little = total - found[-1], total >> depth if depth else inf
    k = paid_for = 1
    while left > little or k < least:
        if k == paid_for:
            paid_for += _BATCH if depth else min(_BATCH, least - k)
            bits = max(total, *found[-_BATCH:]).bit_length()
            budget.check_size(k, bits)
            budget.spend(stepping(len(terms), paid_for - k, bits, term_bits))
        ways = given[k] * total if k in given else 0
        for back, fixed, slope in earlier:
            ways += (fixed + slope * k) * found[back]
        divisor = constant + rise * k
        if rest := ways % divisor:
            # The denominator takes only the factors that it needs, with some in hand for later.
            lacking = divisor // gcd(rest, divisor)
            scale = lacking ** (1 + (30 + total.bit_length() // 10) // lacking.bit_length())
            budget.spend(len(found) * multiplying(total.bit_length(), scale.bit_length()))
            found = [each * scale for each in found]
            ways, total, left = ways * scale, total * scale, left * scale
            little = total >> depth if depth else inf
        ways //= divisor
        found.append(ways)
        left -= ways
        k += 1
    return found[padding:], total


def stepping(terms: int, length: int, bits: float, term_bits: float) -> float:
    """The work of finding so many coefficients."""
    return length * (terms + 3) * (130 + bits / 30 * (2.5 + term_bits / 20))


_Terms = list[tuple[int, int, int]]
"""Each is (back, fixed, slope): coefficient k + back counts fixed + slope * k times toward
coefficient k. The first, whose `back` is 0, is the divisor."""


def _dividing(bottom: Polynomial) -> _Terms:
    return [(-n, -weight if n else weight, 0) for n, weight in sorted(bottom.items())]


def _raising(top: Polynomial, bottom: Polynomial, times: int, budget: Budget) -> _Terms:
    """J. C. P. Miller's recurrence, from P'/P = times * (top'/top - bottom'/bottom)."""
    budget.spend(400 * len(top) * len(bottom))
    fixed: dict[int, int] = defaultdict(int)
    slopes: dict[int, int] = defaultdict(int)
    for i, above in top.items():
        for j, below in bottom.items():
            fixed[i + j] += above * below * (times * (i - j) + i + j)
            slopes[i + j] += above * below
    return [(-n, fixed[n], -slope if n else slope) for n, slope in sorted(slopes.items())]
