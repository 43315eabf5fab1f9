"""Arithmetic on ranges of numbers. A result may be wider than the truth, never narrower."""

import math
from math import inf
from typing import Any, NamedTuple

from nightdeck.dice.numbers import COMPARISONS, FUNCTIONS, OPERATORS

_HUGE = 10**300
"""Past this an end is let go to infinity, with which a larger integer could not be mixed."""


class Interval(NamedTuple):
    low: Any
    high: Any
    """Each is an exact number, or infinite."""

    @classmethod
    def around(cls, *ends: Any) -> "Interval":
        low, high = min(ends), max(ends)
        return cls(
            -inf if low < -_HUGE else min(low, _HUGE), inf if high > _HUGE else max(high, -_HUGE)
        )

    def holds(self, number: Any) -> bool:
        return bool(self.low <= number <= self.high)

    @property
    def way(self) -> int:
        """1 if it runs on upward only, -1 if downward only, and otherwise 0."""
        return int(self.high == inf) - int(self.low == -inf)

    @property
    def magnitude(self) -> Any:
        return max(-self.low, self.high)


ANYWHERE = Interval(-inf, inf)


def applied(function: str, x: Interval) -> Interval:
    if function == "-":
        return Interval(-x.high, -x.low)
    if function == "abs":
        return Interval(0 if x.holds(0) else min(map(abs, x)), x.magnitude)
    return Interval(*(end if abs(end) == inf else FUNCTIONS[function](end) for end in x))


def combined(a: Interval, sign: str, b: Interval) -> Interval:
    match sign:
        case "+":
            return Interval.around(a.low + b.low, a.high + b.high)
        case "-":
            return combined(a, "+", applied("-", b))
        case "*":
            return Interval.around(*(_times(x, y) for x in a for y in b))
        case "/" | "//":
            return (
                ANYWHERE
                if b.holds(0)
                else Interval.around(*[_over(x, sign, y) for x in a for y in b])
            )
        case "%":
            return Interval.around(0, *b)
        case "rem":
            return Interval(-b.magnitude if a.low < 0 else 0, b.magnitude if a.high > 0 else 0)
        case "**":
            return _power(a, b)
    return _compared(a, sign, b)


def _times(x: Any, y: Any) -> Any:
    if x and y and inf in (abs(x), abs(y)):
        return inf if (x > 0) == (y > 0) else -inf
    return x * y if x and y else 0


def _over(x: Any, sign: str, y: Any) -> Any:
    if abs(y) == inf:
        return 0
    return _times(x, y) if abs(x) == inf else OPERATORS[sign](x, y)


def _power(base: Interval, exponent: Interval) -> Interval:
    if exponent.low < 0:
        return Interval(0, inf) if base.low >= 0 else ANYWHERE
    most = _raised(max(1, base.magnitude), exponent.high, math.ceil)
    if base.low >= 1:
        return Interval.around(_raised(base.low, exponent.low, math.floor), most)
    return Interval.around(0 if base.low >= 0 else -most, most)


def _raised(base: Any, exponent: Any, whole: Any) -> Any:
    base = base if base == inf else whole(base)
    if base == 1 or not exponent:
        return 1
    if inf in (base, exponent) or exponent > 1000 or exponent * math.log10(base) > 301:
        return _HUGE + 1
    return base ** whole(exponent)


def _compared(a: Interval, sign: str, b: Interval) -> Interval:
    gap = combined(a, "-", b)
    answers = [int(COMPARISONS[sign](n, 0)) for n in (*gap, *((0,) if gap.holds(0) else ()))]
    return Interval(min(answers), max(answers))
