"""A parsed expression. Each node rolls itself, and spells itself in the default dialect."""

from collections.abc import Callable, Iterator
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from nightdeck.dice.die import Die, d
from nightdeck.dice.draws import Draw
from nightdeck.dice.notation.limits import MOST_THROWN
from nightdeck.dice.notation.modifiers import FEW, NO_MODIFIERS, PLACES, Handful, Modifiers
from nightdeck.dice.notation.shown import dice_shown, entries_shown
from nightdeck.dice.numbers import (
    COMPARISONS,
    FUNCTIONS,
    OPERATORS,
    Number,
    whole_if_possible,
    written,
)
from nightdeck.errors import BadInput

FATE = Die("dF", range(-1, 2))
TENS = Die("dT", range(0, 100, 10))

COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM, BARE_NUMBER = range(7)
PRECEDENCE = dict.fromkeys(COMPARISONS, COMPARISON) | {"**": POWER, "rem": ATOM}
PRECEDENCE |= dict.fromkeys(("+", "-"), SUM) | dict.fromkeys(("*", "/", "//", "%"), PRODUCT)


@lru_cache(maxsize=512)
def _over(top: Number, bottom: Number) -> Number:
    """Making a fraction takes as long as the rest of a roll, and the same few keep coming up."""
    return whole_if_possible(Fraction(top, bottom))


def _times(a: Number, b: Number) -> Number:
    """A whole number times a fraction, as in 2d6*1.5, goes by way of `_over` too."""
    if type(a) is type(b):
        return a * b
    whole, fraction = (a, b) if type(a) is int else (b, a)
    top, bottom = fraction.as_integer_ratio()
    return _over(whole * top, bottom)


_OPERATORS: dict[str, Callable[[Number, Number], Number]] = {**OPERATORS, "/": _over, "*": _times}

Thrown = Iterator[Handful] | None
"""The dice of a roll, in order, when it is the roll that is being spelled out."""


class Node(Struct, frozen=True, gc=False):
    @property
    def precedence(self) -> int:
        return ATOM

    def roll(self, draw: Draw, thrown: list[Handful]) -> Number:
        raise NotImplementedError

    def spell(self, thrown: Thrown) -> str:
        raise NotImplementedError

    def within(self, precedence: int, thrown: Thrown) -> str:
        text = self.spell(thrown)
        return text if self.precedence >= precedence else f"({text})"

    def __str__(self) -> str:
        return self.spell(None)


class Constant(Node, frozen=True, gc=False):
    """A whole or decimal number, never below zero."""

    value: Number

    @property
    def precedence(self) -> int:
        return BARE_NUMBER

    def roll(self, draw: Draw, thrown: list[Handful]) -> Number:
        return self.value

    def spell(self, thrown: Thrown) -> str:
        if self.value.denominator == 1:
            return written(self.value)
        top, bottom = self.value.numerator, self.value.denominator
        exactly = Context(prec=top.bit_length() + bottom.bit_length())
        return f"{exactly.divide(Decimal(top), bottom):f}"


class Dice(Node, frozen=True, gc=False):
    count: int | Node
    die: Die[int] | Node
    modifiers: Modifiers = NO_MODIFIERS

    def roll(self, draw: Draw, thrown: list[Handful]) -> Number:
        count, die = self.count, self.die
        if not isinstance(count, int):
            count = int(count.roll(draw, thrown))
            if count > MOST_THROWN:
                raise BadInput("the number of dice came out far past the limit")
        if not isinstance(die, Die):
            die = d(int(die.roll(draw, thrown)))
        faces = draw(die, count)
        if self.modifiers is not NO_MODIFIERS:
            return self.modifiers.total(die, faces, draw, thrown)
        thrown.append(Handful(die, faces, faces, PLACES[count] if count < FEW else range(count)))
        return sum(faces)

    def spell(self, thrown: Thrown) -> str:
        count = self.count if isinstance(self.count, int) else f"({self.count.spell(thrown)})"
        die = self.die.name if isinstance(self.die, Die) else f"d({self.die.spell(thrown)})"
        text = f"{count}{die}{'' if self.modifiers is NO_MODIFIERS else self.modifiers}"
        return f"{text} ({dice_shown(next(thrown), self.modifiers.sort)})" if thrown else text


