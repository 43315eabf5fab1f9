"""Reads what stands between operators: dice, numbers, groups, functions and variables."""

import re
from fractions import Fraction

from nightdeck.dice.die import Die, d
from nightdeck.dice.notation import groups
from nightdeck.dice.notation.limits import MOST_ENTRIES, MOST_ENTRIES_IN_ALL, MOST_SIDES
from nightdeck.dice.notation.modifiers import NO_MODIFIERS, Clamp, Explode, Keep, Modifiers
from nightdeck.dice.notation.picks import Rank
from nightdeck.dice.notation.scanner import SMALL_NUMBERS, VARIABLE, Scanner
from nightdeck.dice.notation.spans import is_whole
from nightdeck.dice.notation.suffixes import Suffixes
from nightdeck.dice.notation.tree import (
    COMPARISON,
    FATE,
    SIGN,
    TENS,
    Call,
    Chain,
    Constant,
    Dice,
    Group,
    Labelled,
    Node,
    children,
)
from nightdeck.dice.numbers import Number, whole_if_possible
from nightdeck.errors import BadInput
from nightdeck.names import unknown

_OPERAND = re.compile(
    r"\s*+(?:(?P<dice>(?P<count>[0-9]*+)d(?:(?P<sides>[0-9]+)|(?![a-eg-su-z])))"
    r"|(?P<whole>[0-9]++(?!\.[0-9]|s[0-9]))|(?P<bracket>[({])|(?P<sign>[-+])"
    r"|(?P<savage>(?P<traits>[0-9]*)s(?P<trait>[0-9]+)(?:w(?P<wild>[0-9]+))?)"
    rf"|(?P<decimal>[0-9]*\.[0-9]+)|(?P<call>[a-z]+)\s*\(|(?P<variable>{VARIABLE}))"
)
_DICE_FOLLOW = re.compile(r"d(?=[0-9%(@]|[ft](?![<>=0-9]))")
_SIDES = re.compile(rf"([0-9]+|{VARIABLE})|[%ft(]")
_AFTER_ENTRY = re.compile(r"\s*+(,\s*+)?([)}])?")
_CLOSERS = {"(": ")", "{": "}"}
_INSTEAD_OF = {"max": "{a,b}kh1", "min": "{a,b}kl1"}
_USUAL_DICE = {str(sides): d(sides) for sides in (2, 3, 4, 6, 8, 10, 12, 20, 100)}
_ACING = Modifiers((Explode("!!"),))


