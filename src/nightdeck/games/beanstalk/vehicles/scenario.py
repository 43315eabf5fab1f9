"""Vehicles and a chase, as a scenario file gives them."""

from typing import Annotated

from msgspec.structs import replace

from nightdeck.engine.schema import at
from nightdeck.engine.state import Count, Name, Record
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.catalog import Rating
from nightdeck.games.beanstalk.characters import USUAL_GROUP, Side
from nightdeck.games.beanstalk.gear.state import WEAPON_NUMBERS
from nightdeck.games.beanstalk.listing import Few, zone_named, zone_names
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles.boarding import MOST_PILOTS, no_room, put_aboard
from nightdeck.games.beanstalk.vehicles.catalog import (
    Component,
    ControlSkill,
    Handling,
    MountProfile,
    Seats,
    Speed,
)
from nightdeck.games.beanstalk.vehicles.chase import fleet
from nightdeck.games.beanstalk.vehicles.garage import (
    COPIED,
    add_vehicle,
    bolt_on,
    fit,
    mount_profiles,
    usual_weapons,
)
from nightdeck.games.beanstalk.vehicles.state import Chase, Escape, Harm, Mount, Post, Vehicle
from nightdeck.games.beanstalk.vehicles.stats import aboard
from nightdeck.names import find, new_id, slug


class VehicleEntry(Record):
    kind: Name
    name: Name | None = None
    crew: Annotated[dict[Name, Post], Few] = {}
    side: Side | None = None
    zone: Name | None = None
    speed: Speed = 0
    hull: Count = 0
    strain: Count = 0
    parked: bool = False
    owner: Name | None = None
    critical_hits: Annotated[list[Harm], Few] = []
    broken: Annotated[list[Component], Few] = []
    jury_rigged: bool = False
    overfull: bool = False
    """It has riders or pilots for whom it has no room."""

    # What is given here stands in place of its kind's.
    skill: ControlSkill | None = None
    silhouette: Rating | None = None
    max_speed: Speed | None = None
    handling: Handling | None = None
    defense: Rating | None = None
    armor: Rating | None = None
    hull_threshold: Count | None = None
    strain_threshold: Count | None = None
    seats: Seats | None = None
    open: bool | None = None
    weapons: Annotated[list[Name | MountProfile], Few] | None = None


class ChaseEntry(Record):
    quarry: Name | None = None
    escape: Escape = "extreme"


def add_traffic(scene: Scene, vehicles: list[VehicleEntry], chase: ChaseEntry | None) -> None:
    for n, entry in enumerate(vehicles):
        with at("vehicles", n):
            _add(scene, entry)
    if chase:
        with at("chase"):
            _begin(scene, chase)


def _add(scene: Scene, entry: VehicleEntry) -> None:
    with at("crew"):
        ids = {find("character", name, scene.characters): post for name, post in entry.crew.items()}
    crew = [scene.characters[id] for id in ids]
    if entry.name:
        with at("name"):
            new_id(entry.name, scene.traffic.vehicles)
    side = entry.side or (crew[0].side if crew else "opposition")
    unseen = entry.parked or (bool(crew) and all(character.secret for character in crew))
    with at("kind"):
        hidden = unseen and side == "opposition"
        vehicle = add_vehicle(scene, entry.kind, side, entry.name or "", hidden=hidden)
    _refit(scene, vehicle, entry)
    with at("owner"):
        vehicle.owner = find("character", entry.owner, scene.characters) if entry.owner else ""
    with at("zone"):
        usual = (crew[0].zone or 0) if crew else 0
        vehicle.zone = zone_named(entry.zone, scene) if entry.zone else usual
    if entry.speed > vehicle.max_speed:
        with at("speed"):
            raise BadInput(f"its top speed is {vehicle.max_speed}")
    if entry.parked and (crew or entry.speed):
        raise BadInput("a parked vehicle has no 'crew' and no 'speed'")
    vehicle.speed, vehicle.hull, vehicle.strain = entry.speed, entry.hull, entry.strain
    vehicle.parked, vehicle.jury_rigged = entry.parked, entry.jury_rigged
    vehicle.harms, vehicle.broken = entry.critical_hits, entry.broken
    for character in crew:
        with at("crew", character.name):
            if ridden := scene.traffic.carrying(character.id):
                raise BadInput(f"{character.name} is aboard {ridden.name} already")
            problem = next(no_room(scene, character, vehicle, ids[character.id]), "")
            if problem and not entry.overfull:
                raise BadInput(problem)
        put_aboard(scene, character, vehicle, ids[character.id])
    vehicle.side = side