class Group(Node, frozen=True, gc=False):
    """Entries whose totals are kept, dropped or counted as dice are."""

    entries: tuple[Node, ...]
    modifiers: Modifiers = NO_MODIFIERS

    def roll(self, draw: Draw, thrown: list[Handful]) -> Number:
        totals = []
        for entry in self.entries:
            totals.append(entry.roll(draw, thrown))
        return self.modifiers.total(None, totals, draw, thrown)

    def spell(self, thrown: Thrown) -> str:
        entries = [entry.spell(thrown) for entry in self.entries]
        if thrown:
            shown = entries_shown(entries, next(thrown), self.modifiers.sort)
            return f"{{{shown}}}{self.modifiers}"
        # The comma says that one entry is meant, and not the dice inside it.
        return f"{{{','.join(entries)}{',' * (len(entries) == 1)}}}{self.modifiers}"


class Chain(Node, frozen=True, gc=False):
    """Operators of one precedence, applied left to right. A long sum is flat, never deep."""

    first: Node
    rest: tuple[tuple[str, Node], ...]

    @property
    def precedence(self) -> int:
        return PRECEDENCE[self.rest[0][0]]

    def roll(self, draw: Draw, thrown: list[Handful]) -> Number:
        total = self.first.roll(draw, thrown)
        for sign, operand in self.rest:
            total = _OPERATORS[sign](total, operand.roll(draw, thrown))
        return total

    def spell(self, thrown: Thrown) -> str:
        precedence = self.precedence
        if precedence == ATOM:
            return f"rem({self.first.spell(thrown)},{self.rest[0][1].spell(thrown)})"
        # Beside a comparison, bare dice would be counted.
        least = BARE_NUMBER if precedence == COMPARISON else precedence + 1
        gap = " " if thrown else ""
        text = self.first.within(least, thrown)
        for sign, operand in self.rest:
            text += f"{gap}{sign}{gap}{operand.within(least, thrown)}"
        return text


class Call(Node, frozen=True, gc=False):
    """A function of one number, or a minus sign."""

    function: str
    argument: Node

    @property
    def precedence(self) -> int:
        return SIGN if self.function == "-" else ATOM

    def roll(self, draw: Draw, thrown: list[Handful]) -> Number:
        return FUNCTIONS[self.function](self.argument.roll(draw, thrown))

    def spell(self, thrown: Thrown) -> str:
        if self.function == "-":
            return f"-{self.argument.within(SIGN, thrown)}"
        return f"{self.function}({self.argument.spell(thrown)})"


class Labelled(Node, frozen=True, gc=False):
    inner: Node
    label: str

    def roll(self, draw: Draw, thrown: list[Handful]) -> Number:
        return self.inner.roll(draw, thrown)

    def spell(self, thrown: Thrown) -> str:
        return f"{self.inner.within(ATOM, thrown)}[{self.label}]"


class Expression(Struct, frozen=True, gc=False):
    root: Node
    comment: str = ""
    dice: float = 0
    """About how many dice a roll of it throws, at most."""

    def __str__(self) -> str:
        return f"{self.root} # {self.comment}" if self.comment else str(self.root)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Dice(count, die):
            return tuple(part for part in (count, die) if isinstance(part, Node))
        case Group(entries):
            return entries
        case Chain(first, rest):
            return (first, *(operand for _, operand in rest))
        case Call(_, inner) | Labelled(inner):
            return (inner,)
    return ()


def descendants(node: Node) -> Iterator[Node]:
    """The node and all beneath it, in the order in which they are rolled."""
    for child in children(node):
        yield from descendants(child)
    yield node
