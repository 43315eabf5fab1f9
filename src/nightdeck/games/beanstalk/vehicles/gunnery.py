"""Attacking a vehicle with what one carries, and firing a vehicle's weapons."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat import weapons
from nightdeck.games.beanstalk.combat.attack_check import AUTO_FIRE
from nightdeck.games.beanstalk.combat.attacks import attack_objections, targets_for
from nightdeck.games.beanstalk.combat.strike import Strike
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import Maneuver, TurnAction
from nightdeck.games.beanstalk.vehicles.deeds import Aboard, hostile, subject_of
from nightdeck.games.beanstalk.vehicles.state import Mount, Vehicle
from nightdeck.games.beanstalk.vehicles.stats import shelter_objections
from nightdeck.games.beanstalk.vehicles.strikes import GunStrike, VehicleStrike, range_to


def _modes(weapon: Weapon) -> tuple[bool, ...]:
    """Whether it is on Auto-fire, for each way that it can be fired."""
    return (False, True) if weapon.rating("auto-fire") else (False,)


def has_fired(scene: Scene, mount: Mount) -> bool:
    return 0 < scene.round == weapons.last_fired(scene, mount.weapon)


def mount_objections(scene: Scene, gunner: Character, vehicle: Vehicle, id: str) -> Iterator[str]:
    mount = vehicle.mounts[id]
    if vehicle.crew[gunner.id] == "passenger":
        yield f"{gunner.name} is a passenger. Move to a gunner's place first."
    if not vehicle.can_fire(id):
        yield f"The {mount.name} is compromised, and cannot fire until it is repaired."
    if has_fired(scene, mount):
        yield f"The {mount.name} has fired, and each weapon fires once a round."


def arc_objections(scene: Scene, vehicle: Vehicle, mount: Mount, zone: int | None) -> Iterator[str]:
    """Only a chase keeps a vehicle from turning to bear (the ruling "fire-arcs")."""
    if scene.traffic.quarry and zone is not None and zone != vehicle.zone:
        needed = "forward" if zone > vehicle.zone else "rear"
        if mount.arc not in ("all", needed):
            yield f"The {mount.name} has only the {mount.arc} arc. Draw level with the target."


class _Shot(TurnAction):
    weapon: str
    target: str
    auto_fire: bool

    def strike(self, scene: Scene) -> Strike | VehicleStrike:
        raise NotImplementedError

    def label(self, state: Scene) -> str:
        strike, verb = self.strike(state), "Auto-fire at" if self.auto_fire else "Attack"
        return f"{verb} {strike.target.name}: {strike.weapon.name}"

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return self.strike(state).check(*[AUTO_FIRE] * self.auto_fire)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        await self.strike(scene).attack(self.preview(scene, actor.seat))


def _vehicle_objections(strike: VehicleStrike) -> Iterator[str]:
    scene, attacker, weapon, target = strike.scene, strike.attacker, strike.weapon, strike.target
    yield from weapons.weapon_objections(scene, attacker, weapon)
    band = range_to(attacker, weapon, target)
    yield from weapons.range_objections(scene, attacker, weapon, target.name, band)


class AttackVehicle(_Shot):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        return [
            cls(who, id, target.id, mode)
            for target in (hostile(state, actor) if actor.zone is not None else ())
            for id, weapon in actor.weapons.items()
            if not weapon.stashed
            for mode in _modes(weapon)
        ]

    def subject(self) -> str:
        return subject_of(self.target)

    def strike(self, scene: Scene) -> VehicleStrike:
        actor, target = self.actor(scene), scene.traffic.vehicles[self.target]
        return VehicleStrike(scene, actor, actor.weapons[self.weapon], target)

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return _vehicle_objections(self.strike(scene))


def _next_of_each_kind(scene: Scene, vehicle: Vehicle) -> list[Weapon]:
    """Weapons of one kind are offered one at a time, the readiest first."""

    def drawbacks(mount: Mount) -> tuple[bool, ...]:
        weapon = mount.weapon
        out = not (vehicle.can_fire(weapon.id) and weapon.usable)
        return out, has_fired(scene, mount), weapon.empty, bool(weapons.ready_in(scene, weapon))

    kinds = dict.fromkeys(mount.kind for mount in vehicle.mounts.values())
    return [min(vehicle.battery(kind), key=drawbacks).weapon for kind in kinds]


class _Mounted(Aboard, _Shot):
    @classmethod
    def targets(cls, scene: Scene, gunner: Character) -> Iterable[str]:
        raise NotImplementedError

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        guns = _next_of_each_kind(scene, vehicle)
        return [
            cls(actor.id, gun.id, target, mode)
            for target in (cls.targets(scene, actor) if guns else ())
            for gun in guns
            for mode in _modes(gun)
        ]

    def mount(self, scene: Scene) -> Mount:
        return self.ride(scene).mounts[self.weapon]

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        vehicle = self.ride(scene)
        yield from mount_objections(scene, actor, vehicle, self.weapon)
        yield from arc_objections(scene, vehicle, self.mount(scene), self.strike(scene).target.zone)

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        drilled = Modifier(boost=min(1, self.ride(state).amount("fire-discipline")))
        return super().preview(state, seat).plus(("Fire Discipline", drilled))

    async def resolve(self, scene: Scene, actor: Character) -> None:
        check = self.preview(scene, actor.seat)
        self.ride(scene).lose("fire-discipline")
        await self.strike(scene).attack(check)


class Fire(_Mounted):
    @classmethod
    def targets(cls, scene: Scene, gunner: Character) -> Iterable[str]:
        return [vehicle.id for vehicle in hostile(scene, gunner) if gunner.id not in vehicle.crew]

    def subject(self) -> str:
        return subject_of(self.target)

    def strike(self, scene: Scene) -> VehicleStrike:
        target = scene.traffic.vehicles[self.target]
        return VehicleStrike(scene, self.actor(scene), self.mount(scene).weapon, target)

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        yield from _vehicle_objections(self.strike(scene))


class FireAtPerson(_Mounted):
    @classmethod
    def targets(cls, scene: Scene, gunner: Character) -> Iterable[str]:
        foes = (c for c in targets_for(scene, gunner) if c.side != gunner.side)
        return [foe.id for foe in foes if not any(shelter_objections(scene, gunner, foe))]

    def subject(self) -> str:
        return self.target

    def strike(self, scene: Scene) -> GunStrike:
        target = scene.characters[self.target]
        return GunStrike(scene, self.actor(scene), self.mount(scene).weapon, target)

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        strike = self.strike(scene)
        yield from attack_objections(scene, actor, strike.weapon, strike.target)


class ReadyWeapon(Aboard, Maneuver):
    """Reload one of the vehicle's weapons, or prepare it."""

    weapon: str

    needs_encounter: ClassVar[bool] = False

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        guns = (mount.weapon for mount in vehicle.mounts.values())
        return [cls(actor.id, g.id) for g in guns if g.empty or g.prepared < g.rating("prepare")]

    def label(self, state: Scene) -> str:
        weapon = self.ride(state).mounts[self.weapon].weapon
        return f"{'Reload' if weapon.empty else 'Prepare'} the {weapon.name}"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        weapon = self.ride(scene).mounts[self.weapon].weapon
        tell(actor.witnesses, lambda: f"{actor.name} readies the {weapon.name}.")
        if weapon.empty:
            weapon.empty, weapon.shots_fired = False, 0
        else:
            weapon.prepared += 1
