"""A kind of die: the values that one can show, each with its weight."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd
from operator import itemgetter
from typing import Any

from nightdeck.dice.exact.budget import Budget, reducing
from nightdeck.dice.exact.polynomials import gathered
from nightdeck.dice.notation.picks import Picks, picked

Kind = tuple[tuple[Any, int], ...]
"""Values in order, each with its weight. An infinite value stands for all that are far out."""
DiceByKind = Sequence[tuple[Kind, int]]
"""So many independent dice of each kind."""
_WEIGHT = itemgetter(1)


def kind_of(items: Iterable[tuple[Any, int]]) -> Kind:
    return reduced(sorted(gathered(*zip(*filter(_WEIGHT, items), strict=True)).items()))


def reduced(items: Sequence[tuple[Any, int]]) -> Kind:
    shared = gcd(*map(_WEIGHT, reversed(items)))
    return tuple([(value, weight // shared) for value, weight in items] if shared > 1 else items)


def showing(value: Any) -> Kind:
    return ((value, 1),)


def weight_of(kind: Iterable[tuple[Any, int]]) -> int:
    return sum(map(_WEIGHT, kind))


def pay_for_parts(kind: Kind, budget: Budget) -> None:
    """For taking a kind apart, and putting each part in lowest terms."""
    bits = weight_of(kind).bit_length()
    budget.spend(5000 + len(kind) * (200 + reducing(bits, bits)))


def split(kind: Kind, picks: Picks, budget: Budget) -> tuple[Fraction, Kind, Kind]:
    """The chance that such a die is picked, and what it is if it is and if it is not."""
    pay_for_parts(kind, budget)
    budget.spend(150 * len(kind) * len(picks))
    chosen = set(picked(picks, [value for value, _ in kind], range(len(kind))))
    inside = [item for n, item in enumerate(kind) if n in chosen]
    outside = [item for n, item in enumerate(kind) if n not in chosen]
    return Fraction(weight_of(inside), weight_of(kind)), reduced(inside), reduced(outside)
