"""Finds a way for each line of a map that passes through no node, and through few other lines.

It works on a grid in which odd columns and rows hold nodes, and even ones are the gaps between.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import pairwise, product, repeat

Point = tuple[int, int]
Route = tuple[Point, ...]
MOST_REMEMBERED = 4096
"""Routes. A change to a large map leaves most of its lines where they were."""

_BEND, _CROSSING, _OVERLAP, _FALSE_JUNCTION, _BEHIND_A_LABEL = 2, 3, 8, 5, 60
"""What each costs, in steps of plain line. Lines that meet where either bends look joined."""
_CROWD, _HASTE = 40, 100
"""Among that many lines every way is dear, and a search would try them all. It heads for its end
so much harder, and settles for a way that is direct."""


def heading(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


@lru_cache(maxsize=MOST_REMEMBERED)
def bends_of(route: Route) -> tuple[Point, ...]:
    triples = zip(route, route[1:], route[2:], strict=False)
    return tuple(here for (x, y), here, (to_x, to_y) in triples if x != to_x and y != to_y)


def distance(one: Sequence[Point], other: Sequence[Point]) -> int:
    """Between two nodes, each given by its ends: in one column, from the top down."""
    return abs(one[0][0] - other[0][0]) + max(0, one[0][1] - other[-1][1], other[0][1] - one[-1][1])


class Wiring:
    def __init__(self, width: int, height: int, blocked: Collection[Point], lines: int = 0) -> None:
        self.width = width
        self._haste = _HASTE if lines > _CROWD else 1
        self._tolls = {at: 1 for at in product(range(width), range(height)) if at not in blocked}
        """What it costs to enter each point that is open."""
        self.used: Counter[Point] = Counter()
        self._steps: Counter[tuple[Point, Point]] = Counter()
        self._bends: set[Point] = set()
        self._reserved: set[Point] = set()
        self._labels: set[Point] = set()

    def lay(
        self, starts: Sequence[Point], ends: Sequence[Point], *, named: bool = True
    ) -> tuple[Route, int]:
        """The cheapest route, and how many earlier lines it must step aside from.

        A node's ends are in one column, from the top down.
        """
        route = self._cheapest(starts, ends)
        steps = [*pairwise(route), *pairwise(reversed(route))]
        bends = set(bends_of(route))
        touching = map(self.used.__getitem__, bends | self._bends.intersection(route))
        alongside = max([*touching, *map(self._steps.get, pairwise(route), repeat(0))])
        self._steps.update(steps)
        self.used.update(route[1:-1])
        self._bends |= bends
        for point in route[1:-1]:
            self._tolls[point] += _CROSSING
        if len(route) == 3 and route[1] not in self._reserved:
            # Between neighbours a label has only this one place, so later lines keep off it.
            self._reserved.add(route[1])
            self._tolls[route[1]] += _BEHIND_A_LABEL if named else _CROSSING
        return route, alongside

    def label(self, route: Route) -> Point:
        """The clearest and roomiest point near the middle of a route, once all have been laid."""

        def drawbacks(n: int) -> tuple[bool, int, bool, float]:
            point = route[n]
            in_a_gap = point[0] % 2 == 0
            return point in self._labels, self.used[point], in_a_gap, abs(n - (len(route) - 1) / 2)

        point = route[1 if len(route) == 3 else min(range(1, len(route) - 1), key=drawbacks)]
        self._labels.add(point)
        return point

    def _cheapest(self, starts: Sequence[Point], ends: Sequence[Point]) -> Route:
        """A* search. The gaps join up everywhere, so there is always a route.

        It is one loop with no calls of ours, since a large map takes 10,000 steps of it.
        """
        haste = self._haste
        queue: list[tuple[int, int, Route]]
        queue = [(haste * distance([at], ends), 0, (at,)) for at in starts]
        heapify(queue)
        seen: set[Route] = set()
        (end_x, top), bottom = ends[0], ends[-1][1]
        while True:
            _, cost, route = heappop(queue)
            here, step = route[-1], route[-2:]
            if here in ends:
                return route
            if step in seen:
                continue
            seen.add(step)
            x, y = here
            ahead = 2 * x - step[0][0], 2 * y - step[0][1]
            for point in (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1):
                toll = self._tolls.get(point)
                if point == step[0] or (toll is None and point not in ends):
                    continue
                total = cost + (toll or 1) + _OVERLAP * self._steps.get((here, point), 0)
                bends = ahead != point and ahead != here
                if point in self._bends or (bends and here in self.used):
                    total += _FALSE_JUNCTION
                total += _BEND * bends
                across, down = point[0] - end_x, point[1] - top
                # A tall node has an end in every other row.
                beyond = -down if down < 0 else point[1] - bottom if point[1] > bottom else down % 2
                heappush(queue, (total + haste * (abs(across) + beyond), total, (*route, point)))
