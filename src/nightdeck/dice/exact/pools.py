"""Dice under modifiers that look at several at once: keeping by rank, and limits.

A pool is so many independent dice of each kind, and the dice of a term are one of several pools,
each with its chance. Only a step that needs to splits a kind into its single values.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from math import comb
from typing import Any, NamedTuple

from nightdeck.dice.exact.budget import Budget
from nightdeck.dice.exact.explosions import counts_of
from nightdeck.dice.exact.kinds import Dice, Kind, Term, weight_of
from nightdeck.dice.exact.ranks import by_rank, kept_total, places_kept
from nightdeck.dice.notation.modifiers import (
    Explode,
    Keep,
    Picks,
    Rank,
    Reroll,
    Step,
    by_value,
    is_one_for_one,
    picked,
)

_POOL_WORK = 25_000


class Runs(NamedTuple):
    """Any number more of one kind of die: each of `runs` runs goes on with chance `again`."""

    kind: Kind
    again: Fraction
    runs: int


class Pool(NamedTuple):
    dice: tuple[tuple[Kind, int], ...]
    runs: Runs | None = None

    @classmethod
    def of(cls, dice: Iterable[tuple[Kind, int]], runs: Runs | None = None) -> "Pool":
        counts: dict[Kind, int] = defaultdict(int)
        for kind, count in dice:
            if count:
                counts[kind] += count
        return cls(
            tuple(sorted(counts.items())), runs if runs and runs.again and runs.runs else None
        )

    @property
    def size(self) -> int:
        return sum(count for _, count in self.dice)


class Cut(NamedTuple):
    """A pool whose runs were followed only so far, before step number `at`."""

    pool: Pool
    at: int
    fewest: int
    """Dice in the runs that were left out."""


Outcomes = Iterator[tuple[Fraction, Pool]]


def showing(values: Iterable[Any]) -> list[tuple[Kind, int]]:
    return [(((value, 1),), count) for value, count in Counter(values).items()]


class Pools:
    def __init__(self, term: Term, start: Pool) -> None:
        self._term = term
        self._budget = term.budget
        self.chances = {start: Fraction(1)}
        self.cuts: list[Cut] = []

    def apply(self, at: int) -> None:
        step = self._term.modifiers.steps[at]
        keeps_runs = (isinstance(step, Keep) and by_value(step.picks)) or (
            is_one_for_one(step) and not isinstance(step, Explode)
        )
        if not keeps_runs:
            self.bound_runs(at)
        if by_rank(step):
            self._each(lambda pool: self._values(pool, [step]))
        elif is_one_for_one(step):
            self._each(lambda pool: self._one_for_one(pool, step))
        elif isinstance(step, Reroll) and step.until_clear:
            for _ in range(step.limit or 0):
                self._each(lambda pool: self._reroll(pool, step, 1))
        elif isinstance(step, Reroll):
            self._each(lambda pool: self._reroll(pool, step, step.limit))
        elif isinstance(step, Explode):
            self._each(lambda pool: self._explode(pool, step))
        elif isinstance(step, Keep):
            self._each(lambda pool: self._keep(pool, step))

    def bound_runs(self, at: int, unless: Callable[[Pool], bool] = lambda _: False) -> None:
        """Give pools a definite number of dice. Before keeping a few, that loses nothing."""
        next_step = self._term.modifiers.steps[at : at + 1]

        def bounded(pool: Pool) -> Outcomes:
            match next_step:
                case [Keep((Rank() as rank,), False)] if pool.runs:
                    return self._best_of_runs(pool, rank)
                case _ if pool.runs and not unless(pool):
                    return self._runs_to_depth(pool, at)
            return iter([(Fraction(1), pool)])

        if any(pool.runs for pool in self.chances):
            self._each(bounded)

    def _each(self, change: Callable[[Pool], Outcomes]) -> None:
        changed: dict[Pool, Fraction] = defaultdict(Fraction)
        for pool, chance in self.chances.items():
            for share, result in change(pool):
                size = chance.denominator.bit_length() + share.denominator.bit_length()
                self._budget.spend(
                    _POOL_WORK + 40 * size + 300 * sum(len(k) for k, _ in result.dice)
                )
                if share:
                    changed[result] += chance * share
        self.chances = changed

    def _one_for_one(self, pool: Pool, step: Step) -> Outcomes:
        after, runs = self._term.after, pool.runs
        runs = runs and runs._replace(kind=after(step, runs.kind))
        yield Fraction(1), Pool.of([(after(step, kind), count) for kind, count in pool.dice], runs)

    def _keep(self, pool: Pool, step: Keep) -> Outcomes:
        if not by_value(step.picks):
            for chance, values in self._listed(pool, []):
                kept = step.survivors(values, range(len(values)))
                yield chance, Pool.of(showing(values[n] for n in kept))
            return
        if runs := pool.runs:
            chance, on, off = self._term.split(runs.kind, step.picks)
            stays = runs.again * (1 - chance if step.drop else chance)
            runs = Runs(off if step.drop else on, stays / (1 - runs.again + stays), runs.runs)
        for chance, chosen, others in self._divided(pool, step.picks):
            yield chance, Pool.of(others if step.drop else chosen, runs)

    def _reroll(self, pool: Pool, step: Reroll, limit: int | None) -> Outcomes:
        fresh = self._term.fresh
        if step.lowest_first or not by_value(step.picks):
            for chance, values in self._listed(pool, []):
                gone = set(picked(step.picks, values, range(len(values)))[:limit])
                left = [value for n, value in enumerate(values) if n not in gone]
                yield chance, Pool.of([*showing(left), (fresh, len(gone))])
            return
        # As the first step it meets dice that are all alike, so which go first cannot matter.
        on = self._term.split(fresh, step.picks)[1]
        for chance, chosen, others in self._divided(pool, step.picks):
            count = sum(count for _, count in chosen)
            gone_count = min(count, limit or 0)
            yield chance, Pool.of([*others, (on, count - gone_count), (fresh, gone_count)])

    def _explode(self, pool: Pool, step: Explode) -> Outcomes:
        picks, fresh = self._term.picks_of(step), self._term.fresh
        if not by_value(picks):
            for chance, values in self._listed(pool, []):
                count = len(picked(picks, values, range(len(values)))[: step.limit])
                yield chance, Pool.of([*showing(values), (fresh, count)])
            return
        again, on, off = self._term.extra_dice(step)
        if step.style == "!" and step.limit is None and pool.dice == ((fresh, pool.size),):
            yield Fraction(1), Pool.of([(off, pool.size)], Runs(on, again, pool.size))
            return
        for chance, chosen, others in self._divided(pool, picks):
            dice, count = [*chosen, *others], sum(count for _, count in chosen)
            if step.style == "xo":
                more = count if step.limit is None else min(count, step.limit)
                yield chance, Pool.of([*dice, (fresh, more)])
            elif step.limit is None:
                yield chance, Pool.of([*dice, (off, count)], Runs(on, again, count))
            else:
                for share, ons, offs in _limited(again, count, step.limit):
                    yield chance * share, Pool.of([*dice, (on, ons), (off, offs)])

    def _divided(self, pool: Pool, picks: Picks) -> Iterator[tuple[Fraction, Dice, Dice]]:
        """Each way in which the dice can fall into those that are picked and those that are not."""
        ways: list[tuple[Fraction, Dice, Dice]] = [(Fraction(1), (), ())]
        for kind, count in pool.dice:
            chance, on, off = self._term.split(kind, picks)
            numbers = range(count + 1) if 0 < chance < 1 else [count if chance else 0]
            size = count * chance.denominator.bit_length()
            self._budget.spend(len(ways) * len(numbers) * (10_000 + 40 * size) + 1000 * len(kind))
            shares = [
                (n, comb(count, n) * chance**n * (1 - chance) ** (count - n)) for n in numbers
            ]
            ways = [
                (so_far * share, (*chosen, (on, n)), (*others, (off, count - n)))
                for so_far, chosen, others in ways
                for n, share in shares
            ]
        return iter(ways)

    def _listed(self, pool: Pool, keeps: Sequence[Step]) -> Iterator[tuple[Fraction, list[Any]]]:
        """Each set of values, lowest first, that the kept dice can show."""
        kept = places_kept(pool.size, keeps)
        faces = sorted({value for kind, _ in pool.dice for value, _ in kind})
        self._budget.spend(len(faces) ** 2 * 100)
        # A total in this base has a digit for each face: how many kept dice show it.
        # It is odd because the powers of two have only 61 hashes between them.
        base = (len(kept) + 1) | 1
        digits = {face: base**n for n, face in enumerate(faces)}
        totals = kept_total(pool.dice, kept, lambda faces: [digits[n] for n in faces], self._budget)
        for code, ways in totals.weights.items():
            self._budget.spend(len(faces) * (300 + code.bit_length() / 2) + 500 * base)
            values = [face for face, digit in digits.items() for _ in range(code // digit % base)]
            yield Fraction(ways, totals.total), values

    def _values(self, pool: Pool, keeps: Sequence[Step]) -> Outcomes:
        return ((chance, Pool.of(showing(values))) for chance, values in self._listed(pool, keeps))

    def _runs_to_depth(self, pool: Pool, at: int) -> Outcomes:
        runs = pool.runs
        assert runs
        chances = list(counts_of(runs.again, runs.runs, self._budget))
        self.cuts.append(Cut(pool, at, len(chances)))
        return ((chance, Pool.of([*pool.dice, (runs.kind, n)])) for n, chance in enumerate(chances))

    def _best_of_runs(self, pool: Pool, rank: Rank) -> Outcomes:
        assert pool.runs
        best: dict[tuple[Any, ...], Fraction] = {(): Fraction(1)}
        for _ in range(pool.runs.runs):
            best = _after_a_run(best, pool.runs, rank, self._budget)
        return (
            (chance, Pool.of([*pool.dice, *showing(values)])) for values, chance in best.items()
        )


def _limited(again: Fraction, waiting: int, limit: int) -> Iterator[tuple[Fraction, int, int]]:
    """How many extra dice explode and how many do not, when at most `limit` are thrown."""
    if not (waiting and limit):
        yield Fraction(1), 0, 0
        return
    for ons in range(limit - waiting + 1):
        yield comb(waiting + ons - 1, ons) * again**ons * (1 - again) ** waiting, ons, waiting
    for offs in range(min(waiting, limit + 1)):
        yield comb(limit, offs) * again ** (limit - offs) * (1 - again) ** offs, limit - offs, offs


def _after_a_run(
    best: dict[Any, Fraction], runs: Runs, rank: Rank, budget: Budget
) -> dict[Any, Fraction]:
    """The best few values only ever improve, so each set of them is settled once, worst first."""
    way, total = 1 if rank.highest else -1, weight_of(runs.kind)
    arriving, ended = dict(best), {}
    waiting = sorted((len(values), way * sum(values), values) for values in best)
    while waiting:
        values = heappop(waiting)[-1]
        bits = arriving[values].denominator.bit_length()
        budget.spend(len(runs.kind) * (15_000 + 30 * bits + 150 * len(values)))
        moves: dict[Any, Fraction] = defaultdict(Fraction)
        for value, weight in runs.kind:
            better = tuple(sorted((*values, value), reverse=rank.highest)[: rank.count])
            moves[better] += runs.again * weight / total
        # A die that changes nothing is as if it had not been thrown.
        chance = arriving.pop(values) / (1 - moves.pop(values, 0))
        ended[values] = chance * (1 - runs.again)
        for better, share in moves.items():
            if better not in arriving:
                heappush(waiting, (len(better), way * sum(better), better))
            arriving[better] = arriving.get(better, 0) + chance * share
    return ended