def _refit(scene: Scene, vehicle: Vehicle, entry: VehicleEntry) -> None:
    for name in COPIED:
        if (number := getattr(entry, name)) is not None:
            setattr(vehicle, name, number)
    if entry.weapons is not None:
        vehicle.mounts = {}
    for n, weapon in enumerate(entry.weapons or ()):
        with at("weapons", n):
            if isinstance(weapon, str):
                fit(scene, vehicle, weapon)
            else:
                bolt_on(vehicle, slug(weapon.like or weapon.name), weapon)


def _begin(scene: Scene, entry: ChaseEntry) -> None:
    if not (fleet(scene, "party") and fleet(scene, "opposition")):
        raise BadInput("each side needs a working vehicle with a crew; list them in [[vehicles]]")
    with at("quarry"):
        quarry = find("vehicle", entry.quarry, scene.traffic.vehicles) if entry.quarry else ""
    scene.traffic.chase = Chase(quarry, entry.escape)


def as_written(scene: Scene) -> tuple[list[VehicleEntry], ChaseEntry | None]:
    traffic, chase = scene.traffic, scene.traffic.chase
    vehicles = [_entry(scene, vehicle) for vehicle in traffic.vehicles.values()]
    if not (chase and fleet(scene, "party") and fleet(scene, "opposition")):
        return vehicles, None
    quarry = traffic.vehicles.get(chase.quarry)
    return vehicles, ChaseEntry(quarry.name if quarry else None, chase.escape)


def _entry(scene: Scene, vehicle: Vehicle) -> VehicleEntry:
    played, owner = scene.played, scene.characters.get(vehicle.owner)
    numbers = {name: getattr(vehicle, name) for name in COPIED}
    weapons = [_weapon_entry(scene, mount) for mount in vehicle.mounts.values()]
    return VehicleEntry(
        slug(vehicle.own.name) if vehicle.own else vehicle.kind,
        vehicle.name,
        {scene.characters[id].name: post for id, post in vehicle.crew.items()},
        vehicle.side,
        zone_names(scene).get(vehicle.zone),
        min(vehicle.speed, vehicle.max_speed),
        0 if played else vehicle.hull,
        0 if played else vehicle.strain,
        vehicle.parked,
        owner.name if owner else None,
        [] if played else vehicle.harms,
        [] if played else vehicle.broken,
        vehicle.jury_rigged and not played,
        _is_overfull(scene, vehicle),
        weapons=None if weapons == usual_weapons(vehicle) else weapons,
        **{name: n for name, n in numbers.items() if n != getattr(vehicle.profile, name)},
    )


def _is_overfull(scene: Scene, vehicle: Vehicle) -> bool:
    """Once everybody aboard is on their feet again."""
    riders = sum(c.members or USUAL_GROUP for c in aboard(scene, vehicle))
    return riders > vehicle.seats or list(vehicle.crew.values()).count("pilot") > MOST_PILOTS


def _weapon_entry(scene: Scene, mount: Mount) -> str | MountProfile:
    """The entry that it was made from, unless it has been changed since."""
    weapon, entry = mount.weapon, mount_profiles(scene).get(mount.kind)
    numbers = {name: getattr(weapon, name) for name in WEAPON_NUMBERS}
    numbers |= {"summary": weapon.note, "arc": mount.arc, "personal_scale": not weapon.planetary}
    if entry and weapon.name.startswith(entry.name) and replace(entry, **numbers) == entry:
        return mount.kind
    return MountProfile(name=weapon.name, like=mount.kind, **numbers)
