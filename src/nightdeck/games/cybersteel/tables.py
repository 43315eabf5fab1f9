"""Reading `data/`, and making one record from another."""

from typing import TypeVar

from msgspec import json

from nightdeck.content.data import load_table
from nightdeck.engine.state import Record

T = TypeVar("T")
R = TypeVar("R", bound=Record)


def table(name: str, entry: type[T]) -> dict[str, T]:
    return load_table("nightdeck.games.cybersteel", name, entry)


def copy_of(record: R) -> R:
    """What `deepcopy` gives, in a tenth of the time."""
    return json.decode(json.encode(record), type=type(record))
