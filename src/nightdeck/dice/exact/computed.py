"""Dice whose number or size is itself rolled."""

from collections.abc import Callable
from fractions import Fraction

from nightdeck.dice.die import Die, d
from nightdeck.dice.exact.budget import Budget, Deeper
from nightdeck.dice.exact.methods import dice_odds
from nightdeck.dice.exact.partial import Partial, mixed
from nightdeck.dice.exact.repeats import repeated_by, so_many_lost
from nightdeck.dice.exact.series import Series
from nightdeck.dice.exact.steps import is_per_die
from nightdeck.dice.exact.totals import Total, any_of, summed
from nightdeck.dice.intervals import ANYWHERE
from nightdeck.dice.notation.modifiers import Modifiers
from nightdeck.dice.notation.tree import Dice, Node


def computed_odds(dice: Dice, total_of: Callable[[Node], Total], budget: Budget) -> Total:
    counts = dice.count if isinstance(dice.count, int) else total_of(dice.count)

    def with_die(die: Die[int]) -> Total:
        budget.spend(20_000)
        if isinstance(counts, Partial):
            return _so_many(counts, die, dice.modifiers, budget)
        return dice_odds(counts, die, dice.modifiers, budget)

    if isinstance(dice.die, Die):
        return with_die(dice.die)
    sides = total_of(dice.die).listed(budget)
    parts = [(chance, with_die(d(int(n)))) for n, chance in sides.chances(budget)]
    return any_of(parts, budget, sides.lost and ANYWHERE)


def _so_many(counts: Partial, die: Die[int], modifiers: Modifiers, budget: Budget) -> Total:
    if not counts.weights:
        raise Deeper
    if (counts.lost or max(counts.weights)) and all(map(is_per_die, modifiers.steps)):
        return _independent(counts, dice_odds(1, die, modifiers, budget), budget)
    parts = [
        (chance, dice_odds(int(n), die, modifiers, budget)) for n, chance in counts.chances(budget)
    ]
    return any_of(parts, budget, counts.lost and ANYWHERE)


def _independent(counts: Partial, one: Total, budget: Budget) -> Total:
    """The sum of a rolled number of dice that take no notice of each other."""
    if isinstance(one, Partial):
        total = repeated_by(counts, one, budget)
    else:
        placed = sum(counts.weights.values())
        series = summed(Series(counts.weights, {0: placed}), one, budget)
        if not counts.lost:
            return series
        rest = so_many_lost(counts.lost, one.listed(budget), budget)
        total = mixed([(Fraction(placed, counts.total), series.listed(budget))], budget, rest)
    if not total.lost or counts.mean is None or one.mean is None:
        return total
    return total.with_mean(counts.mean * one.mean)
