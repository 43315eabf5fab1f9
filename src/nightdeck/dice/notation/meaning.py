"""Refuses what reads well and means nothing, before any die is rolled or any odds are worked."""

from itertools import pairwise
from typing import TYPE_CHECKING

from nightdeck.dice.die import Die, d
from nightdeck.dice.notation.modifiers import Explode, Match, Modifiers, Picks, Reroll, is_picked
from nightdeck.dice.notation.spans import is_whole, size_of, span_of, usual_magnitude
from nightdeck.dice.notation.tree import Dice, Node
from nightdeck.dice.numbers import MOST_BITS
from nightdeck.errors import BadInput, TooCostly

if TYPE_CHECKING:
    from nightdeck.dice.exact.budget import Budget
    from nightdeck.dice.exact.partial import Partial

MOST_SIDES = 10**12
_CHECKING_BUDGET = 30_000_000


class Meaning:
    """Checks the parts of one expression. Spans settle most questions, and exact odds the rest."""

    _budget: "Budget | None" = None

    def check_operator(self, left: Node, sign: str, right: Node) -> None:
        if sign != "**":
            if self._can_be_zero(right):
                raise BadInput(
                    f"this can divide by zero; a clamp such as {{{right},1}}kh1 would not"
                )
            return
        if self._can_be_fractional(right):
            raise BadInput("an exponent must be a whole number; floor() or round() makes one")
        if self._can_be_below(right, 0) and self._can_be_zero(left):
            raise BadInput("this can raise zero to a negative power, which divides by zero")
        if size_of(left) * usual_magnitude(right) > MOST_BITS:
            raise BadInput("this power can come to more than the limit of 10,000 digits")

    def dice_thrown(self, dice: Dice) -> float:
        """How many dice the term throws on average, at its largest."""
        count, die = dice.count, dice.die
        if isinstance(count, Node):
            count = self._computed(count, 0, "a number of dice")
        if isinstance(die, Node):
            if self._computed(die, 1, "a number of sides") > MOST_SIDES:
                raise BadInput(f"a die can have {MOST_SIDES:,} sides at most")
            # The smallest die is the likeliest to explode or be rerolled for ever.
            die = d(self._smallest(die))
        return min(count, 1e18) * _growth(die, dice.modifiers) if dice.modifiers.steps else count

    def _computed(self, node: Node, least: int, what: str) -> int:
        if self._can_be_fractional(node) or self._can_be_below(node, least):
            advice = (
                f"floor() makes it whole, and {{{node},{least}}}kh1 keeps it from falling lower"
            )
            raise BadInput(f"{what} must be whole and at least {least}; {advice}")
        return int(usual_magnitude(node))

    def _smallest(self, sides: Node) -> int:
        low = span_of(sides).low
        odds = self._odds(sides) if low <= 1 else None
        return int(max(1, odds.span.low if odds else low))

    def _can_be_zero(self, node: Node) -> bool:
        if not span_of(node).holds(0):
            return False
        odds = self._odds(node)
        return not odds or 0 in odds.weights or bool(odds.lost and odds.lost.holds(0))

    def _can_be_below(self, node: Node, least: int) -> bool:
        if span_of(node).low >= least:
            return False
        odds = self._odds(node)
        return not odds or odds.span.low < least

    def _can_be_fractional(self, node: Node) -> bool:
        if is_whole(node):
            return False
        odds = self._odds(node)
        return not odds or bool(odds.lost) or any(n.denominator != 1 for n in odds.weights)

    def _odds(self, node: Node) -> "Partial | None":
        """Nothing if they cost too much. What cannot be ruled out is then taken as possible."""
        from nightdeck.dice.exact.budget import Budget
        from nightdeck.dice.exact.evaluation import worked_out

        self._budget = self._budget or Budget(_CHECKING_BUDGET)
        try:
            return worked_out(node, self._budget)
        except TooCostly:
            return None


def _growth(die: Die[int], modifiers: Modifiers) -> float:
    growth, compounded = 1.0, set()
    for step in modifiers.steps:
        if isinstance(step, Explode):
            picks, repeats = step.on(die), step.style != "xo"
            if step.style == "!!":
                compounded |= {
                    face for face in (-1, 1) if face in die.faces and is_picked(picks, face)
                }
        elif isinstance(step, Reroll):
            picks, repeats = step.picks, step.until_clear
        else:
            continue
        sides = len(die.faces)
        clear = sides - faces_picked(die, picks)
        if step.limit is not None and repeats:
            growth += step.limit if not clear else min(step.limit, growth * sides / clear)
        elif not repeats:
            growth *= 2 - clear / sides if isinstance(step, Explode) else 1
        elif clear:
            growth *= sides / clear
        else:
            once = "xo" if isinstance(step, Explode) else "ro"
            problem = f"every face of a {die.name} meets {step}, so it would never finish"
            raise BadInput(f"{problem}; leave a face out, or use {once} to do it once")
    if len(compounded) == 2:
        raise BadInput("Fate dice can compound upward or downward, not both; ! can do both")
    return growth


def faces_picked(die: Die[int], picks: Picks) -> int:
    """Counted a stretch at a time, since a die may have a billion faces."""
    faces = die.faces
    if len(picks) == 1 and isinstance(only := picks[0], Match) and only.sign == "==":
        return int(only.number in faces)
    if len(faces) <= 20:
        return sum(is_picked(picks, face) for face in faces)
    numbers = [pick.number + n for pick in picks if isinstance(pick, Match) for n in (0, 1)]
    edges = sorted({1, len(faces) + 1, *(n for n in numbers if n in faces)})
    return sum(end - start for start, end in pairwise(edges) if is_picked(picks, start))
