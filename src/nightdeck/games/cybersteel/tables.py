"""Reading `data/`."""

from typing import TypeVar

from nightdeck.content.data import load_table

T = TypeVar("T")


def table(name: str, entry: type[T]) -> dict[str, T]:
    return load_table("nightdeck.games.cybersteel", name, entry)
