"""What can follow some dice, and what each such modifier does to the dice on the table."""

from collections import deque
from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from nightdeck.dice.chance import Draw
from nightdeck.dice.die import Die
from nightdeck.dice.numbers import COMPARISONS
from nightdeck.errors import BadInput

MOST_DICE = 100_000
"""In one roll, counting the rerolls and explosions that it has on average."""


class Match(Struct, frozen=True):
    """Picks dice by what they show. Its sign is a comparison, "even" or "odd"."""

    sign: str
    number: int = 0

    def __call__(self, value: Any) -> bool:
        if self.sign in COMPARISONS:
            return COMPARISONS[self.sign](value, self.number)
        return bool(value % 2 == (self.sign == "odd"))

    def among(self, values: Sequence[Any], live: Sequence[int]) -> list[int]:
        holds, number = COMPARISONS[self.sign], self.number
        return [n for n in live if holds(values[n], number)]

    def __str__(self) -> str:
        return (
            f"{self.sign.replace('==', '=')}{self.number}"
            if self.sign in COMPARISONS
            else self.sign
        )


class Rank(Struct, frozen=True):
    """Picks the highest or the lowest few."""

    highest: bool
    count: int

    def among(self, values: Sequence[Any], live: Sequence[int]) -> list[int]:
        return sorted(sorted(live, key=values.__getitem__, reverse=self.highest)[: self.count])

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


def _spelled(picks: Picks) -> str:
    """A bare number is a face, but a bare minus sign would be a subtraction."""
    return "|".join(text if "-" in text else text.removeprefix("=") for text in map(str, picks))


class Handful:
    """The dice of one term as they lie. Each is known by its place in the order thrown."""

    __slots__ = ("added_to", "die", "faces", "fates", "live", "tally", "values")

    def __init__(self, die: Die[int] | None, faces: list[Any], tally: "Tally | None") -> None:
        self.die = die
        self.faces = faces
        self.values = faces.copy()
        self.live: Sequence[int] = range(len(faces))
        self.tally = tally
        self.fates: dict[int, str] = {}
        self.added_to: dict[int, int] = {}
        """For each throw that compounded, the die whose value holds it."""

    def throw_another(self, draw: Draw) -> int:
        assert self.die
        if len(self.faces) > 10 * MOST_DICE:
            raise BadInput("these dice kept exploding far past the limit")
        (face,) = draw(self.die, 1)
        self.faces.append(face)
        self.values.append(face)
        return len(self.faces) - 1

    def total(self) -> Any:
        kept = map(self.values.__getitem__, self.live)
        return sum(map(self.tally.score, kept) if self.tally else kept)


class Keep(Struct, frozen=True):
    picks: Picks
    drop: bool = False

    def apply(self, dice: Handful, draw: Draw) -> None:
        dice.live = self.survivors(dice.values, dice.live)

    def survivors(self, values: Sequence[Any], live: Sequence[int]) -> list[int]:
        chosen = picked(self.picks, values, live)
        return sorted(set(live).difference(chosen)) if self.drop else chosen

    def __str__(self) -> str:
        return ("d" if self.drop else "k") + "|".join(map(str, self.picks))


class Clamp(Struct, frozen=True):
    at_least: bool
    bound: int

    def __call__(self, value: Any) -> Any:
        return max(value, self.bound) if self.at_least else min(value, self.bound)

    def apply(self, dice: Handful, draw: Draw) -> None:
        for n in dice.live:
            dice.values[n] = self(dice.values[n])

    def __str__(self) -> str:
        return f"{'min' if self.at_least else 'max'}{self.bound}"


class Reroll(Struct, frozen=True):
    picks: Picks
    until_clear: bool
    limit: int | None = None
    lowest_first: bool = False
    """Once a modifier has been at the dice their order means nothing, so a limit goes by value."""

    def apply(self, dice: Handful, draw: Draw) -> None:
        values = dice.values
        waiting = deque(picked(self.picks, values, dice.live))
        if not waiting:
            return
        live, rerolls = dict.fromkeys(dice.live), 0
        while waiting and rerolls != self.limit:
            if self.lowest_first:
                waiting.rotate(-waiting.index(min(waiting, key=values.__getitem__)))
            old, new = waiting.popleft(), dice.throw_another(draw)
            rerolls += 1
            dice.fates[old] = "rerolled"
            del live[old]
            live[new] = None
            if self.until_clear and is_picked(self.picks, values[new]):
                waiting.append(new)
        dice.live = list(live)

    def __str__(self) -> str:
        return ("rr" if self.until_clear else "ro") + _spelled(self.picks) + _limit(self.limit)


Style = Literal["!", "xo", "!!", "!p"]
"""New dice that may explode in turn; one new die; added to the same die; new dice at -1."""


class Explode(Struct, frozen=True):
    style: Style
    picks: Picks = ()
    """With none, the highest face."""
    limit: int | None = None

    def on(self, die: Die[int]) -> Picks:
        return self.picks or (Match("==", die.faces[-1]),)

    def apply(self, dice: Handful, draw: Draw) -> None:
        assert dice.die
        picks, values = self.on(dice.die), dice.values
        waiting = deque(picked(picks, values, dice.live))
        if not waiting:
            return
        live, explosions = list(dice.live), 0
        while waiting and explosions != self.limit:
            old, new = waiting.popleft(), dice.throw_another(draw)
            explosions += 1
            dice.fates[old] = "exploded"
            if self.style != "xo" and is_picked(picks, values[new]):
                waiting.append(new)
            if self.style == "!!":
                first = dice.added_to[new] = dice.added_to.get(old, old)
                values[first] += values[new]
            else:
                values[new] -= self.style == "!p"
                live.append(new)
        dice.live = live

    def __str__(self) -> str:
        return self.style + _spelled(self.picks) + _limit(self.limit)


def _limit(limit: int | None) -> str:
    return "" if limit is None else f"lim{limit}"


Step = Keep | Clamp | Reroll | Explode


class Tally(Struct, frozen=True):
    """Counts the dice that are left, in place of adding them up."""

    hits: Match | None = None
    misses: Match | None = None

    def score(self, value: Any) -> Any:
        if self.misses and self.misses(value):
            return -1
        return int(self.hits(value)) if self.hits else value

    def __str__(self) -> str:
        count = (
            ""
            if not self.hits
            else f"cs{self.hits}"
            if self.hits.sign in COMPARISONS
            else self.hits
        )
        return f"{count}{f'df{self.misses}' if self.misses else ''}"


class Modifiers(Struct, frozen=True):
    """The steps in the order written. Counting and sorting come after them all."""

    steps: tuple[Step, ...] = ()
    tally: Tally | None = None
    sort: Literal["", "sa", "sd"] = ""

    def apply(self, dice: Handful, draw: Draw) -> Any:
        for step in self.steps:
            step.apply(dice, draw)
        return dice.total()

    def __str__(self) -> str:
        words = [*map(str, self.steps), str(self.tally or ""), self.sort]
        for n, word in enumerate(words[:-2]):
            # "!" would run into what follows it as "!!" or "!=".
            if word.startswith("!=") or (word == "!" and words[n + 1].startswith("!")):
                words[n] = "x" + word[1:]
        return "".join(words)


NO_MODIFIERS = Modifiers()
