"""Where a vehicle can get to, and moving it with everyone aboard.

A chase keeps its quarry in one zone and moves everything else, with higher zones ahead.
"""

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.characters import FARTHEST_ZONE, Character
from nightdeck.games.beanstalk.combat.ranges import BANDS, SHORT, STRATEGIC, range_between
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles.state import Vehicle
from nightdeck.games.beanstalk.vehicles.stats import (
    aboard,
    in_sight,
    in_the_running,
    move_owed,
    witnesses,
)
from nightdeck.names import counted

OUT_OF_REACH = STRATEGIC - SHORT
"""In zones."""


def on_foot(scene: Scene) -> list[Character]:
    return [c for c in scene.present() if c.zone is not None and not scene.traffic.carrying(c.id)]


def towed_by(scene: Scene, vehicle: Vehicle) -> list[Vehicle]:
    vehicles = scene.traffic.vehicles.values()
    return [v for v in vehicles if (held := v.mark("held")) and held.other == vehicle.id]


def place(scene: Scene, vehicle: Vehicle, zone: int) -> None:
    vehicle.zone = _bounded(zone)
    for character in aboard(scene, vehicle):
        character.zone = vehicle.zone


def _bounded(zone: int) -> int:
    return max(-FARTHEST_ZONE, min(FARTHEST_ZONE, zone))


def move(scene: Scene, vehicle: Vehicle, by: int) -> None:
    advance(scene, vehicle, by)
    tell(witnesses(scene, vehicle), lambda: _whereabouts(scene, vehicle))


def advance(scene: Scene, vehicle: Vehicle, by: int) -> None:
    """Nobody overshoots a quarry: the bands left over follow its moves later in the round."""
    quarry = scene.traffic.quarry
    if vehicle is quarry:
        _run_on(scene, vehicle, by)
        return
    if quarry and (spare := by - max(0, quarry.zone - vehicle.zone)) > 0:
        vehicle.spent.spare = raised(vehicle.spent.spare, spare)
        by -= spare
    for each in (vehicle, *towed_by(scene, vehicle)):
        if each is not quarry:
            place(scene, each, each.zone + by)


def _run_on(scene: Scene, quarry: Vehicle, by: int) -> None:
    """What is left behind stops receding once it is out of the chase, to keep the board short."""

    def after(zone: int, lost: int, farthest: int) -> int:
        gain = min(-lost, max(0, quarry.zone - zone))
        return _bounded(max(zone + gain, min(zone, quarry.zone - farthest)))

    towed = towed_by(scene, quarry)
    for vehicle in scene.traffic.vehicles.values():
        if not (vehicle is quarry or vehicle.parked or vehicle in towed):
            followed = max(0, min(by, vehicle.spent.spare))
            vehicle.spent.spare -= followed
            farthest = OUT_OF_REACH * (3 if in_the_running(scene, vehicle) else 1)
            place(scene, vehicle, after(vehicle.zone, by - followed, farthest))
    for character in scene.characters.values():
        if character.zone is not None and not scene.traffic.carrying(character.id):
            character.zone = after(character.zone, by, OUT_OF_REACH)


def lead_over(quarry: Vehicle, vehicle: Vehicle) -> int:
    """In zones, once both have made this round's forced move at their present speeds."""
    gap = quarry.zone - vehicle.zone
    gained = move_owed(quarry) - move_owed(vehicle) - vehicle.spent.spare
    return max(gap + gained, min(0, gap))


def _landmarks(scene: Scene, vehicle: Vehicle) -> list[tuple[str, int]]:
    """The names and zones of its foes, nearest first, or with none, of anything else."""
    others = (other for other in in_sight(scene) if other is not vehicle)
    things = [(v.name, v.zone, v.side) for v in others if not v.disabled]
    things += [(c.name, c.zone or 0, c.side) for c in on_foot(scene) if c.able]
    foes = [thing for thing in things if thing[2] != vehicle.side]
    named = [(name, zone) for name, zone, _ in foes or things]
    return sorted(named, key=lambda landmark: abs(landmark[1] - vehicle.zone))


def _whereabouts(scene: Scene, vehicle: Vehicle) -> str:
    for name, zone in _landmarks(scene, vehicle)[:1]:
        return f"{vehicle.name} is at {BANDS[range_between(vehicle.zone, zone)]} range of {name}."
    return f"{vehicle.name} moves on."


def courses(scene: Scene, vehicle: Vehicle, bands: int) -> dict[int, str]:
    """The moves worth offering, by the zones that each gains. Spare bands go in turning."""
    here = vehicle.zone
    found: dict[int, str] = {}
    if quarry := scene.traffic.quarry:
        if vehicle is quarry or here < quarry.zone or lead_over(quarry, vehicle) > 0:
            found[bands] = "Pull ahead" if vehicle is quarry else "Close the gap"
        return found | {-bands: "Drop back"}
    landmarks = _landmarks(scene, vehicle)
    for name, zone in landmarks:
        if by := max(-bands, min(bands, zone - here)):
            band = BANDS[range_between(here + by, zone)]
            found.setdefault(by, f"Close to {band} range of {name}")
    homeward = -1 if vehicle.side == "party" else 1
    for by in (bands * homeward, -bands * homeward):
        if not landmarks:
            found[by] = f"{'Go on' if by > 0 else 'Go back'} {counted(bands, 'band')}"
            continue
        name, zone = landmarks[0]
        band = BANDS[range_between(here + by, zone)]
        if abs(here - zone) < min(OUT_OF_REACH, abs(here + by - zone)):
            passes = (zone - here) * by > 0 or (zone == here and by * homeward < 0)
            way = "Overshoot" if passes else "Pull away"
            found.setdefault(by, f"{way} to {band} range of {name}")
    return found
