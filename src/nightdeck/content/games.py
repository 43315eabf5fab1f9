"""Games are found through the `nightdeck.games` entry-point group."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from nightdeck.errors import BadInput
from nightdeck.names import find

if TYPE_CHECKING:
    from nightdeck.engine.game import Book, Game


_all_points = cache(entry_points)


@cache
def _installed(group: str = "nightdeck.games") -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(_all_points().select(group=group))}


def game_ids() -> list[str]:
    return list(_installed())


def folder_of(id: str) -> Traversable:
    """The package that a game's entry point is in, found without importing its rules."""
    spec = find_spec(_installed()[id].module)
    assert spec
    return files(spec.parent or spec.name)


def playable_ids() -> list[str]:
    """The games that have a table, and not only loose checks. This imports them all."""
    from nightdeck.engine.game import Game

    return [id for id in _installed() if isinstance(find_book(id), Game)]


def find_book(id: str) -> "Book":
    book: Book = _installed()[find("game", id, _installed())].load()
    return book


def skim_book(id: str) -> "Book":
    """Its checks, catalogue and rulings. A large game names these alone in `nightdeck.books`."""
    id = find("game", id, _installed())
    book: Book = _installed("nightdeck.books").get(id, _installed()[id]).load()
    return book


def find_game(id: str) -> "Game[Any]":
    from nightdeck.engine.game import Game

    book = find_book(id)
    if not isinstance(book, Game):
        raise BadInput(f"{book.title} has no table; `nightdeck check {book.id}` rolls its checks")
    return book
