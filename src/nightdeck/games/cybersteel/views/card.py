"""What a seat may know of one combatant, and of where it can go."""

from msgspec import Struct

from nightdeck.engine.cards import Tag
from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.board import areas, hexes, places
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.paths import Reach
from nightdeck.games.cybersteel.board.sight import Sight
from nightdeck.games.cybersteel.catalog import Talent
from nightdeck.games.cybersteel.combat.harm import state_of
from nightdeck.games.cybersteel.combat.moving import UNLIMITED, allowance, free_hexes
from nightdeck.games.cybersteel.combat.steering import course_so_far, steered_reach
from nightdeck.games.cybersteel.combat.steps import provoking
from nightdeck.games.cybersteel.combat.targeting import COVER_NAMES
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turn_state import Course, Turn
from nightdeck.games.cybersteel.views.board import Destinations
from nightdeck.games.cybersteel.views.sheet import Sheet
from nightdeck.games.cybersteel.views.tags import tags


class Vitals(Struct):
    name: str
    current: int
    maximum: int
    temporary: int


class Card(Lazy):
    id: str
    side: str
    knows_numbers: bool

    def __init__(
        self, scene: Scene, combatant: Combatant, seat: str, viewer: Combatant | None = None
    ) -> None:
        self._scene, self._combatant, self._seat, self._viewer = scene, combatant, seat, viewer
        self.id, self.side = combatant.id, combatant.side
        self.knows_numbers = seat == GM or combatant.side == "crew"

    @property
    def _own(self) -> bool:
        """The seat may act for it."""
        return self._seat in (GM, self._combatant.seat)

    @part
    def located(self) -> bool:
        """The seat knows where it is."""
        if self.knows_numbers or not self._combatant.has("hidden"):
            return True
        mine = (c for c in self._scene.characters.values() if c.seat == self._seat)
        return any(not places.hidden_from(each, self._combatant) for each in mine)

    @property
    def anchor(self) -> Hex | None:
        return self._combatant.at if self.located else None

    def distance_to(self, other: "Card") -> int:
        """For two that are located."""
        return places.distance(self._scene, self._combatant, other._combatant)

    def sight_of(self, other: "Card") -> Sight:
        return places.sight(self._scene, self._combatant, other._combatant)

    def cover_of(self, other: "Card") -> str:
        return COVER_NAMES[self.sight_of(other).cover]

    def can_target(self, other: "Card") -> bool:
        return not places.hidden_from(self._combatant, other._combatant)

    def has(self, condition: str) -> bool:
        return self._combatant.has(condition)

    @property
    def turned(self) -> bool:
        return self._combatant.turned

    @part
    def name(self) -> str:
        return self._combatant.name

    @part
    def concept(self) -> str:
        return self._combatant.concept if self.knows_numbers else ""

    @part
    def is_operator(self) -> bool:
        return self._combatant.is_operator

    @part
    def is_machine(self) -> bool:
        return self._combatant.is_machine

    @part
    def controller(self) -> str:
        controller = self._scene.characters.get(self._combatant.controller)
        return controller.id if controller and (self._seat == GM or not controller.secret) else ""

    @part
    def aboard(self) -> str:
        return self._combatant.aboard

    @part
    def size(self) -> str:
        return self._combatant.size

    @part
    def hexes(self) -> list[str]:
        """Those under its token, the top left first. None, if it has no token for this seat."""
        shown = self.anchor and not self.left
        under = places.occupied(self._scene, self._combatant) if shown else []
        return [hexes.name_of(hex) for hex in under]

    @part
    def armor_tier(self) -> int:
        return stats.armor_tier(self._scene, self._combatant)

    @part
    def range(self) -> int | None:
        """From the viewer."""
        viewer = self._viewer
        known = viewer and viewer is not self._combatant and self.located
        return places.distance(self._scene, viewer, self._combatant) if viewer and known else None

    @part
    def engaged(self) -> list[str]:
        foes = (
            places.threats(self._scene, self._combatant) if self.knows_numbers and self.able else []
        )
        return [foe.name for foe in foes if Card(self._scene, foe, self._seat).located]

    @part
    def health(self) -> str:
        return state_of(self._combatant)

    @part
    def able(self) -> bool:
        return self._combatant.able

    @part
    def left(self) -> bool:
        return self._combatant.left

    @part
    def tags(self) -> list[Tag]:
        return list(tags(self._scene, self._combatant))

    @part
    def acted(self) -> bool:
        return self._combatant.this_round.acted

    @part
    def secret(self) -> bool:
        return self._combatant.secret

    @part
    def vitals(self) -> Vitals | None:
        me = self._combatant
        return (
            Vitals(me.vital, me.current, me.maximum, me.temporary) if self.knows_numbers else None
        )

    @part
    def sheet(self) -> Sheet | None:
        return Sheet(self._scene, self._combatant, self._seat) if self._own else None

    @part
    def turn(self) -> Turn | None:
        """The pool that it spends from, which for a Controlled Machine is its operator's."""
        return self._scene.pool_of(self._combatant).turn if self._own else None

    @part
    def bonus_actions(self) -> int:
        return self._scene.pool_of(self._combatant).bonus_actions if self._own else 0

    @property
    def main_actions(self) -> int:
        """Left to spend, with those that Criticals have earned."""
        return bool(self.turn and self.turn.main) + self.bonus_actions

    @part
    def hexes_left(self) -> tuple[int, int]:
        """Without the Main Action, and with it."""
        return allowance(self._scene, self._combatant) if self._own and self.able else (0, 0)

    def _reach(self, most: int, goal: Hex | None = None) -> Reach:
        scene, me = self._scene, self._combatant
        return steered_reach(scene, me, most, course_so_far(scene, me), goal)

    def way_to(self, end: Hex) -> list[Hex]:
        """From where it stands, however far that is. Empty if it could not stop there."""
        if not self.anchor or self.anchor == end:
            return []
        reach = self._reach(UNLIMITED, end)
        return [self.anchor, *reach.way_to(end)] if reach.cost_to(end) else []

    def area_of(self, talent: Talent, point: Hex) -> list[Hex]:
        return areas.area(self._scene, self._combatant, talent, point)

    def costs_within(self, most: int) -> dict[Hex, int]:
        if not (self.anchor and most):
            return {}
        return steered_reach(self._scene, self._combatant, most, Course()).costs()

    def within(self, most: int) -> Destinations:
        """Where so much Movement would take it, if it had that."""
        reach = steered_reach(self._scene, self._combatant, most, Course()) if self.anchor else None
        return Destinations(reach.areas if reach else {}, most, 0)

    @property
    def reachable(self) -> Destinations:
        """Where `move` can take it. Not a part, since only a token that is tapped needs it."""
        plain, most = self.hexes_left
        if not (most and self.anchor):
            return Destinations({}, 0, 0)
        reach = self._reach(most)
        return Destinations(reach.areas, plain, provoking(self._scene, self._combatant, reach))

    @part
    def shifts(self) -> dict[str, int]:
        """Where `shift` can take it, and at what cost."""
        me = self._combatant
        if not (self._own and me.at and me.free_move):
            return {}
        teleport = me.free_move.teleport
        reach = steered_reach(self._scene, me, free_hexes(me), Course(), teleport=teleport)
        return {hexes.name_of(hex): cost for hex, cost in reach.costs().items()}
