"""Which dice a modifier acts on: those that show some values, or the highest or lowest few."""

from collections.abc import Sequence
from typing import Any, final

from msgspec import Struct

from nightdeck.dice.die import Die
from nightdeck.dice.numbers import COMPARISONS


@final
class Match(Struct, frozen=True, gc=False):
    """Picks dice by what they show. Its sign is a comparison, "even" or "odd"."""

    sign: str
    number: int = 0

    def __call__(self, value: Any) -> bool:
        if self.sign in COMPARISONS:
            return COMPARISONS[self.sign](value, self.number)
        return bool(value % 2 == (self.sign == "odd"))

    def __str__(self) -> str:
        if self.sign not in COMPARISONS:
            return self.sign
        return f"{'=' if self.sign == '==' else self.sign}{self.number}"


@final
class Rank(Struct, frozen=True, gc=False):
    """Picks the highest or the lowest few."""

    highest: bool
    count: int

    def __str__(self) -> str:
        return f"{'h' if self.highest else 'l'}{self.count}"


Picks = tuple[Match | Rank, ...]
"""A die is picked if any of these picks it."""


def picked(picks: Picks, values: Sequence[Any], live: Sequence[int]) -> list[int]:
    """The places, in order, of those live dice that are picked."""
    chosen: list[int] = []
    for pick in picks:
        if type(pick) is Rank:
            ranked = [*live]
            ranked.sort(key=values.__getitem__, reverse=pick.highest)
            chosen += ranked[: pick.count]
            chosen.sort()
            continue
        holds, number = COMPARISONS[pick.sign], pick.number
        # Before Python 3.12 a comprehension is a call, which costs more than a few dice do.
        for n in live:
            if holds(values[n], number):
                chosen.append(n)
    return sorted(set(chosen)) if len(picks) > 1 else chosen


def is_picked(picks: Picks, value: Any) -> bool:
    """Whether a die is, whatever the others show. The picks must be by value."""
    for pick in picks:
        assert type(pick) is Match
        if COMPARISONS[pick.sign](value, pick.number):
            return True
    return False


def by_value(picks: Picks) -> bool:
    for pick in picks:  # noqa: SIM110 (`all` takes several times as long over one pick)
        if type(pick) is Rank:
            return False
    return True


def faces_picked(die: Die[int], picks: Picks) -> int:
    """Counted without a look at each, since a die may have a billion faces."""
    faces = die.faces
    assert type(faces) is range
    # The faces that no comparison picks lie together, at the places from `low` up to `high`.
    low, singles = 0, []
    high = sides = len(faces)
    for pick in picks:
        if type(pick) is Rank:
            return sides
        sign, offset = pick.sign, pick.number - faces.start
        below, up_to = -(-offset // faces.step), offset // faces.step + 1
        if sign == "==":
            if below < up_to and below not in singles:
                singles.append(below)
        elif "<" in sign:
            if (edge := below if sign == "<" else up_to) > low:
                low = edge
        elif (edge := up_to if sign == ">" else below) < high:
            high = edge
    clear = high - low if high > low else 0
    for place in singles:
        if low <= place < high:
            clear -= 1
    return sides - clear
