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
    """Ruling beyond-tables."""
    return list(BACKING.values())[max(1, min(len(BACKING), society.backing)) - 1].floor


def station(scene: Scene, member: Character) -> int:
    if scene.society.ledger != "dire":
        return member.station
    lowest = floor(scene.society) if scene.switched("dire-station") else 0
    return member.station - (member.station > lowest)


def station_name(level: int) -> str:
    names = (rung.name for rung in STATIONS.values() if rung.level == level)
    return ", ".join([f"Station {level}", *names])


def drift_nights(scene: Scene) -> int:
    return 2 if scene.switched("drift-time") else 3


def set_ledger(society: Society, step: int) -> None:
    if STEPS[step] != society.ledger:
        society.ledger = STEPS[step]
        entry = LEDGER[society.ledger]
        tell(EVERYONE, lambda: f"The Ledger is {entry.name}. {entry.summary}")


def _can_slide(scene: Scene) -> bool:
    lowest = "dire" if scene.switched("drift-floor") else "lean"
    return STEPS.index(scene.society.ledger) > STEPS.index(lowest)


def slide(scene: Scene) -> None:
    scene.society.drift = 0
    if _can_slide(scene):
        set_ledger(scene.society, STEPS.index(scene.society.ledger) - 1)
    else:
        tell(EVERYONE, lambda: f"The Ledger stays {LEDGER[scene.society.ledger].name}.")


def drift(scene: Scene) -> None:
    """One more game night without pay."""
    scene.society.drift = min(scene.society.drift + 1, drift_nights(scene))
    if scene.society.drift >= drift_nights(scene):
        slide(scene)
    elif scene.society.drift == drift_nights(scene) - 1 and _can_slide(scene):
        tell(EVERYONE, lambda: "One more game night without pay, and the Ledger slides.")


def pay(scene: Scene, payout: Payout) -> None:
    society = scene.society
    if payout.stops_drift:
        society.drift, society.paid = 0, True
        lifts = society.ledger == "lean" and scene.switched("payouts")
        step = STEPS.index(society.ledger) + max(payout.steps, lifts)
        set_ledger(society, min(step, len(STEPS) - 1))


def set_backing(scene: Scene, backing: int) -> None:
    """Ruling backing."""
    old = floor(scene.society)
    scene.society.backing = backing
    new = floor(scene.society)
    tell(EVERYONE, lambda: f"Backing is {backing}, with a Station Floor of {new}.")
    for member in scene.party():
        if new < old == member.station or (new > old and member.station < new):
            set_station(scene, member, new)


def set_station(scene: Scene, member: Character, level: int) -> None:
    member.station = level
    now = station(scene, member)
    dire = ", while the Ledger is Dire" * (now != level)
    tell(EVERYONE, lambda: f"{member.name} is at {station_name(now)}{dire}.")
