"""Chooses the method for one term: some dice, or a group, with its modifiers."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from math import ceil, gcd
from typing import NamedTuple

from msgspec.structs import replace

from nightdeck.dice.die import Die
from nightdeck.dice.exact.budget import Budget, reducing
from nightdeck.dice.exact.keeping.all_but_few import all_but_few, few_that_go
from nightdeck.dice.exact.keeping.extremes import extreme_of
from nightdeck.dice.exact.keeping.ranks import kept_total, picked_total
from nightdeck.dice.exact.partial import Partial, joined, mixed
from nightdeck.dice.exact.polynomials import binomial, plain_dice
from nightdeck.dice.exact.pool import Pool
from nightdeck.dice.exact.runs import Run
from nightdeck.dice.exact.series import Series
from nightdeck.dice.exact.splitting.cuts import past_the_cut, with_runs_levelled
from nightdeck.dice.exact.splitting.pools import Pools
from nightdeck.dice.exact.steps import from_one_end, is_per_die, keeps_by_rank, places_kept, rank_of
from nightdeck.dice.exact.sums import Sums
from nightdeck.dice.exact.term import Term
from nightdeck.dice.exact.totals import Total, any_of, plus
from nightdeck.dice.intervals import ANYWHERE
from nightdeck.dice.notation.modifiers import (
    Explode,
    Keep,
    Modifiers,
    Reroll,
    Step,
    Tally,
    is_one_for_one,
)
from nightdeck.dice.notation.picks import Rank, faces_picked

_DEPTH_A_DIE = 6
"""The depth to add for each kept die after the first."""
_FEW_KEPT, _MOST_SPLITS = 3, 2000
_PICKING_SIGNS = ("<", "<=", "==", ">=", ">")
_ONE_END = ((Rank(True, 1),), (Rank(False, 1),))


def dice_odds(count: int | Series, die: Die[int], modifiers: Modifiers, budget: Budget) -> Total:
    if not count:
        return Partial.certain(0)
    if isinstance(count, int) and not modifiers.steps:
        if plain := _plain(count, die, modifiers.tally, budget):
            return plain
    elif best := _one_kept(count, die, modifiers, budget):
        return best
    modifiers = _uncompounded(modifiers)
    term = Term(die, modifiers, budget)
    if term.compounding:
        usual_count = count if isinstance(count, int) else ceil(count.mean)
        # The last explosion that is listed goes to make a clear edge.
        margin = len(die.faces).bit_length()
        with budget.deeper_by(depth_for_keeping(usual_count, modifiers) + margin):
            term.follow_compounding()
    if isinstance(count, int):
        return _term_total(term, Pool(((term.fresh, count),)))
    return _term_total(term, Pool((), (Run(term.fresh, count),)))


def _plain(count: int, die: Die[int], tally: Tally | None, budget: Budget) -> Partial | None:
    """Dice that are only added up, or only counted against a number."""
    sides = len(die.faces)
    if not tally:
        return Partial(plain_dice(count, die.faces, budget), sides**count)
    if tally.misses or not tally.hits or tally.hits.sign not in _PICKING_SIGNS:
        return None
    hits = faces_picked(die, (tally.hits,))
    return Partial(binomial(count, hits, sides - hits, budget), sides**count)


def _one_kept(
    count: int | Series, die: Die[int], modifiers: Modifiers, budget: Budget
) -> Total | None:
    """The best or the worst of dice that take no notice of each other until then."""
    if (highest := _end_kept(modifiers)) is None:
        return None
    each, keep = modifiers.steps[:-1], modifiers.steps[-1:]
    if all(map(is_one_for_one, each)):
        if not isinstance(count, int):
            return None
        with budget.deeper_by(highest * (count.bit_length() - 1)):
            one = dice_odds(1, die, Modifiers(each), budget).listed(budget)
        return extreme_of([(one, count)], highest, budget)
    if isinstance(count, int) or not all(is_per_die(s) and type(s) is not Keep for s in each):
        return None
    # Each die and those that it brings come down to their own best, which is then one die.
    if (one := dice_odds(1, die, modifiers, budget).listed(budget)).lost:
        return None
    term = Term(None, Modifiers(keep), budget)
    return _term_total(term, Pool((), (Run(term.folded(one.weights), count),)))


def _end_kept(modifiers: Modifiers) -> bool | None:
    """True if they end in "kh1", and False if they end in "kl1"."""
    last = modifiers.steps[-1] if modifiers.steps and not modifiers.tally else None
    if type(last) is Keep and not last.drop and last.picks in _ONE_END:
        return rank_of(last).highest
    return None


def _uncompounded(modifiers: Modifiers) -> Modifiers:
    """In a plain sum it is all one which die an explosion is added to, and "!" has a mean."""
    last = modifiers.steps[-1] if modifiers.steps and not modifiers.tally else None
    if not (isinstance(last, Explode) and last.style == "!!"):
        return modifiers
    return Modifiers((*modifiers.steps[:-1], replace(last, style="!")))


def depth_for_keeping(count: int, modifiers: Modifiers) -> int:
    """A guess that saves a second try: any one kept die must be followed as far as their total."""
    keeps = list(filter(keeps_by_rank, modifiers.steps))
    if modifiers.tally or not keeps:
        return 0
    return _DEPTH_A_DIE * max(0, len(places_kept(count, keeps)) - 1) + count.bit_length() - 1


def group_odds(
    entries: Sequence[tuple[Partial, int]], modifiers: Modifiers, budget: Budget
) -> Partial:
    highest, ways = _end_kept(modifiers), {each.lost.way for each, _ in entries if each.lost}
    if highest is not None and len(modifiers.steps) == 1 and len(ways) < 2:
        return extreme_of(entries, highest, budget)
    term = Term(None, modifiers, budget)
    term.set_edges([entry for entry, _ in entries])
    dice, placed = [], Fraction(1)
    for entry, count in entries:
        budget.go_through(entry.weights, entry.total.bit_length(), times=4)
        # Taking out a common factor is slow if it is long, as the first few weights will show.
        shared = gcd(*islice(entry.weights.values(), 3)).bit_length()
        budget.spend(len(entry.weights) * reducing(shared, entry.total.bit_length()))
        if entry.lost == ANYWHERE:
            placed *= (1 - Fraction(entry.missing, entry.total)) ** count
        dice.append((term.folded(entry.with_far), count))
    if not placed:
        return Partial({}, 1, ANYWHERE)
    total = _term_total(term, Pool(tuple(dice))).listed(budget)
    return total if placed == 1 else mixed([(placed, total)], budget, ANYWHERE)


class _Stages(NamedTuple):
    """The numbers of the steps in each of four stages, any of which may be empty."""

    changing: range
    """They are one for one, and change only the kinds of dice."""
    splitting: range
    """They are of any sort, and split the pool into several."""
    deciding: range
    """Keeps by rank or one reroll, which go straight to a total."""
    scoring: range
    """They treat each die alone, and so say what a die is worth."""


def _stages(steps: Sequence[Step], pool: Pool) -> _Stages:
    scoring = len(steps)
    while scoring and is_per_die(steps[scoring - 1]):
        scoring -= 1
    deciding = scoring
    while deciding and keeps_by_rank(steps[deciding - 1]):
        deciding -= 1
    if any(isinstance(step, Explode) and step.style != "xo" for step in steps[scoring:]):
        if deciding < scoring and _is_better_split(pool, steps[deciding:scoring]):
            deciding = scoring
    elif deciding == scoring > 0 and isinstance(steps[scoring - 1], Reroll):
        deciding -= 1
    splitting = 0
    while splitting < deciding and is_one_for_one(steps[splitting]):
        splitting += 1
    return _Stages(
        range(splitting),
        range(splitting, deciding),
        range(deciding, scoring),
        range(scoring, len(steps)),
    )


def _term_total(term: Term, pool: Pool) -> Total:
    steps = term.modifiers.steps
    stages = _stages(steps, pool)
    for at in stages.changing:
        pool = pool.after(steps[at], term)
    last, sums = [steps[at] for at in stages.deciding], Sums(term, steps[stages.scoring.start :])
    if not stages.splitting and (total := _directly(pool, last, sums)):
        return total
    between = [*stages.splitting, *stages.deciding]
    if len(between) == 1 and (total := _after_one_keep(term, pool, between[0], sums)):
        return total
    pools = Pools(term, pool)
    for at in stages.splitting:
        pools.apply(at)
    return _total_of_pools(term, pools, stages.deciding, sums)


def _total_of_pools(term: Term, pools: Pools, deciding: range, sums: Sums) -> Total:
    last, budget = [term.modifiers.steps[at] for at in deciding], term.budget
    if last and isinstance(last[0], Reroll):
        if not all(_rank_rerolled(p, last) or few_that_go(p, last, sums) for p in pools.chances):
            pools.apply(deciding.start)
            last = []
    elif last and any(pool.runs for pool in pools.chances):
        pools.change(lambda pool: [(Fraction(1), with_runs_levelled(pool, sums))])
        pools.bring_in(deciding, unless=lambda pool: few_that_go(pool, last, sums))
    parts = []
    for pool, chance in pools.chances.items():
        budget.spend(15_000 + 2000 * len(last))
        parts.append((chance, _directly(pool, last, sums) or _kept(pool, last, sums)))
    rest = budget.settled_for(joined(past_the_cut(cut, term) for cut in pools.cuts))
    return any_of(parts, budget, ANYWHERE if pools.is_unsure else rest)


def _directly(pool: Pool, last: Sequence[Step], sums: Sums) -> Total | None:
    """The total after some keeps by rank or one reroll, if the pool need not be split for it."""
    if not last:
        return sums.of_all(pool.parts)
    if few := few_that_go(pool, last, sums):
        return all_but_few(pool, few, sums)
    if rank := _rank_rerolled(pool, last):
        others = _kept(pool, [Keep((rank,), drop=True)], sums)
        return plus(others, sums.thrown_again(min(rank.count, pool.size)), sums.budget)
    return None if pool.runs or isinstance(last[0], Reroll) else _kept(pool, last, sums)


def _rank_rerolled(pool: Pool, last: Sequence[Step]) -> Rank | None:
    """Which dice, if a reroll is the same as dropping them and adding so many new ones."""
    step = last[0]
    if isinstance(step, Reroll) and step.limit is None and from_one_end(step.picks):
        return None if pool.runs else rank_of(step)
    return None


def _is_better_split(pool: Pool, keeps: Sequence[Step]) -> bool:
    """Kept dice that go on to explode stay in closed form in pools, which pays if they are many."""
    kept = len(places_kept(pool.size, keeps))
    return kept > _FEW_KEPT and kept * pool.size * len(pool.values) <= _MOST_SPLITS


def _after_one_keep(term: Term, pool: Pool, at: int, sums: Sums) -> Partial | None:
    """Like dice under a keep of any sort need not be split into pools."""
    keep = term.modifiers.steps[at]
    if not isinstance(keep, Keep) or pool.runs or len(pool.dice) != 1:
        return None
    chance = Fraction(1)
    if pool.is_confused_by(at, term):
        if not (near := pool.with_none_far(term.budget)):
            return None
        ((chance, pool),) = near
    total = picked_total(*pool.dice[0], keep, sums.worths, term.budget)
    return total and mixed([(chance, total)], term.budget, ANYWHERE)


def _kept(pool: Pool, keeps: Sequence[Step], sums: Sums) -> Total:
    size = pool.size
    kept = places_kept(size, keeps)
    if len(kept) == size:
        return sums.of_all(pool.parts)
    total = kept_total(pool.dice, kept, sums.worths, sums.budget)
    # Any runs have been readied so that the keeps pass them by.
    return plus(total, sums.of_all(pool.runs), sums.budget) if pool.runs else total
