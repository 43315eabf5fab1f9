"""Getting in and out of vehicles."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turns import Deed


class Embark(Deed):
    """Getting in or out is a simple interaction."""

    vehicle: str

    needs_fight: ClassVar[bool] = False
    for_bots: ClassVar[bool] = False

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        if actor.aboard:
            return [cls(actor.id, actor.aboard)]
        rides = [] if actor.is_machine else [c for c in scene.allies(actor) if c.seats and c.able]
        return [cls(actor.id, c.id) for c in rides if c.is_machine]

    def subject(self) -> str:
        return self.vehicle

    def label(self, state: Scene) -> str:
        way = "out of" if self.actor(state).aboard else "into"
        return f"Get {way} {state.characters[self.vehicle].name}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        vehicle = scene.characters[self.vehicle]
        if places.distance(scene, actor, vehicle) > 1:
            yield f"{actor.name} must be adjacent to {vehicle.name}."
        if actor.aboard:
            return
        if not stats.speed(actor):
            yield f"{actor.name} has no Movement."
        if sum(c.aboard == vehicle.id for c in scene.present()) >= vehicle.seats:
            yield f"{vehicle.name} is full."

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        vehicle = scene.characters[self.vehicle]
        tell(actor.witnesses, lambda: f"{actor.name}: {self.label(scene)}.")
        if actor.aboard:
            actor.aboard, actor.at = "", vehicle.at and places.room_near(scene, actor, vehicle.at)
        else:
            actor.aboard, actor.at = vehicle.id, None
