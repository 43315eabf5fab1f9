"""What becomes of a pool in which more dice explode than can be listed."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import comb, inf

from nightdeck.dice.exact.explosions import runs_of
from nightdeck.dice.exact.kinds import Dice, Term, is_per_die
from nightdeck.dice.exact.partial import Partial, added, mixed
from nightdeck.dice.exact.pools import Cut, Pool
from nightdeck.dice.exact.ranks import by_rank, places_kept
from nightdeck.dice.exact.sums import Sums
from nightdeck.dice.intervals import ANYWHERE, Interval
from nightdeck.dice.notation.modifiers import Explode, Keep, Rank, Reroll, Step


def is_uniform(pool: Pool, sums: Sums) -> bool:
    """The dice of its runs are all worth the same, as is any die that ranks among them."""
    assert pool.runs
    low, high = pool.runs.kind[0][0], pool.runs.kind[-1][0]
    if low == high:
        return True
    kinds = [pool.runs.kind, *(kind for kind, _ in pool.dice)]
    among = {value for kind in kinds for value, _ in kind if low <= value <= high}
    return len(set(sums.worths(sorted(among)))) == 1


def with_uniform_runs(
    pool: Pool, keeps: Sequence[Step], sums: Sums, total_of: Callable[[Dice], Partial]
) -> Partial:
    """Once they reach past every rank that is named, more such dice are all kept or all dropped."""
    assert pool.runs
    kind, again, runs = pool.runs
    kind, budget = ((kind[0][0], 1),), sums.budget
    enough = _places_named(keeps, highest=True) + _places_named(keeps, highest=False)
    budget.spend(enough * (runs + enough) * again.denominator.bit_length() * 40)

    def with_more(count: int) -> Partial:
        budget.spend(30_000)
        return total_of(Pool.of([*pool.dice, (kind, count)]).dice)

    parts = [
        (comb(runs + n - 1, n) * again**n * (1 - again) ** runs, with_more(n))
        for n in range(enough)
    ]
    size, full = pool.size + enough, with_more(enough)
    if len(places_kept(size + 1, keeps)) > len(places_kept(size, keeps)):
        full = added(full, _past(enough, sums.of(kind, 1), again, runs, sums), budget)
    return mixed([*parts, (1 - sum((chance for chance, _ in parts), Fraction()), full)], budget)


def _past(enough: int, each: Partial, again: Fraction, runs: int, sums: Sums) -> Partial:
    """What runs add after `enough` explosions, if they get so far. Some have ended by then."""
    if not enough:
        return runs_of(each, again, runs, sums.budget)
    chances = [comb(enough - 1 + ended, ended) * (1 - again) ** ended for ended in range(runs)]
    whole, parts = sum(chances), []
    for ended, chance in enumerate(chances):
        parts.append((chance / whole, runs_of(each, again, runs - ended, sums.budget)))
    return mixed(parts, sums.budget)


def _places_named(keeps: Sequence[Step], highest: bool) -> int:
    picks = [pick for keep in keeps if isinstance(keep, Keep) for pick in keep.picks]
    return sum(pick.count for pick in picks if isinstance(pick, Rank) and pick.highest == highest)


def past_the_cut(cut: Cut, term: Term) -> Interval:
    """Where the total lies if runs go past the cut, and later steps can spoil only a few dice."""
    assert cut.pool.runs
    later = term.modifiers.steps[cut.at :]
    together = [step for step in later if not is_per_die(step)]
    sums = Sums(term, [step for step in later if is_per_die(step)])
    spoiled, least = sum(map(_most_spoiled, together)), sums.of(cut.pool.runs.kind, 1).span.low
    if spoiled == inf or least <= 0:
        return ANYWHERE
    others = 0
    if not term.is_never_negative:
        if not all(map(by_rank, together)) or any(map(is_per_die, later[: len(together)])):
            return ANYWHERE
        others = sum(count * min(0, sums.of(kind, 1).span.low) for kind, count in cut.pool.dice)
    return Interval(others + least * max(0, cut.fewest - spoiled), inf)


def _most_spoiled(step: Step) -> float:
    """How many dice the step can take off the table."""
    if isinstance(step, Explode):
        return 0
    if isinstance(step, Reroll) and step.limit is not None:
        return step.limit
    if isinstance(step, Reroll) or (isinstance(step, Keep) and step.drop):
        return sum(pick.count if isinstance(pick, Rank) else inf for pick in step.picks)
    return inf
