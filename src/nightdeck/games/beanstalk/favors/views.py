"""A character's ledger of favors."""

from nightdeck.engine.lazy import Lazy
from nightdeck.games.beanstalk.state import Character, Scene


class LedgerView(Lazy):
    def __init__(self, scene: Scene, character: Character) -> None:
        self._scene, self._character = scene, character
