"""Text as it comes out of a PDF, a word processor or Markdown, and the lists in it."""

import re
from collections.abc import Iterator

BULLET = "\u2022"
_PLAINER = (
    dict.fromkeys("\t\u00a0\u2002\u2003\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u2010\u2011\u2012\u2212", "-")
    | dict.fromkeys("\u0084\u2023\u25aa\u25e6\uf0a7\uf0b7", BULLET)
    | dict.fromkeys("\f\v\u2028\u2029", "\n")
    | dict.fromkeys(["\u00ad\n", "\u00ad", "\u200b", "\ufeff", "`"], "")
    | {"\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl", "\ufb03": "ffi", "\ufb04": "ffl"}
)
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_BRACKET = re.compile(r"[()\[\]]")
_NOTHING = re.compile(r"[\W_]*+(?:none|n/?a|and)?[\W_]*+", re.I)


def plain(text: str) -> str:
    """With one kind of space, hyphen, bullet and line end, and no ligatures or terminal colours."""
    for fancy, usual in _PLAINER.items():
        text = text.replace(fancy, usual)
    return _COLOUR.sub("", text)


def says_something(words: str) -> bool:
    return _NOTHING.fullmatch(words) is None


def _outside_brackets(marks: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    depth = seen = 0
    for mark in marks.finditer(text):
        for bracket in _BRACKET.findall(text, seen, mark.start()):
            depth = depth + 1 if bracket in "([" else max(0, depth - 1)
        seen = mark.start()
        if not depth:
            yield mark


def items(text: str, separators: re.Pattern[str]) -> list[str]:
    """Parted at the separators that are outside brackets.

    If they match a colon, it begins the last item: all that follows "Mace:" is the mace's own.
    """
    pieces, start = [], 0
    for mark in _outside_brackets(separators, text):
        if mark[0] == ":":
            break
        pieces.append(text[start : mark.start()])
        start = mark.end()
    trimmed = (piece.strip(" .,;").removeprefix("and ") for piece in (*pieces, text[start:]))
    return list(filter(says_something, trimmed))
