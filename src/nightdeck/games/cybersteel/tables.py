"""Reading `data/`, and making one record from another."""

from typing import Any, TypeVar

from msgspec import json

from nightdeck.content.data import load_table
from nightdeck.engine.state import Record

T = TypeVar("T")
R = TypeVar("R", bound=Record)


def table(name: str, entry: type[T]) -> dict[str, T]:
    return load_table("nightdeck.games.cybersteel", name, entry)


def part_of(record: Record, kind: type[Record], **changes: Any) -> dict[str, Any]:
    """The fields that it has from a kind of record, with which to make another that shares them."""
    return {name: getattr(record, name) for name in kind.__struct_fields__} | changes


def copy_of(record: R) -> R:
    """What `deepcopy` gives, in a tenth of the time."""
    return json.decode(json.encode(record), type=type(record))
