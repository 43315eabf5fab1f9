"""A character's cyberdecks."""

from nightdeck.engine.lazy import Lazy
from nightdeck.games.beanstalk.state import Character, Scene


class DecksView(Lazy):
    def __init__(self, scene: Scene, character: Character) -> None:
        self._scene, self._character = scene, character
