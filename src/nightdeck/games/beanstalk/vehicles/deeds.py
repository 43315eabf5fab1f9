"""What the deeds of a crew share, and the limits on those that are Pilot Only."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.menu import spend_as_usual
from nightdeck.games.beanstalk.combat.ranges import reveal
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.spends import roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import Deed, Maneuver, TurnAction
from nightdeck.games.beanstalk.vehicles.damage import suffer_strain
from nightdeck.games.beanstalk.vehicles.state import Vehicle
from nightdeck.games.beanstalk.vehicles.stats import in_sight, is_secret

MOST_PILOT_MANEUVERS = 2
SECOND_MANEUVER_SYSTEM_STRAIN = 2


def subject_of(vehicle: str) -> str:
    """Its id could also be a character's."""
    return f"vehicle:{vehicle}"


def hostile(scene: Scene, character: Character) -> list[Vehicle]:
    return [v for v in in_sight(scene) if v.side != character.side and not v.destroyed]


def take_the_controls(scene: Scene, pilot: Character, vehicle: Vehicle) -> None:
    """Nobody steers a vehicle in plain sight and stays secret (the ruling "secret-pilots")."""
    if not is_secret(scene, vehicle):
        reveal(pilot)


class Aboard(Deed):
    """Something done in a vehicle, by anyone in it or by its pilot alone."""

    pilot_only: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        vehicle = state.traffic.carrying(who)
        if not vehicle or (cls.pilot_only and vehicle.crew[who] != "pilot"):
            return ()
        return cls.ways(state, state.characters[who], vehicle)

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        return [cls(actor.id)]

    def subject(self) -> str:
        return f"{self.who}/vehicle"

    def ride(self, scene: Scene) -> Vehicle:
        vehicle = scene.traffic.carrying(self.who)
        assert vehicle
        return vehicle

    async def perform(self, state: Scene) -> None:
        if self.pilot_only:
            take_the_controls(state, self.actor(state), self.ride(state))
        await super().perform(state)


class Checked(TurnAction):
    """An action that comes down to one check."""

    def check(self, scene: Scene, actor: Character) -> SkillCheck:
        raise NotImplementedError

    async def outcome(self, scene: Scene, actor: Character, result: Result) -> None:
        raise NotImplementedError

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return self.check(state, self.actor(state))

    async def resolve(self, scene: Scene, actor: Character) -> None:
        tell(actor.witnesses, lambda: f"{actor.name}: {self.label(scene)}.")
        symbols = await roll_symbols(scene, actor, self.check(scene, actor))
        await self.outcome(scene, actor, symbols.result)
        await spend_as_usual(symbols)


class _PilotOnly(Aboard):
    pilot_only: ClassVar[bool] = True
    needs_encounter: ClassVar[bool] = False
    title: ClassVar[str]
    least_speed: ClassVar[int] = 0
    silhouettes: ClassVar[range] = range(11)

    def label(self, state: Scene) -> str:
        return self.title

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        vehicle, sizes = self.ride(scene), self.silhouettes
        if scene.traffic.chase and not (scene.round or scene.traffic.chase.winner):
            yield "The chase has not begun. It needs initiative first."
        if vehicle.silhouette not in sizes:
            yield f"{self.title} needs a vehicle of silhouette {sizes[0]} to {sizes[-1]}."
        if vehicle.speed < self.least_speed:
            yield f"{self.title} needs speed {self.least_speed} or more."


class PilotManeuver(_PilotOnly, Maneuver):
    def system_strain(self, vehicle: Vehicle) -> int:
        return SECOND_MANEUVER_SYSTEM_STRAIN if vehicle.spent.maneuvers else 0

    def cost(self, state: Scene) -> str:
        strain = self.system_strain(self.ride(state))
        return f"maneuver, {strain} system strain" if strain else "maneuver"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        vehicle = self.ride(scene)
        if vehicle.mark("held"):
            yield f"A Tractor holds {vehicle.name}. Break away first."
        if vehicle.spent.maneuvers >= MOST_PILOT_MANEUVERS:
            yield f"{vehicle.name} has had its two Pilot Only maneuvers. Wait for the next round."

    async def pay(self, scene: Scene, actor: Character) -> None:
        await super().pay(scene, actor)
        vehicle = self.ride(scene)
        suffer_strain(scene, vehicle, self.system_strain(vehicle), self.title)
        if scene.round:
            vehicle.spent.maneuvers = min(MOST_PILOT_MANEUVERS, vehicle.spent.maneuvers + 1)


class PilotAction(_PilotOnly, Checked):
    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        vehicle = self.ride(scene)
        if vehicle.spent.action:
            yield f"{vehicle.name} has had its Pilot Only action. Wait for the next round."

    async def pay(self, scene: Scene, actor: Character) -> None:
        await super().pay(scene, actor)
        self.ride(scene).spent.action = bool(scene.round)
