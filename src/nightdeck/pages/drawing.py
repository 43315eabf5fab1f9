"""What a map's template draws: a sheet's nodes and edges, each where `geometry` has put it."""

import re
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from nightdeck.engine.maps import Cell, Edge, Node, Part, Sheet, Token
from nightdeck.pages.geometry import Path, geometry_of

P = TypeVar("P", bound=Part)


class WayOut(Struct):
    """One end of an edge that is not drawn as a line: to another sheet, or to a distant node."""

    edge: Edge
    label: str
    is_repeat: bool = False
    """The other end is on the page too, and has the edge's id and its tokens."""


class Box(Struct):
    node: Node
    area: str
    ways_out: list[WayOut] = []


class Wire(Struct):
    edge: Edge
    title: str
    path: Path

    @property
    def labels(self) -> list[Edge | Token]:
        """Its name and its tokens, in the order in which the page shows them."""
        labels: list[Edge | Token] = [self.edge, *self.edge.tokens]
        labels.sort(key=lambda label: label.share if isinstance(label, Token) else 0.5)
        return labels[::-1] if self.path.runs_backward else labels


class Drawing(Struct):
    columns: list[str]
    rows: list[str]
    """The kind of each, which the stylesheet gives a size."""
    boxes: list[Box]
    wires: list[Wire]
    slots: list[tuple[Cell, str]]
    """In the editor, every cell that a node can be dropped in, with its area."""
    chosen_slot: str
    """The area of the cell that is chosen, if one is."""


def cell_named(id: str) -> Cell | None:
    """A cell is chosen as a part is, by an id such as "2,0". No part's id has a comma."""
    found = re.fullmatch("([0-9]{1,3}),([0-9]{1,3})", id)
    return (int(found[1]), int(found[2])) if found else None


def draw(sheet: Sheet, *, wide: bool, editing: bool = False, chosen: str = "") -> Drawing:
    geometry = geometry_of(sheet, wide=wide, editing=editing)
    boxes = {node.id: Box(_marked(node, chosen), geometry.areas[node.id]) for node in sheet.nodes}
    wires = []
    for n, edge in enumerate(_marked(edge, chosen) for edge in sheet.edges):
        start, end = boxes.get(edge.start), boxes.get(edge.end)
        if start and end and n in geometry.paths:
            wires.append(Wire(edge, f"{start.node.name} to {end.node.name}", geometry.paths[n]))
            continue
        if start:
            start.ways_out.append(WayOut(edge, _label(edge, "↦", end)))
        if end:
            end.ways_out.append(WayOut(edge, _label(edge, "⇥", start), is_repeat=bool(start)))
    columns, rows, slots = geometry.columns, geometry.rows, geometry.slots
    chosen_slot = dict(slots).get(cell, "") if (cell := cell_named(chosen)) else ""
    return Drawing(columns, rows, list(boxes.values()), wires, slots, chosen_slot)


def _label(edge: Edge, arrow: str, far_end: Box | None) -> str:
    words = " · ".join(filter(None, [far_end.node.name if far_end else "", edge.name]))
    return f"{arrow if edge.one_way else '⇅'} {words or 'Way out'}"


def _marked(part: P, chosen: str) -> P:
    """Only the chosen part looks different, so the rest need not be rendered again."""
    if part.id == chosen:
        return replace(part, style=f"{part.style} chosen")
    if isinstance(part, Node | Edge) and part.tokens:
        return replace(part, tokens=[_marked(token, chosen) for token in part.tokens])
    return part
