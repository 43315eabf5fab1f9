"""Refuses what reads well and means nothing, before any die is rolled or any odds are worked."""

from collections.abc import Sequence
from math import ceil, inf
from typing import TYPE_CHECKING

from nightdeck.dice.die import Die, d
from nightdeck.dice.notation.limits import (
    MOST_BITS_IN_POWERS,
    MOST_DICE,
    MOST_IN_A_ROW,
    MOST_LOOKS,
    MOST_SIDES,
)
from nightdeck.dice.notation.modifiers import Clamp, Explode, Reroll, Step
from nightdeck.dice.notation.picks import faces_picked, is_picked
from nightdeck.dice.notation.spans import is_whole, size_of, span_of, usual_magnitude
from nightdeck.dice.notation.tree import FATE, Constant, Node
from nightdeck.dice.numbers import MOST_BITS
from nightdeck.errors import BadInput, TooCostly

if TYPE_CHECKING:
    from nightdeck.dice.exact.budget import Budget
    from nightdeck.dice.exact.partial import Partial

_CHECKING_BUDGET = 60_000_000
_LONGEST_QUOTE = 60


class Meaning:
    """Checks the parts of one expression. Spans settle most questions, and exact odds the rest."""

    dice: float = 0
    """About how many the parts so far throw, at most."""
    _in_a_row: float = 0
    _looks: float = 0
    _bits: float = 0
    _budget: "Budget | None" = None

    def check_operator(self, left: Node, sign: str, right: Node) -> None:
        if sign == "**":
            self._check_power(left, right)
        elif self._can_be_zero(right):
            advice = f"{_at_least(1, right)} keeps the divisor above it"
            raise BadInput(f"this can divide by zero; {advice}")

    def _check_power(self, base: Node, exponent: Node) -> None:
        if self._can_be_fractional(exponent):
            raise BadInput("an exponent must be a whole number; floor() or round() makes one")
        if self._can_be_below(exponent, 0) and self._can_be_zero(base):
            raise BadInput("this can raise zero to a negative power, which divides by zero")
        bits = size_of(base) * usual_magnitude(exponent)
        if bits > MOST_BITS:
            raise BadInput("this power can come to more than the limit of 10,000 digits")
        self._bits += bits
        if self._bits > MOST_BITS_IN_POWERS:
            raise BadInput("these powers can come to more than the limit of 30,000 digits in all")

    def check_dice(self, count: int | Node, die: Die[int] | Node, steps: Sequence[Step]) -> None:
        if not isinstance(count, int):
            count = self._most(count, 0, "a number of dice")
        if isinstance(die, Die):
            throws = _throws(die, steps) if steps else 1
        else:
            throws = self._most_throws(die, steps)
        # The count may be too large for a float, and the throws may be infinite.
        thrown = inf if count > MOST_DICE else count and count * throws
        self.dice += thrown
        if self.dice > MOST_DICE:
            raise BadInput(f"the limit is {MOST_DICE:,} dice in a roll, explosions included")
        if not (steps and thrown):
            return
        self._in_a_row += throws - 1
        if self._in_a_row > MOST_IN_A_ROW:
            raise BadInput(f"the limit is {MOST_IN_A_ROW:,} explosions and rerolls in a row")
        for step in steps:
            self._looks += thrown if type(step) is Clamp else thrown * (len(step.picks) or 1)
        if self._looks > MOST_LOOKS:
            raise BadInput(f"the limit is {MOST_LOOKS:,} for dice times their modifiers")

    def _most(self, node: Node, least: int, what: str) -> int:
        if self._can_be_fractional(node):
            raise BadInput(f"{what} must be whole; floor() or round() makes it so")
        if self._can_be_below(node, least):
            advice = f"{_at_least(least, node)} keeps it from falling lower"
            raise BadInput(f"{what} must be at least {least}; {advice}")
        return int(usual_magnitude(node))

    def _most_throws(self, sides: Node, steps: Sequence[Step]) -> float:
        """The smallest die is the likeliest never to finish, and the largest can take longest."""
        if (most := self._most(sides, 1, "a number of sides")) > MOST_SIDES:
            raise BadInput(f"a die can have {MOST_SIDES:,} sides at most")
        try:
            of_smallest = _throws(d(ceil(max(1, span_of(sides).low))), steps)
        except BadInput:
            # A span can be wider than the truth, and hold a die that is never thrown.
            of_smallest = _throws(d(ceil(max(1, self._odds(sides).span.low))), steps)
        return max(of_smallest, _throws(d(most), steps))

    def _can_be_zero(self, node: Node) -> bool:
        if isinstance(node, Constant):
            return not node.value
        if not span_of(node).holds(0):
            return False
        odds = self._odds(node)
        return 0 in odds.weights or bool(odds.lost and odds.lost.holds(0))

    def _can_be_below(self, node: Node, least: int) -> bool:
        return bool(span_of(node).low < least and self._odds(node).span.low < least)

    def _can_be_fractional(self, node: Node) -> bool:
        if is_whole(node):
            return False
        odds = self._odds(node)
        return bool(odds.lost) or any(n.denominator != 1 for n in odds.weights)

    def _odds(self, node: Node) -> "Partial":
        # Few expressions come this far, and the rest should not wait for the import.
        from nightdeck.dice.exact.budget import Budget
        from nightdeck.dice.exact.evaluation import worked_out

        self._budget = self._budget or Budget(_CHECKING_BUDGET)
        try:
            return worked_out(node, self._budget)
        except TooCostly:
            advice = f"a form such as {_at_least(1, node, floored=True)} needs no checking"
            raise BadInput(f"it takes too long to check what this can come to; {advice}") from None


def _at_least(least: int, node: Node, *, floored: bool = False) -> str:
    text = str(node) if len(str(node)) <= _LONGEST_QUOTE else "..."
    return f"{{{f'floor({text})' if floored and not is_whole(node) else text}}}min{least}"


def _throws(die: Die[int], steps: Sequence[Step]) -> float:
    """How many throws one die leads to on average, or somewhat more."""
    throws = live = 1.0
    for step in steps:
        if type(step) is Explode:
            picks, repeats = step.on(die), step.style != "xo"
        elif type(step) is Reroll:
            picks, repeats = step.picks, step.until_clear
        else:
            continue
        more = live
        if repeats:
            share = faces_picked(die, picks) / len(die.faces)
            if share == 1 and step.limit is None:
                raise _endless(die, step)
            # An earlier modifier may have left only dice that this one picks.
            more = inf if share == 1 else (share if step is steps[0] else live) / (1 - share)
        if step.limit is not None:
            more = min(more, step.limit)
        throws += more
        if type(step) is Explode and step.style != "!!":
            live += more
    if die is FATE and _compounds(die, steps, -1) and _compounds(die, steps, 1):
        raise BadInput("Fate dice can compound upward or downward, not both; ! can do both")
    return throws


def _endless(die: Die[int], step: Step) -> BadInput:
    once = "xo" if isinstance(step, Explode) else "ro"
    problem = f"every face of a {die.name} meets {step}, so it would never finish"
    return BadInput(f"{problem}; leave a face out, or use {once} to do it once")


def _compounds(die: Die[int], steps: Sequence[Step], face: int) -> bool:
    compounding = (step for step in steps if isinstance(step, Explode) and step.style == "!!")
    return any(is_picked(step.on(die), face) for step in compounding)
