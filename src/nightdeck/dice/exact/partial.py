"""A distribution of which a little may be unplaced, and the ways of putting such together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, repeat
from math import gcd, inf, lcm
from operator import mul
from typing import Any

from nightdeck.dice.exact.budget import Budget, multiplying, reducing
from nightdeck.dice.exact.polynomials import Weights, all_whole, convolve
from nightdeck.dice.intervals import ANYWHERE, Interval, applied, combined
from nightdeck.dice.numbers import Number

_MOST_EXACT_BITS, _SPARE_BITS = 2000, 64
_SMALL = 2**30


class Partial:
    """Weights out of `total`. Whatever they leave over lies somewhere in `lost`.

    `lost` is either a range that runs on one way and recedes with depth, so that the weights are
    exact, or else `ANYWHERE`, so that they are lower bounds.
    """

    __slots__ = ("_mean", "lost", "missing", "total", "weights")

    def __init__(
        self,
        weights: Weights,
        total: int,
        lost: Interval | None = None,
        mean: Fraction | None = None,
    ) -> None:
        missing = total - sum(weights.values()) if lost else 0
        if not (lost and missing):
            lost = None
        elif lost.low == lost.high:
            weights = weights | {lost.low: weights.get(lost.low, 0) + missing}
            lost, missing = None, 0
        elif not lost.way:
            lost = ANYWHERE
        elif weights and lost.holds(max(weights) if lost.high == inf else min(weights)):
            low, high = lost
            weights = {n: ways for n, ways in weights.items() if not low <= n <= high}
            missing = total - sum(weights.values())
        self.weights, self.total, self.missing, self._mean = weights, total, missing, mean
        self.lost: Interval | None = lost

    @classmethod
    def certain(cls, outcome: Any) -> "Partial":
        return cls({outcome: 1}, 1)

    @property
    def with_far(self) -> Weights:
        """The weights, and an infinite value for the rest if that is known to lie far out."""
        way = self.lost.way if self.lost else 0
        return self.weights | {way * inf: self.missing} if way else self.weights

    @property
    def small_constant(self) -> int | None:
        """Its one outcome, if that is certain, whole and small enough to cost nothing."""
        if self.total != 1 or self.lost:
            return None
        (n,) = self.weights
        return n if type(n) is int and -_SMALL < n < _SMALL else None

    @property
    def span(self) -> Interval:
        return Interval.around(*self.weights, *(self.lost or ()))

    @property
    def mean(self) -> Fraction | None:
        """Exact, or not given."""
        if self._mean is None and not self.lost:
            self._mean = Fraction(self.moment(1), self.total)
        return self._mean

    def listed(self, budget: Budget) -> "Partial":
        """It is listed already, unlike a `Series`."""
        return self

    def chances(self, budget: Budget) -> list[tuple[Any, Fraction]]:
        """Each outcome in order, with its chance."""
        bits = self.total.bit_length()
        budget.spend(len(self.weights) * (10_000 + reducing(bits, bits)))
        return [(n, Fraction(ways, self.total)) for n, ways in sorted(self.weights.items())]

    def with_mean(self, mean: Fraction | None) -> "Partial":
        known = Partial(self.weights, self.total, None, mean)
        known.lost, known.missing = self.lost, self.missing
        return known

    def moment(self, power: int) -> Number:
        """The weighted sum of a power of the placed outcomes."""
        if all_whole(self.weights):
            outcomes = map(pow, self.weights, repeat(power)) if power > 1 else self.weights
            whole: int = sum(map(mul, outcomes, self.weights.values()))
            return whole
        over: Weights = defaultdict(int)
        for n, ways in self.weights.items():
            over[n.denominator] += n.numerator**power * ways
        common = lcm(*over) ** power
        return Fraction(sum(top * (common // under**power) for under, top in over.items()), common)

    def negated(self) -> "Partial":
        weights = {-n: ways for n, ways in self.weights.items()}
        mean = None if self._mean is None else -self._mean
        return Partial(weights, self.total, self.lost and applied("-", self.lost), mean)


def joined(losses: Iterable[Interval | None]) -> Interval | None:
    """Where the rest can lie, if it can lie in any of these."""
    known = [lost for lost in losses if lost]
    if len(set(known)) < 2:
        return known[0] if known else None
    if not all(lost.way for lost in known):
        return ANYWHERE
    return Interval(min(lost.low for lost in known), max(lost.high for lost in known))


def added(a: Partial, b: Partial, budget: Budget) -> Partial:
    if (constant := b.small_constant) is None:
        weights = convolve(a.weights, b.weights, budget)
    else:
        budget.go_through(a.weights, 0)
        weights = {n + constant: ways for n, ways in a.weights.items()}
    total = a.total * b.total
    if not (a.lost or b.lost):
        return Partial(weights, total)
    budget.go_through(weights, total.bit_length(), times=3)
    lost = joined([x.lost and combined(x.lost, "+", y.span) for x, y in ((a, b), (b, a))])
    return Partial(
        weights, total, lost, None if a.mean is None or b.mean is None else a.mean + b.mean
    )


def mixed(
    parts: Sequence[tuple[Fraction, Partial]], budget: Budget, rest: Interval | None = None
) -> Partial:
    """One of several, each with its chance. Any chance left over lies in `rest`.

    A negative chance takes back what other parts counted.
    """
    parts = [(chance, part) for chance, part in parts if chance]
    if len(parts) == 1 and parts[0][0] == 1:
        return parts[0][1]
    lost = joined([rest, *(part.lost for _, part in parts)])
    if rest == ANYWHERE and sum(part.total.bit_length() for _, part in parts) > _MOST_EXACT_BITS:
        parts = [_rounded_down(chance, part, budget) for chance, part in parts]
    shares, total = [], 1
    for chance, part in parts:
        bits = chance.denominator.bit_length() + part.total.bit_length()
        budget.spend(4000 + reducing(bits + total.bit_length(), bits))
        over, under = chance.numerator, chance.denominator * part.total
        shared = gcd(over, part.total)
        shares.append((over // shared, under // shared))
        total = lcm(total, shares[-1][1])
    if not all_whole(chain.from_iterable(part.weights for _, part in parts)):
        for _, part in parts:
            budget.go_through(part.weights, 0, times=2)
    weights: Weights = {}
    so_far, bits, unsure = weights.get, total.bit_length(), 0
    for (_, part), (over, under) in zip(parts, shares, strict=True):
        scale = total // under * over
        budget.spend(
            len(part.weights) * (200 + multiplying(part.total.bit_length(), scale.bit_length()))
        )
        for n, ways in part.weights.items():
            weights[n] = so_far(n, 0) + ways * scale
        budget.check_size(len(weights), bits)
        if over < 0 and lost == ANYWHERE:
            # What it could not place might have been taken back from any outcome.
            unsure -= part.missing * scale
    if any(over < 0 for over, _ in shares):
        weights = {n: ways - unsure for n, ways in weights.items() if ways > unsure}
    mixture = Partial(weights, total, lost)
    if rest or not mixture.lost:
        return mixture
    mean = Fraction(0)
    for chance, part in parts:
        if part.mean is None:
            return mixture
        mean += chance * part.mean
    return mixture.with_mean(mean)


def _rounded_down(chance: Fraction, part: Partial, budget: Budget) -> tuple[Fraction, Partial]:
    """Lower bounds need not be exact, and are far quicker to mix if they share a denominator."""
    bits, under = 2 * budget.depth + _SPARE_BITS, chance.denominator * part.total
    budget.spend(len(part.weights) * (200 + 2 * reducing(under.bit_length(), bits + 100)))
    over = chance.numerator << bits
    weights = {n: share for n, ways in part.weights.items() if (share := ways * over // under)}
    return Fraction(1), Partial(weights, 1 << bits)
