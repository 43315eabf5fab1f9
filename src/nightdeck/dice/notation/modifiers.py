"""What can follow some dice, and what each such modifier does to the dice on the table."""

from bisect import insort
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, final

from msgspec import Struct

from nightdeck.dice.die import Die
from nightdeck.dice.draws import Draw
from nightdeck.dice.notation.limits import MOST_THROWN
from nightdeck.dice.notation.picks import Match, Picks, by_value, is_picked, picked
from nightdeck.dice.numbers import COMPARISONS, Number
from nightdeck.errors import BadInput

FEW = 16
PLACES = [tuple(range(count)) for count in range(FEW)]
"""Those of a few dice, which are quicker to fetch and to go through than a range is."""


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

    def throw_for(self, cause: int, fate: str, draw: Draw) -> int:
        """One more die, on account of the one at `cause`. Gives its place."""
        assert self.die
        place = len(self.faces)
        if place > MOST_THROWN:
            raise BadInput("these dice went on far past the limit; roll again, or use fewer")
        self.fates[cause] = fate
        (face,) = draw(self.die, 1)
        self.faces.append(face)
        self.values.append(face)
        return place


@final
class Keep(Struct, frozen=True, gc=False):
    picks: Picks
    drop: bool = False

    def apply(self, dice: Handful, draw: Draw) -> None:
        dice.live = picked(self.picks, dice.values, dice.live, not self.drop)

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
        picks, values = self.picks, dice.values
        if not (waiting := picked(picks, values, dice.live)):
            return
        if self.limit is not None:
            self._within_limit(dice, waiting, draw)
            return
        all_go = len(waiting) == len(dice.live)
        live = dice.live = [] if all_go else picked(picks, values, dice.live, False)
        for old in waiting:
            new = dice.throw_for(old, "rerolled", draw)
            if self.until_clear and is_picked(picks, values[new]):
                waiting.append(new)
            else:
                live.append(new)

    def _within_limit(self, dice: Handful, waiting: list[int], draw: Draw) -> None:
        def turn(place: int) -> Any:
            return dice.values[place] if self.lowest_first else place

        live = {*dice.live}
        waiting.sort(key=turn)
        for _ in range(self.limit or 0):
            if not waiting:
                break
            live.remove(old := waiting.pop(0))
            live.add(new := dice.throw_for(old, "rerolled", draw))
            if self.until_clear and is_picked(self.picks, dice.values[new]):
                insort(waiting, new, key=turn)
        dice.live = sorted(live)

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
        values = dice.values
        # Most rolls have nothing to explode.
        if not (self.picks or dice.die.faces[-1] in values):
            return
        picks = self.on(dice.die)
        if not (waiting := picked(picks, values, dice.live)):
            return
        style, done = self.style, 0
        live = dice.live = [*dice.live]
        for old in waiting:
            if done == self.limit:
                break
            done += 1
            new = dice.throw_for(old, "exploded", draw)
            if style != "xo" and is_picked(picks, values[new]):
                waiting.append(new)
            if style == "!!":
                first = dice.added_to[new] = dice.added_to.get(old, old)
                values[first] += values[new]
                continue
            live.append(new)
            if style == "!p":
                values[new] -= 1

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


class Modifiers(Struct, frozen=True, gc=False, cache_hash=True):
    """The steps in the order written. Counting and sorting come after them all."""

    steps: tuple[Step, ...] = ()
    tally: Tally | None = None
    sort: Literal["", "sa", "sd"] = ""

    def total(
        self, die: Die[int] | None, faces: list[Any], draw: Draw, thrown: list[Handful]
    ) -> Number:
        """What these faces come to. What became of each is added to `thrown`."""
        count = len(faces)
        live = PLACES[count] if count < FEW else range(count)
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
        return _written(self)


@lru_cache(maxsize=256)
def _written(modifiers: Modifiers) -> str:
    """Remembered, since every roll that is shown spells its modifiers again."""
    text = f"{modifiers.tally or ''}{modifiers.sort}"
    for step in reversed(modifiers.steps):
        word = str(step)
        # "!" would run into what follows it as "!!" or "!=".
        if word[:2] == "!=" or (word == "!" and text[:1] == "!"):
            word = "x" + word[1:]
        text = word + text
    return text


NO_MODIFIERS = Modifiers()
