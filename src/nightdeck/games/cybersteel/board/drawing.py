"""Hexes as SVG. The measures are whole numbers, so that neighbours share their corners exactly."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from nightdeck.games.cybersteel.board import hexes, masks
from nightdeck.games.cybersteel.board.catalog import TERRAIN
from nightdeck.games.cybersteel.board.ground import ground_of
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.masks import Mask

Point = tuple[int, int]

ACROSS, DOWN = 40, 35
"""From one hex's centre to the next in its row, and to the next row."""
_LETTER = 8
_CORNERS = ((20, -12), (20, 12), (0, 23), (-20, 12), (-20, -12), (0, -23))
_SIDES = [
    f"{x - from_x} {y - from_y} " for (from_x, from_y), (x, y) in pairwise([*_CORNERS, _CORNERS[0]])
]
"""Clockwise from the east side, as the directions are."""


def centre(hex: Hex) -> Point:
    return ACROSS * hex[0] + ACROSS // 2 * hex[1], DOWN * hex[1]


def middle(body: Sequence[Hex]) -> Point:
    """Of a token's rhombus."""
    (left, top), (right, bottom) = centre(body[0]), centre(body[-1])
    return (left + right) // 2, (top + bottom) // 2


def outline(area: Iterable[Hex]) -> str:
    """A path around some hexes, and the other way around any holes in them."""
    return _outline({masks.index(hex) for hex in area})


@lru_cache(maxsize=128)
def outline_of(area: Mask) -> str:
    return _outline(set(masks.indexes(area)))


def _outline(inside: set[int]) -> str:
    """Every loop has a side that faces east. It is followed from there, the area on its right."""
    path, followed = [], set()
    for start in sorted([at for at in inside if at + 1 not in inside]):
        if start in followed:
            continue
        x, y = centre(masks.hex_at(start))
        path.append(f"M{x + _CORNERS[0][0]} {y + _CORNERS[0][1]}l")
        at, side = start, 0
        while side or at not in followed:
            if not side:
                followed.add(at)
            path.append(_SIDES[side])
            if (ahead := at + masks.STRIDES[side - 5]) in inside:
                at, side = ahead, (side - 1) % 6
            else:
                side = (side + 1) % 6
        path[-1] = "z"
    return "".join(path).replace(" -", "-").replace(" z", "z")


def through(points: Iterable[Point]) -> str:
    """Each step is relative, since the same few repeat and so take little to send."""
    steps = (
        f"{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in pairwise([(0, 0), *points])
    )
    return f"M{next(steps)}l{' '.join(steps)}".replace(" -", "-")


class Lettering(NamedTuple):
    """Many labels as one SVG text, which takes a position for each character."""

    x: str
    y: str
    characters: str


def lettering(labels: Iterable[tuple[str, Mask]]) -> Lettering:
    """Each in the middle of every hex of its area."""
    x, y, characters = [], [], ""
    for label, area in labels:
        centres = [centre(hex) for hex in masks.few(area)]
        for n, character in enumerate(label):
            along = _LETTER * (2 * n + 1 - len(label)) // 2
            x += [str(at[0] + along) for at in centres]
            y += [str(at[1] + _LETTER // 2) for at in centres]
            characters += character * len(centres)
    return Lettering(" ".join(x), " ".join(y), characters)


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
    ground = ground_of(rows)
    painted = {
        id: outline_of(ground.painted[terrain.symbol])
        for id, terrain in TERRAIN.items()
        if id != "open" and terrain.symbol in ground.painted
    }
    columns = hexes.COLUMNS[: len(rows[0])]
    return Floor(ACROSS, DOWN, columns, len(rows), outline_of(ground.whole), painted)
