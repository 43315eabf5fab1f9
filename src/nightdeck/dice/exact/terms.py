"""The odds of one term: some dice, or a group, with its modifiers."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf

from msgspec.structs import replace

from nightdeck.dice.die import Die
from nightdeck.dice.exact.budget import Budget
from nightdeck.dice.exact.kinds import Term, is_per_die, kind_of
from nightdeck.dice.exact.partial import Partial, added, mixed
from nightdeck.dice.exact.polynomials import plain_dice
from nightdeck.dice.exact.pools import Pool, Pools, by_rank, places_kept
from nightdeck.dice.exact.ranks import kept_total
from nightdeck.dice.exact.sums import Sums
from nightdeck.dice.intervals import ANYWHERE, Interval
from nightdeck.dice.notation.modifiers import Explode, Keep, Modifiers, Rank, Step


def dice_odds(count: int, die: Die[int], modifiers: Modifiers, budget: Budget) -> Partial:
    steps = modifiers.steps
    if not (steps or modifiers.tally):
        return Partial(plain_dice(count, die.faces, budget), len(die.faces) ** count)
    if (
        steps
        and not modifiers.tally
        and isinstance(last := steps[-1], Explode)
        and last.style == "!!"
    ):
        # In a plain sum it is all one which die an explosion is added to, and this way has a mean.
        modifiers = replace(modifiers, steps=(*steps[:-1], replace(last, style="!")))
    term = Term(die, modifiers, budget)
    return _total(term, Pool(((term.fresh, count),) if count else ()), Fraction(1))


def group_odds(
    entries: Sequence[tuple[Partial, int]], modifiers: Modifiers, budget: Budget
) -> Partial:
    term = Term(None, modifiers, budget)
    term.set_edges([entry for entry, _ in entries])
    dice, placed = [], Fraction(1)
    for entry, count in entries:
        budget.spend(2000 * len(entry.weights))
        weights = [(term.folded(n), ways) for n, ways in entry.weights.items()]
        if entry.lost and entry.lost.way:
            weights.append((entry.lost.way * inf, entry.missing))
        elif entry.lost:
            placed *= (1 - Fraction(entry.missing, entry.total)) ** count
        dice.append((kind_of(weights), count))
    return _total(term, Pool.of(dice), placed) if placed else Partial({}, 1, ANYWHERE)


def _total(term: Term, start: Pool, placed: Fraction) -> Partial:
    """The steps fall in three parts: any, then the last keeps by rank, then those for each die."""
    steps, budget = term.modifiers.steps, term.budget
    end = max((n + 1 for n, step in enumerate(steps) if not is_per_die(step)), default=0)
    begin = end
    while begin and by_rank(steps[begin - 1]):
        begin -= 1
    keeps, sums = steps[begin:end], Sums(term, steps[end:])

    pools = Pools(term, start, placed)
    for step in steps[:begin]:
        pools.apply(step)
    unplaced = ANYWHERE if pools.cut_short or placed < 1 else None
    pools.bound_runs(keeps[0] if keeps else None)
    if pools.cut_short and not unplaced:
        unplaced = _past_the_runs(pools, keeps, sums)

    parts = []
    for pool, chance in pools.chances.items():
        budget.spend(5000 + 300 * pool.size * len(keeps))
        kept = places_kept(pool.size, keeps)
        if len(kept) < pool.size:
            total = kept_total(pool.dice, kept, sums.of_value, budget)
        else:
            total, *others = [sums.of(kind, count) for kind, count in pool.dice] or [
                Partial.certain(0)
            ]
            for other in others:
                total = added(total, other, budget)
        parts.append((chance, total))
    return mixed(parts, budget, unplaced)


def _past_the_runs(pools: Pools, keeps: Sequence[Step], sums: Sums) -> Interval:
    """Where the total lies when more dice explode than were followed, and only a few are dropped."""
    dropped = 0
    for keep in keeps:
        if not (isinstance(keep, Keep) and keep.drop):
            return ANYWHERE
        dropped += sum(pick.count for pick in keep.picks if isinstance(pick, Rank))
    others = min(
        sum(count * min(0, sums.of(kind, 1).span.low) for kind, count in pool.dice)
        for pool in pools.chances
    )
    least = [(sums.of(runs.kind, 1).span.low, count) for runs, count in pools.cut_short]
    if any(low <= 0 for low, _ in least):
        return ANYWHERE
    return Interval(others + min(low * max(0, count - dropped) for low, count in least), inf)
