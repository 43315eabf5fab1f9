"""The talents that move their holder. Jump Up and Swift are with the maneuvers that they ease."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, pick
from nightdeck.games.beanstalk.catalog import Talent
from nightdeck.games.beanstalk.characters import FARTHEST_ZONE, Character
from nightdeck.games.beanstalk.combat.moving import Move, Way, leave_position
from nightdeck.games.beanstalk.combat.ranges import (
    MEDIUM,
    SHORT,
    distance,
    engage,
    on_foot,
    reveal,
    within_sight,
)
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.use import TalentUse


class Nimble(TalentUse):
    target: str
    way: Way

    rule: ClassVar[str] = "nimble"

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        return [cls(move.who, move.target, move.way) for move in Move.options(scene, holder.id)]

    @property
    def _move(self) -> Move:
        return Move(self.who, self.target, self.way)

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        return f"{super().label(state)}: {self._move.label(state)}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if actor.turn and (actor.turn.action_used or actor.turn.maneuvers_taken):
            yield f"{self.entry(scene).name} must come before any action or maneuver."
        if actor.has("immobilized"):
            yield f"{actor.name} is immobilized, and cannot move."
        yield from self._move.rule_objections(scene, actor)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.lose_aim()
        await self._move.resolve(scene, actor)
        if actor.turn:
            actor.turn.moves_left = 1


class Parkour(TalentUse):
    """Straight to a place in reach, whoever and whatever is in the way."""

    rule: ClassVar[str] = "parkour"
    reach: ClassVar[int] = SHORT

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        return [cls(holder.id)] if on_foot(scene, holder) else []

    def _places(self, scene: Scene, actor: Character) -> Iterator[tuple[Option, Character | int]]:
        """Beside somebody, or clear of everybody in a zone."""
        assert actor.zone is not None
        for other in within_sight(scene, actor):
            if SHORT <= distance(scene, actor, other) <= self.reach:
                yield Option(other.id, f"Engage {other.name}"), other
        steps = self.reach - SHORT
        for zone in range(actor.zone - steps, actor.zone + steps + 1):
            if zone == actor.zone:
                yield Option("zone:here", "A spot nearby, clear of everyone"), zone
            elif abs(zone) <= FARTHEST_ZONE:
                yield Option(f"zone:{zone}", scene.zone_name(zone)), zone

    async def resolve(self, scene: Scene, actor: Character) -> None:
        place = await pick(actor, "parkour", "Where to?", self._places(scene, actor))
        leave_position(scene, actor)
        if isinstance(place, Character):
            reveal(actor)
            engage(scene, actor, place)
            tell(actor.witnesses, lambda: f"{actor.name} engages {place.name}.")
        else:
            actor.zone = place
            tell(actor.witnesses, lambda: f"{actor.name} gets clear: {scene.zone_name(place)}.")


class ParkourImproved(Parkour):
    rule: ClassVar[str] = "parkour-improved"
    reach: ClassVar[int] = MEDIUM

    def entry(self, scene: Scene) -> Talent:
        """It is the round's one use of Parkour!, at a higher price."""
        return replace(super().entry(scene), name=self.actor(scene).talent(Parkour.rule).name)

    def label(self, state: Scene) -> str:
        return super().entry(state).name
