"""A distribution of which a little may be unplaced, and the ways of putting such together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import inf, lcm
from typing import Any

from nightdeck.dice.exact.budget import Budget, multiplying
from nightdeck.dice.exact.polynomials import Weights, convolve, power
from nightdeck.dice.intervals import ANYWHERE, Interval, applied, combined


class Partial:
    """Weights out of `total`. Whatever they leave over lies somewhere in `lost`.

    `lost` is either a range that runs on one way and recedes with depth, so that the weights are
    exact, or else `ANYWHERE`, so that they are lower bounds.
    """

    __slots__ = ("_mean", "lost", "total", "weights")

    def __init__(
        self,
        weights: Weights,
        total: int,
        lost: Interval | None = None,
        mean: Fraction | None = None,
    ) -> None:
        if lost and sum(weights.values()) == total:
            lost = None
        elif lost and lost.low == lost.high:
            weights = weights | {lost.low: weights.get(lost.low, 0) + total - sum(weights.values())}
            lost = None
        elif lost and lost.way:
            low, high = lost
            weights = {n: ways for n, ways in weights.items() if not low <= n <= high}
        self.weights, self.total, self._mean = weights, total, mean
        self.lost = lost if lost is None or lost.way else ANYWHERE

    @classmethod
    def certain(cls, outcome: Any) -> "Partial":
        return cls({outcome: 1}, 1)

    @property
    def missing(self) -> int:
        return self.total - sum(self.weights.values()) if self.lost else 0

    @property
    def span(self) -> Interval:
        return Interval.around(*self.weights, *(self.lost or ()))

    @property
    def mean(self) -> Fraction | None:
        """Exact, or not given."""
        if self._mean is None and not self.lost:
            self._mean = Fraction(sum(n * ways for n, ways in self.weights.items()), self.total)
        return self._mean

    def negated(self) -> "Partial":
        weights = {-n: ways for n, ways in self.weights.items()}
        mean = None if self._mean is None else -self._mean
        return Partial(weights, self.total, self.lost and applied("-", self.lost), mean)


def joined(losses: Iterable[Interval | None]) -> Interval | None:
    """Where the rest can lie, if it can lie in any of these."""
    known = [lost for lost in losses if lost]
    if len(set(known)) > 1 and not all(lost.way for lost in known):
        return ANYWHERE
    return (
        Interval(min(lost.low for lost in known), max(lost.high for lost in known))
        if known
        else None
    )


def added(a: Partial, b: Partial, budget: Budget) -> Partial:
    weights, total = convolve(a.weights, b.weights, budget), a.total * b.total
    if not (a.lost or b.lost):
        return Partial(weights, total)
    lost = joined(x.lost and combined(x.lost, "+", y.span) for x, y in ((a, b), (b, a)))
    return Partial(
        weights, total, lost, None if a.mean is None or b.mean is None else a.mean + b.mean
    )


def repeated(one: Partial, count: int, budget: Budget) -> Partial:
    """The sum of `count` of these."""
    if count < 2:
        return one if count else Partial.certain(0)
    if not one.lost:
        return Partial(power(one.weights, count, budget), one.total**count)
    if one.lost.way < 0:
        return repeated(one.negated(), count, budget).negated()
    lost = combined(one.lost, "+", combined(one.span, "*", Interval(count - 1, count - 1)))
    budget.spend(multiplying(*[one.total.bit_length() * count / 2] * 2))
    weights = (
        power(one.weights, count, budget, lost.low if lost.way else None) if one.weights else {}
    )
    return Partial(weights, one.total**count, lost, None if one.mean is None else count * one.mean)


def mixed(
    parts: Sequence[tuple[Fraction, Partial]], budget: Budget, rest: Interval | None = None
) -> Partial:
    """One of several, each with its chance. Any chance left over lies in `rest`."""
    parts = [(chance, part) for chance, part in parts if chance]
    if len(parts) == 1 and parts[0][0] == 1:
        return parts[0][1]
    total = 1
    for chance, part in parts:
        budget.spend(3000 + 4 * multiplying(total.bit_length(), part.total.bit_length()))
        total = lcm(total, chance.denominator * part.total)
    weights: Weights = defaultdict(int)
    for chance, part in parts:
        scale = total // (chance.denominator * part.total) * chance.numerator
        budget.spend(
            len(part.weights) * (100 + multiplying(part.total.bit_length(), scale.bit_length()))
        )
        for n, ways in part.weights.items():
            weights[n] += ways * scale
        budget.check_size(len(weights), total.bit_length())
    lost = joined([rest, *(part.lost for _, part in parts)])
    means = [part.mean for _, part in parts] if lost and not rest else [None]
    mean = (
        None if None in means else sum(c * m for (c, _), m in zip(parts, means, strict=True) if m)
    )
    return Partial(dict(weights), total, lost, None if mean is None else Fraction(mean))


def beyond(edge: Any, way: int) -> Partial:
    """An outcome of which it is known only that it is at or past `edge`."""
    return Partial({}, 1, Interval(edge, inf) if way > 0 else Interval(-inf, edge))
