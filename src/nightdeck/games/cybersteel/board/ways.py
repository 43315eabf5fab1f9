"""What each hex costs a mover, and its cheapest ways across a map."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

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


Price = tuple[int, int]
"""Hexes of Movement, and hazards. Of two ways at the same cost, the safer is the cheaper."""

_STEPS = sorted(hexes.DIRECTIONS.values(), reverse=True)
"""Of two last steps at the same price, the earlier of these is taken."""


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


class Ways:
    """The cheapest from one hex, up to a cost of `most`, or until they get to `goal`.

    They spread to all the hexes of one price at once. The first step has prices of its own.
    """

    def __init__(
        self, start: Hex, prices: tuple[Prices, Prices], most: int, barred: Mask, goal: Hex | None
    ) -> None:
        self.reached: dict[Price, Mask] = {}
        """Cheapest first."""
        self._entered = defaultdict[Price, dict[Price, Mask]](dict)
        """At each price, the hexes that can be stepped into from those at an earlier one."""
        self._entered[0, 0][0, 0] = here = masks.footprint(start, 1)
        queue, free = [(0, 0)], (masks.FRAME & ~barred) | here
        wanted = masks.footprint(goal, 1) if goal else 0
        while queue:
            spent, hazards = price = heappop(queue)
            if not (reached := free & masks.union(self._entered[price].values())):
                continue
            self.reached[price], free = reached, free ^ reached
            if reached & wanted:
                break
            onward = masks.around(reached) & free
            for (cost, hazard), area in prices[spent > 0].areas.items():
                if spent + cost <= most and (entered := onward & area):
                    if (then := (spent + cost, hazards + hazard)) not in self._entered:
                        heappush(queue, then)
                    self._entered[then][price] = entered

    def _last_steps(self, price: Price, ends: Mask) -> Iterator[tuple[Hex, Price, Mask]]:
        """Some hexes of one price, by the step into them and the price before it."""
        for step in _STEPS if price[0] else ():
            for earlier, entered in self._entered[price].items():
                if found := ends & entered & masks.moved(self.reached[earlier], step):
                    ends ^= found
                    yield step, earlier, found

    def costs(self, among: Mask) -> dict[Hex, int]:
        """Cheapest first."""
        areas = self.reached.items()
        return {hex: cost for (cost, _), area in areas for hex in sorted(masks.few(area & among))}

    def way_to(self, end: Hex) -> list[Hex]:
        """Without the hex that it starts from."""
        price = next(each for each in reversed(self.reached) if masks.has(self.reached[each], end))
        way = []
        while price[0]:
            way.append(end)
            step, price, _ = next(self._last_steps(price, masks.footprint(end, 1)))
            end = end[0] - step[0], end[1] - step[1]
        return way[::-1]

    @cached_property
    def _by_last_step(self) -> dict[Hex, Mask]:
        found = dict.fromkeys(_STEPS, 0)
        for price, reached in self.reached.items():
            for step, _, ends in self._last_steps(price, reached):
                found[step] |= ends
        return found

    def _after(self, taken_from: Mapping[Hex, Mask]) -> Mask:
        """The hexes whose last step is one of these."""
        last_steps = self._by_last_step.items()
        return masks.union(masks.moved(taken_from[step], step) & ends for step, ends in last_steps)

    def beyond(self, marked: Mapping[Hex, Mask]) -> Mask:
        """The hexes whose ways take a marked step. Each direction is marked from some hexes."""
        found = latest = self._after(marked)
        while latest := self._after(dict.fromkeys(_STEPS, latest)) & ~found:
            found |= latest
        return found
