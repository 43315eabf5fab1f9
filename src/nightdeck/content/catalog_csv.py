"""A game's catalogue as a spreadsheet."""

from collections.abc import Iterator, Mapping

import msgspec

from nightdeck.content.spreadsheet import as_csv
from nightdeck.engine.catalog import Entry
from nightdeck.engine.game import Book
from nightdeck.names import find


def catalog_as_csv(book: Book, kind: str | None = None) -> str:
    """A row for each entry, and a column for each of its values."""
    kinds = list(book.catalog) if kind is None else [find("kind", kind, book.catalog)]
    rows = [
        {"kind": kind, "id": id, **_cells(entry)}
        for kind in kinds
        for id, entry in book.catalog[kind].items()
    ]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return as_csv([columns, *([row.get(column, "") for column in columns] for row in rows)])


def _cells(entry: Entry) -> dict[str, object]:
    values = msgspec.to_builtins(msgspec.structs.asdict(entry))
    return {
        f"its {key}" if key in ("kind", "id") else key: _cell(value)
        for key, value in values.items()
        if key != "like"
    }


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(_words(value)) if isinstance(value, dict | list | tuple) else value


def _words(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        for key, item in value.items():
            if words := ", ".join(_words(item)):
                yield f"{key} ({words})" if ", " in words else f"{key} {words}"
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _words(item)
    elif value:
        yield str(_cell(value))
