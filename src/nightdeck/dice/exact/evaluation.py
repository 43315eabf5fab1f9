"""The odds of a whole expression, to whatever depth is needed."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from nightdeck.dice.die import Die
from nightdeck.dice.exact.arithmetic import applied, combined
from nightdeck.dice.exact.budget import Budget, Deeper
from nightdeck.dice.exact.computed import computed_odds
from nightdeck.dice.exact.methods import depth_for_keeping, dice_odds, group_odds
from nightdeck.dice.exact.partial import Partial
from nightdeck.dice.exact.totals import Total, all_listed, plus, times
from nightdeck.dice.notation.tree import Call, Chain, Constant, Dice, Group, Labelled, Node
from nightdeck.errors import TooCostly

ONE_IN = 10**9
"""Less than one part in this is left unlisted."""
_FIRST_DEPTH = 32

T = TypeVar("T")
FarEnough = Callable[[Partial], bool]


def worked_out(node: Node, budget: Budget, far_enough: FarEnough | None = None) -> Partial:
    return deepened(at_depth, node, budget, far_enough)


def best_within(node: Node, budget: Budget) -> Partial:
    """Exact odds where there are such, unless only their bounds can be afforded."""
    budget.settles_for_bounds = True
    odds = deepened(at_depth, node, budget)
    if budget.has_settled:
        with suppress(TooCostly):
            return worked_out(node, Budget(budget.left))
    return odds


def deepened(
    attempt: Callable[[T, Budget], Partial],
    question: T,
    budget: Budget,
    far_enough: FarEnough | None = None,
) -> Partial:
    """Try at ever greater depths, until little is left unplaced."""
    depth = _FIRST_DEPTH
    while True:
        budget.depth, budget.reach, more = depth, 0, depth
        try:
            odds = attempt(question, budget)
        except Deeper:
            pass
        else:
            if not odds.lost:
                return odds
            shortfall = odds.missing * ONE_IN // odds.total
            if not shortfall and (not far_enough or far_enough(odds)):
                return odds
            # Once it is nearly deep enough, a short step is cheaper than doubling.
            if 0 < shortfall < ONE_IN // 1000:
                more = min(depth, depth // 4 + 3 * shortfall.bit_length())
        budget.spend(100 * depth)
        depth += more


def at_depth(node: Node, budget: Budget) -> Partial:
    return _total(node, budget).listed(budget)


def _total(node: Node, budget: Budget) -> Total:
    budget.spend(5000)
    match node:
        case Dice():
            if isinstance(node.count, int) and isinstance(node.die, Die):
                return dice_odds(node.count, node.die, node.modifiers, budget)
            return computed_odds(node, lambda part: _total(part, budget), budget)
        case Constant():
            return Partial({node.value: 1}, 1)
        case Chain():
            total = _total(node.first, budget)
            for sign, operand in node.rest:
                other = _total(operand, budget)
                if sign == "+":
                    total = plus(total, other, budget)
                elif sign == "-":
                    total = plus(total, applied("-", other.listed(budget), budget), budget)
                elif sign == "*":
                    total = times(total, other, budget)
                else:
                    total = combined(total.listed(budget), sign, other.listed(budget), budget)
            return total
        case Group():
            return _group(node, budget)
        case Call("floor", Chain(first, (*earlier, ("/", divisor)))):
            # This is how half damage is written, and it need not go through fractions.
            return _total(Chain(first, (*earlier, ("//", divisor))), budget)
        case Call("ceil", Chain(first, (*earlier, ("/", divisor)))):
            return _total(Call("-", Chain(first, (*earlier, ("//", Call("-", divisor))))), budget)
        case Call():
            return applied(node.function, at_depth(node.argument, budget), budget)
    assert isinstance(node, Labelled)
    return _total(node.inner, budget)


def _group(group: Group, budget: Budget) -> Total:
    first, *rest = (
        entry.inner if isinstance(entry, Labelled) else entry for entry in group.entries
    )
    modifiers = group.modifiers
    if not (modifiers.steps or modifiers.tally):
        return _total(Chain(first, tuple(("+", entry) for entry in rest)), budget)
    copies = Counter([first, *rest])
    with budget.deeper_by(depth_for_keeping(len(group.entries), modifiers)):
        totals = all_listed([_total(entry, budget) for entry in copies], budget)
    return group_odds([*zip(totals, copies.values(), strict=True)], modifiers, budget)
