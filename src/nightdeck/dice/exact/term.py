"""One term: its fresh die, what a step makes of one die, and what a die scores."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import repeat
from math import inf
from typing import Any

from nightdeck.dice.die import Die
from nightdeck.dice.exact.budget import Budget, Deeper, multiplying
from nightdeck.dice.exact.keeping.extremes import one_of
from nightdeck.dice.exact.kinds import Kind, kind_of, reduced, split, weight_of
from nightdeck.dice.exact.partial import Partial, added
from nightdeck.dice.exact.polynomials import Weights
from nightdeck.dice.exact.totals import chained
from nightdeck.dice.intervals import ANYWHERE, Interval
from nightdeck.dice.notation.modifiers import Clamp, Explode, Modifiers, Reroll, Step
from nightdeck.dice.notation.picks import Match, Picks
from nightdeck.dice.numbers import COMPARISONS


class Term:
    """What the dice of one term, or the entries of one group, have in common."""

    def __init__(self, die: Die[int] | None, modifiers: Modifiers, budget: Budget) -> None:
        self.die = die
        self.modifiers = modifiers
        self.budget = budget
        self.edges: dict[int, Any] = {}
        """For each way, 1 or -1, the value from which all are taken as one."""
        self._slack = 0
        self._chains: dict[Explode, Partial] = {}
        self.compounding = [
            s for s in modifiers.steps if isinstance(s, Explode) and s.style == "!!"
        ]
        if die:
            budget.hold(len(die.faces), 8)
            budget.spend(800 * len(die.faces) * (1 + len(modifiers.steps)))
            self.fresh: Kind = tuple(zip(die.faces, repeat(1)))

    @property
    def is_never_negative(self) -> bool:
        """No die can take from the total."""
        tally, steps = self.modifiers.tally, self.modifiers.steps
        if tally:
            return not tally.misses
        bounds = [step.bound for step in steps if isinstance(step, Clamp)]
        return bool(self.die and self.die.faces[0] > 0 and min(bounds, default=0) >= 0)

    def picks_of(self, step: Step) -> Picks:
        if isinstance(step, Explode):
            assert self.die
            return step.on(self.die)
        return () if isinstance(step, Clamp) else step.picks

    def extra_dice(self, step: Explode) -> tuple[Fraction, Kind, Kind]:
        """The chance that an extra die explodes in turn, and its value if it does and if not."""
        again, on, off = split(self.fresh, self.picks_of(step), self.budget)
        if step.style != "!p":
            return again, on, off
        return again, tuple((v - 1, w) for v, w in on), tuple((v - 1, w) for v, w in off)

    def after(self, step: Step, kind: Kind) -> Kind:
        """A die after a step that is one for one."""
        bits = weight_of(kind).bit_length()
        self.budget.spend(5000 + len(kind) * (1000 + 3 * multiplying(bits, bits)))
        if isinstance(step, Clamp):
            return kind_of((step(value), weight) for value, weight in kind)
        assert isinstance(step, Reroll | Explode)
        if isinstance(step, Explode) and kind == self.fresh:
            return self.folded(self._chains[step].with_far)
        picks = self.picks_of(step)
        chance, on, off = split(kind, picks, self.budget)
        if not chance:
            return kind
        if isinstance(step, Explode):
            new = self._compounded(on, self._chains[step])
        else:
            new = split(self.fresh, picks, self.budget)[2] if step.until_clear else self.fresh
        to_new = chance.numerator * (weight_of(off) or 1)
        to_old = (chance.denominator - chance.numerator) * weight_of(new)
        return kind_of([*((v, w * to_new) for v, w in new), *((v, w * to_old) for v, w in off)])

    def scores(self, values: Sequence[Any]) -> list[Any]:
        """What dice that are left add to the total: numbers, or a `Partial` for those far out.

        The values are in order, so only the ends can be far out.
        """
        tally = self.modifiers.tally
        scores = list(map(tally.score, values) if tally else values)
        for end in (0, -1) if self.edges else ():
            if values[end] in (inf, -inf):
                scores[end] = self._far_score(values[end])
        return scores

    def _far_score(self, value: float) -> Any:
        tally = self.modifiers.tally
        if tally and tally.hits and tally.hits.sign not in COMPARISONS:
            return Partial({}, 1, ANYWHERE)
        if tally and abs(score := tally.score(value)) != inf:
            return score
        way = 1 if value > 0 else -1
        edge = self.edges[way] - way * self._slack
        return Partial({}, 1, Interval(*sorted((edge, value))))

    def scored(self, kind: Kind) -> Partial:
        if not (self.modifiers.tally or self.edges):
            return Partial(dict(kind), weight_of(kind))
        values, ways = zip(*kind, strict=True)
        return one_of(self.scores(values), ways, sum(ways), self.budget)

    def set_edges(self, open_ended: Sequence[Partial], slack: int = 0) -> None:
        """Far-out values can be taken as one only if no modifier could tell them apart."""
        self._slack = slack
        numbers = [0, *self._numbers()]
        for way in (1, -1):
            losses = [each.lost for each in open_ended if each.lost and each.lost.way == way]
            if losses:
                nearest = min(way * (lost.low if way > 0 else lost.high) for lost in losses)
                edge = nearest - (slack and slack + max(-way * n for n in numbers))
                if edge - slack <= max(way * n for n in numbers):
                    raise Deeper
                self.edges[way] = way * edge

    def folded(self, weights: Weights) -> Kind:
        if not self.edges:
            return reduced(sorted(weights.items()))
        low, high = self.edges.get(-1, -inf), self.edges.get(1, inf)
        items, values = sorted(weights.items()), sorted(weights)
        start, end = bisect_right(values, low), bisect_left(values, high)
        far_down, far_up = weight_of(items[:start]), weight_of(items[end:])
        return reduced(
            [(-inf, far_down)] * bool(far_down) + items[start:end] + [(inf, far_up)] * bool(far_up)
        )

    def _numbers(self) -> Iterable[int]:
        tally = self.modifiers.tally
        yield from (m.number for m in (tally.hits, tally.misses) if m) if tally else ()
        yield from (self.die.faces[0], self.die.faces[-1]) if self.die else ()
        for step in self.modifiers.steps:
            if isinstance(step, Clamp):
                yield step.bound
            else:
                yield from (pick.number for pick in step.picks if isinstance(pick, Match))

    def follow_compounding(self) -> None:
        for step in self.compounding:
            again, on, off = self.extra_dice(step)
            each, last = Partial(dict(on), weight_of(on)), Partial(dict(off), weight_of(off))
            if on and self._only_parity_matters(step):
                self._chains[step] = added(_parity_of_run(each, again), last, self.budget)
            else:
                self._chains[step] = chained(again, each, last, self.budget).listed(self.budget)
        # Each later step can take 1 from a Fate die that is far out.
        self.set_edges(list(self._chains.values()), slack=len(self.modifiers.steps) + 1)

    def _only_parity_matters(self, step: Explode) -> bool:
        tally, steps = self.modifiers.tally, self.modifiers.steps
        if not (tally and tally.hits) or tally.misses or tally.hits.sign in COMPARISONS:
            return False
        return steps.index(step) == len(steps) - 1

    def _compounded(self, kind: Kind, chain: Partial) -> Kind:
        extras = chain.with_far
        each = 300 + multiplying(chain.total.bit_length(), weight_of(kind).bit_length())
        self.budget.spend(len(kind) * len(extras) * each)
        weights: Weights = defaultdict(int)
        for value, weight in kind:
            for extra, ways in extras.items():
                weights[value + extra] += weight * ways
        return self.folded(weights)


def _parity_of_run(each: Partial, again: Fraction) -> Partial:
    """Whether the total of one run is odd, from its generating function at -1."""
    lean = Fraction(sum(-ways if n % 2 else ways for n, ways in each.weights.items()), each.total)
    odd = (1 - (1 - again) / (1 - again * lean)) / 2
    weights = {0: odd.denominator - odd.numerator, 1: odd.numerator}
    return Partial({n: ways for n, ways in weights.items() if ways}, odd.denominator)
