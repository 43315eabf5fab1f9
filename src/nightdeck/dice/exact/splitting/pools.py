"""Dice under modifiers that look at several at once: keeping by rank, and limits.

The dice of a term are one of several pools, each with its chance. Before a step, the few dice of a
run that it could touch are brought in among the others, and the rest stand by.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

from nightdeck.dice.exact.kinds import DiceByKind, Kind, showing, split
from nightdeck.dice.exact.pool import Pool
from nightdeck.dice.exact.runs import Run
from nightdeck.dice.exact.series import Series
from nightdeck.dice.exact.splitting.picking import divided
from nightdeck.dice.exact.steps import keeps_by_rank, places_picked, rank_of
from nightdeck.dice.exact.term import Term
from nightdeck.dice.notation.modifiers import Explode, Keep, Reroll, Step, is_one_for_one
from nightdeck.dice.notation.picks import Match, Picks, Rank, by_value

_POOL_WORK = 25_000
_BOTH_ENDS = {Rank(True, 1), Rank(False, 1)}


class Cut(NamedTuple):
    """A run that was followed only so far before step number `at`, and the rest of its pool."""

    kind: Kind
    fewest: int
    """Dice in the runs that were left out."""
    others: Pool
    at: int


Outcomes = Iterable[tuple[Fraction, Pool]]


class Pools:
    def __init__(self, term: Term, start: Pool) -> None:
        self._term = term
        self._budget = term.budget
        self.chances = {start: Fraction(1)}
        self.cuts: list[Cut] = []
        self.is_unsure = False
        """Some rolls were left out that could come to anything."""

    def apply(self, at: int) -> None:
        term, step = self._term, self._term.modifiers.steps[at]
        if is_one_for_one(step):
            self.change(lambda pool: [(Fraction(1), pool.after(step, term))])
            return
        if any(pool.is_confused_by(at, term) for pool in self.chances):
            self.is_unsure = True
            self.change(lambda pool: pool.with_none_far(self._budget))
        if isinstance(step, Keep) and not step.drop and {*step.picks} == _BOTH_ENDS:
            self.change(self._ends)
        self.bring_in(range(at, at + 1))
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
                terms = sum(len(kind) for kind, _ in result.parts)
                self._budget.spend(_POOL_WORK + 40 * size + 300 * terms)
                if share:
                    changed[result] += chance * share
        self.chances = changed

    def bring_in(self, steps: range, unless: Callable[[Pool], object] | None = None) -> None:
        """Ready the runs for one step, or for several keeps by rank, which then pass them by."""

        def readied(pool: Pool, waiting: Sequence[Run]) -> Outcomes:
            if not waiting:
                yield Fraction(1), pool
                return
            run, *later = waiting
            others = Pool(pool.dice, (*pool.runs, *later))
            for chance, dice, rest in self._taken_from(run, others, steps.start, steps.stop):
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
    ) -> Iterator[tuple[Fraction, DiceByKind, Sequence[Run]]]:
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
            for count, chance in numbers.chances(budget):
                yield chance, [(run.kind, count)], ()
            return
        enough = Fraction(1)
        if wanted:
            for count, chance in enumerate(run.number.first(wanted, budget)):
                yield chance, [(run.kind, count)], ()
                enough -= chance
        if enough:
            rest = Run(run.kind, run.number.past(wanted, budget)) if wanted else run
            yield enough, [(run.kind, wanted)], [self._standing_by(rest, steps[0])]

    def _within_reach(self, run: Run, others: DiceByKind, steps: Sequence[Step]) -> int | None:
        """How many dice of a run will take every place that the steps name, if any number will."""
        step = steps[0]
        limit = step.limit if isinstance(step, Reroll | Explode) else None
        is_matched = bool(split(run.kind, self._matches(step), self._budget)[0])
        if is_matched and isinstance(step, Explode) and limit is None:
            return None
        lows, highs = zip(
            *(places_picked(self._term.picks_of(each)) for each in steps), strict=True
        )
        below = [run.ahead([each], highest=False) for each in others]
        above = [run.ahead([each], highest=True) for each in others]
        wanted = max(
            limit if is_matched and limit else 0,
            sum(lows) - sum(below),
            sum(highs) - sum(above),
            # Steps in turn take different dice, so none can fill a place at both ends.
            sum(lows) + sum(highs) - sum(map(max, below, above)),
        )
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

    def _matches(self, step: Step) -> Picks:
        return tuple(pick for pick in self._term.picks_of(step) if isinstance(pick, Match))

    def _ends(self, pool: Pool) -> Outcomes:
        """Only the lowest and the highest die, of a pool that would be slow to bring in."""
        if not pool.has_mixed_runs:
            yield Fraction(1), pool
            return
        faces = pool.values

        @cache
        def within(start: int, end: int) -> Fraction:
            ways = pool.showing_only({*faces[start:end]}, self._budget)
            return ways[0][0] if ways else Fraction(0)

        yield within(0, 0), Pool(())
        for low, high in combinations_with_replacement(range(len(faces)), 2):
            reaching = within(low, high + 1) - within(low, high)
            chance = reaching - within(low + 1, high + 1) + within(low + 1, high)
            yield chance, Pool.of([(showing(faces[low]), 1), (showing(faces[high]), 1)])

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
        fresh, runs, picks = self._term.fresh, pool.runs, self._term.picks_of(step)
        if step.style == "xo":
            for chance, chosen, others in divided(pool.dice, picks, self._budget):
                count = sum(count for _, count in chosen)
                more = count if step.limit is None else min(count, step.limit)
                yield chance, Pool.of([*chosen, *others, (fresh, more)], runs)
            return
        again, on, off = self._term.extra_dice(step)

        def with_chains(dice: DiceByKind, count: int) -> Pool:
            return Pool.of([*dice, (off, count)], [*runs, Run(on, Series.explosions(again, count))])

        if step.style == "!" and step.limit is None and pool.dice == ((fresh, pool.size),):
            yield Fraction(1), with_chains((), pool.size)
            return
        for chance, chosen, others in divided(pool.dice, picks, self._budget):
            dice, count = [*chosen, *others], sum(count for _, count in chosen)
            if step.limit is None:
                yield chance, with_chains(dice, count)
                continue
            for share, ons, offs in _limited(again, count, step.limit):
                yield chance * share, Pool.of([*dice, (on, ons), (off, offs)], runs)


def _deciding_rank(steps: Sequence[Step]) -> Rank | None:
    """The few dice that alone can matter, if these steps come to keep some by rank."""
    places = 0
    for step in filter(keeps_by_rank, steps):
        assert isinstance(step, Keep)
        places += rank_of(step).count
        if not step.drop:
            return Rank(rank_of(step).highest, places)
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
