"""Reads an expression by precedence climbing. An error points at its column."""

import re
from collections.abc import Mapping
from functools import lru_cache

from nightdeck.dice.notation.dialects import DEFAULT, DIALECTS
from nightdeck.dice.notation.limits import MOST_CHARACTERS, MOST_NESTING
from nightdeck.dice.notation.modifiers import NO_MODIFIERS
from nightdeck.dice.notation.operands import Operands
from nightdeck.dice.notation.scanner import COMPARED_NUMBER, NotationError
from nightdeck.dice.notation.spans import is_whole
from nightdeck.dice.notation.tree import (
    COMPARISON,
    POWER,
    PRECEDENCE,
    PRODUCT,
    SIGN,
    Call,
    Chain,
    Dice,
    Expression,
    Labelled,
    Node,
)
from nightdeck.errors import BadInput
from nightdeck.names import find

_SHORT, _SHALLOW = 150, 8
"""Printing adds characters and brackets, but never enough to take such a text past the limits."""

_OPERATOR_OR_LABEL = re.compile(r"\s*+(?:(\*\*|//|[<>=!]=|[-+*/%<>=])|\[([^\[\]]*)\])")
_SPACED_NUMBER = re.compile(rf"\s*({COMPARED_NUMBER})")
_LEVELS = PRECEDENCE | {"rem": PRODUCT}
_END = -1
_CAN_FAIL = frozenset(("/", "//", "%", "rem", "**"))


def parse(
    text: str, dialect: str = "default", variables: Mapping[str, object] | None = None
) -> Expression:
    return _parse(text, dialect, variables) if variables else parse_plain(text, dialect)


def _parse(text: str, dialect: str, variables: Mapping[str, object] | None = None) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"the limit is {MOST_CHARACTERS:,} characters, and this has {len(text):,}")
    reading = DIALECTS.get(dialect) or DIALECTS[find("dialect", dialect, DIALECTS)]
    parser = _Parser(text, reading, variables)
    parsed = parser.whole()
    if parser.is_intricate or variables or len(text) * (1 + parser.entries_made) > _SHORT:
        _check_printed(str(parsed), read_back=parser.is_intricate)
    return parsed


def _check_printed(text: str, *, read_back: bool) -> None:
    """A result gives its expression in our own spelling, which must keep the limits too."""
    if len(text) > MOST_CHARACTERS:
        size = f"written out in full this has {len(text):,}"
        raise BadInput(f"the limit is {MOST_CHARACTERS:,} characters, and {size}")
    if read_back:
        try:
            _Parser(text, DEFAULT, None).whole()
        except NotationError as error:
            raise BadInput(f"written out in full, this is too much: {error.problem}") from None


parse_plain = lru_cache(maxsize=1024)(_parse)
"""Without variables, a text has one reading in a dialect, which can be remembered."""


class _Parser(Operands):
    _depth = 0
    _regroupings = 0

    # The operator after the latest operand, which has been seen and not yet taken.
    _operator: re.Match[str]
    _sign: str
    _level: int

    def whole(self) -> Expression:
        root = self.expression(COMPARISON)
        if self.dialect.truncates_the_total and not is_whole(root):
            root = Call("trunc", root)
        rest = self.typed[self.place :]
        return Expression(root, rest and self._comment(rest), self.meaning.dice)

    def _comment(self, rest: str) -> str:
        comment, mark = rest.strip(), self.dialect.comment_mark
        is_words = self.dialect.trailing_words_are_a_comment and rest[0].isspace()
        if comment and not (is_words or comment.startswith(mark)):
            raise self.unexpected(f"an operator such as +, or {mark} before a comment")
        return comment.removeprefix(mark).strip()

    def expression(self, loosest: int) -> Node:
        depth = self._depth
        if depth >= _SHALLOW:
            self.is_intricate = True
            if depth == MOST_NESTING:
                raise self.error(f"the limit is {MOST_NESTING} levels of brackets and operators")
        self._depth = depth + 1
        node = self.operand()
        self._level = _END
        while found := _OPERATOR_OR_LABEL.match(self.text, self.place):
            if typed := found[1]:
                if sign := self.dialect.operators.get(typed):
                    self._operator, self._sign, self._level = found, sign, _LEVELS[sign]
                break
            node, self.place = _labelled(node, self.typed[slice(*found.span(2))]), found.end()
        while self._level >= loosest:
            node = self._chain(node, self._level)
        self._depth = depth
        return node

    def _chain(self, first: Node, level: int) -> Node:
        rest: list[tuple[str, Node]] = []
        while self._level == level:
            found, sign = self._operator, self._sign
            self.place = found.end()
            if level == COMPARISON and self.dialect.has_extensions:
                self._check_comparison(first, found, chained=bool(rest))
            if rest and (level == COMPARISON or "rem" in (sign, rest[0][0])):
                first, rest = self._regrouped(first, rest), []
            operand = self.expression(SIGN if level == POWER else level + 1)
            if sign in _CAN_FAIL:
                self.check_operator(first, sign, operand, found.start(1))
            rest.append((sign, operand))
        return Chain(first, tuple(rest))

    def _regrouped(self, first: Node, rest: list[tuple[str, Node]]) -> Chain:
        """The default dialect needs brackets here, so the tree gains a level that was not typed."""
        self._regroupings += 1
        self.is_intricate = True
        if self._regroupings > MOST_NESTING:
            raise self.error(f"the limit is {MOST_NESTING} chained remainders or comparisons")
        return Chain(first, tuple(rest))

    def _check_comparison(self, left: Node, operator: re.Match[str], *, chained: bool) -> None:
        sign, place = operator[1], operator.start(1)
        if chained:
            raise self.error("comparisons cannot be chained; put one in brackets", place)
        start, end = self.countable
        number = _SPACED_NUMBER.match(self.text, self.place)
        one_die = isinstance(left, Dice) and left.count == 1 and left.modifiers is NO_MODIFIERS
        if end == operator.start() and number and sign != "!=" and not one_die:
            dice, test = self.typed[start:end], sign + number[1]
            # A bare comparison would be taken as the faces of an explosion or a reroll before it.
            count = f"{dice}{'' if dice[-1].isdigit() else 'cs'}{test}"
            advice = f"write {count} to count dice, or ({dice}){test} to test the total"
            raise self.error(f"this can be read two ways; {advice}", place)


def _labelled(node: Node, label: str) -> Labelled:
    """Labels side by side are one label, which keeps the tree shallow."""
    if isinstance(node, Labelled):
        return Labelled(node.inner, f"{node.label}, {label}")
    return Labelled(node, label)
