"""Dropping only the highest or the lowest die, from very many dice or from any number.

That die shows a face if no die ranks before the face, less the rolls in which all rank after it.
Either way the dice are independent, so each is a plain sum.
"""

from collections.abc import Sequence
from fractions import Fraction

from nightdeck.dice.exact.kinds import Kind, reduced, weight_of
from nightdeck.dice.exact.open_ended import listed
from nightdeck.dice.exact.partial import Partial, added, mixed
from nightdeck.dice.exact.polynomials import all_whole
from nightdeck.dice.exact.pools import Pool
from nightdeck.dice.exact.runs import Run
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
    nothing, _ = _showing_only(set(), pool, sums)
    later = nothing, Partial.certain(0)
    parts, allowed = [later], set()
    for face in faces if dropped.highest else reversed(faces):
        allowed.add(face)
        chance, total = _showing_only(allowed, pool, sums)
        less = Partial.certain(-worths[face])
        parts += [(chance, added(total, less, budget)), (-later[0], added(later[1], less, budget))]
        later = chance, total
    return mixed(parts, budget)


def _showing_only(faces: set[int], pool: Pool, sums: Sums) -> tuple[Fraction, Partial]:
    """The chance that every die shows one of some faces, and their total if so."""
    budget = sums.budget

    def narrowed(kind: Kind) -> tuple[Fraction, Kind]:
        budget.spend(10_000 + 300 * len(kind))
        inside = [item for item in kind if item[0] in faces]
        return Fraction(weight_of(inside), weight_of(kind)), reduced(inside)

    chance, dice, runs = Fraction(1), [], []
    for kind, count in pool.dice:
        share, kind = narrowed(kind)
        budget.check_size(1, count * share.denominator.bit_length())
        chance *= share**count
        dice.append((kind, count))
    for kind, number in pool.runs:
        share, kind = narrowed(kind)
        all_do, number = number.if_all(share, budget)
        chance *= all_do
        runs.append(Run(kind, number))
    if not chance:
        return chance, Partial.certain(0)
    return chance, listed(sums.of_all([*dice, *runs]), budget)
