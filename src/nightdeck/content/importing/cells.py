"""A spreadsheet as rows of text, whether it is CSV, a Markdown table or xlsx."""

import csv
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain, islice
from typing import Any
from zipfile import BadZipFile, ZipFile

from nightdeck.errors import BadInput
from nightdeck.names import composed

MOST_ROWS = 200_000
MOST_COLUMNS = 100
MOST_UNPACKED_BYTES = 100_000_000
_TOO_LONG = f"it has more than the limit of {MOST_ROWS:,} rows, empty ones included"
_TOO_WIDE = f"it has more than the limit of {MOST_COLUMNS} columns"
_HEADER_ROWS = 50
"""Only these are read to their ends, since one formatted cell can make a row 16,384 wide."""
_UNCALCULATED = "#UNCALCULATED!"
SEPARATORS = ",;\t|"
_RULE = re.compile(r"\s*:?-+:?\s*")
"""What stands under each heading of a Markdown table."""
Rows = Iterator[list[str]]


def of_text(text: str, separator: str, *, strict: bool = True) -> Rows:
    is_markdown = separator == "|"
    quoting: Any = {"quoting": csv.QUOTE_NONE, "escapechar": "\\"} if is_markdown else {}
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict, **quoting
    )
    line = 1
    try:
        for row in reader:
            if line > MOST_ROWS:
                raise BadInput(_TOO_LONG)
            if strict and any(row[MOST_COLUMNS:]):
                raise BadInput(f"line {line}: {_TOO_WIDE}")
            del row[MOST_COLUMNS:]
            yield list(map(_unmarked, row)) if is_markdown else row
            line = reader.line_num + 1
    except csv.Error as error:
        if "expected after" in str(error):
            fix = 'a cell with a " in it must be in quotes, with that " written twice'
        elif "field limit" in str(error):
            fix = f"a cell runs past {csv.field_size_limit():,} characters; close its quotes"
        else:
            fix = "a cell's quotes never close; the file may be cut off"
        raise BadInput(f"line {line}: {fix}") from None


def _unmarked(cell: str) -> str:
    return "" if _RULE.fullmatch(cell) else cell.replace("**", "")


def of_workbook(content: bytes) -> Iterator[Rows]:
    """The rows of each tab. A formula gives the value that it had when the file was saved."""
    _check_packing(content)
    try:
        with warnings.catch_warnings(action="ignore"):
            tabs = _tabs(content, results=False)
            if any(cell.data_type == "f" for tab in tabs for row in tab for cell in row.values()):
                results = chain.from_iterable(_tabs(content, results=True))
                for row, worked_out in zip(chain.from_iterable(tabs), results, strict=True):
                    row |= worked_out
    except BadInput:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise BadInput(f"this workbook is damaged: {str(error)[:100]}") from None
    return (_squared([{n: _text(cell) for n, cell in row.items()} for row in tab]) for tab in tabs)


def _tabs(content: bytes, *, results: bool) -> list[list[dict[int, Any]]]:
    """The cells that hold something, by column. openpyxl gives formulas or results, never both."""
    from openpyxl import load_workbook

    tabs, room = [], MOST_ROWS
    for tab in load_workbook(io.BytesIO(content), read_only=True, data_only=results).worksheets:
        tab.reset_dimensions()  # Some writers misstate them.
        top = islice(tab.iter_rows(values_only=True), min(room, _HEADER_ROWS))
        if any(any(row[MOST_COLUMNS:]) for row in top):
            raise BadInput(_TOO_WIDE)
        rows = islice(tab.iter_rows(max_col=MOST_COLUMNS), room)
        tabs.append([_filled(row) for row in rows])
        room -= len(tabs[-1])
    if not room:
        raise BadInput(_TOO_LONG)
    return tabs


def _filled(row: Sequence[Any]) -> dict[int, Any]:
    """A formula whose result is empty text has the type "str"."""
    return {n: c for n, c in enumerate(row) if c.value is not None or c.data_type == "str"}


def _check_packing(content: bytes) -> None:
    try:
        members = ZipFile(io.BytesIO(content)).infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        raise BadInput("this workbook is cut off or damaged; save it again") from None
    if not any(member.filename.startswith("xl/") for member in members):
        raise BadInput("this is an archive or a document, not an xlsx workbook; give xlsx or CSV")
    if sum(member.file_size for member in members) > MOST_UNPACKED_BYTES:
        raise BadInput(f"it unpacks to more than the limit of {MOST_UNPACKED_BYTES // 10**6} MB")


def _squared(rows: list[dict[int, str]]) -> Rows:
    """As wide as the widest, as CSV from a spreadsheet is."""
    columns = range(max((max(row) + 1 for row in rows if row), default=0))
    return ([row.get(n, "") for n in columns] if row else [] for row in rows)


def _text(cell: Any) -> str:
    if cell.data_type == "f":
        return _UNCALCULATED
    if isinstance(cell.value, date):
        return f"{cell.value:%Y-%m-%d}"
    if isinstance(cell.value, int | float) and cell.number_format.endswith("%"):
        return f"{100 * cell.value:g}%"
    return "" if cell.value is None else composed(str(cell.value))
