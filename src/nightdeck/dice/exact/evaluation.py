"""The odds of a whole expression, to whatever depth is needed."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from nightdeck.dice.die import Die, d
from nightdeck.dice.exact.arithmetic import applied, combined
from nightdeck.dice.exact.budget import Budget, Deeper
from nightdeck.dice.exact.kinds import is_per_die
from nightdeck.dice.exact.partial import Partial, mixed
from nightdeck.dice.exact.terms import dice_odds, group_odds
from nightdeck.dice.intervals import ANYWHERE
from nightdeck.dice.intervals import combined as interval
from nightdeck.dice.notation.tree import Call, Chain, Constant, Dice, Group, Labelled, Node

ONE_IN = 10**9
"""Less than one part in this is left unlisted."""
_FIRST_DEPTH = 38


def worked_out(
    node: Node, budget: Budget, far_enough: Callable[[Partial], bool] | None = None
) -> Partial:
    budget.depth = _FIRST_DEPTH
    while True:
        with suppress(Deeper):
            odds = _odds(node, budget)
            if not odds.lost or (
                odds.missing * ONE_IN < odds.total and (not far_enough or far_enough(odds))
            ):
                return odds
        budget.spend(1_000_000 if budget.depth > 10_000 else 0)
        budget.depth *= 2


def _odds(node: Node, budget: Budget) -> Partial:
    budget.spend(5000)
    match node:
        case Dice(int(count), Die() as die, modifiers):
            return dice_odds(count, die, modifiers, budget)
        case Dice():
            return _computed(node, budget)
        case Constant(value):
            return Partial.certain(value)
        case Chain(first, rest):
            total = _odds(first, budget)
            for sign, operand in rest:
                total = combined(total, sign, _odds(operand, budget), budget)
            return total
        case Group(entries, modifiers):
            alike = Counter(map(_unlabelled, entries)).items()
            if not (modifiers.steps or modifiers.tally):
                return _odds(
                    Chain(entries[0], tuple(("+", entry) for entry in entries[1:])), budget
                )
            return group_odds(
                [(_odds(entry, budget), count) for entry, count in alike], modifiers, budget
            )
        case Call(function, argument):
            return applied(function, _odds(argument, budget), budget)
    return _odds(_unlabelled(node), budget)


def _unlabelled(node: Node) -> Node:
    return node.inner if isinstance(node, Labelled) else node


def _computed(dice: Dice, budget: Budget) -> Partial:
    """Dice whose number or size is itself rolled."""
    counts = (
        Partial.certain(dice.count) if isinstance(dice.count, int) else _odds(dice.count, budget)
    )
    if isinstance(dice.die, Die):
        sizes, unplaced = [(Fraction(1), dice.die)], None
    else:
        sides = _odds(dice.die, budget)
        budget.spend(3000 * len(sides.weights))
        sizes = [(Fraction(ways, sides.total), d(int(n))) for n, ways in sides.weights.items()]
        unplaced = sides.lost and ANYWHERE
    parts = [(chance, _so_many(counts, die, dice, budget)) for chance, die in sizes]
    return mixed(parts, budget, unplaced)


def _so_many(counts: Partial, die: Die[int], dice: Dice, budget: Budget) -> Partial:
    parts = []
    for count, ways in counts.weights.items():
        budget.spend(20_000)
        parts.append(
            (Fraction(ways, counts.total), dice_odds(int(count), die, dice.modifiers, budget))
        )
    if not (counts.lost and counts.lost.way and all(map(is_per_die, dice.modifiers.steps))):
        return mixed(parts, budget, counts.lost and ANYWHERE)
    one = dice_odds(1, die, dice.modifiers, budget)
    total = mixed(
        parts, budget, ANYWHERE if one.span.holds(0) else interval(counts.lost, "*", one.span)
    )
    mean = None if counts.mean is None or one.mean is None else counts.mean * one.mean
    return Partial(total.weights, total.total, total.lost, mean)
