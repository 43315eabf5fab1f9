"""The odds of a whole expression, to whatever depth is needed."""

from collections import Counter
from collections.abc import Callable

from nightdeck.dice.die import Die
from nightdeck.dice.exact.arithmetic import applied, combined
from nightdeck.dice.exact.budget import Budget, Deeper
from nightdeck.dice.exact.computed import computed_odds
from nightdeck.dice.exact.partial import Partial
from nightdeck.dice.exact.terms import depth_for_keeping, dice_odds, group_odds
from nightdeck.dice.notation.tree import Call, Chain, Constant, Dice, Group, Labelled, Node

ONE_IN = 10**9
"""Less than one part in this is left unlisted."""
_FIRST_DEPTH = 32

FarEnough = Callable[[Partial], bool]


def worked_out(node: Node, budget: Budget, far_enough: FarEnough | None = None) -> Partial:
    return deepened(lambda: at_depth(node, budget), budget, far_enough)


def deepened(
    attempt: Callable[[], Partial], budget: Budget, far_enough: FarEnough | None = None
) -> Partial:
    """Try at ever greater depths, until little is left unplaced."""
    depth = _FIRST_DEPTH
    while True:
        budget.depth = more = depth
        try:
            odds = attempt()
        except Deeper:
            pass
        else:
            if not odds.lost:
                return odds
            shortfall = odds.missing * ONE_IN // odds.total
            if not shortfall and (not far_enough or far_enough(odds)):
                return odds
            if 0 < shortfall < ONE_IN // 1000:
                more = min(depth, depth // 4 + 3 * shortfall.bit_length())
        budget.spend(100 * depth)
        depth += more


def at_depth(node: Node, budget: Budget) -> Partial:
    budget.spend(5000)
    match node:
        case Dice():
            if isinstance(node.count, int) and isinstance(node.die, Die):
                return dice_odds(node.count, node.die, node.modifiers, budget)
            return computed_odds(node, lambda part: at_depth(part, budget), budget)
        case Constant():
            return Partial.certain(node.value)
        case Chain():
            total = at_depth(node.first, budget)
            for sign, operand in node.rest:
                total = combined(total, sign, at_depth(operand, budget), budget)
            return total
        case Group():
            return _group(node, budget)
        case Call():
            return applied(node.function, at_depth(node.argument, budget), budget)
    assert isinstance(node, Labelled)
    return at_depth(node.inner, budget)


def _group(group: Group, budget: Budget) -> Partial:
    first, *rest = (
        entry.inner if isinstance(entry, Labelled) else entry for entry in group.entries
    )
    modifiers = group.modifiers
    if not (modifiers.steps or modifiers.tally):
        return at_depth(Chain(first, tuple(("+", entry) for entry in rest)), budget)
    with budget.deeper_by(depth_for_keeping(len(group.entries), modifiers)):
        entries = [(at_depth(entry, budget), n) for entry, n in Counter([first, *rest]).items()]
    return group_odds(entries, modifiers, budget)
