"""Games are found through the `nightdeck.games` entry-point group."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from nightdeck.engine.game import Book, Game
from nightdeck.errors import BadInput
from nightdeck.names import find


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group="nightdeck.games"))}


def game_ids() -> list[str]:
    return list(_installed())


def playable_ids() -> list[str]:
    """The games that have a table, and not only loose checks. This imports them all."""
    return [id for id in _installed() if isinstance(find_book(id), Game)]


def find_book(id: str) -> Book:
    book: Book = _installed()[find("game", id, _installed())].load()
    return book


def find_game(id: str) -> Game[Any]:
    book = find_book(id)
    if not isinstance(book, Game):
        raise BadInput(f"{book.title} has no table; `nightdeck check {book.id}` rolls its checks")
    return book
