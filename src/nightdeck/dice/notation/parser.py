"""Reads an expression by precedence climbing. An error points at its column."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from nightdeck.dice.die import Die, d
from nightdeck.dice.notation import groups
from nightdeck.dice.notation.dialects import DIALECTS
from nightdeck.dice.notation.meaning import MOST_SIDES, Meaning, faces_picked
from nightdeck.dice.notation.modifiers import (
    MOST_DICE,
    NO_MODIFIERS,
    Clamp,
    Explode,
    Keep,
    Modifiers,
    Rank,
)
from nightdeck.dice.notation.scanner import VARIABLE, NotationError, Scanner
from nightdeck.dice.notation.spans import is_whole
from nightdeck.dice.notation.suffixes import Suffixes
from nightdeck.dice.notation.tree import (
    COMPARISON,
    FATE,
    POWER,
    PRECEDENCE,
    PRODUCT,
    SIGN,
    TENS,
    Call,
    Chain,
    Constant,
    Dice,
    Expression,
    Group,
    Labelled,
    Node,
)
from nightdeck.dice.numbers import Number, whole_if_possible
from nightdeck.errors import BadInput
from nightdeck.names import find, unknown

MOST_CHARACTERS = 2000
MOST_NESTING = 40

_OPERAND = re.compile(
    r"\s*(?:(?P<dice>([0-9]*)d(?=[0-9%ft(@]))"
    r"|(?P<savage>([0-9]*)s([0-9]+)(?:w([0-9]+))?)"
    r"|(?P<number>[0-9]*\.[0-9]+|[0-9]+)"
    rf"|(?P<sign>[-+])|(?P<bracket>[({{])|(?P<call>[a-z]+)\s*\(|(?P<variable>{VARIABLE}))"
)
_OPERATOR = re.compile(r"\s*(\*\*|//|[<>=!]=|[-+*/%<>=])")
_DICE_FOLLOW = re.compile(r"d(?=[0-9%(@]|[ft](?![<>=0-9]))")
_SIDES = re.compile(rf"([0-9]+|{VARIABLE})|[%ft(]")
_LABEL = re.compile(r"\s*\[([^\[\]]*)\]")
_COMMA = re.compile(r"\s*,")
_CLOSE = {"(": re.compile(r"\s*\)"), "{": re.compile(r"\s*\}")}
_PLAIN_NUMBER = re.compile(r"\s*-?[0-9]++(?![.d])")
_DIVIDES = frozenset(("/", "//", "%", "rem", "**"))
_ACING = Modifiers((Explode("!!"),))


def parse(
    text: str, dialect: str = "default", variables: Mapping[str, object] | None = None
) -> Expression:
    return _parse(text, dialect, variables) if variables else _parse_again(text, dialect)


def _parse(text: str, dialect: str, variables: Mapping[str, object] | None = None) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"the limit is {MOST_CHARACTERS:,} characters, and this has {len(text):,}")
    reading = DIALECTS.get(dialect) or DIALECTS[find("dialect", dialect, DIALECTS)]
    return _Parser(text, reading, variables or {}).whole()


_parse_again = lru_cache(maxsize=1024)(_parse)


class _Parser(Scanner, Meaning):
    _depth = 0
    _dice: float = 0
    _countable: tuple[int, int] = (-1, -1)
    """Where the latest term that could have been counted starts and ends."""

    def whole(self) -> Expression:
        root, dialect = self._expression(COMPARISON), self.dialect
        if dialect.truncates_the_total and not is_whole(root):
            root = Call("trunc", root)
        rest = self.typed[self.place :]
        comment = rest.strip()
        if comment and comment[0] in dialect.comment_marks:
            comment = comment[1:].strip()
        elif comment and not (dialect.trailing_words_are_a_comment and rest[0].isspace()):
            raise self._unexpected("an operator such as +, or # before a comment")
        return Expression(root, comment, self._dice)

    def _expression(self, loosest: int) -> Node:
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise self.error(f"the limit is {MOST_NESTING} levels of brackets, signs and powers")
        left = self._operand()
        while (level := self._next_level()) >= loosest:
            left = self._chain(left, level)
        self._depth -= 1
        return left

    def _next_level(self) -> int:
        found = _OPERATOR.match(self.text, self.place)
        sign = self.dialect.operators.get(found[1]) if found else None
        return -1 if sign is None else PRODUCT if sign == "rem" else PRECEDENCE[sign]

    def _chain(self, first: Node, level: int) -> Node:
        rest: list[tuple[str, Node]] = []
        while True:
            end, found = self.place, self.take(_OPERATOR)
            assert found
            sign, place = self.dialect.operators[found[1]], found.start(1)
            if level == COMPARISON and self.dialect.has_extensions:
                self._check_comparison(first, end, place, chained=bool(rest))
            operand = self._expression(SIGN if level == POWER else level + 1)
            if sign in _DIVIDES:
                self._check(place, first, sign, operand)
            if sign == "rem" or (level == COMPARISON and rest):
                first, rest = self._nested(Chain(first, tuple(rest)) if rest else first, place), []
            rest.append((sign, operand))
            if sign == "rem" or level == POWER or self._next_level() != level:
                return Chain(first, tuple(rest))

    def _nested(self, node: Node, place: int) -> Node:
        """Count a level that the tree gains with no bracket to show for it."""
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise self.error(
                f"the limit is {MOST_NESTING} levels of brackets, signs and powers", place
            )
        return node

    def _check(self, place: int, left: Node, sign: str, right: Node) -> None:
        try:
            self.check_operator(left, sign, right)
        except BadInput as error:
            raise self.error(str(error), place) from None

    def _check_comparison(self, left: Node, end: int, place: int, *, chained: bool) -> None:
        if chained:
            raise self.error("comparisons cannot be chained; put one in brackets", place)
        start, countable_end = self._countable
        number = _PLAIN_NUMBER.match(self.text, self.place)
        one_die = isinstance(left, Dice) and left.count == 1 and left.modifiers is NO_MODIFIERS
        if countable_end == end and number and not one_die:
            dice, test = self.typed[start:end], self.text[place : self.place] + number[0].strip()
            advice = f"write {dice}{test} to count dice, or ({dice}){test} to test the total"
            raise self.error(f"this can be read two ways; {advice}", place)

    def _operand(self) -> Node:
        if not (found := self.take(_OPERAND)):
            raise self._unexpected("dice such as 2d6, or a number")
        kind = found.lastgroup
        assert kind
        start = found.start(kind)
        if kind == "dice":
            node = self._term(int(found[2] or 1), start)
        elif kind == "number":
            text = found[kind]
            node = Constant(whole_if_possible(Fraction(text)) if "." in text else int(text))
        elif kind == "sign":
            operand = self._expression(SIGN)
            return Call("-", operand) if found[kind] == "-" else operand
        elif kind == "bracket":
            node = self._bracketed(found[kind], start)
        elif kind == "call":
            node = self._call(found[kind], start)
        elif kind == "variable":
            node = self._variable(start)
        else:
            node = self._savage(found, start)
        while label := self.take(_LABEL):
            text = self.typed[label.start(1) : label.end(1)]
            # Labels side by side are one label, which keeps the tree shallow.
            if isinstance(node, Labelled):
                node, text = node.inner, f"{node.label}, {text}"
            node = Labelled(node, text)
        return node

    def _term(self, count: int | Node, start: int) -> Node:
        """Dice, from just after their "d"."""
        die, margin = self._die(), None
        modifiers = NO_MODIFIERS
        if self.dialect.modifier.match(self.text, self.place):
            suffixes = Suffixes(self)
            modifiers, margin = suffixes.read(), suffixes.margin
        dice = self._checked(Dice(count, die, _plain_if_empty(modifiers)), start)
        if margin:
            bound = _number(margin.number)
            return (
                Chain(bound, (("-", dice),)) if "<" in margin.sign else Chain(dice, (("-", bound),))
            )
        self._countable = (start, -1 if modifiers.tally else self.place)
        return dice

    def _checked(self, dice: Dice, start: int) -> Dice:
        try:
            self._dice += self.dice_thrown(dice)
        except BadInput as error:
            raise self.error(str(error), start) from None
        if self._dice > MOST_DICE:
            raise self.error(
                f"the limit is {MOST_DICE:,} dice in a roll, explosions included", start
            )
        first = dice.modifiers.steps[0] if dice.modifiers.steps else None
        is_typo = isinstance(first, Explode) and first.picks and isinstance(dice.die, Die)
        if (
            is_typo
            and self.dialect.has_extensions
            and re.match(r"[^x]*[^a]x[0-9]", self.text[start : self.place])
        ):
            assert isinstance(first, Explode)
            assert isinstance(dice.die, Die)
            if not faces_picked(dice.die, first.picks):
                problem = (
                    f"x explodes, and a {dice.die.name} never shows that; to multiply, write *"
                )
                raise self.error(problem, self.text.index("x", start))
        return dice

    def _die(self) -> Die[int] | Node:
        dialect, found = self.dialect, self.take(_SIDES)
        if found and found[1]:
            if not 1 <= (sides := self.whole_number(found, 1)) <= MOST_SIDES:
                raise self.error(f"a die has from 1 to {MOST_SIDES:,} sides", found.start())
            return d(sides)
        match found and found[0]:
            case "%":
                return TENS if dialect.percentile_is_tens else d(100)
            case "f" if dialect.has_fate_dice:
                return FATE
            case "t" if dialect.has_extensions:
                return TENS
            case "(" if dialect.has_computed_dice:
                sides_of = self._expression(COMPARISON)
                self._close("(")
                return self._as_count(sides_of)
        raise self.error("expected a number of sides, as in d6", found.start() if found else None)

    def _as_count(self, node: Node) -> Node:
        rounds = self.dialect.rounds_computed_dice and not is_whole(node)
        return Call("round", node) if rounds else node

    def _bracketed(self, bracket: str, start: int) -> Node:
        dialect = self.dialect
        entries, has_comma = self._entries(bracket)
        if (has_comma or bracket == "{") and bracket not in dialect.group_brackets:
            example = "(1d8,1d6)" if bracket == "{" else "{1d8,1d6}"
            raise self.error(f"in the {dialect.name} dialect a group is written {example}", start)
        if bracket == "(" and not has_comma:
            if dialect.has_computed_dice and self.take(_DICE_FOLLOW):
                return self._term(self._as_count(entries[0]), start)
            word = dialect.modifier.match(self.text, self.place)
            if not (word and word[0].isalpha() and bracket in dialect.group_brackets):
                return entries[0]
        place, suffixes = self.place, Suffixes(self)
        modifiers = _plain_if_empty(suffixes.read())
        if suffixes.margin or not all(isinstance(step, Keep | Clamp) for step in modifiers.steps):
            raise self.error(
                "a group can be kept, dropped, clamped or counted; put this on its dice", place
            )
        self._countable = (start, -1 if modifiers.tally else self.place)
        if has_comma or modifiers is NO_MODIFIERS:
            return Group(entries, modifiers)
        return self._one_entry(entries[0], modifiers, bracket, place)

    def _one_entry(self, entry: Node, modifiers: Modifiers, bracket: str, place: int) -> Node:
        reading = self.dialect.one_entry_group
        if reading == "refused" and any(isinstance(step, Keep) for step in modifiers.steps):
            raise self.error(groups.advice(entry, modifiers), place)
        if reading == "its dice":
            try:
                return groups.on_its_dice(entry, modifiers)
            except BadInput as error:
                raise self.error(str(error), place) from None
        return Group((entry,), modifiers)

    def _entries(self, bracket: str) -> tuple[tuple[Node, ...], bool]:
        entries, has_comma = [self._expression(COMPARISON)], False
        while self.take(_COMMA):
            has_comma = True
            if _CLOSE[bracket].match(self.text, self.place):
                break
            entries.append(self._expression(COMPARISON))
        self._close(bracket)
        return tuple(entries), has_comma

    def _close(self, bracket: str) -> None:
        if not self.take(_CLOSE[bracket]):
            raise self._unexpected(
                f"an operator, or {')' if bracket == '(' else '}'} to close the bracket"
            )

    def _call(self, name: str, start: int) -> Node:
        if name not in self.dialect.functions:
            hint = {"max": "; write {a,b}kh1", "min": "; write {a,b}kl1"}.get(name)
            problem = (
                f"there is no {name}(){hint}"
                if hint
                else unknown("function", name, self.dialect.functions)
            )
            raise self.error(problem, start)
        arguments, _ = self._entries("(")
        if len(arguments) != (2 if name == "rem" else 1):
            raise self.error(
                f"{name}() takes {'two numbers' if name == 'rem' else 'one number'}", start
            )
        if name == "rem":
            self._check(start, arguments[0], name, arguments[1])
            return Chain(arguments[0], ((name, arguments[1]),))
        call = Call(name, arguments[0])
        return self._term(call, start) if self.take(_DICE_FOLLOW) else call

    def _variable(self, start: int) -> Node:
        name, value = self.variable(start, self.place)
        if self.take(_DICE_FOLLOW):
            return self._term(
                value if isinstance(value, int) and value >= 0 else _number(value), start
            )
        return Labelled(_number(value), name)

    def _savage(self, found: re.Match[str], start: int) -> Node:
        """Acing trait dice and a wild die, of which the worst is left out."""
        count, trait, wild = int(found[4] or 1), int(found[5]), int(found[6] or 6)
        if not self.dialect.has_extensions:
            raise self.error("Savage Worlds shorthand needs the default dialect", start)
        if not (
            1 <= count < groups.MOST_ENTRIES
            and 1 <= min(trait, wild) <= max(trait, wild) <= MOST_SIDES
        ):
            raise self.error("expected trait dice such as s8, s8w10 or 3s8", start)
        dice = [
            self._checked(Dice(1, d(sides), _ACING), start) for sides in [trait] * count + [wild]
        ]
        return Group(tuple(dice), Modifiers((Keep((Rank(True, count),)),)))

    def _unexpected(self, expected: str) -> NotationError:
        rest = self.typed[self.place :]
        place = self.place + len(rest) - len(rest.lstrip())
        seen = repr(rest.lstrip()[:12]) if rest.strip() else "the end"
        dialect = "" if self.dialect.has_extensions else f" in the {self.dialect.name} dialect"
        return self.error(f"expected {expected}, not {seen}{dialect}", place)


def _plain_if_empty(modifiers: Modifiers) -> Modifiers:
    return NO_MODIFIERS if modifiers == NO_MODIFIERS else modifiers


def _number(value: Number) -> Node:
    size: Node = Constant(abs(value.numerator))
    if value.denominator != 1:
        size = Chain(size, (("/", Constant(value.denominator)),))
    return Call("-", size) if value < 0 else size
