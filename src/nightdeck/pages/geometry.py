"""A sheet as areas of a CSS grid, so that the browser fits it to any width and any names.

Each column and row of `wiring`'s grid is two tracks, which gives a line a middle to run along.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from nightdeck.engine.layout import NARROW, WIDE, arrange
from nightdeck.engine.maps import Cell, Node, Sheet, Size
from nightdeck.pages.wiring import (
    MOST_REMEMBERED,
    Point,
    Route,
    Wiring,
    bends_of,
    distance,
    heading,
)

LONGEST_LINE = 10
"""In cells. The eye loses a longer one among the rest, so each of its ends names the other."""
_SIZES = ("bar", "small", "full")
_HEADINGS = {(1, 0): "right", (0, 1): "down", (-1, 0): "left", (0, -1): "up"}


class Path(Struct, frozen=True):
    """Where a line runs."""

    runs: list[tuple[str, str]]
    """The area of each straight stretch, and whether it goes "across" or "along" the page."""
    alongside: int
    label_area: str
    label_room: str
    """Whether the label is in a "column" of nodes, a "gap" between two, or the "margin"."""
    arrow_area: str
    arrow: str
    runs_backward: bool


class Geometry(NamedTuple):
    columns: list[str]
    rows: list[str]
    areas: dict[str, str]
    """Of each node."""
    paths: dict[int, Path]
    """For the edges that are drawn as lines, by their positions."""
    slots: list[tuple[Cell, str]]


_Footprint = tuple[str, Cell | None, str, int, Size]
_Ends = tuple[tuple[str, str, bool], ...]
"""Of each edge, with whether it has a name."""


def geometry_of(sheet: Sheet, *, wide: bool, editing: bool) -> Geometry:
    """Routing is slow, and depends on nothing that changes as tokens move about."""
    footprints = tuple([(n.id, n.cell, n.beside, n.rows, n.size) for n in sheet.nodes])
    ends = tuple([(e.start, e.end, bool(e.name)) for e in sheet.edges])
    return _geometry(footprints, ends, wide, editing)


@lru_cache(maxsize=64)
def _geometry(
    footprints: tuple[_Footprint, ...], ends: _Ends, wide: bool, editing: bool
) -> Geometry:
    nodes = [
        Node(id=id, name="", cell=cell, beside=beside, rows=rows, size=size)
        for id, cell, beside, rows, size in footprints
    ]
    cells = arrange(nodes, WIDE if wide else NARROW)
    spans = {n.id: range(cells[n.id][1], cells[n.id][1] + n.rows) for n in nodes}
    # A player's map keeps room for what is still to be found, so that nothing shifts to let it in.
    growing = not wide and any(node.cell is None for node in nodes)
    kept = range(NARROW if growing else 1)
    xs = _axis({*kept, *(column for column, _ in cells.values())}, spare=editing)
    ys = _axis({0}.union(*spans.values()), spare=editing)

    ports = {id: [(xs[cells[id][0]], ys[row]) for row in span] for id, span in spans.items()}
    blocked = {(at[0][0], y) for at in ports.values() for y in range(at[0][1], at[-1][1] + 1)}
    wiring = Wiring(2 * len(xs) + 1, 2 * len(ys) + 1, blocked, len(ends))
    paths = _paths(wiring, ports, ends)

    sizes = dict.fromkeys(xs.values(), "small" if editing else "full")
    # The widest node in a column has the last word.
    for node in sorted(nodes, key=lambda node: _SIZES.index(node.size)):
        sizes[xs[cells[node.id][0]]] = node.size
    columns = _tracks(sizes, {x for x, _ in wiring.used}, "column")
    rows = _tracks(dict.fromkeys(ys.values(), "row"), {y for _, y in wiring.used}, "row")
    if growing:
        columns[::2] = ["margin", *["label-gap"] * (len(xs) - 1), "margin"]
        rows[2:-1:2] = ["row-gap"] * (len(ys) - 1)
    slots = [((c, r), _area((x, y))) for r, y in ys.items() for c, x in xs.items() if editing]
    return Geometry(columns, rows, {id: _area(*at) for id, at in ports.items()}, paths, slots)


def _paths(wiring: Wiring, ports: Mapping[str, Sequence[Point]], ends: _Ends) -> dict[int, Path]:
    """Neighbours go first, and so get the straight lines."""
    lines = sorted(
        (distance(ports[start], ports[end]), n, ports[start], ports[end], named)
        for n, (start, end, named) in enumerate(ends)
        if start in ports and end in ports and start != end
    )
    laid = {
        n: wiring.lay(start, end, named=named)
        for far, n, start, end, named in lines
        if far <= 2 * LONGEST_LINE
    }
    return {
        n: _path(route, alongside, wiring.label(route), wiring.width)
        for n, (route, alongside) in laid.items()
    }


def _axis(used: Iterable[int], *, spare: bool) -> dict[int, int]:
    """Where each column or row is on the grid. Empty ones close up, but for one to drop into."""
    steps = (-1, 0, 1) if spare else (0,)
    shown = sorted({max(0, n + step) for n in used for step in steps})
    return {n: 2 * position + 1 for position, n in enumerate(shown)}


def _tracks(holding_nodes: dict[int, str], wired: Collection[int], axis: str) -> list[str]:
    last = 2 * len(holding_nodes)

    def gap(n: int) -> str:
        if n in (0, last):
            return "margin" if n in wired else "none"
        return f"{axis}-gap" if n in wired else "seam"

    return [holding_nodes.get(n) or gap(n) for n in range(last + 1)]


def _area(*points: Point) -> str:
    (left, top), (right, bottom) = points[0], points[-1]
    return f"{2 * top + 1}/{2 * left + 1}/{2 * bottom + 3}/{2 * right + 3}"


def _run(start: Point, end: Point) -> tuple[str, str]:
    (left, top), (right, bottom) = sorted((start, end))
    if top == bottom:
        return f"{2 * top + 1}/{2 * left + 2}/{2 * top + 3}/{2 * right + 2}", "across"
    return f"{2 * top + 2}/{2 * left + 1}/{2 * bottom + 2}/{2 * left + 3}", "along"


@lru_cache(maxsize=MOST_REMEMBERED)
def _path(route: Route, alongside: int, label: Point, width: int) -> Path:
    x, y = label
    return Path(
        [_run(*run) for run in pairwise([route[0], *bends_of(route), route[-1]])],
        alongside,
        _area((x, y)),
        "column" if x % 2 else "margin" if x in (0, width - 1) else "gap",
        _area(route[-2]),
        _HEADINGS[heading(*route[-2:])],
        route[-1][::-1] < route[0][::-1],
    )
