"""A vehicle's numbers as they stand, who is aboard, and what it adds to their checks."""

from collections.abc import Iterator

from nightdeck.engine.events import EVERYONE, GM_ONLY, Audience
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles.catalog import TOP_SPEED
from nightdeck.games.beanstalk.vehicles.state import Vehicle

FORCED_MOVE = (0, 1, 2, 3, 3, 4)
"""In range bands, by speed."""
SPEED_UPGRADES = (0, 0, 0, 1, 1, 2)
"""To the difficulty of steering, by speed."""
LOST_HANDLING = -3
ADVANTAGE_UPGRADES = 2


def aboard(scene: Scene, vehicle: Vehicle) -> list[Character]:
    return [scene.characters[id] for id in vehicle.crew if id in scene.characters]


def known_crew(scene: Scene, vehicle: Vehicle) -> list[Character]:
    """A secret character counts only in a vehicle that is secret too."""
    crew = aboard(scene, vehicle)
    known = [character for character in crew if not character.secret]
    return known or (crew if vehicle.side == "opposition" else [])


def pilots_of(scene: Scene, vehicle: Vehicle) -> list[Character]:
    return [c for c in known_crew(scene, vehicle) if vehicle.crew[c.id] == "pilot" and c.able]


def pilot_of(scene: Scene, vehicle: Vehicle) -> Character | None:
    """With nobody able at the controls, it is unsteered."""
    return next(iter(pilots_of(scene, vehicle)), None)


def steered_by(scene: Scene, character: Character) -> Vehicle | None:
    vehicle = scene.traffic.carrying(character.id)
    return vehicle if vehicle and vehicle.crew[character.id] == "pilot" else None


def is_secret(scene: Scene, vehicle: Vehicle) -> bool:
    """The players do not know of one that holds only characters whom they do not know of."""
    crew = aboard(scene, vehicle) if vehicle.side == "opposition" else []
    for character in crew:
        if not character.secret:
            return False
    return bool(crew)


def witnesses(scene: Scene, vehicle: Vehicle) -> Audience:
    unseen = is_secret(scene, vehicle) or (vehicle.parked and vehicle.side == "opposition")
    return GM_ONLY if unseen else EVERYONE


def in_sight(scene: Scene) -> list[Vehicle]:
    """Those in the scene that the players know of."""
    return [v for v in scene.traffic.vehicles.values() if not (v.parked or is_secret(scene, v))]


def in_the_running(scene: Scene, vehicle: Vehicle) -> bool:
    """It works, and somebody aboard could steer it."""
    return not vehicle.disabled and any(c.able for c in known_crew(scene, vehicle))


def control_skill(scene: Scene, vehicle: Vehicle) -> str:
    driven = vehicle.profile.hopper and scene.switched("hopper-skill")
    return "driving" if driven and vehicle.skill == "piloting" else vehicle.skill


def top_speed(vehicle: Vehicle) -> int:
    return min(TOP_SPEED, vehicle.max_speed + vehicle.amount("full-throttle"))


def forced_move(vehicle: Vehicle) -> int:
    return 0 if vehicle.mark("held") else FORCED_MOVE[vehicle.speed]


def move_owed(vehicle: Vehicle) -> int:
    return 0 if vehicle.spent.move else forced_move(vehicle)


def handling(vehicle: Vehicle) -> int:
    lost = vehicle.compromised("navigation")
    return min(vehicle.handling, LOST_HANDLING) if lost else vehicle.handling


def armor(vehicle: Vehicle) -> int:
    return 0 if vehicle.compromised("hull") else vehicle.armor


def defense(scene: Scene, vehicle: Vehicle) -> Sum:
    if vehicle.compromised("defenses"):
        return Sum.of([])
    ranks = (pilot.rank("defensive-driving") for pilot in pilots_of(scene, vehicle))
    return Sum.of(
        [
            ("base", vehicle.defense),
            ("Boost Defenses", vehicle.amount("boosted")),
            ("Defensive Driving", max(ranks, default=0)),
        ]
    )


def vehicle_modifiers(
    scene: Scene, roller: Character, tags: set[str], target: Character | None
) -> Iterator[Named]:
    """What being aboard, or attacking somebody who is, adds to a check."""
    vehicle = scene.traffic.carrying(roller.id)
    if vehicle and vehicle.crew[roller.id] == "pilot" and control_skill(scene, vehicle) in tags:
        yield from _steering(scene, vehicle)
    if "combat" not in tags:
        return
    if vehicle and vehicle.mark("evading"):
        yield f"{vehicle.name} is evading", Modifier(upgrade_difficulty=1)
    ridden = scene.traffic.carrying(target.id) if target else None
    if ridden and ridden is not vehicle:
        yield from against(ridden, vehicle)


def _steering(scene: Scene, vehicle: Vehicle) -> Iterator[Named]:
    points = handling(vehicle)
    yield "Handling", Modifier(boost=max(0, points), setback=max(0, -points))
    yield f"Speed {vehicle.speed}", Modifier(upgrade_difficulty=SPEED_UPGRADES[vehicle.speed])
    yield "Terrain", Modifier(setback=scene.traffic.terrain)
    yield "Plotted course", Modifier(setback=-min(scene.traffic.terrain, vehicle.amount("course")))


def firing_silhouette(scene: Scene, attacker: Character, weapon: Weapon) -> int:
    """A vehicle's weapon attacks with the vehicle's, and a carried one with its user's."""
    vehicle = scene.traffic.carrying(attacker.id)
    mounted = vehicle and any(mount.weapon is weapon for mount in vehicle.mounts.values())
    return vehicle.silhouette if vehicle and mounted else attacker.silhouette


def against(target: Vehicle, attacker: Vehicle | None) -> Iterator[Named]:
    """What the way that a vehicle is flown adds to an attack on it, or on its riders."""
    if target.mark("evading"):
        yield f"{target.name} is evading", Modifier(upgrade_difficulty=1)
    if target.speed == TOP_SPEED:
        yield f"Target at speed {TOP_SPEED}", Modifier(upgrade_difficulty=1)
    if attacker and attacker.has_the_advantage(target):
        yield "Has the advantage", Modifier(upgrade_ability=ADVANTAGE_UPGRADES)
    if attacker and target.has_the_advantage(attacker):
        yield "Target has the advantage", Modifier(upgrade_difficulty=ADVANTAGE_UPGRADES)


def shelter_objections(scene: Scene, attacker: Character, target: Character) -> Iterator[str]:
    shell = scene.traffic.carrying(target.id)
    if shell and not shell.open and attacker.id not in shell.crew:
        yield f"{target.name} is inside {shell.name}. Attack the vehicle instead."
