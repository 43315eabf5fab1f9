"""What a seat may know of the vehicles in a scene."""

from nightdeck.engine.lazy import Lazy
from nightdeck.games.beanstalk.state import Scene


class TrafficView(Lazy):
    def __init__(self, scene: Scene, seat: str) -> None:
        self._scene, self._seat = scene, seat
