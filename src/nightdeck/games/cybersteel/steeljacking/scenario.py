"""The `[steeljacking]` table of a scenario file."""

from nightdeck.engine.state import Record
from nightdeck.games.cybersteel.state import Scene


class Keys(Record):
    pass


def set_up(scene: Scene, keys: Keys) -> None:
    """The crew and the prepared scenes are there, and the first is about to open."""
