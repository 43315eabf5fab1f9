"""The actions that are Pilot Only."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import THE_GM
from nightdeck.games.beanstalk.catalog import AVERAGE, DAUNTING, EASY
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.combat.ranges import BANDS, SHORT, range_between, reveal
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.social.composure import come_to_blows
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles.critical_hits import collide
from nightdeck.games.beanstalk.vehicles.deeds import PilotAction, hostile, subject_of
from nightdeck.games.beanstalk.vehicles.moving import courses, move
from nightdeck.games.beanstalk.vehicles.state import Mark, Vehicle
from nightdeck.games.beanstalk.vehicles.stats import control_skill, witnesses
from nightdeck.names import slug

COLLISIONS = Option("major", "A major collision"), Option("minor", "A minor collision")


class Steering(PilotAction):
    def obstacles(self, scene: Scene, vehicle: Vehicle) -> Iterator[Named]:
        raise NotImplementedError

    def check(self, scene: Scene, actor: Character) -> SkillCheck:
        vehicle, title = self.ride(scene), self.title
        skill, obstacles = control_skill(scene, vehicle), self.obstacles(scene, vehicle)
        return skill_check(scene, actor, skill, *obstacles, name=slug(title), title=title)


class DangerousDriving(Steering):
    """In a chase it is a short cut, and worth a range band (the ruling "short-cuts")."""

    title: ClassVar[str] = "Dangerous Driving"
    least_speed: ClassVar[int] = 1

    def label(self, state: Scene) -> str:
        return f"{self.title}: a short cut" if self._gains(state) else self.title

    def _gains(self, scene: Scene) -> bool:
        return bool(scene.traffic.quarry) and 1 in courses(scene, self.ride(scene), 1)

    def obstacles(self, scene: Scene, vehicle: Vehicle) -> Iterator[Named]:
        yield difficulty(vehicle.silhouette, "silhouette")

    async def outcome(self, scene: Scene, actor: Character, result: Result) -> None:
        vehicle = self.ride(scene)
        if not result.passed:
            await _go_astray(scene, vehicle)
            return
        tell(actor.witnesses, lambda: f"{actor.name} pulls it off.")
        if self._gains(scene):
            move(scene, vehicle, 1)


async def _go_astray(scene: Scene, vehicle: Vehicle) -> None:
    ways = {-1: "It loses a band"} if scene.traffic.quarry else courses(scene, vehicle, 1)
    options = [Option(str(by), f"Off course: {way}") for by, way in ways.items()]
    options = [*COLLISIONS, Option("0", "Off course, at the same range"), *options]
    chosen = await ask(THE_GM, "astray", f"What becomes of {vehicle.name}?", options)
    if chosen.id in ("major", "minor"):
        await collide(scene, vehicle, major=chosen.id == "major")
    else:
        tell(witnesses(scene, vehicle), lambda: f"{vehicle.name} goes off course.")
        move(scene, vehicle, int(chosen.id))


class _AgainstAnother(Steering):
    target: str

    needs_encounter: ClassVar[bool] = True

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        return [cls(actor.id, v.id) for v in hostile(scene, actor) if v is not vehicle]

    def subject(self) -> str:
        return subject_of(self.target)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        reveal(actor)
        await super().resolve(scene, actor)


class Ram(_AgainstAnother):
    """Dangerous Driving, with a minor collision as its aim (the ruling "ramming")."""

    title: ClassVar[str] = "Dangerous Driving"
    least_speed: ClassVar[int] = 1

    def label(self, state: Scene) -> str:
        return f"Ram {state.traffic.vehicles[self.target].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        target = scene.traffic.vehicles[self.target]
        if (band := range_between(actor.zone, target.zone)) > SHORT:
            yield f"{target.name} is at {BANDS[band]} range. Close to short range to ram it."

    def obstacles(self, scene: Scene, vehicle: Vehicle) -> Iterator[Named]:
        yield difficulty(vehicle.silhouette, "silhouette")

    async def outcome(self, scene: Scene, actor: Character, result: Result) -> None:
        vehicle = self.ride(scene)
        come_to_blows(scene)
        if result.passed:
            await collide(scene, scene.traffic.vehicles[self.target], vehicle, major=False)
        else:
            await _go_astray(scene, vehicle)


class GainTheAdvantage(_AgainstAnother):
    title: ClassVar[str] = "Gain the Advantage"
    least_speed: ClassVar[int] = 4
    silhouettes: ClassVar[range] = range(1, 5)

    def label(self, state: Scene) -> str:
        return f"{self.title} over {state.traffic.vehicles[self.target].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        vehicle = self.ride(scene)
        if vehicle.has_the_advantage(scene.traffic.vehicles[self.target]):
            yield f"{vehicle.name} has the advantage over it already."

    def obstacles(self, scene: Scene, vehicle: Vehicle) -> Iterator[Named]:
        target = scene.traffic.vehicles[self.target]
        rank = max(EASY, min(DAUNTING, AVERAGE + target.speed - vehicle.speed))
        yield difficulty(rank, f"speed {vehicle.speed} against {target.speed}")
        if target.has_the_advantage(vehicle):
            yield f"{target.name} has the advantage", Modifier(difficulty=1)

    async def outcome(self, scene: Scene, actor: Character, result: Result) -> None:
        vehicle, target = self.ride(scene), scene.traffic.vehicles[self.target]
        if not result.passed:
            return
        if target.has_the_advantage(vehicle):
            target.lose("advantage")
        vehicle.gain(Mark("advantage", other=target.id))
        tell(EVERYONE, lambda: f"{vehicle.name} has the advantage over {target.name}.")
