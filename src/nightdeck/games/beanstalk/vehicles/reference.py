"""The tables that the rules reference shows for vehicles."""

from nightdeck.engine.topics import Rows
from nightdeck.games.beanstalk.catalog import DIFFICULTIES
from nightdeck.games.beanstalk.vehicles.catalog import CRITICAL_HITS
from nightdeck.games.beanstalk.vehicles.stats import FORCED_MOVE, SPEED_UPGRADES


def _critical_hits() -> Rows:
    rows: Rows = [("Roll", "Critical Hit", "Effect", "Repair")]
    lowest = 1
    for hit in CRITICAL_HITS.values():
        rolls = f"{lowest}-{hit.up_to}" if hit.severity else f"{lowest}+"
        rows.append((rolls, hit.name, hit.summary, DIFFICULTIES[hit.severity] * bool(hit.severity)))
        lowest = hit.up_to + 1
    return rows


_SPEEDS = enumerate(zip(FORCED_MOVE, SPEED_UPGRADES, strict=True))
TABLES: dict[str, Rows] = {
    "vehicles": [
        ("Speed", "Forced move, in bands", "Difficulty upgrades to steer"),
        *((str(speed), str(bands), str(upgrades)) for speed, (bands, upgrades) in _SPEEDS),
    ],
    "vehicle-damage": _critical_hits(),
}
