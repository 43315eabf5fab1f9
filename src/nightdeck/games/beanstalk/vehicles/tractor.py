"""A vehicle that a Tractor holds: catching it, pulling it in, and its breaking free."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Named
from nightdeck.games.beanstalk.pools import difficulty
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import Maneuver
from nightdeck.games.beanstalk.vehicles.deeds import Aboard, subject_of
from nightdeck.games.beanstalk.vehicles.moving import move, towed_by
from nightdeck.games.beanstalk.vehicles.state import Mark, Vehicle
from nightdeck.games.beanstalk.vehicles.stunts import Steering


def catch(target: Vehicle, rating: int, holder: Vehicle | None) -> None:
    if target.silhouette > rating:
        tell(EVERYONE, lambda: f"{target.name} is too large for the Tractor to hold.")
        return
    target.speed = 0
    target.gain(Mark("held", amount=rating, other=holder.id if holder else ""))
    tell(EVERYONE, lambda: f"The Tractor holds {target.name}.")


def _free(vehicle: Vehicle) -> None:
    vehicle.lose("held")
    tell(EVERYONE, lambda: f"{vehicle.name} is free of the Tractor.")


def drop_lost_holds(scene: Scene, vehicle: Vehicle) -> None:
    held = vehicle.mark("held")
    if held and held.other:
        holder = scene.traffic.vehicles.get(held.other)
        if not holder or holder.parked or holder.compromised("weapons"):
            _free(vehicle)


class BreakAway(Steering):
    title: ClassVar[str] = "Break away"

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        return [cls(actor.id)] if vehicle.mark("held") else []

    def obstacles(self, scene: Scene, vehicle: Vehicle) -> Iterator[Named]:
        yield difficulty(vehicle.amount("held"), "Tractor")

    async def outcome(self, scene: Scene, actor: Character, result: Result) -> None:
        if result.passed:
            _free(self.ride(scene))


class _OnTheLine(Aboard):
    target: str

    @classmethod
    def ways(cls, scene: Scene, actor: Character, vehicle: Vehicle) -> Iterable[Self]:
        return [cls(actor.id, towed.id) for towed in towed_by(scene, vehicle)]

    def subject(self) -> str:
        return subject_of(self.target)


class ReelIn(_OnTheLine, Maneuver):
    def label(self, state: Scene) -> str:
        return f"Pull {state.traffic.vehicles[self.target].name} a band closer"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        target = scene.traffic.vehicles[self.target]
        if target.zone == actor.zone:
            yield f"{target.name} is alongside already."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        target = scene.traffic.vehicles[self.target]
        move(scene, target, max(-1, min(1, self.ride(scene).zone - target.zone)))


class LetGo(_OnTheLine):
    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return f"Let {state.traffic.vehicles[self.target].name} go"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        _free(scene.traffic.vehicles[self.target])
