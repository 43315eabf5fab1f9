"""Shares and means with their 95% intervals."""

from collections.abc import Mapping
from itertools import accumulate
from math import sqrt
from statistics import NormalDist
from typing import Self, TypeVar

from msgspec import Struct

K = TypeVar("K")
Z = NormalDist().inv_cdf(0.975)
_STUDENTS_TABLE = 12.706, 4.303, 3.182, 2.776


class Share(Struct, frozen=True):
    count: int
    share: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, runs: int) -> Self:
        """Wilson's interval, which stays honest when nearly all plays go one way."""
        if not runs:
            return cls(0, 0.0, 0.0, 1.0)
        centre = (count + Z**2 / 2) / (runs + Z**2)
        margin = Z * sqrt(count * (runs - count) / runs + Z**2 / 4) / (runs + Z**2)
        low, high = (centre - margin if count else 0.0), (centre + margin if count < runs else 1.0)
        return cls(count, count / runs, low, high)


class Measure(Struct, frozen=True):
    """`low` and `high` bound the mean. The rest say how single plays are spread."""

    mean: float
    low: float
    high: float
    least: int
    median: int
    p90: int
    most: int
    counts: dict[int, int]

    @classmethod
    def of(cls, counts: Mapping[int, int]) -> Self:
        ordered, runs = dict(sorted(counts.items())), sum(counts.values())
        total = sum(value * n for value, n in ordered.items())
        scatter = runs * sum(value**2 * n for value, n in ordered.items()) - total**2
        margin = _students_t(runs - 1) * sqrt(scatter / (runs - 1)) / runs if runs > 1 else 0.0
        mean = total / runs
        spread = min(ordered), quantile(ordered, 0.5), quantile(ordered, 0.9), max(ordered)
        low = max(mean - margin, min(0, *ordered))
        return cls(mean, low, mean + margin, *spread, ordered)


def quantile(ordered: Mapping[K, int], share: float) -> K:
    """The first key by which that share of the counts has been reached."""
    needed = share * sum(ordered.values())
    return next(
        k for k, n in zip(ordered, accumulate(ordered.values()), strict=True) if n >= needed
    )


def _students_t(freedom: int) -> float:
    """From the table, and then by Fisher's expansion about the normal, which is within 0.2%."""
    if freedom <= len(_STUDENTS_TABLE):
        return _STUDENTS_TABLE[freedom - 1]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
