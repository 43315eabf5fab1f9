"""The forge, as a seat sees it."""

from nightdeck.engine.lazy import Lazy
from nightdeck.games.beanstalk.state import Scene


class ForgeView(Lazy):
    def __init__(self, scene: Scene, seat: str) -> None:
        self._scene, self._seat = scene, seat
