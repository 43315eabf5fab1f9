"""Dropping only the highest or the lowest die, from very many dice or from any number.

That die shows a face if no die ranks before the face, less the rolls in which all rank after it.
Either way the dice are independent, so each is a plain sum.
"""

from collections.abc import Sequence
from itertools import pairwise

from nightdeck.dice.exact.open_ended import all_listed
from nightdeck.dice.exact.partial import Partial, added, mixed
from nightdeck.dice.exact.polynomials import all_whole
from nightdeck.dice.exact.pool import Pool
from nightdeck.dice.exact.sums import Sums
from nightdeck.dice.notation.modifiers import Keep, Rank, Step

_MANY = 17


def end_to_drop(pool: Pool, keeps: Sequence[Step], sums: Sums) -> Rank | None:
    """The one die that is dropped, if this is the method for the pool."""
    match keeps:
        case [Keep((Rank(_, 1) as rank,), True)]:
            if pool.size >= _MANY or any(len(run.kind) > 1 for run in pool.runs):
                return rank if all_whole(sums.worths(pool.values)) else None
    return None


def all_but_one(pool: Pool, dropped: Rank, sums: Sums) -> Partial:
    faces, budget = pool.values, sums.budget
    worths = sums.worths(faces)
    if not dropped.highest:
        faces, worths = faces[::-1], worths[::-1]
    chances, totals = [], []
    for allowed in range(len(faces) + 1):
        chance, (dice, runs) = pool.showing_only({*faces[:allowed]}, budget)
        chances.append(chance)
        totals.append(sums.of_all([*dice, *runs] if chance else []))
    # The first is the roll of no dice at all, which has none to drop.
    narrowed = [*zip(chances, all_listed(totals, budget), strict=True)]
    parts = narrowed[:1]
    for worth, (without, within) in zip(worths, pairwise(narrowed), strict=True):
        less = Partial.certain(-worth)
        for sign, (chance, total) in ((1, within), (-1, without)):
            parts.append((sign * chance, added(total, less, budget)))
    return mixed(parts, budget)
