"""A place in the text of an expression, and errors that point at it."""

import re
from collections.abc import Mapping
from fractions import Fraction

from nightdeck.dice.notation.dialects import Dialect
from nightdeck.dice.numbers import Number, whole_if_possible
from nightdeck.errors import BadInput
from nightdeck.names import unknown

VARIABLE = r"@(?:\{[^{}\[\]]+\}|[^\W\d]\w*(?:\.\w+)*)"
_SHOWN_EITHER_SIDE = 35
# Each stands for one character, so that columns stay where they were typed.
_LOOKALIKES = str.maketrans("\u2212\u2013\u00d7\u00f7\u00a0", "--*/ ")
_LOWER_CASE = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


class NotationError(BadInput):
    def __init__(self, text: str, place: int, problem: str) -> None:
        start = max(0, place - _SHOWN_EITHER_SIDE)
        shown = re.sub(r"\s", " ", text[start : place + _SHOWN_EITHER_SIDE])
        super().__init__(f"column {place + 1}: {problem}\n{shown}\n{' ' * (place - start)}^")
        self.text, self.column, self.problem = text, place + 1, problem

    def __reduce__(self) -> tuple[type, tuple[str, int, str]]:
        return type(self), (self.text, self.column - 1, self.problem)


class Scanner:
    def __init__(self, typed: str, dialect: Dialect, variables: Mapping[str, object]) -> None:
        self.typed = typed
        self.dialect = dialect
        self.variables = variables
        self.place = 0
        if typed.isascii():
            self.text = typed.lower() if dialect.any_case else typed
        else:
            self.text = typed.translate(_LOOKALIKES | (_LOWER_CASE if dialect.any_case else {}))

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.place):
            self.place = found.end()
        return found

    def error(self, problem: str, place: int | None = None) -> NotationError:
        return NotationError(self.typed, self.place if place is None else place, problem)

    def variable(self, start: int, end: int) -> tuple[str, Number]:
        """The name and the value of "@name", "@{name}" or "@path.name"."""
        name = self.typed[start + 1 : end].strip("{}")
        if not self.dialect.has_variables:
            raise self.error(f"the {self.dialect.name} dialect has no variables", start)
        values = {key.casefold(): value for key, value in _flattened(self.variables).items()}
        if name.casefold() not in values:
            raise self.error(unknown("variable", name, values), start)
        value = values[name.casefold()]
        small = (
            isinstance(value, int | Fraction)
            and max(abs(value.numerator), value.denominator) < 1e30
        )
        plain = isinstance(value, str | float) and re.fullmatch(_NUMBER, str(value))
        if not (small or plain):
            raise self.error(f"the variable {name!r} must be a number of up to 30 digits", start)
        return name, whole_if_possible(Fraction(value if isinstance(value, int) else str(value)))

    def whole_number(self, found: re.Match[str], group: int) -> int:
        """Digits, or a variable in their place."""
        text = found[group]
        if text[0] != "@":
            return int(text)
        name, value = self.variable(*found.span(group))
        if not isinstance(value, int):
            raise self.error(
                f"{name!r} is {value}, and a whole number is needed", found.start(group)
            )
        return value


_NUMBER = r" *[-+]?[0-9]{1,30}(?:\.[0-9]{1,30}|/[1-9][0-9]{0,29})? *"


def _flattened(variables: Mapping[str, object], depth: int = 0) -> dict[str, object]:
    flat: dict[str, object] = {}
    for name, value in variables.items():
        if isinstance(value, Mapping) and depth < 10:
            flat |= {f"{name}.{k}": v for k, v in _flattened(value, depth + 1).items()}
        else:
            flat[str(name)] = value
    return flat
