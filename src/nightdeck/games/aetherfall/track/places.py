"""Where everybody on the track stands, and whose turn it is to declare."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.state import MOST_COUNT
from nightdeck.games.aetherfall.catalog import BANDS
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.state import MOST_BANDS, Boundary, Runner, Scene, Track

BAND_IDS = list(BANDS)
CLOSE, DISTANT = 0, len(BANDS) - 1


def band_name(bands: int) -> str:
    return BANDS[BAND_IDS[bands]].name if bands <= DISTANT else "beyond Distant"


def running(track: Track) -> list[Runner]:
    return [runner for runner in track.runners.values() if not runner.out]


def foes(track: Track, runner: Runner) -> list[Runner]:
    return [each for each in track.runners.values() if each.side != runner.side and not each.out]


def distance(one: Runner, another: Runner) -> int:
    return abs(one.band - another.band)


def clearance(track: Track, runner: Runner) -> int:
    """The bands to the nearest foe."""
    return min((distance(runner, foe) for foe in foes(track, runner)), default=CLOSE)


def nearest_pair(track: Track) -> tuple[Runner, Runner]:
    """The leading pursuer and the last quarry (ruling many-runners), or a fight's nearest foes."""
    chasing = [runner for runner in running(track) if runner.side != track.front]
    pairs = ((runner, foe) for runner in chasing for foe in foes(track, runner))
    return min(pairs, key=lambda pair: distance(*pair))


def gap(track: Track) -> int:
    return distance(*nearest_pair(track))


def take_out(runner: Runner) -> None:
    runner.out, runner.token = True, None


def has_two_sides(track: Track) -> bool:
    return len({runner.side for runner in running(track)}) == 2


def line_up(track: Track) -> None:
    """Once moves are netted, the gap is no less than Close, and bands count from the rear."""
    runners = running(track)
    ahead = [runner.band for runner in runners if runner.side == track.front]
    for runner in runners:
        if runner.side != track.front:
            runner.band = min([runner.band, *ahead])
    rear = min((runner.band for runner in runners), default=0)
    for runner in track.runners.values():
        runner.band = max(0, min(MOST_BANDS, runner.band - rear))
        runner.ahead = [Boundary(each.band - rear, each.zone) for each in runner.ahead]


def slow(scene: Scene, runner: Runner, counts: int) -> None:
    """Ruling count-penalty."""
    if not counts:
        return
    if runner.token and scene.switched("count-penalty"):
        runner.token.due += counts
    else:
        runner.penalty = min(MOST_COUNT, runner.penalty + counts)
    tell(EVERYONE, lambda: f"{scene.characters[runner.id].name} loses {counts} counts.")


def undeclared(scene: Scene) -> list[Character]:
    """Lowest PC first, and then lowest AW, so that the quick know what the slow will do."""
    idle = (r for r in running(scene.track) if not r.token) if scene.track else ()
    characters = [scene.characters[runner.id] for runner in idle]
    return sorted(characters, key=lambda c: (c.stats.get("pc", 0), c.stats.get("aw", 0)))


def is_blind(track: Track) -> bool:
    """The first declarations are made at once, and unseen."""
    return track.count == 0


def due_to_declare(scene: Scene) -> list[Character]:
    waiting = undeclared(scene)
    return waiting if scene.track and is_blind(scene.track) else waiting[:1]
