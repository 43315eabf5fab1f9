"""The Society's Ledger, its Drift and its Backing, and what they do to a member's Station."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.aetherfall.catalog import BACKING, LEDGER, STATIONS, Payout
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.state import Scene, Society

STEPS = list(LEDGER)
STATION_CHECK = -15
STATION_LOAN = 1
HIGHEST_STATION = len(STATIONS) - 1


def floor(society: Society) -> int:
    return list(BACKING.values())[society.backing - 1].floor


def station(scene: Scene, member: Character) -> int:
    if scene.society.ledger != "dire":
        return member.station
    lowest = min(member.station, floor(scene.society)) if scene.switched("dire-station") else 0
    return max(lowest, member.station - 1)


def station_name(level: int) -> str:
    return f"Station {level}, {list(STATIONS.values())[level].name}"


def drift_nights(scene: Scene) -> int:
    return 2 if scene.switched("drift-time") else 3


def _set_ledger(society: Society, step: int) -> None:
    if STEPS[step] != society.ledger:
        society.ledger = STEPS[step]
        entry = LEDGER[society.ledger]
        tell(EVERYONE, lambda: f"The Ledger is {entry.name}. {entry.summary}")


def slide(scene: Scene) -> None:
    society, now = scene.society, STEPS.index(scene.society.ledger)
    lowest = STEPS.index("dire" if scene.switched("drift-floor") else "lean")
    society.drift = 0
    _set_ledger(society, now - 1 if now > lowest else now)


def drift(scene: Scene) -> None:
    """One more game night without pay."""
    scene.society.drift = min(scene.society.drift + 1, drift_nights(scene))
    if scene.society.drift >= drift_nights(scene):
        slide(scene)
    elif scene.society.drift == drift_nights(scene) - 1:
        tell(EVERYONE, lambda: "One more game night without pay, and the Ledger slides.")


def pay(scene: Scene, payout: Payout) -> None:
    society = scene.society
    if payout.stops_drift:
        society.drift, society.paid = 0, True
        lifts = society.ledger == "lean" and scene.switched("payouts")
        step = STEPS.index(society.ledger) + max(payout.steps, lifts)
        _set_ledger(society, min(step, len(STEPS) - 1))


def set_backing(scene: Scene, backing: int) -> None:
    """Ruling backing."""
    old = floor(scene.society)
    scene.society.backing = backing
    new = floor(scene.society)
    tell(EVERYONE, lambda: f"Backing is {backing}, with a Station Floor of {new}.")
    for member in scene.party():
        if new < old == member.station or (new > old and member.station < new):
            set_station(member, new)


def set_station(member: Character, level: int) -> None:
    member.station = level
    tell(EVERYONE, lambda: f"{member.name} is at {station_name(level)}.")