class Operands(Scanner):
    countable = (-1, -1)
    """Where the latest term that could have been counted starts and ends."""
    entries_made = 0
    is_intricate = False
    """It is deep or was rearranged, so its printed form may break a limit that its text keeps."""

    def expression(self, loosest: int) -> Node:
        """Operands, and the operators between them that bind at least this tightly."""
        raise NotImplementedError

    def operand(self) -> Node:
        if not (found := _OPERAND.match(self.text, self.place)):
            raise self.unexpected("dice such as 2d6, or a number")
        kind = found.lastgroup or ""
        start, self.place = found.span(kind)
        if kind == "dice":
            count = found["count"] or "1"
            die = _USUAL_DICE.get(found["sides"]) or self._die_after_d(found)
            return self._term(SMALL_NUMBERS.get(count) or int(count), die, start)
        text = found[kind]
        match kind:
            case "whole":
                return Constant(int(text))
            case "bracket":
                return self._bracketed(text, start)
            case "sign":
                signed = self.expression(SIGN)
                return Call("-", signed) if text == "-" else signed
            case "decimal":
                whole, _, decimals = text.partition(".")
                value = Fraction(int(whole + decimals), 10 ** len(decimals))
                return Constant(whole_if_possible(value))
            case "call":
                self.place = found.end()
                return self._call(text, start)
            case "variable":
                return self._variable(start)
        return self._savage(found, start)

    def check_operator(self, left: Node, sign: str, right: Node, place: int) -> None:
        try:
            self.meaning.check_operator(left, sign, right)
        except BadInput as error:
            raise self.error(str(error), place) from None

    def _term(self, count: int | Node, die: Die[int] | Node, start: int) -> Node:
        modifiers, margin = NO_MODIFIERS, None
        if word := self.dialect.modifier.match(self.text, self.place):
            suffixes = Suffixes(self, die)
            modifiers, margin = suffixes.read(word), suffixes.margin
        dice = self._dice(count, die, modifiers, start)
        if margin:
            bound = _number(margin.number)
            over, under = (bound, dice) if "<" in margin.sign else (dice, bound)
            return Chain(over, (("-", under),))
        if not modifiers.tally:
            self.countable = (start, self.place)
        return dice

    def _dice(
        self, count: int | Node, die: Die[int] | Node, modifiers: Modifiers, start: int
    ) -> Dice:
        try:
            self.meaning.check_dice(count, die, modifiers.steps)
        except BadInput as error:
            raise self.error(str(error), start) from None
        return Dice(count, die, modifiers)

    def _numbered(self, sides: int, place: int) -> Die[int]:
        if not 1 <= sides <= MOST_SIDES:
            raise self.error(f"a die has from 1 to {MOST_SIDES:,} sides", place)
        return d(sides)

    def _die_after_d(self, found: re.Match[str]) -> Die[int] | Node:
        sides = found["sides"]
        return self._numbered(int(sides), found.start("sides")) if sides else self._die()

    def _die(self) -> Die[int] | Node:
        """What follows a "d"."""
        dialect, place, found = self.dialect, self.place, self.take(_SIDES)
        if found and found[1]:
            return self._numbered(self.whole_number(found, 1), place)
        match found and found[0]:
            case "%":
                return TENS if dialect.percentile_is_tens else d(100)
            case "f" if dialect.has_fate_dice:
                return FATE
            case "t" if dialect.has_extensions:
                return TENS
            case "(" if dialect.has_computed_dice:
                return self._rounded(self._arguments(1, "a number of sides is", place)[0])
        self.place = place
        raise self.unexpected("a number of sides, as in d6")

    def _dice_after(self, count: Node, start: int) -> Node | None:
        """The dice that `count` counts, if a "d" comes next."""
        if self.dialect.has_computed_dice and self.take(_DICE_FOLLOW):
            return self._term(self._rounded(count), self._die(), start)
        return None

    def _rounded(self, node: Node) -> Node:
        rounds = self.dialect.rounds_computed_dice and not is_whole(node)
        return Call("round", node) if rounds else node

    def _bracketed(self, bracket: str, start: int) -> Node:
        dialect = self.dialect
        entries, has_comma = self._entries(bracket)
        word = dialect.modifier.match(self.text, self.place)
        if bracket == "(" and not has_comma:
            if not (word and word[0].isalpha()) and not self.text.startswith("d", self.place):
                return entries[0]
            if dice := self._dice_after(entries[0], start):
                return dice
        if bracket not in dialect.group_brackets:
            example = "(1d8,1d6)" if bracket == "{" else "{1d8,1d6}"
            raise self.error(f"in the {dialect.name} dialect a group is written {example}", start)
        place = self.place
        modifiers = self._group_modifiers(word) if word else NO_MODIFIERS
        if not modifiers.tally:
            self.countable = (start, self.place)
        if has_comma or modifiers is NO_MODIFIERS:
            return Group(entries, modifiers)
        try:
            node = groups.of_one(entries[0], modifiers, dialect.one_entry_group)
        except BadInput as error:
            raise self.error(str(error), place) from None
        self.is_intricate |= node != Group(entries, modifiers)
        return self._written_out(node, start)

    def _written_out(self, node: Node, start: int) -> Node:
        """A few characters can stand for many entries, which the limit on length would miss."""
        parts = (node, *children(node))
        self.entries_made += sum(len(part.entries) for part in parts if isinstance(part, Group))
        if self.entries_made > MOST_ENTRIES_IN_ALL:
            raise self.error(f"the limit is {MOST_ENTRIES_IN_ALL:,} entries of groups", start)
        return node

    def _group_modifiers(self, word: re.Match[str]) -> Modifiers:
        suffixes = Suffixes(self, None)
        modifiers = suffixes.read(word)
        if suffixes.margin or not {Keep, Clamp}.issuperset(map(type, modifiers.steps)):
            advice = "to multiply, write *" if word[0] == "x" else "put this on its dice"
            problem = f"a group can be kept, dropped, clamped or counted; {advice}"
            raise self.error(problem, word.start())
        return modifiers

    def _entries(self, bracket: str) -> tuple[tuple[Node, ...], bool]:
        """Those up to the closing bracket, and whether there was any comma."""
        entries, has_comma = [], False
        while True:
            entries.append(self.expression(COMPARISON))
            found = _AFTER_ENTRY.match(self.text, self.place)
            assert found
            comma, closer = found.groups()
            if closer != _CLOSERS[bracket] and (closer or not comma):
                raise self.unexpected(f"an operator, or {_CLOSERS[bracket]} to close the bracket")
            self.place, has_comma = found.end(), has_comma or bool(comma)
            if closer:
                return tuple(entries), has_comma

    def _arguments(self, count: int, what: str, start: int) -> tuple[Node, ...]:
        arguments, _ = self._entries("(")
        if len(arguments) != count:
            raise self.error(f"{what} {'one number' if count == 1 else 'two numbers'}", start)
        return arguments

    def _call(self, name: str, start: int) -> Node:
        if name in _INSTEAD_OF:
            raise self.error(f"there is no {name}(); write {_INSTEAD_OF[name]}", start)
        if name not in self.dialect.functions:
            raise self.error(unknown("function", name, self.dialect.functions), start)
        call: Node
        if name == "rem":
            number, divisor = self._arguments(2, "rem() takes", start)
            self.check_operator(number, name, divisor, start)
            call = Chain(number, ((name, divisor),))
        else:
            call = Call(name, *self._arguments(1, f"{name}() takes", start))
        return self._dice_after(call, start) or call

    def _variable(self, start: int) -> Node:
        name, value = self.variable(start, self.place)
        if isinstance(value, int) and value >= 0 and self.take(_DICE_FOLLOW):
            return self._term(value, self._die(), start)
        return self._dice_after(_number(value), start) or Labelled(_number(value), name)

    def _savage(self, found: re.Match[str], start: int) -> Node:
        """Acing trait dice and a wild die, of which the worst is left out."""
        if not self.dialect.has_extensions:
            raise self.error("Savage Worlds shorthand needs the default dialect", start)
        count = int(found["traits"] or 1)
        if not 1 <= count < MOST_ENTRIES:
            raise self.error(f"expected 1 to {MOST_ENTRIES - 1} trait dice, as in 3s8", start)
        trait = self._numbered(int(found["trait"]), found.start("trait"))
        wild = self._numbered(int(found["wild"] or 6), found.start("wild"))
        dice = [self._dice(1, die, _ACING, start) for die in [trait] * count + [wild]]
        best = Modifiers((Keep((Rank(True, count),)),))
        return self._written_out(Group(tuple(dice), best), start)


def _number(value: Number) -> Node:
    size: Node = Constant(abs(value.numerator))
    if value.denominator != 1:
        size = Chain(size, (("/", Constant(value.denominator)),))
    return Call("-", size) if value < 0 else size
