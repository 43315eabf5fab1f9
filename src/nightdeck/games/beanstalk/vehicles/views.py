"""What a seat may know of the vehicles in a scene."""

from msgspec import Struct

from nightdeck.engine.cards import Tag
from nightdeck.engine.events import hears
from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.beanstalk.combat.ranges import BANDS, range_between
from nightdeck.games.beanstalk.combat.weapons import PLANETARY
from nightdeck.games.beanstalk.gear.wording import quality_tags
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles import chase, stats
from nightdeck.games.beanstalk.vehicles.catalog import VEHICLES, Component
from nightdeck.games.beanstalk.vehicles.deeds import subject_of
from nightdeck.games.beanstalk.vehicles.gunnery import has_fired
from nightdeck.games.beanstalk.vehicles.moving import lead_over
from nightdeck.games.beanstalk.vehicles.state import Mount, Post, Spent, Vehicle
from nightdeck.games.beanstalk.vehicles.tags import tags_of


class Rider(Struct):
    id: str
    name: str
    post: Post
    able: bool


class MountView(Struct):
    id: str
    name: str
    damage: int
    """In personal-scale points."""
    profile: str
    state: str


class Numbers(Struct):
    """What only its own side and the GM know."""

    skill: str
    top_speed: int
    handling: int
    defense: int
    armor: int
    seats: int
    hull: int
    strain: int
    spent: Spent


class VehicleCard(Lazy):
    id: str
    name: str
    side: str
    zone: int
    speed: int
    silhouette: int
    parked: bool
    open: bool

    def __init__(self, scene: Scene, vehicle: Vehicle, seat: str) -> None:
        self._scene, self._vehicle, self._seat = scene, vehicle, seat
        self._inside = hears(seat, vehicle.insiders)
        self.id, self.name, self.side = vehicle.id, vehicle.name, vehicle.side
        self.zone, self.speed, self.silhouette = vehicle.zone, vehicle.speed, vehicle.silhouette
        self.parked, self.open = vehicle.parked, vehicle.open

    @part
    def subject(self) -> str:
        return subject_of(self.id)

    @part
    def range(self) -> str:
        """From the character whose view this is, unless they are aboard."""
        viewer = self._scene.characters.get(self._seat)
        if not viewer or viewer.zone is None or self.parked or viewer.id in self._vehicle.crew:
            return ""
        return BANDS[range_between(viewer.zone, self.zone)]

    @part
    def secret(self) -> bool:
        return stats.is_secret(self._scene, self._vehicle)

    @property
    def owner(self) -> str:
        return self._vehicle.owner if self._inside else ""

    @part
    def model(self) -> str:
        return self._vehicle.profile.name if self._inside else ""

    @part
    def bands(self) -> int:
        """That it must cover each round."""
        return stats.forced_move(self._vehicle)

    @part
    def moved(self) -> bool:
        return self._vehicle.spent.move

    @part
    def health(self) -> str:
        vehicle = self._vehicle
        if vehicle.disabled:
            return "destroyed" if vehicle.destroyed else "disabled"
        return "damaged" if vehicle.hull else "whole"

    @part
    def running(self) -> bool:
        return stats.in_the_running(self._scene, self._vehicle)

    @part
    def crew(self) -> list[Rider]:
        shown = stats.aboard(self._scene, self._vehicle)
        shown = [c for c in shown if hears(self._seat, c.witnesses)]
        return [Rider(c.id, c.name, self._vehicle.crew[c.id], c.able) for c in shown]

    @part
    def numbers(self) -> Numbers | None:
        scene, vehicle = self._scene, self._vehicle
        if not self._inside:
            return None
        return Numbers(
            scene.skills[stats.control_skill(scene, vehicle)].name,
            stats.top_speed(vehicle),
            stats.handling(vehicle),
            stats.defense(scene, vehicle).value,
            stats.armor(vehicle),
            vehicle.seats,
            vehicle.hull,
            vehicle.strain,
            vehicle.spent,
        )

    @part
    def strain_left(self) -> int | None:
        return self._vehicle.strain_threshold - self._vehicle.strain if self._inside else None

    @part
    def thresholds(self) -> tuple[int, int] | None:
        """Of hull trauma, and of system strain."""
        vehicle = self._vehicle
        known = self._inside or vehicle.scanned
        return (vehicle.hull_threshold, vehicle.strain_threshold) if known else None

    @part
    def weapons(self) -> list[MountView] | None:
        vehicle = self._vehicle
        if not (self._inside or vehicle.scanned):
            return None
        return [_mount(self._scene, vehicle, id, self._inside) for id in vehicle.mounts]

    @part
    def broken(self) -> list[Component]:
        return list(self._vehicle.broken)

    @part
    def marks(self) -> list[str]:
        """Those that the tags put in words."""
        return [mark.kind for mark in self._vehicle.marks]

    @part
    def tags(self) -> list[Tag]:
        return [] if self._vehicle.destroyed else list(tags_of(self._scene, self._vehicle))


