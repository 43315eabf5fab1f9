"""Dice under modifiers that look at several at once: keeping by rank, and limits.

A pool is so many independent dice of each kind, and the dice of a term are one of several pools,
each with its chance. A pool may also have runs, which hold any number of dice. Before a step, the
few of those that it could touch are brought in among the others, and the rest stand by.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import comb
from typing import Any, NamedTuple

from nightdeck.dice.exact.kinds import Dice, Kind, Term, split
from nightdeck.dice.exact.picking import divided
from nightdeck.dice.exact.ranks import by_rank
from nightdeck.dice.exact.runs import Run
from nightdeck.dice.exact.series import Series
from nightdeck.dice.notation.modifiers import (
    Explode,
    Keep,
    Match,
    Picks,
    Rank,
    Reroll,
    Step,
    by_value,
    is_one_for_one,
)

_POOL_WORK = 25_000


class Pool(NamedTuple):
    dice: tuple[tuple[Kind, int], ...]
    runs: tuple[Run, ...] = ()

    @classmethod
    def of(cls, dice: Iterable[tuple[Kind, int]], runs: Iterable[Run] = ()) -> "Pool":
        counts: dict[Kind, int] = defaultdict(int)
        for kind, count in dice:
            if count:
                counts[kind] += count
        return cls(
            tuple(sorted(counts.items())), tuple(r for r in runs if r.kind and r.number.times)
        )

    @property
    def size(self) -> int:
        return sum(count for _, count in self.dice)

    @property
    def values(self) -> list[Any]:
        """Those that any die can show, in order."""
        return sorted({value for kind, _ in (*self.dice, *self.runs) for value, _ in kind})


class Cut(NamedTuple):
    """A run that was followed only so far before step number `at`, and the rest of its pool."""

    kind: Kind
    fewest: int
    """Dice in the runs that were left out."""
    others: Pool
    at: int


Outcomes = Iterator[tuple[Fraction, Pool]]


class Pools:
    def __init__(self, term: Term, start: Pool) -> None:
        self._term = term
        self._budget = term.budget
        self.chances = {start: Fraction(1)}
        self.cuts: list[Cut] = []

    def apply(self, at: int) -> None:
        step = self._term.modifiers.steps[at]
        if is_one_for_one(step):
            self.change(lambda pool: iter([(Fraction(1), one_for_one(pool, step, self._term))]))
            return
        self.bring_in(at, at + 1)
        if isinstance(step, Reroll) and step.until_clear:
            for _ in range(step.limit or 0):
                self.change(lambda pool: self._reroll(pool, step, 1))
        elif isinstance(step, Reroll):
            self.change(lambda pool: self._reroll(pool, step, step.limit))
        elif isinstance(step, Explode):
            self.change(lambda pool: self._explode(pool, step))
        elif isinstance(step, Keep):
            self.change(lambda pool: self._keep(pool, step))

    def change(self, outcomes_of: Callable[[Pool], Outcomes]) -> None:
        changed: dict[Pool, Fraction] = defaultdict(Fraction)
        for pool, chance in self.chances.items():
            for share, result in outcomes_of(pool):
                size = chance.denominator.bit_length() + share.denominator.bit_length()
                terms = sum(len(kind) for kind, _ in (*result.dice, *result.runs))
                self._budget.spend(_POOL_WORK + 40 * size + 300 * terms)
                if share:
                    changed[result] += chance * share
        self.chances = changed

    def bring_in(self, at: int, end: int, unless: Callable[[Pool], object] | None = None) -> None:
        """Ready the runs for one step, or for several keeps by rank, which then pass them by."""

        def readied(pool: Pool, waiting: Sequence[Run]) -> Outcomes:
            if not waiting:
                yield Fraction(1), pool
                return
            run, *later = waiting
            others = Pool(pool.dice, (*pool.runs, *later))
            for chance, dice, rest in self._taken_from(run, others, at, end):
                if chance:
                    larger = Pool.of([*pool.dice, *dice], [*pool.runs, *rest])
                    yield from ((chance * share, each) for share, each in readied(larger, later))

        def outcomes(pool: Pool) -> Outcomes:
            if unless and unless(pool):
                return readied(pool, ())
            return readied(Pool(pool.dice), pool.runs)

        if any(pool.runs for pool in self.chances):
            self.change(outcomes)

    def _taken_from(
        self, run: Run, others: Pool, at: int, end: int
    ) -> Iterator[tuple[Fraction, Dice, Sequence[Run]]]:
        """Each chance, the dice that are brought in, and the rest of the run after the steps."""
        steps, budget = self._term.modifiers.steps[at:end], self._budget
        if rank := _deciding_rank(steps):
            yield from ((chance, dice, ()) for chance, dice in run.best(rank, budget))
            return
        wanted = self._within_reach(run, others.dice, steps)
        if wanted is None:
            numbers = run.number.listed(budget)
            if numbers.lost:
                self.cuts.append(Cut(run.kind, numbers.lost.low, others, at))
            for count, ways in numbers.weights.items():
                yield Fraction(ways, numbers.total), [(run.kind, count)], ()
            return
        enough = Fraction(1)
        if wanted:
            for count, chance in enumerate(run.number.first(wanted, budget)):
                yield chance, [(run.kind, count)], ()
                enough -= chance
        if enough:
            rest = Run(run.kind, run.number.past(wanted, budget)) if wanted else run
            yield enough, [(run.kind, wanted)], [self._standing_by(rest, steps[0])]

    def _within_reach(self, run: Run, others: Dice, steps: Sequence[Step]) -> int | None:
        """How many dice of a run will take every place that the steps name, if any number will."""
        step = steps[0]
        limit = None if isinstance(step, Keep) else getattr(step, "limit", None)
        is_matched = bool(split(run.kind, self._matches(step), self._budget)[0])
        if is_matched and isinstance(step, Explode) and limit is None:
            return None
        wanted = (is_matched and limit) or 0
        ranks = [pick for each in steps for pick in self._picks(each) if isinstance(pick, Rank)]
        for highest in (True, False):
            places = sum(rank.count for rank in ranks if rank.highest == highest)
            wanted = max(wanted, places - run.ahead(others, highest))
        # Only dice that are all alike are sure to rank no later than those left in the run.
        return None if wanted and len(run.kind) > 1 else wanted

    def _standing_by(self, run: Run, step: Step) -> Run:
        """A run after a step whose ranks and limit are all taken up by other dice."""
        matches = self._matches(step)
        if isinstance(step, Keep):
            chance, on, off = split(run.kind, matches, self._budget)
            chance, kind = (1 - chance, off) if step.drop else (chance, on)
            return run if chance == 1 else Run(kind, run.number.thinned(chance, self._budget))
        if isinstance(step, Reroll) and step.limit is None:
            return Run(self._term.after(Reroll(matches, False), run.kind), run.number)
        return run

    def _picks(self, step: Step) -> Picks:
        assert isinstance(step, Keep | Reroll | Explode)
        return self._term.picks_of(step) if isinstance(step, Explode) else step.picks

    def _matches(self, step: Step) -> Picks:
        return tuple(pick for pick in self._picks(step) if isinstance(pick, Match))

    def _keep(self, pool: Pool, step: Keep) -> Outcomes:
        for chance, chosen, others in divided(pool.dice, step.picks, self._budget):
            yield chance, Pool.of(others if step.drop else chosen, pool.runs)

    def _reroll(self, pool: Pool, step: Reroll, limit: int | None) -> Outcomes:
        fresh, budget = self._term.fresh, self._budget
        for chance, chosen, others in divided(pool.dice, step.picks, budget):
            count = sum(count for _, count in chosen)
            if limit is None or count <= limit:
                yield chance, Pool.of([*others, (fresh, count)], pool.runs)
            elif step.lowest_first or not by_value(step.picks):
                for share, _, spared in divided(chosen, (Rank(False, limit),), budget):
                    yield chance * share, Pool.of([*others, *spared, (fresh, limit)], pool.runs)
            else:
                # As the first step it meets dice that are all alike, so any may go first.
                ((kind, _),) = chosen
                yield chance, Pool.of([*others, (kind, count - limit), (fresh, limit)], pool.runs)

    def _explode(self, pool: Pool, step: Explode) -> Outcomes:
        fresh, runs = self._term.fresh, pool.runs
        if step.style == "xo":
            for chance, chosen, others in divided(pool.dice, self._picks(step), self._budget):
                count = sum(count for _, count in chosen)
                more = count if step.limit is None else min(count, step.limit)
                yield chance, Pool.of([*chosen, *others, (fresh, more)], runs)
            return
        again, on, off = self._term.extra_dice(step)

        def with_chains(dice: Dice, count: int) -> Pool:
            return Pool.of([*dice, (off, count)], [*runs, Run(on, Series.explosions(again, count))])

        if step.style == "!" and step.limit is None and pool.dice == ((fresh, pool.size),):
            yield Fraction(1), with_chains((), pool.size)
            return
        for chance, chosen, others in divided(pool.dice, self._picks(step), self._budget):
            dice, count = [*chosen, *others], sum(count for _, count in chosen)
            if step.limit is None:
                yield chance, with_chains(dice, count)
                continue
            for share, ons, offs in _limited(again, count, step.limit):
                yield chance * share, Pool.of([*dice, (on, ons), (off, offs)], runs)


def one_for_one(pool: Pool, step: Step, term: Term) -> Pool:
    dice = [(term.after(step, kind), count) for kind, count in pool.dice]
    return Pool.of(dice, [Run(term.after(step, run.kind), run.number) for run in pool.runs])


def _deciding_rank(steps: Sequence[Step]) -> Rank | None:
    """The few dice that alone can matter, if these steps come to keep some by rank."""
    places = 0
    for step in filter(by_rank, steps):
        assert isinstance(step, Keep)
        count, highest = max((p.count, p.highest) for p in step.picks if isinstance(p, Rank))
        places += count
        if not step.drop:
            return Rank(highest, places)
    return None


def _limited(again: Fraction, waiting: int, limit: int) -> Iterator[tuple[Fraction, int, int]]:
    """How many extra dice explode and how many do not, when at most `limit` are thrown."""
    if not (waiting and limit):
        yield Fraction(1), 0, 0
        return
    for ons in range(limit - waiting + 1):
        yield comb(waiting + ons - 1, ons) * again**ons * (1 - again) ** waiting, ons, waiting
    for offs in range(min(waiting, limit + 1)):
        yield comb(limit, offs) * again ** (limit - offs) * (1 - again) ** offs, limit - offs, offs
