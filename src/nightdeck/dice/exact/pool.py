"""So many independent dice of each kind, and perhaps some runs, which hold any number of dice."""

from collections import defaultdict
from collections.abc import Container, Iterable
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from nightdeck.dice.exact.budget import Budget, reducing
from nightdeck.dice.exact.kinds import Kind, Term, pay_for_parts, places_picked, reduced, weight_of
from nightdeck.dice.exact.runs import Run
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
    def values(self) -> list[Any]:
        """Those that any die can show, in order."""
        return sorted({value for kind, _ in (*self.dice, *self.runs) for value, _ in kind})

    def showing_only(self, values: Container[Any], budget: Budget) -> tuple[Fraction, "Pool"]:
        """The chance that every die shows one of some values, and the pool if so."""

        def narrowed(kind: Kind) -> tuple[Fraction, Kind]:
            pay_for_parts(kind, budget)
            inside = [item for item in kind if item[0] in values]
            return Fraction(weight_of(inside), weight_of(kind)), reduced(inside)

        chance, dice, runs = Fraction(1), [], []
        for kind, count in self.dice:
            share, kind = narrowed(kind)
            bits = count * share.denominator.bit_length()
            budget.spend(2 * reducing(bits, bits + chance.denominator.bit_length()))
            chance *= share**count
            dice.append((kind, count))
        for kind, number in self.runs:
            share, kind = narrowed(kind)
            all_do, number = number.if_all(share, budget)
            chance *= all_do
            runs.append(Run(kind, number))
        return chance, Pool.of(dice, runs)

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

    def with_none_far(self, budget: Budget) -> tuple[Fraction, "Pool"]:
        return self.showing_only({*self.values} - _FAR, budget)
