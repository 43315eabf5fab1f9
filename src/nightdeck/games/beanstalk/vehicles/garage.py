"""Making a vehicle from its profile, and keeping it in step with the GM's own entry."""

from itertools import count

from nightdeck.engine.catalog import follow_own, kind_and_own
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.gear.state import make_weapon
from nightdeck.games.beanstalk.state import Character, Scene, Side
from nightdeck.games.beanstalk.vehicles.catalog import MOUNTS, VEHICLES
from nightdeck.games.beanstalk.vehicles.state import MOST_VEHICLES, Mount, Vehicle
from nightdeck.names import slug

COPIED = (
    *("skill", "silhouette", "max_speed", "handling", "defense", "armor"),
    *("hull_threshold", "strain_threshold", "seats", "open"),
)


def add_vehicle(scene: Scene, id: str, side: Side, name: str = "") -> Vehicle:
    """An empty one, standing still. `id` is of the book's entry or of the GM's own."""
    if len(scene.traffic.vehicles) >= MOST_VEHICLES:
        raise BadInput(f"the limit is {MOST_VEHICLES} vehicles; the GM can remove one")
    kind, own = kind_and_own("vehicle", id, VEHICLES, scene.own.vehicle)
    profile = own or VEHICLES[kind]
    name = free_name(scene, name or profile.name)
    numbers = {number: getattr(profile, number) for number in COPIED}
    vehicle = Vehicle(id=slug(name), name=name, kind=kind, own=own, side=side, **numbers)
    _arm(vehicle)
    scene.traffic.vehicles[vehicle.id] = vehicle
    return vehicle


def give_vehicle(scene: Scene, owner: Character, id: str) -> Vehicle:
    """It stands beside its owner."""
    vehicle = add_vehicle(scene, id, owner.side)
    vehicle.owner, vehicle.zone = owner.id, owner.zone or 0
    return vehicle


def remove_vehicle(scene: Scene, vehicle: Vehicle) -> None:
    """Its crew stay where it was."""
    traffic = scene.traffic
    scene.engagements = [ids for ids in scene.engagements if not vehicle.crew.keys() >= {*ids}]
    del traffic.vehicles[vehicle.id]
    if traffic.chase and (traffic.chase.quarry == vehicle.id or not traffic.vehicles):
        traffic.chase = None


def free_name(scene: Scene, name: str) -> str:
    names = (f"{name[:56]} {n}" if n > 1 else name for n in count(1))
    return next(each for each in names if slug(each) not in scene.traffic.vehicles)


def fit(vehicle: Vehicle, kind: str) -> None:
    """Add a weapon. The second of a kind is numbered."""
    profile = MOUNTS[kind]
    names = (f"{profile.name} {n}" if n > 1 else profile.name for n in count(1))
    name = next(name for name in names if slug(name) not in vehicle.mounts)
    weapon = make_weapon(slug(name), profile, in_hand=True)
    weapon.name, weapon.planetary = name, not profile.personal_scale
    vehicle.mounts[weapon.id] = Mount(kind, weapon, profile.arc)


def _arm(vehicle: Vehicle) -> None:
    vehicle.mounts = {}
    for kind, number in vehicle.profile.weapons.items():
        for _ in range(number):
            fit(vehicle, kind)


def follow_own_vehicles(scene: Scene) -> None:
    for vehicle in scene.traffic.vehicles.values():
        armed_with = vehicle.profile.weapons
        follow_own([vehicle], scene.own.vehicle, *COPIED)
        if vehicle.profile.weapons != armed_with:
            _arm(vehicle)
