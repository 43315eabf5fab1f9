"""Which cell each node of a sheet stands in. Pages draw from this, and a drag starts from it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from nightdeck.engine.maps import Cell, Node

NARROW, WIDE = 2, 4
"""How many columns the automatic layout fills: on a phone, and on the GM's screen."""


def arrange(nodes: Sequence[Node], columns: int = WIDE) -> dict[str, Cell]:
    """Each node's own cell or, failing that, the free one nearest to the node that it is beside.

    A choice looks only at earlier choices, so nodes added at the end move none before them.
    """
    cells: dict[str, Cell] = {}
    grid = _Grid()
    for node in nodes:
        if node.cell and grid.has_room(node.cell, node.rows):
            cells[node.id] = grid.take(node.cell, node.rows)
    for node in nodes:
        if node.id not in cells:
            anchor = node.cell or cells.get(node.beside, (0, 0))
            cells[node.id] = grid.take(grid.nearest(anchor, node.rows, columns), node.rows)
    return {node.id: cells[node.id] for node in nodes}


class _Grid:
    """Each column is a number with a bit for each row that is taken, so no search walks a map."""

    def __init__(self) -> None:
        self._taken: defaultdict[int, int] = defaultdict(int)

    def take(self, cell: Cell, rows: int) -> Cell:
        column, top = cell
        self._taken[column] |= (2**rows - 1) << top
        return cell

    def has_room(self, cell: Cell, rows: int) -> bool:
        column, top = cell
        return not self._taken[column] & (2**rows - 1) << top

    def nearest(self, anchor: Cell, rows: int, columns: int) -> Cell:
        """A narrow map grows downward, and a wide one across."""
        column, row = anchor
        columns = max(columns, column + 1)
        downward = -1 if columns <= NARROW else 1
        *_, leftward, top = min(
            (abs(other - column) + abs(top - row), top < row, downward * top, -other, top)
            for other in range(columns)
            for top in self._room_near(other, row, rows)
        )
        return -leftward, top

    def _room_near(self, column: int, row: int, rows: int) -> Iterator[int]:
        """The first row with room from this one down, and the first above it."""
        free = ~self._taken[column]
        for _ in range(rows - 1):
            free &= free >> 1
        below, above = free >> row, free & (2**row - 1)
        yield row + (below & -below).bit_length() - 1
        if above:
            yield above.bit_length() - 1
