"""Where a combatant can get to, as far as it knows, and at what cost."""

from collections.abc import Callable

from nightdeck.games.cybersteel.board import hexes, masks, places
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.masks import Mask
from nightdeck.games.cybersteel.board.ways import Gait, Ways, way_to
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene


def flying(mover: Combatant) -> bool:
    return "flies" in mover.traits and not (mover.down or mover.has("prone"))


def _gait_of(scene: Scene, mover: Combatant, *, teleport: bool = False) -> Gait:
    mode = "crawl" if mover.has("prone") else "walk"
    if teleport or flying(mover):
        mode = "teleport" if teleport else "fly-stormy" if scene.board.stormy else "fly"
    return Gait(
        across=places.across(mover),
        reflex=mover.attributes.reflex,
        mode=mode,
        climbing_gear=bool(scene.carries(mover, "climbing-gear")),
        can_climb=mover.body != "vehicle" and not mover.forbidden_by(["climb"]),
        rough_doubled=mover.has_injury("suspension-fracture"),
        running=mover.this_round.moved > 0,
    )


class Reach:
    """One may pass through allies, but not through enemies (ruling occupied-hexes).

    With a `goal`, it answers for that hex alone.
    """

    def __init__(
        self, scene: Scene, mover: Combatant, most: int, goal: Hex | None, *, teleport: bool = False
    ) -> None:
        assert mover.at
        known = [c for c in places.obstacles(scene, mover) if not places.hidden_from(mover, c)]
        foes = [] if teleport else [c for c in known if c.side != mover.side]
        self._barred = places.anchors_on(scene, mover, foes) | _nearer_to_fear(scene, mover)
        self._ground, self._gait = places.ground(scene), _gait_of(scene, mover, teleport=teleport)
        footing = places.footing(scene, mover, flies=flying(mover))
        self._room = footing & ~places.anchors_on(scene, mover, known)
        most = 0 if goal and not masks.has(self._room, goal) else most
        self.ways: Ways = self._ground.ways(mover.at, self._gait, most, self._barred, goal)

    def can_stop(self, hex: Hex) -> bool:
        return hex in self.ways and masks.has(self._room, hex)

    def costs(self) -> dict[Hex, int]:
        ways = self.ways.items()
        return {hex: step.cost for hex, step in ways if step.cost and self.can_stop(hex)}

    def way_to(self, end: Hex) -> list[Hex]:
        """Without the hex that it starts from."""
        return way_to(self.ways, end)

    def beyond(self, marked: Callable[[Hex, Hex], bool]) -> set[Hex]:
        """The hexes whose ways take a step that is marked."""
        found: set[Hex] = set()
        for hex, step in self.ways.items():
            if step.before and (step.before in found or marked(step.before, hex)):
                found.add(hex)
        return found


def feared_by(scene: Scene, mover: Combatant) -> list[Combatant]:
    sources = [e.by for e in mover.effects if e.condition == "frightened"]
    return [foe for foe in places.known_foes(scene, mover) if foe.id in sources] if sources else []


def _nearer_to_fear(scene: Scene, mover: Combatant) -> Mask:
    return masks.union(
        masks.within(masks.footprint(source.at, 1), hexes.distance(mover.at, source.at) - 1)
        for source in feared_by(scene, mover)
        if mover.at and source.at
    )
