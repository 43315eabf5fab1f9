"""What becomes of a pool in which more dice explode than can be listed."""

from math import inf

from nightdeck.dice.exact.kinds import Kind, showing
from nightdeck.dice.exact.pool import Pool
from nightdeck.dice.exact.runs import Run
from nightdeck.dice.exact.splitting.pools import Cut
from nightdeck.dice.exact.steps import is_per_die, keeps_by_rank
from nightdeck.dice.exact.sums import Sums
from nightdeck.dice.exact.term import Term
from nightdeck.dice.intervals import ANYWHERE, Interval
from nightdeck.dice.notation.modifiers import Explode, Keep, Reroll, Step
from nightdeck.dice.notation.picks import Rank


def with_runs_levelled(pool: Pool, sums: Sums) -> Pool:
    """A run may as well show one value if every die that ranks among its own is worth the same."""
    values = pool.values

    def level(kind: Kind) -> Kind:
        low, high = kind[0][0], kind[-1][0]
        if low < high and len({*sums.worths([n for n in values if low <= n <= high])}) > 1:
            return kind
        return showing(low)

    return Pool(pool.dice, tuple(Run(level(run.kind), run.number) for run in pool.runs))


def past_the_cut(cut: Cut, term: Term) -> Interval:
    """Where the total lies if a run goes past the cut, and later steps spoil only a few dice."""
    later = term.modifiers.steps[cut.at :]
    together = [step for step in later if not is_per_die(step)]
    sums = Sums(term, [step for step in later if is_per_die(step)])

    def least(kind: Kind) -> float:
        lowest: float = sums.one(kind).listed(term.budget).span.low
        return lowest

    spoiled = sum(map(_most_spoiled, together))
    if spoiled == inf or least(cut.kind) <= 0:
        return ANYWHERE
    others: float = 0
    if not term.is_never_negative:
        keeps_come_first = all(map(keeps_by_rank, later[: len(together)]))
        if not keeps_come_first or any(least(run.kind) < 0 for run in cut.others.runs):
            return ANYWHERE
        others = sum(count * min(0, least(kind)) for kind, count in cut.others.dice)
    return Interval(others + least(cut.kind) * max(0, cut.fewest - spoiled), inf)


def _most_spoiled(step: Step) -> float:
    """How many dice the step can take off the table."""
    if isinstance(step, Explode):
        return 0
    if isinstance(step, Reroll) and step.limit is not None:
        return step.limit
    if isinstance(step, Reroll) or (isinstance(step, Keep) and step.drop):
        return sum(pick.count if isinstance(pick, Rank) else inf for pick in step.picks)
    return inf
