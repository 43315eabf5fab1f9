"""Dice whose number or size is itself rolled."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from nightdeck.dice import intervals
from nightdeck.dice.die import Die, d
from nightdeck.dice.exact.budget import Budget
from nightdeck.dice.exact.kinds import Term, is_per_die
from nightdeck.dice.exact.partial import Partial, added, mixed, repeated
from nightdeck.dice.exact.sums import Sums
from nightdeck.dice.exact.terms import dice_odds, uncompounded
from nightdeck.dice.intervals import ANYWHERE
from nightdeck.dice.notation.modifiers import Modifiers
from nightdeck.dice.notation.tree import Chain, Constant, Dice, Node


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
    match count:
        case Constant(int(pips)):
            return repeated(one, pips, budget)
        case Chain(first, rest) if all(sign == "+" for sign, _ in rest):
            parts = [_for_each_pip(part, one, budget) for part in (first, *(n for _, n in rest))]
            if all(parts):
                return reduce(lambda a, b: added(a, b, budget), filter(None, parts))
        case Dice(int(dice), Die() as die, modifiers):
            term = Term(die, uncompounded(modifiers), budget)
            steps = term.modifiers.steps
            if term.is_never_negative and all(map(is_per_die, steps)) and not term.compounding:
                return Sums(term, steps, pip=one).of(term.fresh, dice)
    return None
