"""Vehicles and a chase, as a scenario file gives them."""

from typing import Annotated

from nightdeck.engine.schema import at
from nightdeck.engine.state import Count, Name, Record
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.catalog import Rating
from nightdeck.games.beanstalk.listing import Few, zone_named
from nightdeck.games.beanstalk.state import Scene, Side
from nightdeck.games.beanstalk.vehicles.boarding import no_room, put_aboard
from nightdeck.games.beanstalk.vehicles.catalog import Speed
from nightdeck.games.beanstalk.vehicles.chase import fleet
from nightdeck.games.beanstalk.vehicles.garage import add_vehicle
from nightdeck.games.beanstalk.vehicles.state import Chase, Escape, Post, Vehicle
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


class ChaseEntry(Record):
    quarry: Name | None = None
    escape: Escape = "extreme"
    terrain: Rating = 0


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
    with at("kind"):
        vehicle = add_vehicle(scene, entry.kind, side, entry.name or "")
    with at("zone"):
        usual = (crew[0].zone or 0) if crew else 0
        vehicle.zone = zone_named(entry.zone, scene) if entry.zone else usual
    if entry.speed > vehicle.max_speed:
        with at("speed"):
            raise BadInput(f"its top speed is {vehicle.max_speed}")
    if entry.parked and (crew or entry.speed):
        raise BadInput("a parked vehicle has no 'crew' and no 'speed'")
    vehicle.speed, vehicle.hull, vehicle.strain = entry.speed, entry.hull, entry.strain
    vehicle.parked = entry.parked
    for character in crew:
        with at("crew", character.name):
            if ridden := scene.traffic.carrying(character.id):
                raise BadInput(f"{character.name} is aboard {ridden.name} already")
            if problem := next(no_room(scene, character, vehicle, ids[character.id]), ""):
                raise BadInput(problem)
        put_aboard(scene, character, vehicle, ids[character.id])
    vehicle.side = side


def _begin(scene: Scene, entry: ChaseEntry) -> None:
    if not (fleet(scene, "party") and fleet(scene, "opposition")):
        raise BadInput("each side needs a working vehicle with a crew; list them in [[vehicles]]")
    with at("quarry"):
        quarry = find("vehicle", entry.quarry, scene.traffic.vehicles) if entry.quarry else ""
    scene.traffic.chase, scene.traffic.terrain = Chase(quarry, entry.escape), entry.terrain


def as_written(scene: Scene) -> tuple[list[VehicleEntry], ChaseEntry | None]:
    traffic, chase = scene.traffic, scene.traffic.chase
    vehicles = [_entry(scene, vehicle) for vehicle in traffic.vehicles.values()]
    if not (chase and fleet(scene, "party") and fleet(scene, "opposition")):
        return vehicles, None
    quarry = traffic.vehicles.get(chase.quarry)
    return vehicles, ChaseEntry(quarry.name if quarry else None, chase.escape, traffic.terrain)


def _entry(scene: Scene, vehicle: Vehicle) -> VehicleEntry:
    """Before any fight, damage is part of how the scene was set."""
    played = scene.round or scene.encounters or scene.outcome
    return VehicleEntry(
        slug(vehicle.own.name) if vehicle.own else vehicle.kind,
        vehicle.name,
        {scene.characters[id].name: post for id, post in vehicle.crew.items()},
        vehicle.side,
        scene.zones[vehicle.zone] if 0 <= vehicle.zone < len(scene.zones) else None,
        min(vehicle.speed, vehicle.profile.max_speed),
        0 if played else vehicle.hull,
        0 if played else vehicle.strain,
        vehicle.parked,
    )
