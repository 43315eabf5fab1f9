"""Dropping only the highest or the lowest die, from very many dice or from any number.

That die shows a face if no die ranks before the face, less the rolls in which all rank after it.
Either way the dice are independent, so each is a plain sum.
"""

from collections.abc import Sequence

from nightdeck.dice.exact.open_ended import listed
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
    worths = dict(zip(faces, sums.worths(faces), strict=True))
    later = pool.showing_only(set(), budget)[0], Partial.certain(0)
    parts, allowed = [later], set()
    for face in faces if dropped.highest else reversed(faces):
        allowed.add(face)
        chance, (dice, runs) = pool.showing_only(allowed, budget)
        total = listed(sums.of_all([*dice, *runs] if chance else []), budget)
        less = Partial.certain(-worths[face])
        parts += [(chance, added(total, less, budget)), (-later[0], added(later[1], less, budget))]
        later = chance, total
    return mixed(parts, budget)
