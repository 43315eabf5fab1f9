"""What a seat may know of this topic."""

from collections.abc import Iterable

from nightdeck.engine.lazy import Lazy
from nightdeck.games.cybersteel.state import Scene


class CampaignView(Lazy):
    def __init__(self, scene: Scene, seat: str) -> None:
        self._scene, self._seat = scene, seat

    def lines(self) -> Iterable[str]:
        """For the terminal."""
        return ()
