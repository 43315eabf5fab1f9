"""So many independent dice of each kind, and perhaps some runs, which hold any number of dice."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from fractions import Fraction
from math import comb, inf
from typing import Any, NamedTuple

from nightdeck.dice.exact.budget import Budget, reducing
from nightdeck.dice.exact.kinds import Kind, pay_for_parts, reduced, weight_of
from nightdeck.dice.exact.runs import Run
from nightdeck.dice.exact.series import Series
from nightdeck.dice.exact.steps import places_picked
from nightdeck.dice.exact.term import Term
from nightdeck.dice.notation.modifiers import Keep, Step

_FAR = {inf, -inf}


class Pool(NamedTuple):
    dice: tuple[tuple[Kind, int], ...]
    runs: tuple[Run, ...] = ()

    @classmethod
    def of(cls, dice: Iterable[tuple[Kind, int]], runs: Iterable[Run] = ()) -> "Pool":
        counts: dict[Kind, int] = defaultdict(int)
        for kind, count in dice:
            if count:
                counts[kind] += count
        runs = [run for run in runs if run.kind and run.number.times]
        return cls(tuple(sorted(counts.items())), tuple(runs))

    @property
    def size(self) -> int:
        return sum(count for _, count in self.dice)

    @property
    def parts(self) -> Sequence[tuple[Kind, int | Series]]:
        """Each kind, and how many there are of it."""
        return (*self.dice, *self.runs)

    @property
    def has_mixed_runs(self) -> bool:
        """Some run's dice differ, so that no few of them can stand in for the rest."""
        return any(len(run.kind) > 1 for run in self.runs)

    @property
    def values(self) -> list[Any]:
        """Those that any die can show, in order."""
        return sorted({value for kind, _ in self.parts for value, _ in kind})

    def showing_only(
        self, values: Container[Any], budget: Budget, but_for: int = 0
    ) -> list[tuple[Fraction, int, "Pool"]]:
        """The ways in which all dice show one of some values, `but_for` a few at most.

        Each is its chance, how many dice show something else, and the pool without those.
        """
        ways = [(Fraction(1), 0, Pool(()))]
        for kind, number in self.parts:
            pay_for_parts(kind, budget)
            inside = [item for item in kind if item[0] in values]
            share, narrowed = Fraction(weight_of(inside), weight_of(kind)), reduced(inside)
            earlier, ways = ways, []
            for strays in range(but_for + 1):
                chance, more = _all_but(strays, share, narrowed, number, budget)
                for so_far, others, pool in earlier if chance else ():
                    bits = chance.denominator.bit_length()
                    budget.spend(10_000 + 2 * reducing(bits, so_far.denominator.bit_length()))
                    if others + strays <= but_for:
                        both = Pool.of(pool.dice + more.dice, pool.runs + more.runs)
                        ways.append((so_far * chance, others + strays, both))
        return ways

    def after(self, step: Step, term: Term) -> "Pool":
        """The pool after a step that is one for one."""
        dice = [(term.after(step, kind), count) for kind, count in self.dice]
        return Pool.of(dice, [Run(term.after(step, run.kind), run.number) for run in self.runs])

    def is_confused_by(self, at: int, term: Term) -> bool:
        """Far-out dice are taken as tied, and both ends of one step pick the same tied dice.

        That does no harm if one of them stays in a plain sum either way.
        """
        steps, tally = term.modifiers.steps, term.modifiers.tally
        step = steps[at]
        low, high = places_picked(term.picks_of(step))
        if not (term.edges and low and high):
            return False
        counts = [*self.dice, *((run.kind, inf) for run in self.runs)]
        if sum(count for kind, count in counts if _FAR & {kind[0][0], kind[-1][0]}) < 2:
            return False
        one_stays = isinstance(step, Keep) and (not step.drop or low + high < self.size)
        return not (one_stays and at == len(steps) - 1 and not tally)

    def with_none_far(self, budget: Budget) -> list[tuple[Fraction, "Pool"]]:
        """The pool if no die is far out, with the chance of that, unless there is none."""
        near = {*self.values} - _FAR
        return [(chance, pool) for chance, _, pool in self.showing_only(near, budget)]


def _all_but(
    strays: int, share: Fraction, kind: Kind, number: int | Series, budget: Budget
) -> tuple[Fraction, Pool]:
    """The chance that all but some of a number of dice come out as `kind`, and those that do."""
    if isinstance(number, Series):
        chance, passing = number.if_all_but(strays, share, budget)
        return chance, Pool((), (Run(kind, passing),))
    if strays > number:
        return Fraction(0), Pool(())
    bits = number * share.denominator.bit_length()
    budget.spend(2 * reducing(bits, bits))
    chance = comb(number, strays) * (1 - share) ** strays * share ** (number - strays)
    return chance, Pool(((kind, number - strays),))
