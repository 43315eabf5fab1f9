"""What can follow some dice, and what each such modifier does to the dice on the table."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

from msgspec import Struct

from nightdeck.dice.chance import Draw
from nightdeck.dice.die import Die
from nightdeck.dice.numbers import COMPARISONS, Number
from nightdeck.errors import BadInput

MOST_DICE = 100_000
"""In one roll, counting the rerolls and explosions that it has on average."""
MOST_MODIFIERS = 100


class Match(Struct, frozen=True, gc=False):
    """Picks dice by what they show. Its sign is a comparison, "even" or "odd"."""

    sign: str
    number: int = 0

    def __call__(self, value: Any) -> bool:
        if self.sign in COMPARISONS:
            return COMPARISONS[self.sign](value, self.number)
        return bool(value % 2 == (self.sign == "odd"))

    def among(self, values: Sequence[Any], live: Sequence[int]) -> list[int]:
        holds, number, chosen = COMPARISONS[self.sign], self.number, []
        # Before Python 3.12 a comprehension is a call, which costs more than a few dice do.
        for n in live:
            if holds(values[n], number):
                chosen.append(n)
        return chosen

    def __str__(self) -> str:
        if self.sign not in COMPARISONS:
            return self.sign
        return f"{'=' if self.sign == '==' else self.sign}{self.number}"


class Rank(Struct, frozen=True, gc=False):
    """Picks the highest or the lowest few."""

    highest: bool
    count: int

    def among(self, values: Sequence[Any], live: Sequence[int]) -> list[int]:
        chosen = [*live]
        chosen.sort(key=values.__getitem__, reverse=self.highest)
        del chosen[self.count :]
        chosen.sort()
        return chosen

    def __str__(self) -> str:
        return f"{'h' if self.highest else 'l'}{self.count}"


Picks = tuple[Match | Rank, ...]
"""A die is picked if any of these picks it."""


def picked(picks: Picks, values: Sequence[Any], live: Sequence[int]) -> list[int]:
    if len(picks) == 1:
        return picks[0].among(values, live)
    return sorted({n for pick in picks for n in pick.among(values, live)})


def is_picked(picks: Picks, value: Any) -> bool:
    return bool(picked(picks, (value,), (0,)))


def by_value(picks: Picks) -> bool:
    return all(type(pick) is Match for pick in picks)


def faces_picked(die: Die[int], picks: Picks) -> int:
    """Counted a stretch at a time, since a die may have a billion faces."""
    faces = die.faces
    if len(picks) == 1 and isinstance(only := picks[0], Match) and only.sign == "==":
        return int(only.number in faces)
    numbers = [pick.number + n for pick in picks if isinstance(pick, Match) for n in (0, 1)]
    edges = sorted({0, len(faces), *[bisect_left(faces, number) for number in numbers]})
    stretches = list(pairwise(edges))
    firsts = [faces[start] for start, _ in stretches]
    chosen = picked(picks, firsts, range(len(firsts))) if by_value(picks) else range(len(firsts))
    return sum([stretches[n][1] - stretches[n][0] for n in chosen])


def _spelled(picks: Picks) -> str:
    """A bare number is a face, but a bare minus sign would be a subtraction."""
    return "|".join(text if "-" in text else text.removeprefix("=") for text in map(str, picks))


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


class Keep(Struct, frozen=True, gc=False):
    picks: Picks
    drop: bool = False

    def apply(self, dice: Handful, draw: Draw) -> None:
        dice.live = self.survivors(dice.values, dice.live)

    def survivors(self, values: Sequence[Any], live: Sequence[int]) -> list[int]:
        chosen = picked(self.picks, values, live)
        return sorted({*live}.difference(chosen)) if self.drop else chosen

    def __str__(self) -> str:
        return ("d" if self.drop else "k") + "|".join(map(str, self.picks))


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
        live = {*dice.live}
        while waiting and left != 0:
            if self.lowest_first:
                first, *waiting = sorted(waiting, key=values.__getitem__)[:left]
                old = [first]
            else:
                old, waiting = waiting[:left], []
            new = dice.throw_for(old, "rerolled", draw)
            live.difference_update(old)
            live.update(new)
            if self.until_clear:
                waiting += picked(picks, values, new)
            left = left and left - len(old)
        dice.live = sorted(live)

    def __str__(self) -> str:
        return ("rr" if self.until_clear else "ro") + _spelled(self.picks) + _limit(self.limit)


Style = Literal["!", "xo", "!!", "!p"]
"""New dice that may explode in turn; one new die; added to the same die; new dice at -1."""


class Explode(Struct, frozen=True, gc=False):
    style: Style
    picks: Picks = ()
    """With none, the highest face."""
    limit: int | None = None

    def on(self, die: Die[int]) -> Picks:
        return self.picks or (Match("==", die.faces[-1]),)

    def apply(self, dice: Handful, draw: Draw) -> None:
        assert dice.die
        picks, values, style, left = self.on(dice.die), dice.values, self.style, self.limit
        waiting = picked(picks, values, dice.live)
        if not waiting:
            return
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
        dice = Handful(die, faces, faces.copy(), range(len(faces)), self.tally)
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
        words = [*map(str, self.steps), str(self.tally or ""), self.sort]
        for n, word in enumerate(words[:-2]):
            # "!" would run into what follows it as "!!" or "!=".
            if word.startswith("!=") or (word == "!" and words[n + 1].startswith("!")):
                words[n] = "x" + word[1:]
        return "".join(words)


NO_MODIFIERS = Modifiers()
