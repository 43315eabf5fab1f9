"""Ways with one turn at most, for a vehicle whose steering is damaged."""

from collections.abc import Iterator, Mapping
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise, starmap

from nightdeck.games.cybersteel.board import hexes, masks
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.masks import Mask
from nightdeck.games.cybersteel.board.paths import Reach
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turn_state import Course

MOST_TURNS = 1


def is_stiff(mover: Combatant) -> bool:
    return mover.has_injury("linkage-damage")


def course_so_far(scene: Scene, mover: Combatant) -> Course:
    """A turn's Movement is one move, however it is split."""
    return mover.this_round.course if scene.round else Course()


def oversteers(course: Course, way: list[Hex]) -> bool:
    before = course.turns
    for start, end in pairwise(way):
        course = course.after(start, end)
    return course.turns > max(before, MOST_TURNS)


def steered_reach(
    scene: Scene,
    mover: Combatant,
    most: int,
    course: Course,
    goal: Hex | None = None,
    *,
    teleport: bool = False,
) -> Reach:
    """Where the rules let it go, carrying on from `course`."""
    if is_stiff(mover) and not teleport:
        return _StiffReach(scene, mover, most, course, goal)
    return Reach(scene, mover, most, goal, teleport=teleport)


class _StiffReach(Reach):
    """It keeps whole ways, since the best one to a hex may be no use for going on from it."""

    def __init__(
        self, scene: Scene, mover: Combatant, most: int, course: Course, goal: Hex | None
    ) -> None:
        super().__init__(scene, mover, 0, None)
        assert mover.at
        self._costs, self._whole = dict[Hex, int](), dict[Hex, list[Hex]]()
        standing, running = self._ground.prices_for(self._gait)
        queue, seen = [(0, 0, course.turns, [mover.at], course)], set()
        while queue:
            spent, hazards, turns, way, course = heappop(queue)
            here, before = way[-1], way[-2] if spent else None
            if (here, before, turns) in seen:
                continue
            seen.add((here, before, turns))
            if here not in self._whole:
                self._costs[here], self._whole[here] = spent, way
                self._note(spent, masks.footprint(here, 1))
            for onward, then in _onward(here, course, goal):
                cost, hazard = (running if spent else standing)[onward]
                if cost and spent + cost <= most and not masks.has(self._barred, onward):
                    rank = spent + cost, hazards + hazard, then.turns
                    heappush(queue, (*rank, [*way, onward], then))

    def costs(self) -> dict[Hex, int]:
        stops = masks.union(self.areas.values())
        return {hex: cost for hex, cost in self._costs.items() if masks.has(stops, hex)}

    def way_to(self, end: Hex) -> list[Hex]:
        return self._whole[end][1:]

    def beyond(self, marked: Mapping[Hex, Mask]) -> Mask:
        @cache
        def is_marked(start: Hex, end: Hex) -> bool:
            return masks.has(marked[end[0] - start[0], end[1] - start[1]], start)

        ways = self._whole.items()
        return masks.of(hex for hex, way in ways if any(starmap(is_marked, pairwise(way))))


def _onward(here: Hex, course: Course, goal: Hex | None) -> Iterator[tuple[Hex, Course]]:
    """Once it has no turn left, it goes straight on, which is of use only toward the goal."""
    if course.heading and course.turns >= MOST_TURNS:
        (q, r), far = course.heading, hexes.distance(here, goal) if goal else 0
        if not goal or hexes.shifted(here, (q * far, r * far)) == goal != here:
            yield hexes.shifted(here, course.heading), course
    else:
        yield from ((hex, course.after(here, hex)) for hex in hexes.neighbours(here))
