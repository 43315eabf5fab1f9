"""The sum of so many of one listed distribution, where the number may itself be rolled."""

from math import gcd

from nightdeck.dice.exact.budget import Budget, reducing
from nightdeck.dice.exact.packing import cell_for, pack, unpack
from nightdeck.dice.exact.partial import Partial, added, mixed
from nightdeck.dice.exact.polynomials import Weights, power, spread
from nightdeck.dice.intervals import ANYWHERE, Interval, combined

_MOST_PACKED_BITS = 50_000


def repeated(one: Partial, count: int, budget: Budget) -> Partial:
    """The sum of `count` of these."""
    if count < 2:
        return one if count else Partial.certain(0)
    total = budget.power(one.total, count)
    if not one.lost:
        return Partial(power(one.weights, count, budget), total)
    if one.lost.way < 0:
        return repeated(one.negated(), count, budget).negated()
    lost = combined(one.lost, "+", combined(one.span, "*", Interval(count - 1, count - 1)))
    weights = (
        power(one.weights, count, budget, lost.low if lost.way else None) if one.weights else {}
    )
    return Partial(weights, total, lost, None if one.mean is None else count * one.mean)


def repeated_by(counts: Partial, one: Partial, budget: Budget) -> Partial:
    """The sum of a rolled number of these."""
    if not (counts.lost or one.lost) and (weights := _packed_sums(counts, one, budget)):
        return Partial(weights, counts.total * one.total ** max(counts.weights))
    parts, total, so_far = [], Partial.certain(0), 0
    for count, chance in counts.chances(budget):
        if one.lost:
            more = repeated(one, count - so_far, budget)
            total, so_far = _in_lowest_terms(added(total, more, budget), budget), count
        else:
            total = repeated(one, count, budget)
        parts.append((chance, total))
    rest = counts.lost and so_many_lost(counts.lost, one, budget)
    return mixed(parts, budget, rest)


def so_many_lost(counts: Interval, one: Partial, budget: Budget) -> Interval | None:
    """Where the sum lies of a number of these that is too great to be listed."""
    span = one.span
    return ANYWHERE if span.holds(0) else budget.settled_for(combined(counts, "*", span))


def _packed_sums(counts: Partial, one: Partial, budget: Budget) -> Weights | None:
    """Horner's rule on one big integer, which is quickest while that is small."""
    most = max(counts.weights)
    bits = counts.total.bit_length() + most * one.total.bit_length()
    if min(one.weights) < 0 or not 0 < max(one.weights) * most * bits <= _MOST_PACKED_BITS:
        return None
    budget.spend(most * 50_000)
    cell = cell_for(counts.total * one.total**most)
    each, packed = pack(one.weights, 0, cell), 0
    for fewer in range(most + 1):
        packed = packed * each + counts.weights.get(most - fewer, 0) * one.total**fewer
    return spread(unpack(packed, cell), 0)


def _in_lowest_terms(odds: Partial, budget: Budget) -> Partial:
    """Most of the denominator of an open-ended sum was for the sake of what has been cut off."""
    if not odds.lost:
        return odds
    bits = odds.total.bit_length()
    budget.spend(5000 + (len(odds.weights) + 10) * reducing(bits, bits) / 2)
    shared = gcd(odds.total, *reversed(odds.weights.values()))
    weights = {n: ways // shared for n, ways in odds.weights.items()}
    return Partial(weights, odds.total // shared, odds.lost, odds.mean)
