"""The total of dice under modifiers that treat each die alone, so that the dice stay independent."""

from collections.abc import Sequence

from nightdeck.dice.exact.explosions import runs_of
from nightdeck.dice.exact.kinds import Kind, Term, is_one_for_one, split
from nightdeck.dice.exact.partial import Partial, added, mixed, repeated
from nightdeck.dice.notation.modifiers import Explode, Keep, Step


class Sums:
    def __init__(self, term: Term, steps: Sequence[Step]) -> None:
        self._term = term
        self._budget = term.budget
        self._steps = steps
        self._known: dict[tuple[Kind, int], Partial] = {}

    def of_value(self, value: object) -> object:
        """What one die that shows `value` comes to: a number, or a `Partial`."""
        return self.of(((value, 1),), 1) if self._steps else self._term.score(value)

    def of(self, kind: Kind, count: int, at: int = 0) -> Partial:
        """The total of `count` dice of a kind, from step number `at` onward."""
        if not (kind and count):
            return Partial.certain(0)
        steps = self._steps
        while at < len(steps) and is_one_for_one(steps[at]):
            kind, at = self._term.after(steps[at], kind), at + 1
        step = steps[at] if at < len(steps) else None
        if isinstance(step, Explode) and step.style == "!" and kind == self._term.fresh:
            return self._chains(step, count, at + 1)
        if (kind, at) not in self._known:
            self._budget.spend(10_000 + 500 * len(kind))
            self._known[kind, at] = (
                self._one(kind, step, at + 1) if step else self._term.scored(kind)
            )
        return repeated(self._known[kind, at], count, self._budget)

    def _one(self, kind: Kind, step: Step, then: int) -> Partial:
        assert isinstance(step, Keep | Explode)
        picks = step.picks if isinstance(step, Keep) else self._term.picks_of(step)
        chance, on, off = split(kind, picks)
        if isinstance(step, Keep):
            picked, passed = (
                self.of(() if step.drop else on, 1, then),
                self.of(off if step.drop else (), 1, then),
            )
        else:
            picked, passed = self.of(on, 1, then), self.of(off, 1, then)
            if chance:
                fresh = self._term.fresh
                extra = (
                    self.of(fresh, 1, then) if step.style == "xo" else self._chains(step, 1, then)
                )
                picked = added(picked, extra, self._budget)
        return mixed([(chance, picked), (1 - chance, passed)], self._budget)

    def _chains(self, step: Explode, count: int, then: int) -> Partial:
        """Each of `count` new dice is a run of faces that explode, and then one that does not."""
        again, on, off = self._term.extra_dice(step)
        last = self.of(off, count, then)
        margin = max(last.weights, default=0) - min(last.weights, default=0)
        run = runs_of(self.of(on, 1, then), again, count, self._budget, margin)
        return added(run, last, self._budget)
