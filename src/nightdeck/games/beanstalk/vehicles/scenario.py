"""Vehicles and a chase, as a scenario file gives them."""

from nightdeck.engine.state import Record
from nightdeck.games.beanstalk.state import Scene


class VehicleEntry(Record):
    pass


class ChaseEntry(Record):
    pass


def add_traffic(scene: Scene, vehicles: list[VehicleEntry], chase: ChaseEntry | None) -> None:
    pass


def as_written(scene: Scene) -> tuple[list[VehicleEntry], ChaseEntry | None]:
    return [], None
