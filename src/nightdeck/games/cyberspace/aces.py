"""Dice that ace: the top face is rolled again and added, without limit.

The dice package can only bound one such roll against another. Here that chance is exact: to
reach a total that is one die's size higher takes one more ace, so chances that are a whole
number of aces apart form a geometric series, and a geometric series has a closed sum.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from nightdeck.dice.die import Die, Throw


def roll_acing(die: Die[int], throw: Throw) -> int:
    total = face = throw(die)
    while face == len(die.faces):
        face = throw(die)
        total += face
    return total


@dataclass(frozen=True)
class Series:
    """An endless row of chances: the sum of some geometric series.

    It holds whole numbers over one denominator, since fractions would be reduced at every step.
    """

    parts: dict[int, int]
    """The first term of each, by what its terms are divided by."""
    over: int = 1

    @classmethod
    def constant(cls, chance: Fraction) -> "Series":
        return cls({1: chance.numerator}, chance.denominator)

    def __add__(self, other: "Series") -> "Series":
        over = lcm(self.over, other.over)
        parts: defaultdict[int, int] = defaultdict(int)
        for series in self, other:
            for divisor, first in series.parts.items():
                parts[divisor] += first * (over // series.over)
        return Series(parts, over)

    def __sub__(self, other: "Series") -> "Series":
        return self + Series({d: -first for d, first in other.parts.items()}, other.over)

    def __mul__(self, other: "Series") -> "Series":
        parts: defaultdict[int, int] = defaultdict(int)
        for divisor, first in self.parts.items():
            for its_divisor, its_first in other.parts.items():
                parts[divisor * its_divisor] += first * its_first
        return Series(parts, self.over * other.over)

    def first(self) -> Fraction:
        return Fraction(sum(self.parts.values()), self.over)

    def total(self) -> Fraction:
        sums = (Fraction(first * d, d - 1) for d, first in self.parts.items())
        return sum(sums, Fraction()) / self.over


NEVER = Series({})


def reaching(dice: Iterable[Die[int]], total: int, step: int = 0) -> Series:
    """The chances that the best of the dice reaches `total`, then `step` more, and so on.

    `total` is at least 1, and `step` is a multiple of every die's size.
    """
    either = NEVER
    for sides in (len(die.faces) for die in dice):
        aces, short = divmod(total - 1, sides)
        this = Series({sides ** (step // sides): sides - short}, sides ** (aces + 1))
        either = either + this - either * this if either.parts else this
    return either
