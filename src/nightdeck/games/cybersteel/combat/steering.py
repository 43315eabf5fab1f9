"""Ways with one turn at most, for a vehicle whose steering is damaged."""

from collections.abc import Callable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise, starmap

from nightdeck.games.cybersteel.board import hexes, masks
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.paths import Reach
from nightdeck.games.cybersteel.board.ways import Step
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
        self.ways, self._whole = {}, dict[Hex, list[Hex]]()
        standing, running = self._ground.prices_for(self._gait)
        queue, seen = [(0, 0, course.turns, [mover.at], course)], set()
        while queue:
            spent, hazards, turns, way, course = heappop(queue)
            here, before = way[-1], way[-2] if spent else None
            if (here, before, turns) in seen:
                continue
            seen.add((here, before, turns))
            self.ways.setdefault(here, Step(spent, before))
            self._whole.setdefault(here, way)
            for onward, then in _onward(here, course, goal):
                cost, hazard = (running if spent else standing)[onward]
                if cost and spent + cost <= most and not masks.has(self._barred, onward):
                    rank = spent + cost, hazards + hazard, then.turns
                    heappush(queue, (*rank, [*way, onward], then))

    def way_to(self, end: Hex) -> list[Hex]:
        return self._whole[end][1:]

    def beyond(self, marked: Callable[[Hex, Hex], bool]) -> set[Hex]:
        marked = cache(marked)
        return {hex for hex, way in self._whole.items() if any(starmap(marked, pairwise(way)))}


def _onward(here: Hex, course: Course, goal: Hex | None) -> Iterator[tuple[Hex, Course]]:
    """Once it has no turn left, it goes straight on, which is of use only toward the goal."""
    if course.heading and course.turns >= MOST_TURNS:
        (q, r), far = course.heading, hexes.distance(here, goal) if goal else 0
        if not goal or hexes.shifted(here, (q * far, r * far)) == goal != here:
            yield hexes.shifted(here, course.heading), course
    else:
        yield from ((hex, course.after(here, hex)) for hex in hexes.neighbours(here))
