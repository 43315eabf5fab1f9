"""A place in the text of an expression, and errors that point at it."""

import re
from collections.abc import Mapping
from fractions import Fraction

from nightdeck.dice.notation.dialects import Dialect
from nightdeck.dice.notation.limits import MOST_DIGITS
from nightdeck.dice.notation.meaning import Meaning
from nightdeck.dice.numbers import Number, whole_if_possible
from nightdeck.errors import BadInput
from nightdeck.names import unknown

VARIABLE = r"@(?:\{[^{}\[\]]+\}|[^\W\d]\w*+(?:\.\w+)*+)"
COMPARED_NUMBER = rf"(?:-?[0-9]++|{VARIABLE})(?!d[0-9%(@]|s[0-9]|\.[0-9])"
"""One that dice could be counted against, unlike the start of "1d6", "2s8" or "2.5"."""
SMALL_NUMBERS = {str(number): number for number in range(101)}
"""Looking one up takes a third as long as `int` does."""

_SHOWN_EITHER_SIDE = 35
_DEEPEST_PATH = 10
_NUMBER = r" *[-+]?[0-9]{1,30}(?:\.[0-9]{1,30}|/[1-9][0-9]{0,29})? *"
# A label or comment is printed again, where these would steer a terminal or fail to encode.
_UNPRINTABLE = r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]"
# Each stands for one character, so that columns stay where they were typed.
_LOOKALIKES = dict(zip(map(ord, "\u2212\u2013\u00d7\u00f7"), "--*/", strict=True))
_IN_LOWER_CASE = _LOOKALIKES | {code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)}


class NotationError(BadInput):
    def __init__(self, text: str, place: int, problem: str) -> None:
        start = max(0, place - _SHOWN_EITHER_SIDE)
        shown = re.sub(rf"\s|{_UNPRINTABLE}", " ", text[start : place + _SHOWN_EITHER_SIDE])
        super().__init__(f"column {place + 1}: {problem}\n{shown}\n{' ' * (place - start)}^")
        self.text, self.column, self.problem = text, place + 1, problem

    def __reduce__(self) -> tuple[type, tuple[str, int, str]]:
        return type(self), (self.text, self.column - 1, self.problem)


class Scanner:
    def __init__(
        self, typed: str, dialect: Dialect, variables: Mapping[str, object] | None
    ) -> None:
        self.typed = typed
        self.dialect = dialect
        self.variables = _by_path(variables) if variables else {}
        self.meaning = Meaning()
        self.place = 0
        if typed.isascii():
            self.text = typed.lower() if dialect.any_case else typed
        else:
            self.text = typed.translate(_IN_LOWER_CASE if dialect.any_case else _LOOKALIKES)
        if not typed.isprintable() and (found := re.search(_UNPRINTABLE, typed)):
            raise self.error(f"{found[0]!r} is not a printable character", found.start())

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.place):
            self.place = found.end()
        return found

    def error(self, problem: str, place: int | None = None) -> NotationError:
        return NotationError(self.typed, self.place if place is None else place, problem)

    def unexpected(self, expected: str) -> NotationError:
        rest = self.typed[self.place :].lstrip()
        seen = repr(rest[:12]) if rest else "the end"
        dialect = "" if self.dialect.has_extensions else f" in the {self.dialect.name} dialect"
        return self.error(f"expected {expected}, not {seen}{dialect}", len(self.typed) - len(rest))

    def variable(self, start: int, end: int) -> tuple[str, Number]:
        """The name and the value of "@name", "@{name}" or "@path.name"."""
        name = self.typed[start + 1 : end].strip("{}")
        if not self.dialect.has_variables:
            raise self.error(f"the {self.dialect.name} dialect has no variables", start)
        if name.casefold() not in self.variables:
            raise self.error(unknown("variable", name, self.variables), start)
        if (value := _exactly(self.variables[name.casefold()])) is None:
            problem = f"the variable {name!r} must be a number of up to {MOST_DIGITS} digits"
            raise self.error(problem, start)
        return name, whole_if_possible(value)

    def whole_number(self, found: re.Match[str], group: int) -> int:
        """Digits, or a variable in their place."""
        text = found[group]
        if text in SMALL_NUMBERS:
            return SMALL_NUMBERS[text]
        if text[0] != "@":
            if len(text) > MOST_DIGITS:
                raise self.error(f"the limit here is {MOST_DIGITS} digits", found.start(group))
            return int(text)
        name, value = self.variable(*found.span(group))
        if not isinstance(value, int):
            problem = f"{name!r} is {value}, and a whole number is needed"
            raise self.error(problem, found.start(group))
        return value


def _exactly(value: object) -> Fraction | None:
    if isinstance(value, int | Fraction):
        fits = max(abs(value.numerator), value.denominator) < 10**MOST_DIGITS
        return Fraction(value) if fits else None
    return Fraction(str(value)) if re.fullmatch(_NUMBER, str(value)) else None


def _by_path(variables: Mapping[str, object], depth: int = 0) -> dict[str, object]:
    flat: dict[str, object] = {}
    for key, value in variables.items():
        name = str(key).casefold()
        if isinstance(value, Mapping) and depth < _DEEPEST_PATH:
            flat |= {f"{name}.{path}": inner for path, inner in _by_path(value, depth + 1).items()}
        else:
            flat[name] = value
    return flat
