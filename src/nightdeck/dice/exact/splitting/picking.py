"""The ways in which independent dice can fall into those that are picked and those that are not.

A kind is split only as far as the picks need, so the dice stay independent and the ways stay few.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import comb, prod
from typing import Any

from nightdeck.dice.exact.budget import Budget, reducing
from nightdeck.dice.exact.kinds import (
    DiceByKind,
    Kind,
    pay_for_parts,
    reduced,
    showing,
    split,
    weight_of,
)
from nightdeck.dice.notation.picks import Match, Picks, Rank, picked

_Ways = list[tuple[Fraction, DiceByKind]]


def divided(
    dice: DiceByKind, picks: Picks, budget: Budget
) -> Iterator[tuple[Fraction, DiceByKind, DiceByKind]]:
    """Each way, as its chance, the dice that are picked, and the others."""
    matches = tuple(pick for pick in picks if isinstance(pick, Match))
    ways: _Ways = _by_value(dice, matches, budget) if matches else [(Fraction(1), dice)]
    for rank in picks:
        if isinstance(rank, Rank):
            ways = [
                (chance * share, finer)
                for chance, coarser in ways
                for share, finer in _by_rank(coarser, rank, budget)
            ]
    for chance, settled in ways:
        kinds = [kind for kind, count in settled for _ in range(count)]
        budget.spend(8000 + sum(count * (400 + 30 * len(kind)) for kind, count in settled))
        # Which value of its kind a die shows no longer matters, so the first will do.
        chosen = picked(picks, [kind[0][0] for kind in kinds], range(len(kinds)))
        inside = Counter(kinds[n] for n in chosen)
        yield chance, [*inside.items()], [*(Counter(kinds) - inside).items()]


def _by_value(dice: DiceByKind, picks: Picks, budget: Budget) -> _Ways:
    """Split the kinds so that each is always picked or never."""
    ways: _Ways = [(Fraction(1), ())]
    for kind, count in dice:
        chance, on, off = split(kind, picks, budget)
        if not (on and off):
            ways = [(so_far, (*earlier, (kind, count))) for so_far, earlier in ways]
            continue
        budget.spend(len(ways) * count * (10_000 + 40 * count * chance.denominator.bit_length()))
        shares = [
            comb(count, n) * chance**n * (1 - chance) ** (count - n) for n in range(count + 1)
        ]
        ways = [
            (so_far * share, (*earlier, (on, n), (off, count - n)))
            for so_far, earlier in ways
            for n, share in enumerate(shares)
        ]
    return ways


def _by_rank(dice: DiceByKind, rank: Rank, budget: Budget) -> _Ways:
    """Split the kinds at the face that the last of the picked dice shows."""
    dice = [(kind, count) for kind, count in dice if count]
    size = sum(count for _, count in dice)
    if not 0 < rank.count < size or all(len(kind) == 1 for kind, _ in dice):
        return [(Fraction(1), dice)]
    total = prod(budget.power(weight_of(kind), count) for kind, count in dice)
    each = 6000 + 3 * reducing(total.bit_length(), total.bit_length())
    found: _Ways = []
    for face in {value for kind, _ in dice for value, _ in kind}:
        # Each is its weight, how many dice rank before the face and after it, and the dice.
        ways: list[tuple[int, int, int, DiceByKind]] = [(1, 0, 0, ())]
        for kind, count in dice:
            pay_for_parts(kind, budget)
            partly, ways = ways, []
            for weight, early, late, parts in _around(face, kind, count, rank):
                budget.spend(each + 500 * len(partly))
                ways += [
                    (so_far * weight, before + early, after + late, (*others, *parts))
                    for so_far, before, after, others in partly
                    if before + early < rank.count <= size - after - late
                ]
        budget.spend(len(ways) * each)
        found += [(Fraction(weight, total), parts) for weight, _, _, parts in ways]
    return found


def _around(
    face: Any, kind: Kind, count: int, rank: Rank
) -> Iterator[tuple[int, int, int, DiceByKind]]:
    """The ways in which dice of one kind can rank before a face, show it, or rank after it."""
    lower, higher = [i for i in kind if i[0] < face], [i for i in kind if i[0] > face]
    first, last = (higher, lower) if rank.highest else (lower, higher)
    before, after = weight_of(first), weight_of(last)
    level = weight_of(kind) - before - after
    kinds = reduced(first), showing(face), reduced(last)
    for early in range(min(count + 1, rank.count) if before else 1):
        left = count - early
        ties = range(0 if after else left, left + 1 if level else 1)
        orders = comb(count, early) if ties else 0
        for tied in ties:
            late = left - tied
            weight = orders * before**early * level**tied * after**late
            yield weight, early, late, [*zip(kinds, (early, tied, late), strict=True)]
            orders = orders * late // (tied + 1)
