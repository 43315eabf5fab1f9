"""Exact numbers: what each operator does to them, and how they are written."""

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from nightdeck.errors import BadInput

Number = int | Fraction
MOST_BITS = 33_220
"""The size of the largest power, which is 10,000 digits."""


def whole_if_possible(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def size_in_bits(number: Number) -> float:
    return math.log2(max(abs(number.numerator), number.denominator))


def _power(base: Number, exponent: Number) -> Number:
    size = size_in_bits(base)
    if size and abs(int(exponent)) > MOST_BITS / size:
        raise BadInput("a power came to more than the limit of 10,000 digits")
    return Fraction(base) ** int(exponent) if exponent < 0 else base ** int(exponent)


COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def _one_if(holds: Callable[[Number, Number], bool]) -> Callable[[Number, Number], Number]:
    return lambda a, b: int(holds(a, b))


OPERATORS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    "rem": lambda a, b: a - b * math.trunc(Fraction(a, b)),
    "**": _power,
    **{sign: _one_if(holds) for sign, holds in COMPARISONS.items()},
}

FUNCTIONS: dict[str, Callable[[Any], Number]] = {
    "-": operator.neg,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "round": lambda number: math.floor(number + Fraction(1, 2)),
}


def written(number: Number) -> str:
    """As "21/2" or "7". Unlike `str`, it takes an integer of any length."""
    try:
        return str(number)
    except ValueError:
        top = str(Decimal(number.numerator))
    return top if number.denominator == 1 else f"{top}/{Decimal(number.denominator)}"