class Pursuit(Struct):
    """How a chase stands."""

    quarry: str
    escape: str
    gaps: dict[str, list[str]]
    """The ids of the pursuers at each range, from the nearest to the one that loses them."""
    gap: str
    final_gap: str
    """What it will be as the round ends, if nothing but the forced moves changes it."""
    yet_to_move: list[str]
    """The names of those that owe their forced move."""


class TrafficView(Lazy):
    terrain: int

    def __init__(self, scene: Scene, seat: str) -> None:
        self._scene, self._seat = scene, seat
        self.terrain = scene.traffic.terrain

    @part
    def vehicles(self) -> dict[str, VehicleCard]:
        scene, seat = self._scene, self._seat
        known = scene.traffic.vehicles.values()
        return {
            v.id: VehicleCard(scene, v, seat)
            for v in known
            if seat == GM or hears(seat, stats.witnesses(scene, v))
        }

    def carrying(self, character: str) -> VehicleCard | None:
        vehicle = self._scene.traffic.carrying(character)
        seen = vehicle and hears(self._seat, self._scene.characters[character].witnesses)
        return self.vehicles.get(vehicle.id) if vehicle and seen else None

    @part
    def pursuit(self) -> Pursuit | None:
        scene, quarry = self._scene, self._scene.traffic.quarry
        nearest = chase.nearest_pursuer(scene, quarry) if quarry else None
        if not (scene.traffic.chase and quarry and nearest and quarry.id in self.vehicles):
            return None
        escape = scene.traffic.chase.escape
        lost_at = BANDS.index(escape)
        gaps: dict[str, list[str]] = {band: [] for band in BANDS[1 : lost_at + 1]}
        pursuers = chase.fleet(scene, nearest.side)
        for pursuer in pursuers:
            gaps[BANDS[min(lost_at, range_between(pursuer.zone, quarry.zone))]].append(pursuer.id)
        gap = BANDS[range_between(nearest.zone, quarry.zone)]
        final = min(range_between(0, lead_over(quarry, pursuer)) for pursuer in pursuers)
        owing = [vehicle.name for vehicle in (quarry, *pursuers) if stats.move_owed(vehicle)]
        return Pursuit(quarry.id, escape, gaps, gap, BANDS[final], owing)

    @part
    def models(self) -> dict[str, str]:
        """The names of what the GM can add, by id."""
        entries = self._scene.own.vehicle | VEHICLES if self._seat == GM else {}
        return {id: entry.name for id, entry in entries.items()}


def _mount(scene: Scene, vehicle: Vehicle, id: str, inside: bool) -> MountView:
    mount = vehicle.mounts[id]
    damage = mount.weapon.damage * (PLANETARY if mount.weapon.planetary else 1)
    state = _state(scene, vehicle, id) if inside else ""
    return MountView(id, mount.name, damage, _profile(mount), state)


def _profile(mount: Mount) -> str:
    weapon = mount.weapon
    facts = [f"Damage {weapon.damage}", f"Crit {weapon.crit or 'none'}", f"{weapon.range} range"]
    if mount.arc != "all":
        facts.append(f"{mount.arc} arc")
    if not weapon.planetary:
        facts.append("Personal Scale")
    return ", ".join([*facts, *(tag.name for tag in quality_tags(weapon))])


def _state(scene: Scene, vehicle: Vehicle, id: str) -> str:
    mount = vehicle.mounts[id]
    if not (vehicle.can_fire(id) and mount.weapon.usable):
        return "out of use"
    return "empty" if mount.weapon.empty else "fired" if has_fired(scene, mount) else ""
