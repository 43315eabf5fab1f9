"""Moving of one's own accord across the map."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.errors import Impossible
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.board.hexes import Hex, HexName
from nightdeck.games.cybersteel.board.paths import Reach, feared_by
from nightdeck.games.cybersteel.catalog import Component
from nightdeck.games.cybersteel.combat.steering import (
    course_so_far,
    is_stiff,
    oversteers,
    steered_reach,
)
from nightdeck.games.cybersteel.combat.steps import travel
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turn_state import Course, FreeMove
from nightdeck.games.cybersteel.turns import Deed, Maneuver, hexes_left, spend_hexes
from nightdeck.names import counted, listed

DISENGAGE_METRES = 2
UNLIMITED = 300
"""As far as anybody goes outside a fight, or with the GM's leave."""


def allowance(scene: Scene, mover: Combatant) -> tuple[int, int]:
    """Without the Main Action, and with it."""
    return hexes_left(scene, mover) if scene.round else (UNLIMITED, UNLIMITED)


class Move(Deed):
    """With no hex given it stays where it is."""

    to: HexName = ""

    spends: ClassVar[Component] = "movement"
    needs_fight: ClassVar[bool] = False
    always_offered: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        return [cls(actor.id)] if actor.at else []

    def label(self, state: Scene) -> str:
        return f"Move to {self.to.upper()}" if self.to else "Move"

    def cost(self, state: Scene) -> str:
        if not (state.round and self.to):
            return "Movement" if state.round else ""
        cost, actor = self._route(state)[1], self.actor(state)
        main = " and the Main Action" * (cost > self._allowance(state, actor)[0])
        return f"{counted(cost, 'hex', 'hexes')} of Movement{main}"

    def _allowance(self, scene: Scene, actor: Combatant) -> tuple[int, int]:
        return allowance(scene, actor)

    def _course(self, scene: Scene, actor: Combatant) -> Course:
        return course_so_far(scene, actor)

    def _teleports(self, actor: Combatant) -> bool:
        return False

    def _reaches(self, scene: Scene, actor: Combatant, end: Hex) -> Iterator[Reach]:
        """What the rules allow comes first, and then what the GM could."""
        course, teleport = self._course(scene, actor), self._teleports(actor)
        for most in (self._allowance(scene, actor)[1], UNLIMITED):
            yield steered_reach(scene, actor, most, course, end, teleport=teleport)
            if is_stiff(actor):
                yield Reach(scene, actor, most, end, teleport=teleport)

    def _route(self, scene: Scene) -> tuple[list[Hex], int]:
        """The way and its cost. Not even the GM can walk through a wall, but can place a token."""
        actor = self.actor(scene)
        end = places.ground(scene).named(self.to) if self.to else actor.at
        if not end or end == actor.at:
            return [], 0
        for reach in self._reaches(scene, actor, end):
            if cost := reach.cost_to(end):
                return reach.way_to(end), cost
        fear = ", and Frightened bars going nearer its source" * bool(feared_by(scene, actor))
        raise Impossible(f"{actor.name} has no way to {self.to.upper()}, or no room there{fear}.")

    def budget_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        return too_far(scene, actor, self._route(scene)[1], self._allowance(scene, actor)[1])

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if not (actor.at and is_stiff(actor)) or self._teleports(actor):
            return
        if oversteers(self._course(scene, actor), [actor.at, *self._route(scene)[0]]):
            yield "Linkage damage allows one turn in a move, even a split one. That way takes more."

    def pay(self, scene: Scene, actor: Combatant) -> None:
        """Paid for as it resolves, since paying can change the way."""

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        way, cost = self._route(scene)
        if way:
            spend_hexes(scene, actor, cost)
            await travel(scene, actor, way, safe=False)


def too_far(scene: Scene, actor: Combatant, cost: int, most: int) -> Iterator[str]:
    if not (scene.pool_of(actor).turn or actor.free_move):
        yield f"It is not {scene.pool_of(actor).name}'s turn."
    elif not most:
        held = listed(source for source, rule in actor.rules() if rule.speed == "none")
        why = f": {held}" if held else " left" * bool(stats.speed(actor))
        yield f"{actor.name} has no Movement{why}."
    elif cost > most:
        yield f"That costs {cost} hexes, and {actor.name} has {most} at most."


class Shift(Move):
    """The safe movement that a Disengage or a Talent has given."""

    spends: ClassVar[Component] = "free"
    tags: ClassVar[tuple[str, ...]] = ("shift",)

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        return [cls(actor.id)] if actor.at and actor.free_move else []

    def label(self, state: Scene) -> str:
        free = self.actor(state).free_move
        verb = "Teleport" if free and free.teleport else "Shift"
        return f"{verb} to {self.to.upper()}" if self.to else verb

    def cost(self, state: Scene) -> str:
        return f"up to {self._allowance(state, self.actor(state))[1]} hexes, safely"

    def _allowance(self, scene: Scene, actor: Combatant) -> tuple[int, int]:
        return free_hexes(actor), free_hexes(actor)

    def _course(self, scene: Scene, actor: Combatant) -> Course:
        return Course()

    def _teleports(self, actor: Combatant) -> bool:
        return bool(actor.free_move and actor.free_move.teleport)

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        way, free = self._route(scene)[0], actor.free_move
        if way and free:
            actor.free_move = None
            await travel(scene, actor, way[-1:] if free.teleport else way, safe=True)


def free_hexes(mover: Combatant) -> int:
    free = mover.free_move
    if not free or mover.has("grabbed"):
        return 0
    return free.hexes if free.teleport or stats.speed(mover) else 0


class Disengage(Maneuver):
    for_bots: ClassVar[bool] = False

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        return [cls(actor.id)] if places.threats(scene, actor) and not actor.aboard else []

    def label(self, state: Scene) -> str:
        distance = counted(stats.in_hexes(state, DISENGAGE_METRES), "hex", "hexes")
        return f"Disengage, to Shift {distance}"

    def component(self, scene: Scene) -> Component:
        return "movement" if scene.switched("disengage-cost") else "maneuver"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if not stats.speed(actor):
            yield f"{actor.name} has no Movement."

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        actor.free_move = FreeMove(stats.in_hexes(scene, DISENGAGE_METRES))
        tell(actor.witnesses, lambda: f"{actor.name} Disengages.")
