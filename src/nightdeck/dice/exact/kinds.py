"""One die's possible values, and what the modifiers that treat each die alone do to them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, inf
from typing import Any

from nightdeck.dice.die import Die
from nightdeck.dice.exact.budget import Budget, Deeper
from nightdeck.dice.exact.explosions import runs_of
from nightdeck.dice.exact.partial import Partial, added, beyond, joined
from nightdeck.dice.intervals import ANYWHERE
from nightdeck.dice.notation.modifiers import (
    Clamp,
    Explode,
    Match,
    Modifiers,
    Picks,
    Reroll,
    Step,
    by_value,
    picked,
)
from nightdeck.dice.numbers import COMPARISONS

Kind = tuple[tuple[Any, int], ...]
"""Values in order, each with its weight. An infinite value stands for all that are far out."""


def kind_of(weights: Iterable[tuple[Any, int]]) -> Kind:
    summed: dict[Any, int] = defaultdict(int)
    for value, weight in weights:
        summed[value] += weight
    shared = gcd(*summed.values())
    return tuple(sorted([(value, weight // shared) for value, weight in summed.items() if weight]))


def weight_of(kind: Kind) -> int:
    return sum([weight for _, weight in kind])


def split(kind: Kind, picks: Picks) -> tuple[Fraction, Kind, Kind]:
    """The chance that such a die is picked, and what it is if it is and if it is not."""
    chosen = set(picked(picks, [value for value, _ in kind], range(len(kind))))
    inside = [item for n, item in enumerate(kind) if n in chosen]
    outside = [item for n, item in enumerate(kind) if n not in chosen]
    return Fraction(weight_of(tuple(inside)), weight_of(kind)), kind_of(inside), kind_of(outside)


def is_one_for_one(step: Step) -> bool:
    """It turns each die into one die, whatever the others show."""
    if isinstance(step, Reroll):
        return step.limit is None and by_value(step.picks)
    return isinstance(step, Clamp) or (isinstance(step, Explode) and step.style == "!!")


def is_per_die(step: Step) -> bool:
    return isinstance(step, Clamp) or (
        by_value(step.picks) and getattr(step, "limit", None) is None
    )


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
        if die:
            budget.hold(len(die.faces), 8)
            budget.spend(1500 * len(die.faces) * (1 + len(modifiers.steps)))
            self.fresh: Kind = tuple([(face, 1) for face in die.faces])
            self._follow_compounding()

    def picks_of(self, step: Explode) -> Picks:
        assert self.die
        return step.on(self.die)

    def extra_dice(self, step: Explode) -> tuple[Fraction, Kind, Kind]:
        """The chance that an extra die explodes in turn, and its value if it does and if not."""
        again, on, off = split(self.fresh, self.picks_of(step))
        less = step.style == "!p"
        return again, tuple((v - less, w) for v, w in on), tuple((v - less, w) for v, w in off)

    def after(self, step: Step, kind: Kind) -> Kind:
        """A die after a step that is one for one."""
        self.budget.spend(2000 + 1000 * len(kind))
        if isinstance(step, Clamp):
            return kind_of((step(value), weight) for value, weight in kind)
        assert isinstance(step, Reroll | Explode)
        chance, on, off = split(
            kind, self.picks_of(step) if isinstance(step, Explode) else step.picks
        )
        if not chance:
            return kind
        if isinstance(step, Explode):
            new = self._compounded(on, self._chains[step])
        else:
            new = split(self.fresh, step.picks)[2] if step.until_clear else self.fresh
        to_new = chance.numerator * (weight_of(off) or 1)
        to_old = (chance.denominator - chance.numerator) * weight_of(new)
        return kind_of([*((v, w * to_new) for v, w in new), *((v, w * to_old) for v, w in off)])

    def score(self, value: Any) -> Any:
        """What a die that is left adds to the total: a number, or a `Partial` if it is far out."""
        tally = self.modifiers.tally
        if value not in (inf, -inf):
            return tally.score(value) if tally else value
        if tally and tally.hits and tally.hits.sign not in COMPARISONS:
            return Partial({}, 1, ANYWHERE)
        if tally and abs(score := tally.score(value)) != inf:
            return score
        way = 1 if value > 0 else -1
        return beyond(self.edges[way] - way * self._slack, way)

    def scored(self, kind: Kind) -> Partial:
        weights: dict[Any, int] = defaultdict(int)
        losses = []
        for value, weight in kind:
            if isinstance(score := self.score(value), Partial):
                losses.append(score.lost)
            else:
                weights[score] += weight
        return Partial(dict(weights), weight_of(kind), joined(losses))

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

    def folded(self, value: Any) -> Any:
        if value >= self.edges.get(1, inf):
            return inf
        return -inf if value <= self.edges.get(-1, -inf) else value

    def _numbers(self) -> Iterable[int]:
        tally = self.modifiers.tally
        yield from (m.number for m in (tally.hits, tally.misses) if m) if tally else ()
        yield from (self.die.faces[0], self.die.faces[-1]) if self.die else ()
        for step in self.modifiers.steps:
            if isinstance(step, Clamp):
                yield step.bound
            else:
                yield from (pick.number for pick in step.picks if isinstance(pick, Match))

    def _follow_compounding(self) -> None:
        for step in self.modifiers.steps:
            if isinstance(step, Explode) and step.style == "!!":
                again, on, off = self.extra_dice(step)
                last = Partial(dict(off), weight_of(off))
                run = (
                    runs_of(Partial(dict(on), weight_of(on)), again, 1, self.budget) if on else None
                )
                self._chains[step] = added(run, last, self.budget) if run else last
        if self._chains:
            # Each later step can take 1 from a Fate die that is far out.
            self.set_edges(list(self._chains.values()), slack=len(self.modifiers.steps) + 1)

    def _compounded(self, kind: Kind, chain: Partial) -> Kind:
        extras = [
            *chain.weights.items(),
            *([(chain.lost.way * inf, chain.missing)] if chain.lost else []),
        ]
        self.budget.spend(len(kind) * len(extras) * (1000 + chain.total.bit_length() / 4))
        return kind_of(
            (self.folded(v + extra), w * ways) for v, w in kind for extra, ways in extras
        )
