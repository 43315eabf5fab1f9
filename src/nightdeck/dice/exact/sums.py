"""The total of dice under modifiers that treat each die alone, which keeps them independent."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from nightdeck.dice.exact.explosions import runs_of
from nightdeck.dice.exact.kinds import Kind, Term
from nightdeck.dice.exact.partial import Partial, added, mixed, repeated
from nightdeck.dice.notation.modifiers import Explode, Keep, Step, is_one_for_one


class Sums:
    def __init__(self, term: Term, steps: Sequence[Step], pip: Partial | None = None) -> None:
        """With `pip`, a die that would add n adds the sum of n of those."""
        self._term = term
        self.budget = term.budget
        self._steps = steps
        self._pip = pip
        self._known: dict[tuple[Kind, int], Partial] = {}

    def worths(self, values: Sequence[Any]) -> Sequence[Any]:
        """What a die comes to that shows each of some values: a number, or a `Partial`."""
        if not self._steps:
            return self._term.scores(values)
        totals = [self.of(((value, 1),), 1) for value in values]
        return [each if each.lost or each.total > 1 else min(each.weights) for each in totals]

    def of(self, kind: Kind, count: int, at: int = 0) -> Partial:
        """The total of `count` dice of a kind, from step number `at` onward."""
        if not (kind and count):
            return Partial.certain(0)
        self.budget.spend(2000 + 100 * len(kind))
        steps = self._steps
        while at < len(steps) and is_one_for_one(steps[at]):
            kind, at = self._term.after(steps[at], kind), at + 1
        step = steps[at] if at < len(steps) else None
        if isinstance(step, Explode) and step.style == "!" and kind == self._term.fresh:
            return self._chains(step, count, at + 1)
        if not (one := self._known.get((kind, at))):
            self.budget.spend(15_000 + 700 * len(kind))
            one = self._one(kind, step, at + 1) if step else self._scored(kind)
            self._known[kind, at] = one
        return repeated(one, count, self.budget)

    def _scored(self, kind: Kind) -> Partial:
        pips = self._term.scored(kind)
        if not self._pip:
            return pips
        parts = [
            (Fraction(ways, pips.total), repeated(self._pip, n, self.budget))
            for n, ways in pips.weights.items()
        ]
        return mixed(parts, self.budget)

    def _one(self, kind: Kind, step: Step, then: int) -> Partial:
        assert isinstance(step, Keep | Explode)
        picks = step.picks if isinstance(step, Keep) else self._term.picks_of(step)
        chance, on, off = self._term.split(kind, picks)
        if isinstance(step, Keep):
            picked = self.of(() if step.drop else on, 1, then)
            passed = self.of(off if step.drop else (), 1, then)
        else:
            picked, passed = self.of(on, 1, then), self.of(off, 1, then)
            if chance:
                fresh = self._term.fresh
                extra = (
                    self.of(fresh, 1, then) if step.style == "xo" else self._chains(step, 1, then)
                )
                picked = added(picked, extra, self.budget)
        return mixed([(chance, picked), (1 - chance, passed)], self.budget)

    def _chains(self, step: Explode, count: int, then: int) -> Partial:
        """Each of `count` new dice is a run of faces that explode, and then one that does not."""
        again, on, off = self._term.extra_dice(step)
        last = self.of(off, count, then)
        margin = max(last.weights, default=0) - min(last.weights, default=0)
        run = runs_of(self.of(on, 1, then), again, count, self.budget, margin)
        return added(run, last, self.budget)
