"""Limits on the work and the memory of one calculation. They count steps, never the clock."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from nightdeck.dice.intervals import ANYWHERE, Interval
from nightdeck.errors import TooCostly

USUAL_WORK = 600_000_000
"""In nanoseconds of a small laptop, roughly."""
MOST_OUTCOMES = 250_000
MOST_BITS_EACH = 500_000
MOST_BITS = 400_000_000
"""In all the weights of one distribution."""
MOST_BITS_IN_HAND = 1_000_000_000


class Deeper(Exception):
    """The open-ended dice must be followed farther before this can be decided."""


class Budget:
    depth = 0
    """Open-ended dice are followed until about 2 to the minus this is left."""
    reach = 0
    """How far the longest of them has run. A sum or a keep needs the others as far."""
    settles_for_bounds = has_settled = False
    """Whether `settled_for` may give up exactness to save work, and whether it has."""

    def __init__(self, work: float = USUAL_WORK) -> None:
        self.left = work

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0:
            raise too_costly()

    def hold(self, outcomes: float, bits: float) -> None:
        """Refuse a distribution of this size before it is built."""
        self.check_size(outcomes, bits)
        self.spend(outcomes * (150 + bits / 20))

    def check_size(self, outcomes: float, bits: float) -> None:
        if outcomes > MOST_OUTCOMES or bits > MOST_BITS_EACH or outcomes * bits > MOST_BITS:
            raise too_costly()

    def power(self, base: int, exponent: int) -> int:
        """A power that is paid for first."""
        bits = base.bit_length() * exponent
        self.check_size(1, bits)
        self.spend(2 * multiplying(bits / 2, bits / 2))
        result: int = base**exponent
        return result

    def go_through(self, outcomes: Collection[Any], bits: float, times: float = 1) -> None:
        """Pay for plain passes over a distribution. Fractions are slow to hash and compare."""
        try:
            size = max(map(int.bit_length, outcomes)) if outcomes else 0
            each = 200 + size / 10
        except TypeError:
            size = max(n.numerator.bit_length() + n.denominator.bit_length() for n in outcomes)
            each = 3000 + 10 * size + multiplying(size, size)
        self.spend(times * len(outcomes) * (each + bits / 20))
        self.pay_for_collisions(len(outcomes), size)

    def pay_for_collisions(self, outcomes: float, size: float) -> None:
        """Numbers of this many bits may all hash alike, which makes a dict of them quadratic."""
        if size > 60:
            self.spend(25 * outcomes**2)

    def settled_for(self, lost: Interval | None) -> Interval | None:
        """Where to put rolls with too many dice to list.

        Any of them might come out low, so an exact list needs many more dice than bounds do.
        """
        if not (lost and lost.way and self.settles_for_bounds):
            return lost
        self.has_settled = True
        return ANYWHERE

    @contextmanager
    def deeper_by(self, bits: int) -> Iterator[None]:
        self.depth += bits
        try:
            yield
        finally:
            self.depth -= bits


def too_costly() -> TooCostly:
    return TooCostly("the exact odds of this would take too long; a sampled estimate is quick")


def reducing(bits: float, by_bits: float) -> float:
    """The work of a long division or a greatest common divisor, both of which are quadratic."""
    return 200 + bits * by_bits / 600


def multiplying(bits: float, by_bits: float) -> float:
    """The work of one product. CPython has 30-bit digits, and uses Karatsuba past 70 of them."""
    short, long = bits / 30 + 1, by_bits / 30 + 1
    if short > long:
        short, long = long, short
    work: float = 40 + long * (2 + (1.5 * short if short < 70 else 11 * short**0.585))
    return work
