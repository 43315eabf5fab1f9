"""Making a vehicle from its profile, and keeping it in step with the GM's own entry."""

from functools import partial

from nightdeck.engine.catalog import follow_own, kind_and_own
from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.characters import Character, Side
from nightdeck.games.beanstalk.gear.giving import numbered
from nightdeck.games.beanstalk.gear.state import make_weapon
from nightdeck.games.beanstalk.naming import secret_name, shown_name
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles.catalog import MOUNTS, VEHICLES, MountProfile
from nightdeck.games.beanstalk.vehicles.state import MOST_VEHICLES, Mount, Traffic, Vehicle
from nightdeck.games.beanstalk.vehicles.stats import witnesses
from nightdeck.names import find, slug

COPIED = (
    *("skill", "silhouette", "max_speed", "handling", "defense", "armor"),
    *("hull_threshold", "strain_threshold", "seats", "open"),
)


def add_vehicle(
    scene: Scene, id: str, side: Side, name: str = "", *, hidden: bool = False
) -> Vehicle:
    """An empty one, standing still. `id` is of the book's entry or of the GM's own."""
    if len(scene.traffic.vehicles) >= MOST_VEHICLES:
        raise BadInput(f"the limit is {MOST_VEHICLES} vehicles; the GM can remove one")
    kind, own = kind_and_own("vehicle", id, VEHICLES, scene.own.vehicle)
    profile = own or VEHICLES[kind]
    if hidden and not name:
        name = secret_name(scene, profile.name, scene.traffic.vehicles)
    name = free_name(scene, name or profile.name)
    numbers = {number: getattr(profile, number) for number in COPIED}
    vehicle = Vehicle(id=slug(name), name=name, kind=kind, own=own, side=side, **numbers)
    _arm(scene, vehicle)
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
    vehicles = scene.traffic.vehicles
    hidden = [id for id, vehicle in vehicles.items() if witnesses(scene, vehicle) != EVERYONE]
    return shown_name(scene, name, {"", *vehicles}, hidden, partial(_rename, scene.traffic))


def _rename(traffic: Traffic, old: str, name: str) -> None:
    namesake = traffic.vehicles[old]
    tell(GM_ONLY, lambda: f"The unseen {namesake.name} is now {name}.")
    namesake.id, namesake.name = slug(name), name
    traffic.vehicles = {vehicle.id: vehicle for vehicle in traffic.vehicles.values()}
    if traffic.chase and traffic.chase.quarry == old:
        traffic.chase.quarry = namesake.id
    for mark in (mark for vehicle in traffic.vehicles.values() for mark in vehicle.marks):
        if mark.other == old:
            mark.other = namesake.id


def mount_profiles(scene: Scene) -> dict[str, MountProfile]:
    return MOUNTS | scene.own.vehicle_weapon


def fit(scene: Scene, vehicle: Vehicle, id: str) -> Mount:
    """Add a weapon, by the book's entry or the GM's own."""
    profiles = mount_profiles(scene)
    kind = find("vehicle weapon", id, profiles)
    mount = bolt_on(vehicle, kind, profiles[kind])
    mount.own = scene.own.vehicle_weapon.get(kind)
    return mount


def bolt_on(vehicle: Vehicle, kind: str, profile: MountProfile) -> Mount:
    """The second of a name is numbered."""
    name = numbered(profile.name, vehicle.mounts)
    mount = vehicle.mounts[slug(name)] = _mount(slug(name), name, kind, profile)
    return mount


def _mount(id: str, name: str, kind: str, profile: MountProfile) -> Mount:
    weapon = make_weapon(id, profile, in_hand=True)
    weapon.name, weapon.planetary = name, not profile.personal_scale
    return Mount(kind, weapon, profile.arc)


def usual_weapons(vehicle: Vehicle) -> list[str]:
    return [kind for kind, number in vehicle.profile.weapons.items() for _ in range(number)]


def _arm(scene: Scene, vehicle: Vehicle) -> None:
    vehicle.mounts = {}
    for kind in usual_weapons(vehicle):
        fit(scene, vehicle, kind)


def follow_own_entries(scene: Scene) -> None:
    """A weapon whose entry has changed is fitted afresh, as are all when their list has."""
    for vehicle in scene.traffic.vehicles.values():
        armed_with = vehicle.profile.weapons
        follow_own([vehicle], scene.own.vehicle, *COPIED)
        if vehicle.profile.weapons != armed_with:
            _arm(scene, vehicle)
        for id, mount in vehicle.mounts.items():
            if mount.own and (entry := scene.own.vehicle_weapon.get(mount.kind)) != mount.own:
                if entry:
                    vehicle.mounts[id] = _mount(id, mount.name, mount.kind, entry)
                vehicle.mounts[id].own = entry
