"""Where a combatant can get to, as far as it knows, and at what cost."""

from collections.abc import Mapping

from nightdeck.games.cybersteel.board import hexes, masks, places
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.masks import Mask
from nightdeck.games.cybersteel.board.ways import Gait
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
        self._ways = self._ground.ways(mover.at, self._gait, most, self._barred, goal)
        self.areas: dict[int, Mask] = {}
        """Where it can stop, by cost."""
        for (cost, _), area in self._ways.reached.items():
            self._note(cost, area)

    def _note(self, cost: int, reached: Mask) -> None:
        if cost and (stops := reached & self._room):
            self.areas[cost] = self.areas.get(cost, 0) | stops

    def cost_to(self, end: Hex) -> int:
        """0 if it cannot stop there, or is there already."""
        return next((cost for cost in reversed(self.areas) if masks.has(self.areas[cost], end)), 0)

    def costs(self) -> dict[Hex, int]:
        return self._ways.costs(masks.union(self.areas.values()))

    def way_to(self, end: Hex) -> list[Hex]:
        """Without the hex that it starts from."""
        return self._ways.way_to(end)

    def beyond(self, marked: Mapping[Hex, Mask]) -> Mask:
        """The hexes whose ways take a marked step. Each direction is marked from some hexes."""
        return self._ways.beyond(marked)


def feared_by(scene: Scene, mover: Combatant) -> list[Combatant]:
    sources = [e.by for e in mover.effects if e.condition == "frightened"]
    return [foe for foe in places.known_foes(scene, mover) if foe.id in sources] if sources else []


def _nearer_to_fear(scene: Scene, mover: Combatant) -> Mask:
    return masks.union(
        masks.within(masks.footprint(source.at, 1), hexes.distance(mover.at, source.at) - 1)
        for source in feared_by(scene, mover)
        if mover.at and source.at
    )
