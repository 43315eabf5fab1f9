"""Which cell each node of a sheet stands in. Pages draw from this, and a drag starts from it."""

from collections.abc import Iterator, Sequence
from itertools import count

from nightdeck.engine.maps import Cell, Node

NARROW, WIDE = 2, 4
"""How many columns the automatic layout fills: on a phone, and on the GM's screen."""


def arrange(nodes: Sequence[Node], columns: int = WIDE) -> dict[str, Cell]:
    """Each node's own cell or, failing that, the free one nearest to the node that it is beside.

    A choice looks only at earlier choices, so nodes added at the end move none before them.
    """
    cells: dict[str, Cell] = {}
    taken: set[Cell] = set()

    def settle(node: Node, cell: Cell) -> None:
        cells[node.id] = cell
        taken.update(covered(node, cell))

    for node in nodes:
        if node.cell and taken.isdisjoint(covered(node, node.cell)):
            settle(node, node.cell)
    for node in nodes:
        if node.id not in cells:
            anchor = node.cell or cells.get(node.beside, (0, 0))
            nearby = _outward_from(anchor, max(columns, anchor[0] + 1))
            settle(node, next(cell for cell in nearby if taken.isdisjoint(covered(node, cell))))
    return {node.id: cells[node.id] for node in nodes}


def covered(node: Node, cell: Cell) -> list[Cell]:
    column, top = cell
    return [(column, row) for row in range(top, top + node.rows)]


def _outward_from(anchor: Cell, columns: int) -> Iterator[Cell]:
    """Every cell, nearest first. A narrow map grows downward, and a wide one across."""
    column, row = anchor

    def rank(cell: Cell) -> tuple[bool, int, int]:
        across, down = cell[0] - column, cell[1] - row
        return down < 0, -down if columns <= NARROW else down, -across

    for steps in count():
        ring = {
            (other, row + sign * (steps - abs(other - column)))
            for other in range(columns)
            for sign in (1, -1)
            if abs(other - column) <= steps
        }
        yield from sorted((cell for cell in ring if cell[1] >= 0), key=rank)
