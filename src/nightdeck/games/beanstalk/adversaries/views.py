"""The GM's workshop."""

from nightdeck.engine.lazy import Lazy
from nightdeck.games.beanstalk.state import Scene


class Workshop(Lazy):
    def __init__(self, scene: Scene, card: object = None) -> None:
        self._scene = scene
