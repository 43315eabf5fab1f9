"""Dice that ace: the top face is rolled again and added, without limit.

The dice package can only bound one such roll against another. Here that chance is exact: to
reach a total that is one die's size higher takes one more ace, so chances that are a whole
number of aces apart form a geometric series, and a geometric series has a closed sum.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from nightdeck.dice.die import Die, Throw


def roll_acing(die: Die[int], throw: Throw) -> int:
    total = face = throw(die)
    while face == len(die.faces):
        face = throw(die)
        total += face
    return total


@dataclass(frozen=True)
class Series:
    """An endless row of chances: the sum of some geometric series, each as (first term, ratio)."""

    parts: tuple[tuple[Fraction, Fraction], ...] = ()

    @classmethod
    def of(cls, parts: Iterable[tuple[Fraction, Fraction]]) -> "Series":
        by_ratio: defaultdict[Fraction, Fraction] = defaultdict(Fraction)
        for first, ratio in parts:
            by_ratio[ratio] += first
        return cls(tuple((first, ratio) for ratio, first in by_ratio.items()))

    @classmethod
    def constant(cls, chance: Fraction) -> "Series":
        return cls(((chance, Fraction(1)),))

    def __add__(self, other: "Series") -> "Series":
        return self.of(self.parts + other.parts)

    def __sub__(self, other: "Series") -> "Series":
        return self.of([*self.parts, *((-first, ratio) for first, ratio in other.parts)])

    def __mul__(self, other: "Series") -> "Series":
        return self.of((a * b, r * s) for a, r in self.parts for b, s in other.parts)

    def first(self) -> Fraction:
        return sum((first for first, _ in self.parts), Fraction())

    def total(self) -> Fraction:
        return sum((first / (1 - ratio) for first, ratio in self.parts), Fraction())


def reaching(dice: Iterable[Die[int]], total: int, step: int = 0) -> Series:
    """The chances that the best of the dice reaches `total`, then `step` more, and so on.

    `total` is at least 1, and `step` is a multiple of every die's size.
    """
    either = Series()
    for sides in (len(die.faces) for die in dice):
        aces, short = divmod(total - 1, sides)
        first = Fraction(sides - short, sides ** (aces + 1))
        this = Series(((first, Fraction(1, sides ** (step // sides))),))
        either = either + this - either * this
    return either
