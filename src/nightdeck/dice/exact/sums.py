"""The total of dice under modifiers that treat each die alone, which keeps them independent."""

from collections.abc import Iterable, Sequence
from functools import partial, reduce
from typing import Any

from nightdeck.dice.exact.kinds import Kind, showing, split
from nightdeck.dice.exact.partial import Partial
from nightdeck.dice.exact.series import Series
from nightdeck.dice.exact.term import Term
from nightdeck.dice.exact.totals import Total, chained, either, plus, summed
from nightdeck.dice.notation.modifiers import Explode, Keep, Step, is_one_for_one


class Sums:
    def __init__(self, term: Term, steps: Sequence[Step]) -> None:
        self._term = term
        self.budget = term.budget
        self._steps = steps
        self._known: dict[tuple[Kind, int], Total] = {}

    def worths(self, values: Sequence[Any]) -> Sequence[Any]:
        """What a die comes to that shows each of some values: a number, or a `Partial`."""
        if not self._steps:
            return self._term.scores(values)
        totals = [self.one(showing(value)).listed(self.budget) for value in values]
        return [each if each.lost or each.total > 1 else min(each.weights) for each in totals]

    def of_all(self, dice: Iterable[tuple[Kind, int | Series]]) -> Total:
        """The total of so many dice of each kind."""
        totals = [summed(count, self.one(kind), self.budget) for kind, count in dice]
        return reduce(partial(plus, budget=self.budget), totals) if totals else Partial.certain(0)

    def thrown_again(self, count: int) -> Partial:
        """The total of so many new dice."""
        return self.of_all([(self._term.fresh, count)] if count else []).listed(self.budget)

    def one(self, kind: Kind, at: int = 0) -> Total:
        """The total that comes of one die, from step number `at` onward."""
        if not kind:
            return Partial.certain(0)
        self.budget.spend(2000 + 100 * len(kind))
        if not (total := self._known.get((kind, at))):
            self.budget.spend(15_000 + 700 * len(kind))
            total = self._known[kind, at] = self._worked_out(kind, at)
        return total

    def _worked_out(self, kind: Kind, at: int) -> Total:
        term = self._term
        if at == len(self._steps):
            return term.scored(kind)
        step, then = self._steps[at], at + 1
        if is_one_for_one(step):
            return self.one(term.after(step, kind), then)
        if isinstance(step, Keep):
            chance, on, off = split(kind, step.picks, self.budget)
            on, off = ((), off) if step.drop else (on, ())
            return either(chance, self.one(on, then), self.one(off, then), self.budget)

        assert isinstance(step, Explode)
        if step.style == "!" and kind == term.fresh:
            return self._chain(step, then)
        chance, on, off = split(kind, term.picks_of(step), self.budget)
        if not chance:
            return self.one(kind, then)
        extra = self.one(term.fresh, then) if step.style == "xo" else self._chain(step, then)
        exploded = plus(self.one(on, then), extra, self.budget)
        return either(chance, exploded, self.one(off, then), self.budget)

    def _chain(self, step: Explode, then: int) -> Total:
        again, on, off = self._term.extra_dice(step)
        return chained(again, self.one(on, then), self.one(off, then), self.budget)
