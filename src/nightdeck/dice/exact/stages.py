"""The way to any term's total: its steps, taken in four stages."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from nightdeck.dice.exact.keeping.all_but_few import all_but_few, few_that_go
from nightdeck.dice.exact.keeping.ranks import kept_total, picked_total
from nightdeck.dice.exact.partial import Partial, joined, mixed
from nightdeck.dice.exact.pool import Pool
from nightdeck.dice.exact.splitting.cuts import past_the_cut, with_runs_levelled
from nightdeck.dice.exact.splitting.pools import Pools
from nightdeck.dice.exact.steps import from_one_end, is_per_die, keeps_by_rank, places_kept, rank_of
from nightdeck.dice.exact.sums import Sums
from nightdeck.dice.exact.term import Term
from nightdeck.dice.exact.totals import Total, any_of, plus
from nightdeck.dice.intervals import ANYWHERE
from nightdeck.dice.notation.modifiers import Explode, Keep, Reroll, Step, is_one_for_one
from nightdeck.dice.notation.picks import Rank

_FEW_KEPT, _MOST_SPLITS = 3, 2000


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


def term_total(term: Term, pool: Pool) -> Total:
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
