"""Numbers, flags and text as people type them, each checked against its type."""

import re
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from nightdeck.errors import BadInput
from nightdeck.names import composed

T = TypeVar("T")
_SIGNS = str.maketrans("\u2212\u2013\u2014", "---")
_YES_AND_NO = {"yes": True, "y": True, "no": False, "n": False}
_SURROGATE = re.compile(r"[\ud800-\udfff]")
"""What Python makes of bytes that a terminal sends in the wrong encoding."""


def whole_number(info: inspect.IntType, prefix: str, value: Any) -> int:
    """People write some numbers with a letter before them, as in "d8"."""
    number = value
    if type(number) is not int:
        if isinstance(value, str):
            number = value.strip().lower().removeprefix(prefix).translate(_SIGNS).removeprefix("+")
        number = _converted(number, int, f"a whole number{_span(info.ge, info.le)}", value)
    if (info.ge is not None and number < info.ge) or (info.le is not None and number > info.le):
        raise BadInput(f"expected a whole number{_span(info.ge, info.le)}, not {quoted(value)}")
    if info.multiple_of and number % info.multiple_of:
        raise BadInput(f"expected a multiple of {info.multiple_of}, not {number}")
    return number


def flag(value: Any) -> bool:
    answer = _YES_AND_NO.get(value.strip().lower(), value) if isinstance(value, str) else value
    return _converted(answer, bool, "true or false", value)


def text_of(info: inspect.StrType, described: str, value: Any) -> str:
    text = (
        value if type(value) is str else _converted(value, str, "text in quotes", value)
    ).strip()
    if not text.isascii():
        if _SURROGATE.search(text):
            raise BadInput("has a character that cannot be saved; type it again")
        text = composed(text)
    if len(text) < (info.min_length or 0):
        raise BadInput("cannot be empty")
    if info.max_length is not None and len(text) > info.max_length:
        raise BadInput(f"is {len(text)} characters long, and the limit is {info.max_length}")
    if info.pattern and not re.search(info.pattern, text):
        raise BadInput(f"expected {described}, not {quoted(text)}")
    return text


def _span(least: int | None, most: int | None) -> str:
    if least is None:
        return "" if most is None else f" up to {most}"
    return f" from {least} up" if most is None else f" from {least} to {most}"


def _converted(value: object, kind: type[T], expected: str, typed: object) -> T:
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        raise BadInput(f"expected {expected}, not {quoted(typed)}") from None


def quoted(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return repr(value)[:60]
