"""What follows from a map's terrain alone. It is worked out once for each map."""

from collections.abc import Callable
from functools import cache, lru_cache, partial, reduce

from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.board import hexes, masks
from nightdeck.games.cybersteel.board.catalog import BY_SYMBOL, Terrain
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.masks import Mask
from nightdeck.games.cybersteel.board.shadows import in_view
from nightdeck.games.cybersteel.board.sight import CLEAR, Sight, across, behind, better_line, both
from nightdeck.games.cybersteel.board.ways import Gait, Prices, Ways


class Ground:
    def __init__(self, rows: tuple[str, ...]) -> None:
        symbols = "".join(rows)
        cells = _cells(tuple(map(len, rows)))
        self.terrain = dict(zip(cells, map(BY_SYMBOL.__getitem__, symbols), strict=True))
        self._symbols = masks.laid_out(rows)
        self.painted = {s: masks.where(self._symbols, s) for s in BY_SYMBOL if s in symbols}
        """The hexes of each kind of terrain, by its symbol."""
        self.whole = masks.union(self.painted.values())
        self.solid = self._where(lambda terrain: terrain.solid)
        self.drops = self._where(lambda terrain: terrain.drop)
        self.hazards = self._where(lambda terrain: terrain.hazard)
        screens = self._where(lambda terrain: not across(terrain).in_the_open)
        self.in_view = lru_cache(maxsize=64)(partial(in_view, screens=screens))
        """The only hexes from which a body could be in the open."""
        self.room_for = cache(partial(masks.anchors_within, self.whole & ~self.solid))
        """Where a token that is so many hexes across can have its top left hex."""
        self.sight = lru_cache(maxsize=20_000)(self._sight)
        self.ways = lru_cache(maxsize=64)(self._ways)
        self.steps_from = lru_cache(maxsize=256)(self._steps_from)
        self.farthest_from = lru_cache(maxsize=16)(self._farthest_from)
        self._prices = lru_cache(maxsize=64)(partial(Prices, self.painted))

    def _where(self, test: Callable[[Terrain], bool]) -> Mask:
        return masks.union(m for s, m in self.painted.items() if test(BY_SYMBOL[s]))

    def named(self, name: str) -> Hex:
        hex = hexes.named(name)
        if hex not in self.terrain:
            last = hexes.name_of(next(reversed(self.terrain))) if self.terrain else ""
            raise BadInput(f"the map runs from A1 to {last}" if last else "there is no map")
        return hex

    def fits(self, anchor: Hex, across: int) -> bool:
        return anchor in self.terrain and masks.has(self.room_for(across), anchor)

    def _farthest_from(self, start: Hex) -> Hex:
        return max(self.terrain, key=partial(hexes.distance, start))

    def _sight(self, start: Hex, end: Hex) -> Sight:
        at, symbols = masks.index(start), self._symbols
        left, right = (
            "".join([symbols[at + by] for by in line])
            for line in _lines((end[0] - start[0], end[1] - start[1]))
        )
        return better_line(_along(frozenset(left), left[-2:]), _along(frozenset(right), right[-2:]))

    def prices_for(self, gait: Gait) -> tuple[Prices, Prices]:
        """Of its first step, and of the rest."""
        return self._prices(gait), self._prices(gait._replace(running=True))

    def _ways(
        self, start: Hex, gait: Gait, most: int, barred: Mask, goal: Hex | None = None
    ) -> Ways:
        return Ways(start, self.prices_for(gait), most, barred, goal)

    def _steps_from(self, start: Hex) -> dict[Hex, int]:
        """How far each hex is on foot, however far that is."""
        return self._ways(start, Gait(), 10 * len(self.terrain), 0).costs(masks.ALL)


@lru_cache(maxsize=16)
def ground_of(rows: tuple[str, ...]) -> Ground:
    return Ground(rows)


@lru_cache(maxsize=16)
def _cells(widths: tuple[int, ...]) -> list[Hex]:
    return [hexes.at_offset(n, row) for row, width in enumerate(widths) for n in range(width)]


@lru_cache(maxsize=2048)
def _lines(step: Hex) -> list[list[int]]:
    """The two to a hex that is so far off, as the strides to each hex that they enter."""
    lines = ([*hexes.between((0, 0), step, side), step] for side in (1, -1))
    return [list(map(masks.stride, line)) for line in lines]


@lru_cache(maxsize=4096)
def _along(entered: frozenset[str], last_two: str) -> Sight:
    """A line to an adjacent hex enters only one."""
    shelter = _terrain(last_two) if len(last_two) == 2 else []
    return reduce(both, [*map(across, _terrain("".join(entered))), *map(behind, shelter)], CLEAR)


def _terrain(symbols: str) -> list[Terrain]:
    return [BY_SYMBOL[symbol] for symbol in symbols if symbol != masks.OFF_THE_MAP]
