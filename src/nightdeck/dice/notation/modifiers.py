"""What can follow some dice, and what each such modifier does to the dice on the table."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Literal, final

from msgspec import Struct

from nightdeck.dice.chance import Draw
from nightdeck.dice.die import Die
from nightdeck.dice.numbers import COMPARISONS, Number
from nightdeck.errors import BadInput

MOST_DICE = 100_000
"""In one roll, counting the rerolls and explosions that it has on average."""
MOST_MODIFIERS = 100
_PLACES = tuple(range(64))
"""A slice of this is quicker to make and to go through than a short range."""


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


def _without(live: Sequence[int], gone: list[int]) -> list[int]:
    left, unwanted = [], {*gone}
    for n in live:
        if n not in unwanted:
            left.append(n)
    return left


def is_picked(picks: Picks, value: Any) -> bool:
    return bool(picked(picks, (value,), (0,)))


def by_value(picks: Picks) -> bool:
    return Rank not in map(type, picks)


def faces_picked(die: Die[int], picks: Picks) -> int:
    """Counted without a look at each, since a die may have a billion faces."""
    faces, singles = die.faces, set()
    # The faces that no comparison picks lie together, from `low` up to `high`.
    low, high = 0, len(faces)
    for pick in picks:
        if type(pick) is Rank:
            return len(faces)
        sign, number = pick.sign, pick.number
        if sign == "==":
            if number in faces:
                singles.add(faces.index(number))
        elif "<" in sign:
            low = bisect_left(faces, number + (sign == "<="), low, high)
        else:
            high = bisect_left(faces, number + (sign == ">"), low, high)
    clear = high - low
    for place in singles:
        clear -= low <= place < high
    return len(faces) - clear


def _spelled(picks: Picks) -> str:
    """A bare number is a face, but a bare minus sign would be a subtraction."""
    return "|".join([text if "-" in text else text.removeprefix("=") for text in map(str, picks)])


class Handful(Struct, gc=False):
    """The dice of one term as they lie. Each is known by its place in the order thrown."""

    die: Die[int] | None
    """None for the totals of a group's entries."""
    faces: list[Any]
    values: list[Any]
    live: Sequence[int]
    tally: "Tally | None" = None
    fates: dict[int, str] = {}
    added_to: dict[int, int] = {}
    """For each throw that compounded, the die whose value holds it."""

    def throw_for(self, causes: list[int], fate: str, draw: Draw) -> range:
        """One more die for each of these. Gives the places of the new ones."""
        assert self.die
        first = len(self.faces)
        if first > 10 * MOST_DICE:
            raise BadInput("these dice went on far past the limit; roll again, or use fewer")
        for n in causes:
            self.fates[n] = fate
        faces = draw(self.die, len(causes))
        self.faces += faces
        self.values += faces
        return range(first, len(self.faces))


@final
class Keep(Struct, frozen=True, gc=False):
    picks: Picks
    drop: bool = False

    def apply(self, dice: Handful, draw: Draw) -> None:
        dice.live = self.survivors(dice.values, dice.live)

    def survivors(self, values: Sequence[Any], live: Sequence[int]) -> list[int]:
        chosen = picked(self.picks, values, live)
        return _without(live, chosen) if self.drop else chosen

    def __str__(self) -> str:
        return ("d" if self.drop else "k") + "|".join(map(str, self.picks))


@final
class Clamp(Struct, frozen=True, gc=False):
    at_least: bool
    bound: int

    def __call__(self, value: Any) -> Any:
        return self.bound if (value < self.bound) == self.at_least else value

    def apply(self, dice: Handful, draw: Draw) -> None:
        values, clamped = dice.values, self.__call__
        for n in dice.live:
            values[n] = clamped(values[n])

    def __str__(self) -> str:
        return f"{'min' if self.at_least else 'max'}{self.bound}"


