"""The timing track as it is drawn: a lane for each runner, over the counts around the present."""

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.aetherfall import sight
from nightdeck.games.aetherfall.state import Runner, Scene, Track
from nightdeck.games.aetherfall.track import counting, ending, places

COUNTS_BEHIND, COUNTS_SHOWN = 2, 12


class Lane(Struct, kw_only=True):
    name: str
    side: str
    band: int
    penalty: int
    riding: bool
    declared: bool
    resolving: str
    doing: str = ""
    """Nothing, while a first declaration is still unseen."""
    start: int = 0
    due: int = 0
    moving: bool = False
    retreating: bool = False


class TrackView(Lazy):
    quarry: str | None
    count: int

    def __init__(self, scene: Scene, track: Track, seat: str) -> None:
        self._scene, self._track, self._seat = scene, track, seat
        self._runners = places.running(track)
        self.quarry, self.count = track.quarry, track.count

    @part
    def counts(self) -> list[int]:
        first = max(0, self.count - COUNTS_BEHIND)
        return list(range(first, first + COUNTS_SHOWN))

    @part
    def cap(self) -> int:
        return ending.cap(self._scene)

    @part
    def gap(self) -> int:
        return places.gap(self._track)

    @part
    def gap_name(self) -> str:
        return places.band_name(self.gap)

    @part
    def bands(self) -> list[str]:
        """The name of each, as seen from the leader of the side behind."""
        leader, _ = places.nearest_pair(self._track)
        farthest = max(leader.band + places.DISTANT, *(runner.band for runner in self._runners))
        ahead = (band - leader.band for band in range(farthest + 1))
        return ["Behind" if bands < 0 else places.band_name(bands) for bands in ahead]

    @part
    def boundaries(self) -> dict[int, str]:
        """The zone that begins at a band, while somebody has yet to cross into it."""
        names = {id: self._scene.zones[id].name for id in sight.known_to(self._scene, self._seat)}
        ahead = (each for runner in self._runners for each in runner.ahead)
        return {each.band: names.get(each.zone, "Unknown") for each in ahead}

    @part
    def lanes(self) -> dict[str, Lane]:
        scene, track = self._scene, self._track
        return {runner.id: _lane(scene, track, runner, self._seat) for runner in self._runners}

    @part
    def declaring(self) -> list[str]:
        return sorted(character.id for character in places.due_to_declare(self._scene))


def _lane(scene: Scene, track: Track, runner: Runner, seat: str) -> Lane:
    character, token = scene.characters[runner.id], runner.token
    seen = seat in (GM, runner.id) or not places.is_blind(track)
    lane = Lane(
        name=character.name,
        riding=scene.vehicle(character.vehicle).piloted,
        side=runner.side,
        band=runner.band,
        penalty=runner.penalty * seen,
        declared=bool(token),
        resolving=runner.resolving,
    )
    if token and seen:
        lane.doing, lane.start, lane.due = token.label, token.start, token.due
        deed = counting.declared(token)
        lane.moving, lane.retreating = deed.moves, deed.retreats
    return lane
