"""An open-ended total in closed form, so that nothing is lost until it has to be listed."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, inf
from operator import mul

from nightdeck.dice.exact.budget import Budget, multiplying, reducing
from nightdeck.dice.exact.partial import Partial
from nightdeck.dice.exact.polynomials import Weights, all_whole, multiplied, power, spread, weighed
from nightdeck.dice.exact.recurrence import coefficients
from nightdeck.dice.intervals import Interval


@dataclass(slots=True)
class Series:
    """The chance of n is the coefficient of x**n in (top / bottom) ** times.

    `bottom` has a constant, and its other powers are all of one sign, which is the way that the
    outcomes run on. Only one that is never below zero can be a count.
    """

    top: Weights
    bottom: Weights
    times: int = 1

    def __hash__(self) -> int:
        return hash((frozenset(self.top.items()), frozenset(self.bottom.items()), self.times))

    @classmethod
    def of(cls, odds: "Partial | Series") -> "Series | None":
        if isinstance(odds, Series):
            return odds
        if odds.lost or not all_whole(odds.weights):
            return None
        return cls(odds.weights, {0: odds.total})

    @classmethod
    def explosions(cls, again: Fraction, runs: int = 1) -> "Series":
        """How many there are in so many runs, each of which goes on with chance `again`."""
        on, sides = again.as_integer_ratio()
        return cls({0: sides - on}, {0: sides, 1: -on} if on else {0: sides}, runs)

    @classmethod
    def _reduced(cls, top: Weights, bottom: Weights, times: int = 1) -> "Series":
        if (shared := gcd(*top.values(), *bottom.values())) > 1:
            top, bottom = ({n: w // shared for n, w in each.items()} for each in (top, bottom))
        return cls(top, bottom, times)

    @property
    def way(self) -> int:
        """1 if it runs on upward, -1 if downward, and 0 if it is bounded."""
        return int(max(self.bottom) > 0) - int(min(self.bottom) < 0)

    @property
    def keeps_its_sign(self) -> bool:
        powers = (*self.top, *self.bottom)
        return bool(min(powers) >= 0 or max(powers) <= 0)

    @property
    def mean(self) -> Fraction:
        top, bottom = self.top, self.bottom
        rise = sum(map(mul, top, top.values())) - sum(map(mul, bottom, bottom.values()))
        return Fraction(self.times * rise, sum(bottom.values()))

    @property
    def terms(self) -> int:
        """About how many there are once the power is multiplied out."""
        return (len(self.top) + len(self.bottom) - 2) * self.times + 2

    def multiplied_out(self, budget: Budget) -> tuple[Weights, Weights]:
        if self.times == 1:
            return self.top, self.bottom
        return power(self.top, self.times, budget), power(self.bottom, self.times, budget)

    def scaled(self, factor: int) -> "Series":
        top, bottom = self.top.items(), self.bottom.items()
        return Series(
            {n * factor: w for n, w in top}, {n * factor: w for n, w in bottom}, self.times
        )

    def plus(self, other: "Series", budget: Budget) -> "Series":
        (a, b), (c, d) = self.multiplied_out(budget), other.multiplied_out(budget)
        return self._reduced(multiplied(a, c, budget), multiplied(b, d, budget))

    def or_else(self, chance: Fraction, other: "Series", budget: Budget) -> "Series":
        """This with some chance, and otherwise the other."""
        (a, b), (c, d) = self.multiplied_out(budget), other.multiplied_out(budget)
        if b != d:
            a, c, b = multiplied(a, d, budget), multiplied(c, b, budget), multiplied(b, d, budget)
        ways, total = chance.as_integer_ratio()
        return self._reduced(weighed((ways, a), (total - ways, c)), weighed((total, b)))

    def after_a_run(self, again: Fraction, each: "Series", budget: Budget) -> "Series":
        """This, plus any number of `each`, of which there is one more with chance `again`."""
        (a, b), (c, d) = self.multiplied_out(budget), each.multiplied_out(budget)
        on, sides = again.as_integer_ratio()
        stopping, going_on = weighed((sides - on, d)), weighed((sides, d), (-on, c))
        return self._reduced(multiplied(a, stopping, budget), multiplied(going_on, b, budget))

    def so_many(self, each: "Series", budget: Budget) -> "Series":
        """The sum of this many of `each`, which must keep its sign."""
        above, below = each.multiplied_out(budget)
        degree = max(*self.top, *self.bottom)
        bits = max(map(int.bit_length, (*self.top.values(), *self.bottom.values())))
        growth = max(map(int.bit_length, below.values())) + len(below).bit_length()
        # Horner's rule in above / below, with top and bottom both multiplied through by `below`.
        top, bottom = ({0: part.get(degree, 0)} for part in (self.top, self.bottom))
        scale = {0: 1}
        for n in reversed(range(degree)):
            scale = multiplied(scale, below, budget)
            work = 300 + multiplying(bits, (degree - n) * growth)
            budget.spend(2000 + (len(top) + 2 * len(scale)) * work)
            top = weighed((1, multiplied(top, above, budget)), (self.top.get(n, 0), scale))
            bottom = weighed((1, multiplied(bottom, above, budget)), (self.bottom.get(n, 0), scale))
        return self._reduced(top, bottom, self.times)

    def thinned(self, chance: Fraction, budget: Budget) -> "Series":
        """How many of this many are left, if each stays with some chance."""
        stays, total = chance.as_integer_ratio()
        one = weighed((stays, {1: 1}), (total - stays, {0: 1}))
        return self.so_many(Series(one, {0: total}), budget)

    def if_all_but(
        self, failing: int, chance: Fraction, budget: Budget
    ) -> tuple[Fraction, "Series"]:
        """The chance that so many of these fail a test and the rest pass, and how many pass."""
        passing, total = chance.as_integer_ratio()
        tested = self._less(failing, budget).so_many(Series({1: passing}, {0: total}), budget)
        above, below = sum(tested.top.values()), sum(tested.bottom.values())
        given = self._reduced(
            weighed((below, tested.top)), weighed((above, tested.bottom)), tested.times
        )
        budget.spend(2 * reducing(*[tested.times * below.bit_length()] * 2))
        return Fraction(above, below) ** tested.times * (1 - chance) ** failing, given

    def _less(self, few: int, budget: Budget) -> "Series":
        """Each count less a few, times the ways to choose those: a derivative, and not chances."""
        if not few:
            return self
        top, bottom = self.multiplied_out(budget)
        under = bottom
        for n in range(1, few + 1):
            rising = multiplied(_derivative(top), bottom, budget)
            top = weighed((1, rising), (-n, multiplied(top, _derivative(bottom), budget)))
            under = weighed((n, multiplied(under, bottom, budget)))
        return Series(top, under)

    def first(self, count: int, budget: Budget) -> Sequence[Fraction]:
        """The chances of 0, 1 and so on, up to but not including `count`."""
        short = self.below(count, budget)
        budget.spend(count * (2000 + reducing(*[short.total.bit_length()] * 2)))
        return [Fraction(short.weights.get(n, 0), short.total) for n in range(count)]

    def past(self, count: int, budget: Budget) -> "Series":
        """How far past `count` it is, given that it gets so far."""
        short, (top, bottom) = self.below(count, budget), self.multiplied_out(budget)
        rest = weighed((short.total, top), (-1, multiplied(short.weights, bottom, budget)))
        bottom = weighed((short.missing, bottom))
        return self._reduced({n - count: weight for n, weight in rest.items()}, bottom)

    def below(self, edge: int, budget: Budget) -> Partial:
        """The outcomes that fall short of an edge, of one that does not run on downward."""
        weights, total, _ = self._expanded(edge - self._low, budget)
        short = {n: ways for n, ways in weights.items() if n < edge}
        return Partial(short, total, Interval(edge, inf))

    def listed(self, budget: Budget) -> Partial:
        way = self.way
        if way < 0:
            return self.scaled(-1).listed(budget).negated()
        if not way:
            top, bottom = self.multiplied_out(budget)
            return Partial(top, bottom[0])
        weights, total, edge = self._expanded(budget.reach, budget, budget.depth)
        budget.reach = edge - self._low
        return Partial(weights, total, Interval.around(edge, inf), self.mean)

    @property
    def _low(self) -> int:
        lowest: int = min(self.top)
        return lowest * self.times

    def _expanded(self, reach: int, budget: Budget, depth: int = 0) -> tuple[Weights, int, int]:
        """Weights for at least `reach` from the lowest, their total, and the first not listed."""
        top, bottom, times = self.top, self.bottom, self.times
        # A small power is quicker to multiply out and divide than to raise.
        if depth and times * (len(bottom) - 1) < len(top) + len(bottom):
            (top, bottom), times = self.multiplied_out(budget), 1
        start, low, step = min(top), self._low, gcd(*bottom)
        if times == 1 and max(top) - start < step:
            # As with one exploding die, the same pattern repeats at every step, only smaller.
            pattern, top = top, {0: sum(top.values())}
        else:
            step = gcd(step, *[n - start for n in top]) or 1
            pattern, top = {low: 1}, {(n - start) // step: weight for n, weight in top.items()}
        bottom = {n // step: weight for n, weight in bottom.items()}
        found, total = coefficients(top, bottom, times, -(-reach // step), budget, depth)
        budget.hold(len(found) * len(pattern), total.bit_length())
        weights = {
            shift + n: ways * weight
            for shift, ways in spread(found, 0, step).items()
            for n, weight in pattern.items()
        }
        return weights, total * sum(pattern.values()), low + step * len(found)


def _derivative(polynomial: Weights) -> Weights:
    return {n - 1: n * weight for n, weight in polynomial.items() if n}
