"""Everything that a command prints leaves through here, so that people's text stays text."""

import io
import re
import sys
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from nightdeck import names

if TYPE_CHECKING:
    from fractions import Fraction

# Control codes and direction overrides, with which a name could redraw the screen.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def tolerate_any_locale() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def harmless(text: str) -> str:
    """`text` with its control codes spelled out, and its later lines indented under the first."""
    return _UNSAFE.sub(lambda code: ascii(code[0])[1:-1], text).replace("\n", "\n    ")


def show(text: str = "", *, err: bool = False, **style: Any) -> None:
    text = harmless(text)
    click.echo(click.style(text, **style) if style else text, err=err)


def complain(problem: str) -> None:
    show(f"Error: {problem}", err=True)


def show_columns(rows: Iterable[Sequence[str]]) -> None:
    cells = [[harmless(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        show("  ".join(map(str.ljust, row, widths)).rstrip())


def show_json(value: object) -> None:
    """Written piece by piece, since the odds of a large sum can run to 200 MB."""
    import json

    json.dump(value, sys.stdout, indent=2)
    sys.stdout.write("\n")
    sys.stdout.flush()


def exact(number: "int | Fraction") -> int | str:
    """For JSON. An integer too long for most readers to take is a string, as a fraction is."""
    from nightdeck.dice.numbers import written

    whole = number.denominator == 1 and number.numerator.bit_length() < 2000
    return number.numerator if whole else written(number)


percent = partial(names.percent, decimals=1)
