"""Games are found through the `nightdeck.games` entry-point group."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from nightdeck.engine.game import Game
from nightdeck.names import find


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group="nightdeck.games"))}


def game_ids() -> list[str]:
    return list(_installed())


def find_game(id: str) -> Game[Any]:
    game: Game[Any] = _installed()[find("game", id, _installed())].load()
    return game
