"""A check is a value: the preview takes its odds, and the rule rolls it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, Generic, Self, TypeVar

from nightdeck.dice.die import Die, F, Throw
from nightdeck.dice.draws import drawing_singly
from nightdeck.dice.notation.parser import parse
from nightdeck.dice.notation.rolling import roll_with
from nightdeck.dice.notation.spans import span_of
from nightdeck.dice.notation.tree import Dice, descendants
from nightdeck.dice.odds import Odds
from nightdeck.engine.events import Part
from nightdeck.engine.sums import Term, added_up
from nightdeck.errors import BadInput

R = TypeVar("R")


class Check(ABC, Generic[R]):
    """Dice, the named modifiers behind them, and how their faces become a result."""

    name: str
    """Tells this roll from others by the same piece. Undo keeps dice by this name."""
    title: str
    knobs: ClassVar[Mapping[str, str]] = {}
    """What the GM can turn up or down, before the roll or after it, with a label for each."""
    symbols: ClassVar[Mapping[str, Sequence[str]]] = {}
    """If its dice show symbols: each of them, with the words that one adds to a net result."""

    @abstractmethod
    def dice(self) -> Sequence[Die[Any]]:
        """The dice to pick up."""

    @abstractmethod
    def roll(self, throw: Throw) -> R: ...

    @abstractmethod
    def read(self, net: str) -> R:
        """The result of real dice that a person has added up."""

    def doubt(self, net: str) -> str:
        """Why these dice cannot have given that net result, if they cannot."""
        return ""

    def describe(self, result: R) -> str:
        return str(result)

    def passed(self, result: R) -> bool | None:
        return None

    def notable(self, result: R) -> bool:
        """Whether a recap retells it, from nothing but what its dice and its description show."""
        return False

    def parts(self) -> Iterable[Part]:
        return ()

    def reminders(self) -> Iterable[str]:
        """What bears on this roll and is left to the table."""
        return ()

    def chances(self, seat: str) -> Iterable[tuple[str, Fraction]]:
        """Exact chances, from nothing but what the seat knows. The first is the headline."""
        return ()

    def adjusted(self, knobs: Mapping[str, int]) -> Self:
        return self


def signed(terms: Iterable[Term], unit: str = "") -> list[Part]:
    """Flat modifiers as the parts of a roll, leaving out those that add nothing."""
    return [Part(source, f"{amount:+}{unit}") for source, amount in terms if amount]


@dataclass(frozen=True)
class PoolKind:
    """Dice of a game's own, which are typed in their own way and not as dice notation."""

    label: str
    dice: Mapping[str, str]
    """The name of each die, with the text that adds one."""
    check: Callable[[str], Check[Any]]
    measure: str
    """What a chart of such a pool shows."""
    odds: Callable[[str], Odds[int]]


@dataclass(frozen=True)
class OneDie(Check[F]):
    """The face of a single die."""

    name: str
    title: str
    die: Die[F]

    def dice(self) -> Sequence[Die[F]]:
        return [self.die]

    def roll(self, throw: Throw) -> F:
        return throw(self.die)

    def read(self, net: str) -> F:
        return self.die.read(net)


@dataclass(frozen=True)
class DiceCheck(Check[int]):
    """Dice notation that gives a whole number, plus named bonuses."""

    name: str
    title: str
    notation: str
    bonuses: tuple[Term, ...] = ()
    knobs: ClassVar[Mapping[str, str]] = {"tens": "10", "ones": "1"}

    def dice(self) -> Sequence[Die[int]]:
        """Those thrown first. More may follow, if they explode or are rerolled."""
        terms = (node for node in descendants(parse(self.notation).root) if isinstance(node, Dice))
        fixed = ((term.count, term.die) for term in terms)
        return [d for n, d in fixed if isinstance(n, int) and isinstance(d, Die) for _ in range(n)]

    def roll(self, throw: Throw) -> int:
        rolled = roll_with(parse(self.notation), drawing_singly(throw))
        return int(rolled.total) + self._bonus

    def read(self, net: str) -> int:
        span = span_of(parse(self.notation).root)
        if not (re.fullmatch(r"\s*[-+]?[0-9]{1,9}\s*", net) and span.holds(int(net))):
            shows = f"{self.notation} shows {span.low} to {span.high}, not {net!r}"
            raise BadInput(f"{shows}; give the dice alone, before any bonus")
        return int(net) + self._bonus

    def parts(self) -> Iterable[Part]:
        return signed(self.bonuses)

    def adjusted(self, knobs: Mapping[str, int]) -> Self:
        extra = 10 * knobs.get("tens", 0) + knobs.get("ones", 0)
        return replace(self, bonuses=(*self.bonuses, ("GM", extra)))

    @property
    def _bonus(self) -> int:
        return added_up(self.bonuses)
