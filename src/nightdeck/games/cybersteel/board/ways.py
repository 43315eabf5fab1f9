"""What each hex costs a mover, and its cheapest ways across a map."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from msgspec import Struct

from nightdeck.games.cybersteel.board import hexes, masks
from nightdeck.games.cybersteel.board.catalog import BY_SYMBOL, MOVEMENT, Terrain
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.masks import Mask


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
Price = tuple[int, int]
"""Hexes of Movement, and hazards. Of two ways at the same cost, the safer is the cheaper."""

_BACK = sorted(hexes.DIRECTIONS.values())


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


class Prices(dict[Hex, Price]):
    """What one gait pays to enter each hex, or 0 if it cannot. A token pays for its dearest hex."""

    def __init__(self, painted: Mapping[str, Mask], gait: Gait) -> None:
        costing, hazards = defaultdict[int, Mask](int), 0
        for symbol, mask in painted.items():
            costing[_cost(BY_SYMBOL[symbol], gait)] |= mask
            hazards |= mask * BY_SYMBOL[symbol].hazard
        costing.pop(0, None)
        left = masks.anchors_within(masks.union(costing.values()), gait.across)
        hazards = masks.anchors_on(hazards, gait.across)
        self.areas: dict[Price, Mask] = {}
        for cost in sorted(costing, reverse=True):
            area = left & masks.anchors_on(costing[cost], gait.across)
            left ^= area
            self.areas |= {(cost, 0): area & ~hazards, (cost, 1): area & hazards}
        self.areas = {price: area for price, area in self.areas.items() if area}

    def __missing__(self, anchor: Hex) -> Price:
        found = (price for price, area in self.areas.items() if masks.has(area, anchor))
        return self.setdefault(anchor, next(found, (0, 0)))


class Search:
    """It spreads from one hex, reaching at once all those that are the same price away.

    The first step is paid for at `standing` prices, and the rest at `running` ones.
    """

    def __init__(self, start: Hex, standing: Prices, running: Prices) -> None:
        self._start, self._standing, self._running = start, standing, running
        self._reached: dict[Price, Mask] = {}

    def _spread(self, most: int, barred: Mask) -> Iterator[tuple[Price, Mask]]:
        """Cheapest first."""
        queue, due = [(0, 0)], {(0, 0): masks.footprint(self._start, 1)}
        closed = barred & ~due[0, 0]
        while queue:
            spent, hazards = price = heappop(queue)
            if not (reached := due[price] ^ due[price] & closed):
                continue
            self._reached[price], closed = reached, closed | reached
            yield price, reached
            onward = masks.around(reached)
            onward ^= onward & closed
            for (cost, hazard), area in (self._running if spent else self._standing).areas.items():
                if spent + cost <= most and (entered := onward & area):
                    if (then := (spent + cost, hazards + hazard)) not in due:
                        heappush(queue, then)
                    due[then] = due.get(then, 0) | entered

    def _back_from(self, hex: Hex, price: Price) -> tuple[Hex, Price]:
        """The hex before it on its way, and the price of that. Of several, always the same one."""
        for q, r in _BACK:
            before = hex[0] + q, hex[1] + r
            cost, hazard = (self._standing if before == self._start else self._running)[hex]
            earlier = price[0] - cost, price[1] - hazard
            if cost and masks.has(self._reached.get(earlier, 0), before):
                return before, earlier
        raise AssertionError

    def everywhere(self, most: int, barred: Mask) -> Ways:
        """Cheapest first."""
        return {
            hex: Step(price[0], self._back_from(hex, price)[0] if price[0] else None)
            for price, reached in self._spread(most, barred)
            for hex in sorted(masks.few(reached))
        }

    def toward(self, goal: Hex, most: int, barred: Mask) -> Ways:
        """The start and, if there is a way to the goal, the hexes on it."""
        found = (price for price, reached in self._spread(most, barred) if masks.has(reached, goal))
        hex, price, steps = goal, next(found, (0, 0)), []
        while price[0]:
            before, earlier = self._back_from(hex, price)
            steps.append((hex, Step(price[0], before)))
            hex, price = before, earlier
        return {self._start: Step(0, None), **dict(reversed(steps))}

    def costs(self, most: int) -> dict[Hex, int]:
        return {hex: cost for (cost, _), mask in self._spread(most, 0) for hex in masks.few(mask)}


def way_to(ways: Ways, end: Hex) -> list[Hex]:
    """Without the hex that it starts from."""
    way = []
    while (before := ways[end].before) is not None:
        way.append(end)
        end = before
    return way[::-1]
