"""Finds a way for each line of a map that passes through no node, and through few other lines.

It works on a grid in which odd columns and rows hold nodes, and even ones are the gaps between.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import pairwise

Point = tuple[int, int]
Route = tuple[Point, ...]

_BEND, _CROSSING, _OVERLAP, _FALSE_JUNCTION, _BEHIND_A_LABEL = 2, 3, 8, 5, 60
"""What each costs, in steps of plain line. Lines that meet where either bends look joined."""
_FAR, _HASTE = 24, 1000
"""A line longer than the first heads for its end that much harder. Only huge maps have any."""
_HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def heading(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def straight_runs(route: Route) -> Iterator[tuple[Point, Point]]:
    bends = (
        here
        for before, here, after in zip(route, route[1:], route[2:], strict=False)
        if heading(before, here) != heading(here, after)
    )
    return pairwise([route[0], *bends, route[-1]])


def distance(point: Point, ends: Iterable[Point]) -> int:
    return min(abs(point[0] - x) + abs(point[1] - y) for x, y in ends)


class Wiring:
    def __init__(self, width: int, height: int, blocked: Collection[Point]) -> None:
        self.width, self.height, self._blocked = width, height, blocked
        self.used: Counter[Point] = Counter()
        self._steps: Counter[frozenset[Point]] = Counter()
        self._bends: set[Point] = set()
        self._reserved: set[Point] = set()
        self._labels: set[Point] = set()

    def lay(self, starts: Sequence[Point], ends: Sequence[Point]) -> tuple[Route, int]:
        """The cheapest route, and how many earlier lines it must step aside from."""
        route = self._cheapest(starts, ends)
        steps = [frozenset(step) for step in pairwise(route)]
        bends = {end for _, end in straight_runs(route)} - {route[-1]}
        touching = (self.used[point] for point in route if point in bends or point in self._bends)
        alongside = max([*touching, *(self._steps[step] for step in steps)])
        self._steps.update(steps)
        self.used.update(route[1:-1])
        self._bends |= bends
        if len(route) == 3:
            # Between neighbours a label has only this one place, so later lines keep off it.
            self._reserved.add(route[1])
        return route, alongside

    def label(self, route: Route) -> Point:
        """The clearest and roomiest point near the middle of a route, once all have been laid."""

        def drawbacks(n: int) -> tuple[bool, int, bool, float]:
            point = route[n]
            in_a_gap = point[0] % 2 == 0
            return point in self._labels, self.used[point], in_a_gap, abs(n - (len(route) - 1) / 2)

        point = route[min(range(1, len(route) - 1), key=drawbacks)]
        self._labels.add(point)
        return point

    def _cheapest(self, starts: Sequence[Point], ends: Sequence[Point]) -> Route:
        """A* search. The gaps join up everywhere, so there is always a route."""
        queue: list[tuple[int, int, Route]] = [(distance(s, ends), 0, (s,)) for s in starts]
        heapify(queue)
        haste = _HASTE if queue[0][0] > _FAR else 1
        seen: set[Route] = set()
        while True:
            _, cost, route = heappop(queue)
            if route[-1] in ends:
                return route
            if route[-2:] in seen:
                continue
            seen.add(route[-2:])
            for point in self._neighbours(route[-1]):
                if point in ends or point not in self._blocked:
                    total = cost + self._cost(route, point)
                    heappush(queue, (total + haste * distance(point, ends), total, (*route, point)))

    def _neighbours(self, point: Point) -> Iterator[Point]:
        around = ((point[0] + dx, point[1] + dy) for dx, dy in _HEADINGS)
        return ((x, y) for x, y in around if 0 <= x < self.width and 0 <= y < self.height)

    def _cost(self, route: Route, point: Point) -> int:
        bends = len(route) > 1 and heading(*route[-2:]) != heading(route[-1], point)
        looks_joined = point in self._bends or (bends and route[-1] in self.used)
        return (
            1
            + _FALSE_JUNCTION * looks_joined
            + _BEND * bends
            + _CROSSING * self.used[point]
            + _OVERLAP * self._steps[frozenset((route[-1], point))]
            + _BEHIND_A_LABEL * (point in self._reserved)
        )