@final
class Reroll(Struct, frozen=True, gc=False):
    picks: Picks
    until_clear: bool
    limit: int | None = None
    lowest_first: bool = False
    """Once a modifier has been at the dice their order means nothing, so a limit goes by value."""

    def apply(self, dice: Handful, draw: Draw) -> None:
        picks, values, left = self.picks, dice.values, self.limit
        if not (waiting := picked(picks, values, dice.live)):
            return
        live, rerolled = [*dice.live], []
        while waiting and left != 0:
            if self.lowest_first:
                lowest, *waiting = sorted(waiting, key=values.__getitem__)[:left]
                old = [lowest]
            else:
                old, waiting = waiting[:left], []
            new = dice.throw_for(old, "rerolled", draw)
            rerolled += old
            live += new
            if self.until_clear:
                waiting += picked(picks, values, new)
            left = left and left - len(old)
        dice.live = _without(live, rerolled)

    def __str__(self) -> str:
        return ("rr" if self.until_clear else "ro") + _spelled(self.picks) + _limit(self.limit)


Style = Literal["!", "xo", "!!", "!p"]
"""New dice that may explode in turn; one new die; added to the same die; new dice at -1."""


@final
class Explode(Struct, frozen=True, gc=False):
    style: Style
    picks: Picks = ()
    """With none, the highest face."""
    limit: int | None = None

    def on(self, die: Die[int]) -> Picks:
        return self.picks or (Match("==", die.faces[-1]),)

    def apply(self, dice: Handful, draw: Draw) -> None:
        assert dice.die
        picks, values = self.on(dice.die), dice.values
        if not (waiting := picked(picks, values, dice.live)):
            return
        style, left = self.style, self.limit
        live = dice.live = [*dice.live]
        while old := waiting[:left]:
            new = dice.throw_for(old, "exploded", draw)
            waiting = [] if style == "xo" else picked(picks, values, new)
            left = left and left - len(old)
            if style == "!!":
                for place, n in enumerate(old, new.start):
                    first = dice.added_to[place] = dice.added_to.get(n, n)
                    values[first] += values[place]
                continue
            live += new
            if style == "!p":
                for place in new:
                    values[place] -= 1

    def __str__(self) -> str:
        return self.style + _spelled(self.picks) + _limit(self.limit)


def _limit(limit: int | None) -> str:
    return "" if limit is None else f"lim{limit}"


Step = Keep | Clamp | Reroll | Explode


def is_one_for_one(step: Step) -> bool:
    """It turns each die into one die, whatever the others show."""
    if isinstance(step, Reroll):
        return step.limit is None and by_value(step.picks)
    return isinstance(step, Clamp) or (isinstance(step, Explode) and step.style == "!!")


class Tally(Struct, frozen=True, gc=False):
    """Counts the dice that are left, in place of adding them up."""

    hits: Match | None = None
    misses: Match | None = None

    def score(self, value: Any) -> Any:
        if self.misses and self.misses(value):
            return -1
        return int(self.hits(value)) if self.hits else value

    def __str__(self) -> str:
        hits, misses = self.hits, self.misses
        count = f"cs{hits}" if hits and hits.sign in COMPARISONS else str(hits or "")
        return f"{count}df{misses}" if misses else count


class Modifiers(Struct, frozen=True, gc=False):
    """The steps in the order written. Counting and sorting come after them all."""

    steps: tuple[Step, ...] = ()
    tally: Tally | None = None
    sort: Literal["", "sa", "sd"] = ""

    def total(
        self, die: Die[int] | None, faces: list[Any], draw: Draw, thrown: list[Handful]
    ) -> Number:
        """What these faces come to. What became of each is added to `thrown`."""
        count = len(faces)
        live = _PLACES[:count] if count < len(_PLACES) else range(count)
        dice = Handful(die, faces, faces.copy(), live, self.tally)
        thrown.append(dice)
        for step in self.steps:
            step.apply(dice, draw)
        values, total = dice.values, 0
        if self.tally:
            values = [*map(self.tally.score, values)]
        for n in dice.live:
            total += values[n]
        return total

    def __str__(self) -> str:
        text = f"{self.tally or ''}{self.sort}"
        for step in reversed(self.steps):
            word = str(step)
            # "!" would run into what follows it as "!!" or "!=".
            if word[:2] == "!=" or (word == "!" and text[:1] == "!"):
                word = "x" + word[1:]
            text = word + text
        return text


NO_MODIFIERS = Modifiers()
