"""What follows from a map's terrain alone. It is worked out once for each map."""

from collections.abc import Iterator
from functools import lru_cache, partial
from heapq import heappop, heappush
from typing import NamedTuple

from msgspec import Struct

from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.board import hexes
from nightdeck.games.cybersteel.board.catalog import BY_SYMBOL, MOVEMENT, Terrain
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.sight import OPEN, Sight, sight_along


class Gait(NamedTuple):
    """All about a mover that bears on what a hex costs it."""

    across: int = 1
    reflex: int = 0
    mode: str = "walk"
    """Or "crawl", "fly", "fly-stormy" or "teleport"."""
    climbing_gear: bool = False
    can_climb: bool = True
    rough_doubled: bool = False
    running: bool = False
    """It has moved already this turn, and so has a running start."""


class Step(Struct, gc=False):
    cost: int
    """Of the whole way here."""
    before: Hex | None


Ways = dict[Hex, Step]


class Ground:
    def __init__(self, rows: tuple[str, ...]) -> None:
        self.terrain: dict[Hex, Terrain] = {
            hexes.at_offset(column, row): BY_SYMBOL[symbol]
            for row, symbols in enumerate(rows)
            for column, symbol in enumerate(symbols)
        }
        self.symbols = {hex: each.symbol for hex, each in self.terrain.items()}
        self.sight = lru_cache(maxsize=20_000)(self._sight)
        self.ways = lru_cache(maxsize=256)(self._ways)
        self.steps_from = lru_cache(maxsize=256)(self._steps_from)
        self.farthest_from = lru_cache(maxsize=16)(self._farthest_from)
        self._by_distance = lru_cache(maxsize=16)(self._sorted_by_distance)
        self.costs = lru_cache(maxsize=64)(partial(_Costs, self.terrain))

    def named(self, name: str) -> Hex:
        hex = hexes.named(name)
        if hex not in self.terrain:
            last = hexes.name_of(next(reversed(self.terrain))) if self.terrain else ""
            raise BadInput(f"the map runs from A1 to {last}" if last else "there is no map")
        return hex

    def fits(self, anchor: Hex, across: int) -> bool:
        under = [self.terrain.get(hex) for hex in hexes.footprint(anchor, across)]
        return all(terrain and not terrain.solid for terrain in under)

    def nearest_first(self, wanted: Hex) -> Iterator[Hex]:
        """The wanted hex usually will do, and a large map is slow to sort."""
        if wanted in self.terrain:
            yield wanted
        yield from self._by_distance(wanted)

    def _sorted_by_distance(self, start: Hex) -> list[Hex]:
        return sorted(self.terrain, key=partial(hexes.distance, start))

    def _farthest_from(self, start: Hex) -> Hex:
        return max(self.terrain, key=partial(hexes.distance, start))

    def _sight(self, start: Hex, end: Hex) -> Sight:
        lines = ([*hexes.between(start, end, side), end] for side in (1, -1))
        return sight_along(*["".join([self.symbols.get(h, OPEN) for h in line]) for line in lines])

    def _ways(
        self, start: Hex, gait: Gait, most: int, barred: frozenset[Hex], goal: Hex | None = None
    ) -> Ways:
        """The cheapest way to each hex that costs no more than `most`, until `goal` is reached.

        Of two ways at the same cost, the one through fewer hazards is taken.
        """
        running, standing = self.costs(gait._replace(running=True)), self.costs(gait)
        ways: Ways = {}
        best = {start: (0, 0, start)}
        queue = [(0, 0, 0, start)]
        while queue and goal not in ways:
            _, spent, hazards, hex = heappop(queue)
            if hex in ways:
                continue
            ways[hex] = Step(spent, best[hex][2] if spent else None)
            costs = running if spent else standing
            for onward in hexes.neighbours(hex):
                if onward in ways or onward in barred:
                    continue
                cost, hazard = costs[onward]
                way = spent + cost, hazards + hazard, hex
                if cost and way[0] <= most and way <= best.get(onward, way):
                    best[onward] = way
                    at_least = way[0] + (hexes.distance(onward, goal) if goal else 0)
                    heappush(queue, (at_least, way[0], way[1], onward))
        return ways

    def _steps_from(self, start: Hex) -> dict[Hex, int]:
        """How far each hex is on foot, however far that is."""
        ways = self._ways(start, Gait(), 10 * len(self.terrain), frozenset())
        return {hex: step.cost for hex, step in ways.items()}


class _Costs(dict[Hex, tuple[int, bool]]):
    """What one gait pays to enter each hex, or 0 if it cannot, and whether a hazard is there."""

    def __init__(self, terrain: dict[Hex, Terrain], gait: Gait) -> None:
        self._terrain, self._across = terrain, gait.across
        self._by_symbol = {id: (_cost(each, gait), each.hazard) for id, each in BY_SYMBOL.items()}

    def __missing__(self, anchor: Hex) -> tuple[int, bool]:
        dearest, hazardous = 0, False
        for terrain in map(self._terrain.get, hexes.footprint(anchor, self._across)):
            cost, hazard = self._by_symbol[terrain.symbol] if terrain else (0, False)
            if not cost:
                return 0, False
            dearest, hazardous = max(dearest, cost), hazardous or hazard
        return self.setdefault(anchor, (dearest, hazardous))


def _cost(terrain: Terrain, gait: Gait) -> int:
    """0 where it cannot go."""
    movement = terrain.movement
    if terrain.solid:
        return int(gait.mode == "teleport" and not terrain.opaque)
    if gait.mode in ("fly", "fly-stormy", "teleport"):
        movement = gait.mode
    elif movement.startswith("climb") and not gait.can_climb:
        return 0
    elif movement == "climb-rough" and gait.climbing_gear:
        movement = "climb-gear"
    elif movement == "jump-standing" and gait.running:
        movement = "jump-running"
    cost = MOVEMENT[movement].cost_for(gait.reflex) or 0
    if cost and gait.mode == "crawl":
        return max(cost, MOVEMENT["crawl"].cost or 0)
    return cost * 2 if movement == "rough" and gait.rough_doubled else cost


@lru_cache(maxsize=16)
def ground_of(rows: tuple[str, ...]) -> Ground:
    return Ground(rows)


def way_to(ways: Ways, end: Hex) -> list[Hex]:
    """Without the hex that it starts from."""
    way = []
    while (before := ways[end].before) is not None:
        way.append(end)
        end = before
    return way[::-1]
