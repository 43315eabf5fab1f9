"""A sheet as areas of a CSS grid, so that the browser fits it to any width and any names.

Each column and row of `wiring`'s grid is two tracks, which gives a line a middle to run along.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from nightdeck.engine.layout import NARROW, WIDE, arrange, covered
from nightdeck.engine.maps import Cell, Edge, Node, Sheet, Token
from nightdeck.pages.wiring import Point, Route, Wiring, distance, heading, straight_runs

_SIZES = ("bar", "small", "full")
_HEADINGS = {(1, 0): "right", (0, 1): "down", (-1, 0): "left", (0, -1): "up"}


@dataclass
class Box:
    node: Node
    area: str
    ways_out: list[Edge] = field(default_factory=list)


@dataclass(frozen=True)
class Path:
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


@dataclass(frozen=True)
class Wire:
    edge: Edge
    title: str
    path: Path

    @property
    def labels(self) -> list[Edge | Token]:
        """Its name and its tokens, in the order in which the page shows them."""
        labels: list[Edge | Token] = [self.edge, *self.edge.tokens]
        labels.sort(key=lambda label: label.share if isinstance(label, Token) else 0.5)
        return labels[::-1] if self.path.runs_backward else labels


@dataclass(frozen=True)
class Drawing:
    columns: list[str]
    rows: list[str]
    """The kind of each, which the stylesheet gives a size."""
    boxes: list[Box]
    wires: list[Wire]
    slots: dict[Cell, str]
    """In the editor, the area of every cell that a node can be dropped in."""


class _Geometry(NamedTuple):
    columns: list[str]
    rows: list[str]
    areas: list[str]
    paths: dict[int, Path]
    """By the position of each line's edge, in the order that they were laid."""
    slots: dict[Cell, str]


_Footprint = tuple[str, Cell | None, str, int, Literal["bar", "small", "full"]]


def draw(sheet: Sheet, *, wide: bool, editing: bool = False) -> Drawing:
    boxes = {node.id: Box(node, "") for node in sheet.nodes}
    inside = []
    for edge in sheet.edges:
        ends = [boxes[id] for id in {edge.start, edge.end} if id in boxes]
        if len(ends) == 2:
            inside.append(edge)
        elif ends:
            ends[0].ways_out.append(edge)
    footprints = tuple((n.id, n.cell, n.beside, n.rows, n.size) for n in sheet.nodes)
    geometry = _geometry(footprints, tuple((e.start, e.end) for e in inside), wide, editing)
    for box, area in zip(boxes.values(), geometry.areas, strict=True):
        box.area = area
    wires = [
        Wire(edge, f"{boxes[edge.start].node.name} to {boxes[edge.end].node.name}", path)
        for edge, path in ((inside[n], path) for n, path in geometry.paths.items())
    ]
    return Drawing(geometry.columns, geometry.rows, list(boxes.values()), wires, geometry.slots)


@lru_cache(maxsize=64)
def _geometry(
    footprints: tuple[_Footprint, ...], ends: tuple[tuple[str, str], ...], wide: bool, editing: bool
) -> _Geometry:
    """Routing is slow, and depends on nothing that changes as tokens move about."""
    nodes = [
        Node(id=id, name="", cell=cell, beside=beside, rows=rows, size=size)
        for id, cell, beside, rows, size in footprints
    ]
    cells = arrange(nodes, WIDE if wide else NARROW)
    spans = {node.id: covered(node, cells[node.id]) for node in nodes}
    used = [cell for span in spans.values() for cell in span]
    # A player's map keeps room for what is still to be found, so that nothing shifts to let it in.
    growing = not wide and any(node.cell is None for node in nodes)
    kept = range(NARROW if growing else 1)
    xs = _axis([*kept, *(column for column, _ in used)], spare=editing)
    ys = _axis([0, *(row for _, row in used)], spare=editing)
    ports = {id: [(xs[column], ys[row]) for column, row in span] for id, span in spans.items()}

    blocked = {(x, y) for at in ports.values() for x, y in _filled(at[0], at[-1])}
    wiring = Wiring(2 * len(xs) + 1, 2 * len(ys) + 1, blocked)
    lines = [(n, ports[start], ports[end]) for n, (start, end) in enumerate(ends)]
    # Neighbours go first, and so get the straight lines.
    lines.sort(key=lambda line: min(distance(at, line[2]) for at in line[1]))
    laid = [(n, *wiring.lay(start, end)) for n, start, end in lines]
    paths = {n: _path(route, alongside, wiring) for n, route, alongside in laid}

    sizes = dict.fromkeys(xs.values(), "small" if editing else "full")
    # The widest node in a column has the last word.
    for node in sorted(nodes, key=lambda node: _SIZES.index(node.size)):
        sizes[xs[cells[node.id][0]]] = node.size
    columns = _tracks(sizes, {x for x, _ in wiring.used}, "column")
    rows = _tracks(dict.fromkeys(ys.values(), "row"), {y for _, y in wiring.used}, "row")
    if growing:
        columns[::2] = ["margin", *["label-gap"] * (len(xs) - 1), "margin"]
        rows[2:-1:2] = ["row-gap"] * (len(ys) - 1)
    slots = {(c, r): _area((x, y)) for r, y in ys.items() for c, x in xs.items() if editing}
    return _Geometry(columns, rows, [_area(*ports[node.id]) for node in nodes], paths, slots)


def _axis(used: Iterable[int], *, spare: bool) -> dict[int, int]:
    """Where each column or row is on the grid. Empty ones close up, but for one to drop into."""
    steps = (-1, 0, 1) if spare else (0,)
    shown = sorted({max(0, n + step) for n in used for step in steps})
    return {n: 2 * position + 1 for position, n in enumerate(shown)}


def _filled(top: Point, bottom: Point) -> list[Point]:
    return [(top[0], y) for y in range(top[1], bottom[1] + 1)]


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


def _path(route: Route, alongside: int, wiring: Wiring) -> Path:
    x, y = wiring.label(route)
    return Path(
        [_run(*run) for run in straight_runs(route)],
        alongside,
        _area((x, y)),
        "column" if x % 2 else "margin" if x in (0, wiring.width - 1) else "gap",
        _area(route[-2]),
        _HEADINGS[heading(*route[-2:])],
        route[-1][::-1] < route[0][::-1],
    )
