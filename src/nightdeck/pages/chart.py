"""Where the marks of a chart go, as percentages of its plot. The template draws them as SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from nightdeck.dice.numbers import Number
from nightdeck.dice.summary import brief

Series = Sequence[tuple[Number, float]]
"""Points, each an outcome and a chance, from left to right."""

_TICKS = 6


@dataclass(frozen=True)
class Chart:
    lines: dict[int, list[tuple[float, float]]]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]

    @classmethod
    def of(cls, numbered: Mapping[int, Series]) -> "Chart":
        series = numbered.values()
        left, right = min(s[0][0] for s in series), max(s[-1][0] for s in series)
        margin = Fraction(right - left) / 40 or Fraction(1)
        start, width = left - margin, right - left + 2 * margin
        y_step = _round_step(Fraction(max(chance for s in series for _, chance in s)))
        steps = math.ceil(max(chance for s in series for _, chance in s) / y_step - 1e-9)

        def x(outcome: Number) -> float:
            return round(float(100 * (outcome - start) / width), 2)

        def y(chance: float | Fraction) -> float:
            return round(100 - 100 * float(chance) / float(steps * y_step), 2)

        whole = all(outcome.denominator == 1 for s in series for outcome, _ in s)
        x_step = max(_round_step(width), Fraction(whole))
        ticks = range(math.ceil(start / x_step), math.floor((start + width) / x_step) + 1)
        return cls(
            {n: [(x(outcome), y(chance)) for outcome, chance in s] for n, s in numbered.items()},
            [(x(n * x_step), brief(n * x_step)) for n in ticks],
            [(y(n * y_step), f"{float(100 * n * y_step):g}%") for n in range(steps + 1)],
        )


def _round_step(span: Fraction) -> Fraction:
    """1, 2 or 5 times a power of ten, giving no more than a few ticks."""
    digits = math.log10(span.numerator) - math.log10(span.denominator * _TICKS)
    unit = Fraction(10) ** math.floor(digits)
    return next(step for n in (1, 2, 5, 10, 20) if (step := n * unit) * _TICKS >= span)
