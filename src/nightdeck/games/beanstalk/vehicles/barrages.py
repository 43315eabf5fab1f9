"""The two barrages of a capital-class vehicle."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, offer
from nightdeck.games.beanstalk.catalog import AVERAGE
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.combat import weapons
from nightdeck.games.beanstalk.combat.menu import usual_spends
from nightdeck.games.beanstalk.combat.ranges import reveal
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.social.composure import come_to_blows
from nightdeck.games.beanstalk.spends import Spend, advantage, roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.timers import end_of_next_turn
from nightdeck.games.beanstalk.turns import TurnAction
from nightdeck.games.beanstalk.vehicles.deeds import Aboard, hostile, subject_of
from nightdeck.games.beanstalk.vehicles.gunnery import arc_objections, mount_objections
from nightdeck.games.beanstalk.vehicles.state import MOST_AMOUNT, Mark, Mount, Vehicle
from nightdeck.games.beanstalk.vehicles.strikes import CAPITAL, VehicleStrike, range_to
from nightdeck.names import counted

FASTEST = 3
FEWEST_GUNS = 2


def _batteries(vehicle: Vehicle) -> list[str]:
    kinds = dict.fromkeys(mount.kind for mount in vehicle.mounts.values())
    large = vehicle.silhouette >= CAPITAL
    return [kind for kind in kinds if large and len(vehicle.battery(kind)) >= FEWEST_GUNS]


class _Barrage(Aboard, TurnAction):
    battery: str
    """The kind of its weapons."""

    def _obstacles(self, scene: Scene, mount: Mount) -> Iterator[str]:
        actor = self.actor(scene)
        yield from mount_objections(scene, actor, self.ride(scene), mount.weapon.id)
        yield from weapons.weapon_objections(scene, actor, mount.weapon)

    def guns(self, scene: Scene) -> list[Mount]:
        """Those that are ready and share an arc or, for a GM who waives that, all of them."""
        battery = self.ride(scene).battery(self.battery)
        ready = [mount for mount in battery if not any(self._obstacles(scene, mount))]
        return [mount for mount in ready if mount.arc == ready[0].arc] or battery

    def arms(self, scene: Scene) -> str:
        first = self.ride(scene).battery(self.battery)[0]
        return counted(len(self.guns(scene)), first.name.removesuffix("s"))

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        guns = self.guns(scene)
        yield from self._obstacles(scene, guns[0])
        if len(guns) < FEWEST_GUNS:
            yield "A barrage needs two weapons of one type that share an arc and have not fired."
        if self.ride(scene).speed > FASTEST:
            yield f"A barrage needs speed {FASTEST} or less."


class BlanketBarrage(_Barrage):
    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        return [cls(actor.id, kind) for kind in _batteries(vehicle)]

    def label(self, state: Scene) -> str:
        return f"Blanket Barrage: {self.arms(state)}"

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        rank, title = difficulty(AVERAGE), "Blanket Barrage"
        return skill_check(state, self.actor(state), "gunnery", rank, name="barrage", title=title)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        vehicle, guns = self.ride(scene), self.guns(scene)
        reveal(actor)
        come_to_blows(scene)
        symbols = await roll_symbols(scene, actor, self.preview(scene, actor.seat))
        for mount in guns:
            weapons.fire(scene, mount.weapon)
        curtain = Mark("barrage", end_of_next_turn(actor), other=guns[0].weapon.id)
        if symbols.result.passed:
            vehicle.gain(curtain)
            tell(EVERYONE, lambda: f"{vehicle.name} fills the sky around it with fire.")

        def thicken() -> None:
            curtain.amount += 1

        def menu() -> Iterator[Spend]:
            if symbols.result.passed and curtain.amount < MOST_AMOUNT:
                yield Spend("thicken", "Upgrade small attackers once more", advantage(2), thicken)
            yield from usual_spends(symbols)

        await symbols.spend(menu)


@dataclass
class _Concentrated(VehicleStrike):
    guns: list[Mount] = field(default_factory=list)

    def fire(self) -> None:
        for mount in self.guns:
            weapons.fire(self.scene, mount.weapon)

    async def land(self) -> None:
        """The Advantage is spent before the hit, since armor counts once against the sum."""
        spend = Spend("concentrate", f"+{len(self.guns)} damage", advantage(1))
        if paid := self.symbols.charge(spend.price):
            option = Option(spend.id, spend.label, str(paid))
            if await offer(self.attacker, "The barrage hits. Add the other guns?", option):
                await self.symbols.buy(spend)
                self.bonus.append(("guns", len(self.guns)))
        await super().land()


class ConcentratedBarrage(_Barrage):
    target: str

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        kinds = _batteries(vehicle)
        return [cls(actor.id, kind, v.id) for kind in kinds for v in hostile(scene, actor)]

    def subject(self) -> str:
        return subject_of(self.target)

    def label(self, state: Scene) -> str:
        target = state.traffic.vehicles[self.target]
        return f"Concentrated Barrage at {target.name}: {self.arms(state)}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        target, mount = scene.traffic.vehicles[self.target], self.guns(scene)[0]
        if target.silhouette < CAPITAL:
            yield f"A Concentrated Barrage needs a target of silhouette {CAPITAL} or more."
        yield from super().rule_objections(scene, actor)
        yield from arc_objections(scene, self.ride(scene), mount, target.zone)
        band = range_to(actor, mount.weapon, target)
        yield from weapons.range_objections(scene, actor, mount.weapon, target.name, band)

    def _strike(self, scene: Scene) -> _Concentrated:
        guns, target = self.guns(scene), scene.traffic.vehicles[self.target]
        return _Concentrated(scene, self.actor(scene), guns[0].weapon, target, guns=guns)

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return self._strike(state).check()

    async def resolve(self, scene: Scene, actor: Character) -> None:
        strike = self._strike(scene)
        await strike.attack(strike.check())
