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


def picked(
    picks: Picks, values: Sequence[Any], live: Sequence[int], wanted: bool = True
) -> list[int]:
    """The places, in order, of the live dice that are picked, or else of those that are not."""
    if len(picks) != 1:
        return _picked_by_any(picks, values, live, wanted)
    (pick,) = picks
    if type(pick) is Rank:
        places = [*live]
        places.sort(key=values.__getitem__, reverse=pick.highest)
        places = places[: pick.count] if wanted else places[pick.count :]
        places.sort()
        return places
    holds, number, places = COMPARISONS[pick.sign], pick.number, []
    # Before Python 3.12 a comprehension is a call, which costs more than a few dice do.
    for n in live:
        if holds(values[n], number) == wanted:
            places.append(n)
    return places


def _picked_by_any(
    picks: Picks, values: Sequence[Any], live: Sequence[int], wanted: bool
) -> list[int]:
    chosen = {n for pick in picks for n in picked((pick,), values, live)}
    return [n for n in live if (n in chosen) == wanted]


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
