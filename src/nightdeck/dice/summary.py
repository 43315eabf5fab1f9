"""A distribution cut down to what a person can take in, for a terminal or a page."""

import math
from decimal import Context
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from nightdeck.dice.distribution import Distribution
from nightdeck.dice.numbers import Number, written

_PERCENTILES = (5, 25, 50, 75, 95)
_NEGLIGIBLE = 5e-5
"""A tail of less than this is left off a chart that has no room for every outcome."""


class Row(NamedTuple):
    """One outcome, or a range of them. `at_least` is from its low end, `at_most` its high."""

    low: Number
    high: Number
    chance: float
    at_least: float
    at_most: float
    outcomes: int = 1

    @property
    def label(self) -> str:
        return (
            brief(self.low) if self.low == self.high else f"{brief(self.low)} to {brief(self.high)}"
        )


def rows(odds: Distribution) -> list[Row]:
    lowest, total = next(iter(odds.weights)), odds.total
    # What is not listed lies below the list if the dice are open-ended downward.
    up_to_lowest = odds.at_most(lowest)
    below = 0
    if isinstance(up_to_lowest, Fraction):
        below = int(up_to_lowest * total) - odds.weights[lowest]
    listed = []
    for n, ways in odds.weights.items():
        listed.append(Row(n, n, ways / total, (total - below) / total, (below + ways) / total))
        below += ways
    return listed


def bars(odds: Distribution, most: int) -> list[Row]:
    """No more than `most` rows: the thin tails go first, and then neighbours are taken together."""
    every = rows(odds)
    if len(every) > most or odds.beyond:
        every = [row for row in every if min(row.at_least, row.at_most) > _NEGLIGIBLE]
    if len(every) <= most:
        return every
    start, width = every[0].low, Fraction(every[-1].low - every[0].low) / (most - 1)
    width = Fraction(math.ceil(width)) if width > 1 else width
    ranges = (list(same) for _, same in groupby(every, lambda row: (row.low - start) // width))
    return [
        same[0]._replace(
            high=same[-1].low,
            chance=sum(row.chance for row in same),
            at_most=same[-1].at_most,
            outcomes=len(same),
        )
        for same in ranges
    ]


def percentiles(odds: Distribution) -> dict[int, Number]:
    return {share: odds.percentile(share) for share in _PERCENTILES}


def facts(odds: Distribution) -> dict[str, str]:
    """The mean and the spread in words. What is not exact says "about"."""
    mean, roughly, deviation = odds.mean, odds.approximate_mean, odds.deviation
    if mean is None:
        average = "not known" if roughly is None else f"about {roughly:.6g}"
    else:
        is_short = mean.denominator < 10**12 and abs(mean) < 10**12
        fraction = f" ({written(mean)})" if is_short and mean.denominator > 1 else ""
        average = decimal(mean, 6) + fraction
    marks = {share: brief(n) for share, n in percentiles(odds).items()}
    return {
        "Mean": average,
        "Standard deviation": "not known" if deviation is None else f"about {deviation:.4g}",
        "Median": marks[50],
        "Percentiles 25 to 75": f"{marks[25]} to {marks[75]}",
        "Percentiles 5 to 95": f"{marks[5]} to {marks[95]}",
    }


def caveat(odds: Distribution, shown: list[Row]) -> str:
    """How what is shown falls short of the whole, exact truth."""
    notes = []
    if odds.precision == "sampled":
        error = 100 / math.sqrt(odds.total)
        notes.append(
            f"An estimate from {odds.total:,} sampled rolls, good to about {error:.1f} points."
        )
    if odds.precision == "bounds":
        notes.append("Bounds: each chance may be up to one in a billion higher than it is given.")
    listed = list(odds.weights)
    if odds.beyond or (shown[0].low, shown[-1].high) != (listed[0], listed[-1]):
        notes.append("The unlikeliest outcomes, under 0.01% in all, are not shown.")
    return " ".join(notes)


def decimal(number: Number, digits: int = 17) -> str:
    """Whole numbers in full, and fractions to so many digits. A float could overflow."""
    if number.denominator == 1:
        return written(number)
    return str(Context(prec=digits).divide(number.numerator, number.denominator))


def brief(number: Number) -> str:
    text = written(number)
    return text if len(text) <= 16 else str(Context(prec=6).divide(*number.as_integer_ratio()))
