"""Dropping or rerolling only a few dice, out of very many or out of any number.

The faces are put in the order in which they go. The last die to go shows a face if too few dice
show an earlier one, less the rolls in which too few show that or an earlier one. Either way the
other dice are independent, so each is a plain sum.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from nightdeck.dice.exact.partial import Partial, added, mixed
from nightdeck.dice.exact.polynomials import all_whole
from nightdeck.dice.exact.pool import Pool
from nightdeck.dice.exact.steps import from_one_end, rank_of
from nightdeck.dice.exact.sums import Sums
from nightdeck.dice.exact.totals import all_listed
from nightdeck.dice.notation.modifiers import Keep, Reroll, Step
from nightdeck.dice.notation.picks import by_value, is_picked

_MOST_THAT_GO = 5
_MANY = 17
"""From so many dice, times the square of those that go, this is quicker than a walk."""
_MOST_FOR_RUNS = 1300
"""Dice that go, times faces squared, times terms in the runs. Past it, bounds are cheaper."""


class Few(NamedTuple):
    """Up to so many dice go, of those that show these faces, earliest face first."""

    most: int
    faces: list[Any]
    rerolled: bool


def few_that_go(pool: Pool, steps: Sequence[Step], sums: Sums) -> Few | None:
    """What the steps take from the pool, if this is the method for it."""
    if not (pool.runs or pool.size >= _MANY):
        return None
    match steps:
        case [Keep(picks, True) | Reroll(picks, False, None) as step] if from_one_end(picks):
            rank = rank_of(step)
            shielded = [run.ahead(pool.dice, rank.highest) >= rank.count for run in pool.runs]
            if rank.count > 1 and shielded and all(shielded):
                return None
            few = Few(rank.count, pool.values[:: -1 if rank.highest else 1], type(step) is Reroll)
        case [Reroll(picks, False, int(limit), lowest_first)] if by_value(picks):
            few = Few(limit, [face for face in pool.values if is_picked(picks, face)], True)
            if len(few.faces) > 1 and not lowest_first:
                return None
        case _:
            return None
    if pool.has_mixed_runs:
        size = len(pool.values) ** 2 * sum(run.number.terms for run in pool.runs)
        suits = few.most == 1 or few.most * size <= _MOST_FOR_RUNS
    else:
        suits = pool.size >= _MANY * few.most**2
    suits = suits and 0 < few.most <= _MOST_THAT_GO and all_whole(sums.worths(pool.values))
    return few if suits else None


def all_but_few(pool: Pool, few: Few, sums: Sums) -> Partial:
    budget, values = sums.budget, pool.values
    worth_of = dict(zip(values, sums.worths(values), strict=True))
    worths = [worth_of[face] for face in few.faces]
    ways = [
        (at, *way)
        for at in range(len(worths) + 1)
        for way in pool.showing_only({*values} - {*few.faces[:at]}, budget, few.most - 1)
    ]
    totals = all_listed([sums.of_all(rest.parts) for *_, rest in ways], budget)
    new = [sums.thrown_again(count * few.rerolled) for count in range(few.most + 1)]
    parts = []
    for (at, chance, gone, _), total in zip(ways, totals, strict=True):
        if at == len(worths):
            # Fewer dice show these faces than could have gone.
            parts.append((chance, added(total, new[gone], budget)))
        total = added(total, new[-1], budget)
        for last, share in ((at, chance), (at - 1, -chance)):
            if 0 <= last < len(worths):
                less = Partial.certain((gone - few.most) * worths[last])
                parts.append((share, added(total, less, budget)))
    return mixed(parts, budget)
