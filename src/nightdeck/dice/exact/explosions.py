"""What a run of explosions adds, before the face that ends it."""

import math
from collections.abc import Iterator
from fractions import Fraction
from math import gcd, inf

from nightdeck.dice.exact.budget import Budget
from nightdeck.dice.exact.partial import Partial, added, joined, mixed
from nightdeck.dice.exact.polynomials import series_power, spread
from nightdeck.dice.intervals import ANYWHERE, Interval


def runs_of(each: Partial, again: Fraction, runs: int, budget: Budget, margin: int = 0) -> Partial:
    """The total of `runs` runs, which go on with chance `again` and add `each` whenever they do.

    `margin` is how much past the usual depth it will be needed.
    """
    span = each.span
    if not (again and runs) or span == (0, 0):
        return Partial.certain(0)
    if span.high <= 0:
        return runs_of(each.negated(), again, runs, budget, margin).negated()
    usual_count, mean = (
        Fraction(runs * again.numerator, again.denominator - again.numerator),
        each.mean,
    )
    total = (
        _upward(each, again, runs, budget, margin)
        if span.low >= 0
        else _either_way(each, again, runs, budget)
    )
    return total.with_mean(mean and usual_count * mean)


def parity_of_run(each: Partial, again: Fraction) -> Partial:
    """Whether the total of one run is odd, from its generating function at -1."""
    lean = Fraction(sum(-ways if n % 2 else ways for n, ways in each.weights.items()), each.total)
    odd = (1 - (1 - again) / (1 - again * lean)) / 2
    weights = {0: odd.denominator - odd.numerator, 1: odd.numerator}
    return Partial({n: ways for n, ways in weights.items() if ways}, odd.denominator)


def counts_of(again: Fraction, runs: int, budget: Budget) -> Iterator[Fraction]:
    """The chance of no explosion, of one, of two, and so on to the budget's depth."""
    budget.check_size(1, runs * again.denominator.bit_length())
    chance = (1 - again) ** runs
    for count in range(_enough(float(again), runs, budget) + 1):
        budget.spend(5000 + chance.denominator.bit_length() * 5)
        yield chance
        chance *= again * (runs + count) / (count + 1)


def _enough(again: float, runs: int, budget: Budget) -> int:
    """A number of explosions that is passed about once in 2 to the budget's depth."""
    again = min(max(again, 1e-300), 1 - 1e-15)
    if runs == 1:
        return int(budget.depth / -math.log2(again))
    count, bits = 0, runs * math.log2(1 - again)
    while True:
        budget.spend(600)
        ratio = again * (runs + count) / (count + 1)
        if ratio < 1 and bits + math.log2(ratio / (1 - ratio)) < -budget.depth:
            return count
        count, bits = count + 1, bits + math.log2(ratio)


def _upward(each: Partial, again: Fraction, runs: int, budget: Budget, margin: int) -> Partial:
    """The series of (stop / (1 - again * each)) ** runs. A gain of 0 only scales it."""
    gains = {n: ways * again.numerator for n, ways in each.weights.items() if n}
    stop = (again.denominator - again.numerator) * each.total
    constant = again.denominator * each.total - again.numerator * each.weights.get(0, 0)
    budget.check_size(1, constant.bit_length() * runs)
    if not gains:
        return Partial({0: stop**runs}, constant**runs, each.lost)
    shared, step = gcd(stop, constant, *gains.values()), gcd(*gains)
    terms = {0: constant // shared} | {n // step: -ways // shared for n, ways in gains.items()}

    usual_gain = -(-sum(n * ways for n, ways in gains.items()) // sum(gains.values()))
    reach = _enough(1 - stop / constant, runs, budget) * usual_gain + max(gains) + margin
    if each.lost:
        reach = min(reach, int(each.lost.low))
    length, most_explosions = reach // step + 1, reach // min(gains)
    budget.hold(length, terms[0].bit_length() * (runs + most_explosions))
    first = (stop // shared) ** runs * terms[0] ** most_explosions
    weights = spread(series_power(terms, -runs, first, length, budget), 0, step)
    lost = joined([Interval(length * step, inf), each.lost])
    return Partial(weights, terms[0] ** (runs + most_explosions), lost)


def _either_way(each: Partial, again: Fraction, runs: int, budget: Budget) -> Partial:
    parts, total = [], Partial.certain(0)
    for chance in counts_of(again, runs, budget):
        parts.append((chance, total))
        total = added(total, each, budget)
    return mixed(parts, budget, ANYWHERE)
