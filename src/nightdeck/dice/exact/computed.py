"""Dice whose number or size is itself rolled."""

from collections.abc import Callable
from fractions import Fraction

from nightdeck.dice import intervals
from nightdeck.dice.die import Die, d
from nightdeck.dice.exact.budget import Budget
from nightdeck.dice.exact.kinds import Term, is_per_die
from nightdeck.dice.exact.partial import Partial, mixed
from nightdeck.dice.exact.sums import Sums
from nightdeck.dice.exact.terms import dice_odds, uncompounded
from nightdeck.dice.intervals import ANYWHERE
from nightdeck.dice.notation.modifiers import Modifiers
from nightdeck.dice.notation.tree import Dice, Node


def computed_odds(dice: Dice, odds_of: Callable[[Node], Partial], budget: Budget) -> Partial:
    counts = Partial.certain(dice.count) if isinstance(dice.count, int) else odds_of(dice.count)

    def with_die(die: Die[int]) -> Partial:
        budget.spend(20_000)
        if not (counts.lost and all(map(is_per_die, dice.modifiers.steps))):
            return _so_many(counts, die, dice.modifiers, budget)
        one = dice_odds(1, die, dice.modifiers, budget)
        if (total := _for_each_pip(dice.count, one, budget)) is not None:
            return total
        rest = intervals.combined(counts.lost, "*", one.span)
        total = _so_many(
            counts, die, dice.modifiers, budget, ANYWHERE if one.span.holds(0) else rest
        )
        mean = None if counts.mean is None or one.mean is None else counts.mean * one.mean
        return total.with_mean(mean)

    if isinstance(dice.die, Die):
        return with_die(dice.die)
    sides = odds_of(dice.die)
    parts = [(Fraction(w, sides.total), with_die(d(int(n)))) for n, w in sides.weights.items()]
    return mixed(parts, budget, sides.lost and ANYWHERE)


def _so_many(
    counts: Partial,
    die: Die[int],
    modifiers: Modifiers,
    budget: Budget,
    rest: intervals.Interval = ANYWHERE,
) -> Partial:
    budget.spend(10_000 * len(counts.weights))
    parts = [
        (Fraction(ways, counts.total), dice_odds(int(count), die, modifiers, budget))
        for count, ways in counts.weights.items()
    ]
    return mixed(parts, budget, counts.lost and rest)


def _for_each_pip(count: int | Node, one: Partial, budget: Budget) -> Partial | None:
    """If the count is an exploding sum, so is the whole, with `one` in place of each pip."""
    if not (
        isinstance(count, Dice) and isinstance(count.count, int) and isinstance(count.die, Die)
    ):
        return None
    term = Term(count.die, uncompounded(count.modifiers), budget)
    steps = term.modifiers.steps
    if term.compounding or not (term.is_never_negative and all(map(is_per_die, steps))):
        return None
    return Sums(term, steps, pip=one).of(term.fresh, count.count)
