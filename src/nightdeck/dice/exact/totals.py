"""Ways of putting totals together that keep them in closed form where they can."""

from collections.abc import Sequence
from fractions import Fraction

from nightdeck.dice.exact.arithmetic import combined
from nightdeck.dice.exact.budget import Budget
from nightdeck.dice.exact.partial import Partial, added, mixed
from nightdeck.dice.exact.repeats import repeated, repeated_by
from nightdeck.dice.exact.series import Series
from nightdeck.dice.intervals import Interval

Total = Partial | Series
_MOST_TERMS = 300
"""A longer power is quicker to list than to multiply out."""
_FACTORS = range(1, 21)
"""A series is listed at every whole number, so it does not suit totals that are far apart."""


def all_listed(totals: Sequence[Total], budget: Budget) -> list[Partial]:
    """The largest is listed first, since the others have to run as far."""
    series = [total for total in totals if isinstance(total, Series)]
    if len(series) > 1:
        series.sort(key=lambda total: abs(total.mean), reverse=True)
    found = {id(total): total.listed(budget) for total in series}
    return [found[id(total)] if isinstance(total, Series) else total for total in totals]


def plus(a: Total, b: Total, budget: Budget) -> Total:
    if type(a) is Partial and type(b) is Partial:
        return added(a, b, budget)
    if both := _both_series(a, b):
        return both[0].plus(both[1], budget)
    first, second = all_listed((a, b), budget)
    return added(first, second, budget)


def times(a: Total, b: Total, budget: Budget) -> Total:
    if type(a) is Partial and (type(b) is Series or a.total == 1):
        a, b = b, a
    if type(a) is Series and type(b) is Partial and (factor := b.small_constant or 0) in _FACTORS:
        return a.scaled(factor)
    return combined(a.listed(budget), "*", b.listed(budget), budget)


def either(chance: Fraction, a: Total, b: Total, budget: Budget) -> Total:
    """The first with some chance, and otherwise the second."""
    if chance in (0, 1):
        return a if chance else b
    if both := _both_series(a, b):
        return both[0].or_else(chance, both[1], budget)
    return any_of([(chance, a), (1 - chance, b)], budget)


def any_of(
    parts: Sequence[tuple[Fraction, Total]], budget: Budget, rest: Interval | None = None
) -> Total:
    """One of several, each with its chance. Any chance left over lies in `rest`."""
    if len(parts) == 1 and parts[0][0] == 1:
        return parts[0][1]
    totals = all_listed([total for _, total in parts], budget)
    return mixed([*zip([chance for chance, _ in parts], totals, strict=True)], budget, rest)


def summed(count: int | Series, each: Total, budget: Budget) -> Total:
    """The sum of so many of these."""
    if isinstance(count, int):
        if isinstance(each, Series) and count:
            return Series(each.top, each.bottom, each.times * count)
        return repeated(each.listed(budget), count, budget)
    if (series := Series.of(each)) and series.keeps_its_sign:
        return count.so_many(series, budget)

    each = each.listed(budget)
    mean = None if each.mean is None else count.mean * each.mean
    if each.lost and each.lost.way > 0 and each.span.low >= 0:
        # One that is not listed stands at the edge, and the sums that it is part of are cut off.
        edged = Series(each.weights | {each.lost.low: each.missing}, {0: each.total})
        return count.so_many(edged, budget).below(each.lost.low, budget).with_mean(mean)
    # With those that add nothing left out, a greater count may be sure to give a greater sum.
    if nothing := each.weights.get(0):
        count = count.thinned(1 - Fraction(nothing, each.total), budget)
        others = {n: ways for n, ways in each.weights.items() if n}
        each = Partial(others, each.total - nothing, each.lost)
    return repeated_by(count.listed(budget), each, budget).with_mean(mean)


def chained(again: Fraction, going_on: Total, ending: Total, budget: Budget) -> Total:
    """One new die: a run of faces that explode, each with chance `again`, and one that does not."""
    if not again:
        return ending
    each, last = Series.of(going_on), Series.of(ending)
    if each and last and each.keeps_its_sign and not (each.way or last.way):
        return last.after_a_run(again, each, budget)
    return plus(summed(Series.explosions(again), going_on, budget), ending, budget)


def _both_series(a: Total, b: Total) -> tuple[Series, Series] | None:
    """Both in closed form, if one is so already and that is worth keeping."""
    if not (isinstance(a, Series) or isinstance(b, Series)):
        return None
    first, second = Series.of(a), Series.of(b)
    if not (first and second) or first.way * second.way < 0:
        return None
    too_long = any(each.times > 1 and each.terms > _MOST_TERMS for each in (first, second))
    return None if too_long else (first, second)
