"""The odds of one term: some dice, or a group, with its modifiers."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import inf

from msgspec.structs import replace

from nightdeck.dice.die import Die
from nightdeck.dice.exact.budget import Budget
from nightdeck.dice.exact.kinds import Dice, Term, is_per_die
from nightdeck.dice.exact.partial import Partial, added, joined, mixed
from nightdeck.dice.exact.polynomials import plain_dice
from nightdeck.dice.exact.pools import Pool, Pools
from nightdeck.dice.exact.ranks import by_rank, kept_total, places_kept
from nightdeck.dice.exact.sums import Sums
from nightdeck.dice.exact.tails import is_uniform, past_the_cut, with_uniform_runs
from nightdeck.dice.intervals import ANYWHERE
from nightdeck.dice.notation.modifiers import Explode, Modifiers, Step, is_one_for_one

_DEPTH_A_DIE = 6


def dice_odds(count: int, die: Die[int], modifiers: Modifiers, budget: Budget) -> Partial:
    if not count:
        return Partial.certain(0)
    if not (modifiers.steps or modifiers.tally):
        return Partial(plain_dice(count, die.faces, budget), len(die.faces) ** count)
    modifiers = uncompounded(modifiers)
    term = Term(die, modifiers, budget)
    if term.compounding:
        with budget.deeper_by(depth_for_keeping(count, modifiers)):
            term.follow_compounding()
    return _total(term, [(term.fresh, count)])


def uncompounded(modifiers: Modifiers) -> Modifiers:
    """In a plain sum it is all one which die an explosion is added to, and "!" has a mean."""
    last = modifiers.steps[-1] if modifiers.steps and not modifiers.tally else None
    if not (isinstance(last, Explode) and last.style == "!!"):
        return modifiers
    return Modifiers((*modifiers.steps[:-1], replace(last, style="!")))


def depth_for_keeping(count: int, modifiers: Modifiers) -> int:
    """A guess that saves a second try: any one kept die must be followed as far as their total."""
    keeps = list(filter(by_rank, modifiers.steps))
    if modifiers.tally or not keeps:
        return 0
    return _DEPTH_A_DIE * max(0, len(places_kept(count, keeps)) - 1) + count.bit_length() - 1


def group_odds(
    entries: Sequence[tuple[Partial, int]], modifiers: Modifiers, budget: Budget
) -> Partial:
    term = Term(None, modifiers, budget)
    term.set_edges([entry for entry, _ in entries])
    dice, placed = [], Fraction(1)
    for entry, count in entries:
        budget.go_through(entry.weights, entry.total.bit_length(), times=4)
        weights = entry.weights
        if entry.lost and entry.lost.way:
            weights = weights | {entry.lost.way * inf: entry.missing}
        elif entry.lost:
            placed *= (1 - Fraction(entry.missing, entry.total)) ** count
        dice.append((term.folded(weights), count))
    if placed == 1:
        return _total(term, dice)
    return mixed([(placed, _total(term, dice))] if placed else [], budget, ANYWHERE)


def _total(term: Term, dice: Dice) -> Partial:
    """The steps fall in four parts: one for one, any, keeps by rank, and those for each die."""
    steps = term.modifiers.steps
    end = len(steps)
    while end and is_per_die(steps[end - 1]):
        end -= 1
    begin = end
    while begin and by_rank(steps[begin - 1]):
        begin -= 1
    first = 0
    while first < begin and is_one_for_one(steps[first]):
        dice = [(term.after(steps[first], kind), count) for kind, count in dice]
        first += 1
    keeps, sums = steps[begin:end], Sums(term, steps[end:])
    if first == begin:
        return _kept(dice, keeps, sums)

    pools = Pools(term, Pool.of(dice))
    for at in range(first, begin):
        pools.apply(at)
    pools.bound_runs(begin, unless=lambda pool: is_uniform(pool, sums))
    parts = []
    for pool, chance in pools.chances.items():
        term.budget.spend(15_000 + 2000 * len(keeps))
        if pool.runs:
            total = with_uniform_runs(pool, keeps, sums, lambda dice: _kept(dice, keeps, sums))
        else:
            total = _kept(pool.dice, keeps, sums)
        parts.append((chance, total))
    return mixed(parts, term.budget, joined(past_the_cut(cut, term) for cut in pools.cuts))


def _kept(dice: Dice, keeps: Sequence[Step], sums: Sums) -> Partial:
    size = sum([count for _, count in dice])
    kept = places_kept(size, keeps)
    if len(kept) < size or not size:
        return kept_total(dice, kept, sums.worths, sums.budget)
    totals = [sums.of(kind, count) for kind, count in dice]
    return reduce(lambda a, b: added(a, b, sums.budget), totals)
