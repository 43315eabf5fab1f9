"""What an attack does to a vehicle, and what a vehicle's weapon does to a person."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.sums import Sum, Term
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat import weapons
from nightdeck.games.beanstalk.combat.attack_check import (
    defense_dice,
    size_difference,
    weapon_check,
)
from nightdeck.games.beanstalk.combat.ranges import ENGAGED, SHORT, range_between
from nightdeck.games.beanstalk.combat.salvo import Salvo
from nightdeck.games.beanstalk.combat.strike import Strike
from nightdeck.games.beanstalk.combat.weapons import PLANETARY
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.pools import SkillCheck, Stake
from nightdeck.games.beanstalk.spends import DESPAIR, Spend, threat
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.windows import RoundEnds, reaction
from nightdeck.games.beanstalk.vehicles import stats
from nightdeck.games.beanstalk.vehicles.critical_hits import roll_critical_hit
from nightdeck.games.beanstalk.vehicles.damage import brace, suffer_hull, suffer_strain
from nightdeck.games.beanstalk.vehicles.deeds import hostile
from nightdeck.games.beanstalk.vehicles.state import Vehicle
from nightdeck.games.beanstalk.vehicles.talents import barrel_roll
from nightdeck.games.beanstalk.vehicles.tractor import catch

CAPITAL = 5
"""The least silhouette that can fire a barrage, or be the target of a concentrated one."""
PLANETARY_CRITICAL = 50


def range_to(attacker: Character, weapon: Weapon, target: Vehicle) -> int:
    """Nobody engages a vehicle: one in the same zone is near enough to strike."""
    band = range_between(attacker.zone, target.zone)
    return ENGAGED if weapon.melee and band == SHORT else band


def _mounted(scene: Scene, attacker: Character, id: str) -> Weapon | None:
    vehicle = scene.traffic.carrying(attacker.id)
    return vehicle.mounts[id].weapon if vehicle and id in vehicle.mounts else None


@dataclass
class VehicleStrike(Salvo[Vehicle]):
    homing: ClassVar[str] = "homing-on-a-vehicle"
    critical: ClassVar[str] = "Critical Hit"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.ride = self.scene.traffic.carrying(self.attacker.id)
        self.silhouette = stats.firing_silhouette(self.scene, self.attacker, self.weapon)
        self.owed_criticals: list[Vehicle] = []
        """Those that it took past their hull threshold."""

    @classmethod
    def recall(cls, scene: Scene, attacker: Character, weapon: str, target: str) -> Self | None:
        launcher = _mounted(scene, attacker, weapon) or attacker.weapons.get(weapon)
        vehicle = scene.traffic.vehicles.get(target)
        there = launcher and vehicle and not (vehicle.destroyed or vehicle.parked)
        return cls(scene, attacker, launcher, vehicle) if launcher and vehicle and there else None

    def check(self, *tagged: str) -> SkillCheck:
        attacker, weapon, target = self.attacker, self.weapon, self.target
        band, modifiers = range_to(attacker, weapon, target), self._modifiers()
        check = weapon_check(
            self.scene, attacker, weapon, target.name, band, *modifiers, tagged=tagged
        )
        return check.staking(*self._stakes())

    def _modifiers(self) -> Iterator[Named]:
        target = self.target
        yield from size_difference(self.silhouette, target.silhouette)
        yield defense_dice(self.scene, stats.defense(self.scene, target).value)
        yield from stats.against(target, self.ride)
        if self.silhouette < CAPITAL:
            yield "Blanket Barrage", Modifier(upgrade_difficulty=target.amount("barrage"))
        if self.weapon.rating("guided") and target.mark("intercepting"):
            yield "Intercept Projectiles", Modifier(upgrade_difficulty=1)

    def _stakes(self) -> Iterator[Stake]:
        """What one hit would do, before any reaction or spend."""
        target = self.target
        room = target.hull_threshold - target.hull
        if self.weapon.rating("ion"):
            room = target.strain_threshold - target.strain

        def harm(result: Result) -> int:
            return self._past_armor(target, self.damage(result)) if result.passed else 0

        yield Stake("Gets past armor", lambda result: harm(result) > 0, target.insiders)
        yield Stake("Disables it", lambda result: harm(result) > max(0, room), target.insiders)

    def _soak(self, target: Vehicle) -> int:
        ignored = weapons.soak_ignored(self.scene, self.weapon)
        return max(0, PLANETARY * stats.armor(target) - ignored)

    def _past_armor(self, target: Vehicle, dealt: Sum) -> int:
        """At planetary scale, rounded down. Stun Damage does nothing to a machine."""
        past = max(0, dealt.value - self._soak(target)) // PLANETARY
        return 0 if self.weapon.rating("stun-damage") else past

    async def land(self) -> None:
        await super().land()
        if (grip := self.rating("tractor")) and not self.target.destroyed:
            catch(self.target, grip, self.ride)

    async def hit(self, target: Vehicle, dealt: Sum, *, blast: bool = False) -> None:
        scene, ion = self.scene, self.rating("ion")
        tell(EVERYONE, lambda: f"{target.name} is hit for {dealt.value} ({dealt}).")
        self.hits += 1
        harm = 0 if target.destroyed else self._past_armor(target, dealt)
        harm = max(0, harm - await barrel_roll(scene, target, harm))
        harm -= await brace(scene, target, harm, f"{harm} of this hit gets past armor.", each=1)
        cause = f"{dealt.value} damage less {self._soak(target)} for armor, at {PLANETARY} to 1"
        if not harm:
            unharmed = f"{target.name} is unharmed"
            tell(target.insiders, lambda: f"{unharmed} ({cause}).", others=lambda: f"{unharmed}.")
        elif ion:
            suffer_strain(scene, target, harm, cause)
        elif suffer_hull(scene, target, harm, cause):
            self.owed_criticals.append(target)
        if harm and not blast and (not ion or scene.switched("crit-on-strain")):
            self.harmed[target.id] = target

    def can_suffer_critical(self, victim: Vehicle) -> bool:
        return not victim.destroyed

    async def inflict_criticals(self) -> None:
        """The bought ones, then those for passing the threshold. Vicious adds to neither."""
        rolls = [(self.harmed[id], n - 1) for id, n in self.bought_criticals.items()]
        for victim, extra in [*rolls, *((victim, 0) for victim in self.owed_criticals)]:
            if not victim.destroyed:
                further = "further triggers", 10 * extra
                await roll_critical_hit(self.scene, victim, self.attacker, further)

    def in_range(self) -> list[Vehicle]:
        attacker, weapon = self.attacker, self.weapon
        reach, foes = weapons.reach(self.scene, attacker, weapon), hostile(self.scene, attacker)
        return [foe for foe in foes if range_to(attacker, weapon, foe) <= reach]

    def beside_the_target(self) -> list[Vehicle]:
        return [foe for foe in hostile(self.scene, self.attacker) if foe.zone == self.target.zone]

    def target_spends(self) -> Iterator[Spend]:
        """A Blanket Barrage hits back."""
        barrage = self.target.mark("barrage")
        if not (barrage and barrage.timer and self.silhouette < CAPITAL):
            return
        gunner = self.scene.characters.get(barrage.timer.of)
        if gunner and (mount := self.target.mounts.get(barrage.other)):
            hit = partial(self._fly_into_the_barrage, gunner, mount.weapon)
            yield Spend("flak", "The barrage hits, for half damage", threat(2), partial(hit, 2))
            yield Spend("full-flak", "The barrage hits, for full damage", DESPAIR, partial(hit, 1))

    async def _fly_into_the_barrage(self, gunner: Character, gun: Weapon, share: int) -> None:
        dealt = Sum.of([(gun.name, weapons.scaled(gun, [("", gun.damage)]).value // share)])
        if self.ride:
            on_the_vehicle = VehicleStrike(self.scene, gunner, gun, self.ride)
            await on_the_vehicle.hit(self.ride, dealt)
            await on_the_vehicle.inflict_criticals()
        else:
            on_foot = GunStrike(self.scene, gunner, gun, self.attacker)
            await on_foot.hit(self.attacker, dealt)
            await on_foot.inflict_criticals()


class GunStrike(Strike):
    """A vehicle's weapon, at a character."""

    homing: ClassVar[str] = "homing-from-a-vehicle"

    @classmethod
    def recall(cls, scene: Scene, attacker: Character, weapon: str, target: str) -> Self | None:
        launcher, victim = _mounted(scene, attacker, weapon), scene.characters.get(target)
        there = victim and victim.alive and not victim.left
        return cls(scene, attacker, launcher, victim) if launcher and victim and there else None

    def critical_bonuses(self) -> list[Term]:
        heavy = self.weapon.planetary and self.scene.switched("planetary-criticals")
        return [*super().critical_bonuses(), ("planetary scale", PLANETARY_CRITICAL * heavy)]


reaction(VehicleStrike.homing, RoundEnds)(VehicleStrike.home_in)
reaction(GunStrike.homing, RoundEnds)(GunStrike.home_in)
