"""Hexes as SVG. The measures are whole numbers, so that neighbours share their corners exactly."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from nightdeck.games.cybersteel.board import hexes
from nightdeck.games.cybersteel.board.catalog import TERRAIN
from nightdeck.games.cybersteel.board.ground import ground_of
from nightdeck.games.cybersteel.board.hexes import Hex

Point = tuple[int, int]

ACROSS, DOWN = 40, 35
"""From one hex's centre to the next in its row, and to the next row."""
_CORNERS = ((20, -12), (20, 12), (0, 23), (-20, 12), (-20, -12), (0, -23))
_SIDES = tuple(zip(hexes.DIRECTIONS.values(), _CORNERS, [*_CORNERS[1:], _CORNERS[0]], strict=True))
_ROW = 1000
"""Wider than any map, so that a hex is one number and its neighbours are quick to look up."""


def centre(hex: Hex) -> Point:
    return ACROSS * hex[0] + ACROSS // 2 * hex[1], DOWN * hex[1]


def middle(body: Sequence[Hex]) -> Point:
    """Of a token's rhombus."""
    (left, top), (right, bottom) = centre(body[0]), centre(body[-1])
    return (left + right) // 2, (top + bottom) // 2


def outline(area: Iterable[Hex]) -> str:
    """A path around some hexes, and the other way around any holes in them."""
    inside, edges = {_ROW * hex[1] + hex[0]: hex for hex in area}, {}
    for (q, r), start, end in _SIDES:
        step = _ROW * r + q
        for x, y in [centre(inside[n]) for n in inside if n + step not in inside]:
            edges[x + start[0], y + start[1]] = x + end[0], y + end[1]
    loops = []
    while edges:
        corners = [next(iter(edges))]
        while (onward := edges.pop(corners[-1])) != corners[0]:
            corners.append(onward)
        loops.append(f"{through(corners)}z")
    return "".join(loops)


def through(points: Iterable[Point]) -> str:
    """Each step is relative, since the same few repeat and so take little to send."""
    steps = (
        f"{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in pairwise([(0, 0), *points])
    )
    return f"M{next(steps)}l{' '.join(steps)}".replace(" -", "-")


class Floor(NamedTuple):
    """All of a map that changes only when it is painted."""

    across: int
    down: int
    columns: list[str]
    rows: int
    edge: str
    terrain: dict[str, str]
    """A path for each kind but open ground."""


@lru_cache(maxsize=16)
def floor_of(rows: tuple[str, ...]) -> Floor:
    ground, by_symbol = ground_of(rows).terrain, defaultdict(list)
    for hex, terrain in ground.items():
        by_symbol[terrain.symbol].append(hex)
    painted = {
        id: outline(by_symbol[terrain.symbol])
        for id, terrain in TERRAIN.items()
        if id != "open" and terrain.symbol in by_symbol
    }
    return Floor(ACROSS, DOWN, hexes.COLUMNS[: len(rows[0])], len(rows), outline(ground), painted)
