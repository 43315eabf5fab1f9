"""The profiles of vehicles and of their weapons, and the table of Critical Hits."""

from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.catalog import Catalog, Entry
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import Count
from nightdeck.games.beanstalk.catalog import Goods, Rating, table
from nightdeck.games.beanstalk.gear.catalog import WeaponProfile

TOP_SPEED = 5

Arc = Literal["forward", "rear", "all"]
Component = Literal["brakes", "defenses", "hull", "navigation", "propulsion", "weapons"]
ControlSkill = Literal["driving", "piloting", "operating"]
Speed = Annotated[int, Meta(ge=0, le=TOP_SPEED)]
Handling = Annotated[int, Meta(ge=-5, le=5)]
Seats = Annotated[int, Meta(ge=1, le=999, title="People it holds")]


class MountProfile(WeaponProfile):
    arc: Arc = "all"
    personal_scale: bool = False


MOUNTS = table("vehicle-weapons", MountProfile)
MountId = Annotated[str, one_of("vehicle weapon", MOUNTS, or_own="vehicle-weapon")]


class VehicleProfile(Goods):
    skill: ControlSkill
    silhouette: Rating
    max_speed: Speed
    handling: Handling
    defense: Rating
    armor: Rating
    hull_threshold: Count
    strain_threshold: Count
    seats: Seats
    hopper: bool = False
    open: Annotated[bool, Meta(title="Its riders are in the open")] = False
    weapons: dict[MountId, Rating] = {}
    """How many of each."""


class CriticalHit(Entry):
    up_to: int
    """The highest roll that gives it."""
    severity: int
    strain: int = 0
    """To the vehicle's systems, and to everyone aboard."""
    compromises: list[Component] = []


VEHICLES = table("vehicles", VehicleProfile)
CRITICAL_HITS = table("critical-hits", CriticalHit)
VehicleId = Annotated[str, one_of("vehicle", VEHICLES)]
CriticalHitId = Annotated[str, one_of("Critical Hit", CRITICAL_HITS)]

KINDS: Catalog = {"vehicle": VEHICLES, "vehicle-weapon": MOUNTS, "critical-hit": CRITICAL_HITS}
