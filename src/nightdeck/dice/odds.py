"""Exact odds, held as integer weights."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Odds(Generic[T]):
    """Each outcome that can occur, with the number of ways out of `total` in which it does."""

    weights: Mapping[T, int]
    total: int

    @classmethod
    def of(cls, equally_likely: Iterable[T]) -> "Odds[T]":
        weights = Counter(equally_likely)
        return cls(weights, weights.total())

    def chance(self, outcome: T) -> Fraction:
        return Fraction(self.weights.get(outcome, 0), self.total)

    def chance_that(self, holds: Callable[[T], object]) -> Fraction:
        ways = sum(weight for outcome, weight in self.weights.items() if holds(outcome))
        return Fraction(ways, self.total)

    def mean_of(self, measure: Callable[[T], int]) -> Fraction:
        ways = sum(measure(outcome) * weight for outcome, weight in self.weights.items())
        return Fraction(ways, self.total)
