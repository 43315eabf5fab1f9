"""Everything that a command prints leaves through here, so that people's text stays text."""

import io
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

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
    import json

    click.echo(json.dumps(value, indent=2))


def exact(number: "Fraction") -> int | str:
    return number.numerator if number.denominator == 1 else str(number)


def percent(chance: "Fraction") -> str:
    """Rounded, but never to a certainty that it is not."""
    shown = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown) if 0 < chance < 1 else shown
