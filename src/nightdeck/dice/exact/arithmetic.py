"""Operators and functions, applied to whole distributions."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import accumulate, compress, product, repeat, starmap
from math import inf

from nightdeck.dice import intervals
from nightdeck.dice.exact.budget import MOST_OUTCOMES, Budget, Deeper, multiplying
from nightdeck.dice.exact.partial import Partial, joined
from nightdeck.dice.exact.polynomials import Weights, all_whole, gathered, products
from nightdeck.dice.intervals import ANYWHERE, Interval
from nightdeck.dice.numbers import (
    COMPARISONS,
    FUNCTIONS,
    OPERATORS,
    size_in_bits,
    whole_if_possible,
)

_GREAT, _STILL_GREAT = 10**200, 10**50
_KEEP_WHOLE = ("*", "//", "%")


def applied(function: str, x: Partial, budget: Budget) -> Partial:
    budget.go_through(x.weights, 0, times=20 if function == "round" else 3)
    if function == "-":
        return x.negated()
    weights = gathered(map(FUNCTIONS[function], x.weights), x.weights.values())
    return Partial(weights, x.total, _carried(x.lost, partial(intervals.applied, function)))


def combined(a: Partial, sign: str, b: Partial, budget: Budget) -> Partial:
    """Any operator but "+" and "-", for which there are quicker ways."""
    budget.go_through(a.weights, a.total.bit_length(), times=4)
    lost = None
    if a.lost or b.lost:
        lost = joined(
            [
                _carried(a.lost, lambda lost: intervals.combined(lost, sign, b.span)),
                _carried(b.lost, lambda lost: intervals.combined(a.span, sign, lost)),
            ]
        )
    if (weights := _by_a_constant(a.weights, sign, b)) is None:
        budget.go_through(b.weights, b.total.bit_length(), times=4)
        if sign in COMPARISONS:
            weights = _compared(a, sign, b, budget)
        else:
            weights = _every_pair(a, sign, b, budget, lost)
    return Partial(weights, a.total * b.total, lost, _mean(a, sign, b, budget) if lost else None)


def _by_a_constant(weights: Weights, sign: str, other: Partial) -> Weights | None:
    """Where the other is one small whole number, a single pass will do."""
    if (constant := other.small_constant) is None:
        return None
    if sign in COMPARISONS:
        true = sum(compress(weights.values(), map(COMPARISONS[sign], weights, repeat(constant))))
        return _true_or_false(true, sum(weights.values()))
    if not all_whole(weights):
        return None
    if sign == "/":
        return {whole_if_possible(Fraction(n, constant)): ways for n, ways in weights.items()}
    if sign in _KEEP_WHOLE:
        return gathered(map(OPERATORS[sign], weights, repeat(constant)), weights.values())
    return None


def _mean(a: Partial, sign: str, b: Partial, budget: Budget) -> Fraction | None:
    """The mean of a product of independent rolls is the product of their means."""
    if sign == "/" and not b.lost:
        sign, b = "*", combined(Partial.certain(1), "/", b, budget)
    return a.mean * b.mean if sign == "*" and a.mean is not None and b.mean is not None else None


def _carried(lost: Interval | None, through: Callable[[Interval], Interval]) -> Interval | None:
    """Where the unplaced chance ends up. Trying it at a great depth shows what more would bring.

    It may settle on one outcome, as in a comparison, or recede with depth. Either leaves the list
    exact. Anything else, such as a remainder, leaves only bounds.
    """
    if not (lost and lost.way):
        return lost
    now = through(lost)
    far = through(Interval(_GREAT, inf) if lost.way > 0 else Interval(-inf, -_GREAT))
    settles = far.low == far.high
    recedes = far.way and min(map(abs, far)) > _STILL_GREAT and not far.holds(0)
    if not (settles or recedes):
        return ANYWHERE
    if now != far if settles else now.way != far.way:
        raise Deeper
    return now


def _every_pair(
    a: Partial, sign: str, b: Partial, budget: Budget, lost: Interval | None
) -> Weights:
    if not (a.weights and b.weights):
        return {}
    size_a, size_b = (_size(x.weights) for x in (a, b))
    size = size_a * min(1e9, max(map(abs, b.weights))) if sign == "**" else size_a + size_b
    whole = sign in _KEEP_WHOLE and all_whole(a.weights) and all_whole(b.weights)
    if whole and sign == "*" and not lost:
        shorter, longer = sorted((a.weights, b.weights), key=len)
        if found := products(longer, shorter, budget):
            return found
    each = (300 if whole else 7000 + 20 * size) + 3 * multiplying(size, size)
    each += multiplying(a.total.bit_length(), b.total.bit_length())
    right, lengths = list(b.weights.items()), [len(b.weights)] * len(a.weights)
    if whole and sign == "*" and lost and lost.way > 0 and min(*a.weights, *b.weights) > 0:
        # Most products of two open-ended rolls are too far out to be listed.
        right.sort()
        lengths = [bisect_left(right, (lost.low // x + 1,)) for x in a.weights]
    budget.spend(sum(lengths) * each)
    budget.pay_for_collisions(sum(lengths), size)
    operate, bits = OPERATORS[sign], (a.total * b.total).bit_length() + size
    weights: Weights
    if len(a.weights) == a.total and len(b.weights) == b.total and sum(lengths) <= MOST_OUTCOMES:
        # Every pair is as likely as any other, so they need only be counted.
        budget.check_size(sum(lengths), bits)
        weights = Counter(starmap(operate, product(a.weights, b.weights)))
    else:
        weights = defaultdict(int)
        for (x, ways), length in zip(a.weights.items(), lengths, strict=True):
            for y, more in right[:length]:
                weights[operate(x, y)] += ways * more
            budget.check_size(len(weights), bits)
    return dict(weights) if whole else {whole_if_possible(n): ways for n, ways in weights.items()}


def _size(weights: Weights) -> float:
    return max(map(int.bit_length if all_whole(weights) else size_in_bits, weights)) + 1


def _compared(a: Partial, sign: str, b: Partial, budget: Budget) -> Weights:
    each = 2000 if all_whole(a.weights) and all_whole(b.weights) else 30_000
    each += 2 * int(multiplying(a.total.bit_length(), b.total.bit_length()))
    budget.spend((len(a.weights) + len(b.weights)) * each / 2)
    true_when_over, true_when_equal, true_when_under = (COMPARISONS[sign](n, 0) for n in (1, 0, -1))
    if len(a.weights) > len(b.weights):
        a, b, true_when_over, true_when_under = b, a, true_when_under, true_when_over
    outcomes = sorted(b.weights)
    under = [0, *accumulate(map(b.weights.__getitem__, outcomes))]
    true = 0
    for x, ways in a.weights.items():
        less, no_more = under[bisect_left(outcomes, x)], under[bisect_right(outcomes, x)]
        true += ways * (
            less * true_when_over
            + (no_more - less) * true_when_equal
            + (under[-1] - no_more) * true_when_under
        )
    return _true_or_false(true, sum(a.weights.values()) * under[-1])


def _true_or_false(true: int, total: int) -> Weights:
    if 0 < true < total:
        return {0: total - true, 1: true}
    return {int(true > 0): total} if total else {}
