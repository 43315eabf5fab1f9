"""Drawing a network as a tree that hangs from the players' way in."""

from collections.abc import Iterator
from itertools import count

from nightdeck.engine.maps import Cell
from nightdeck.games.cyberspace.network.plan import Link, Network, survey

LAST_COLUMN, LAST_ROW = 11, 200
"""A tree that needs more is left to the shared layout, which packs nodes tightly."""


def lay_out(network: Network) -> None:
    """Each branch runs down a column of its own, and dead ends fill in around it."""
    children, roots = _tree(network)
    branches = {id: [child for child in below if children[child]] for id, below in children.items()}
    widths: dict[str, int] = {}
    for id in reversed(children):
        widths[id] = sum(widths[branch] for branch in branches[id]) or 1

    # A lone branch leaves a column free on its left.
    left = int(sum(widths[root] for root in roots) == 1)
    corners = dict(_side_by_side(roots, widths, (left, 0)))
    for id in children:
        if id in corners:
            left, row = corners[id]
            corners.update(_side_by_side(branches[id], widths, (left, row + 1)))
    cells = {id: (left + widths[id] // 2, row) for id, (left, row) in corners.items()}

    taken = set(cells.values())
    for id, below in children.items():
        column, row = cells[id]
        # The line to a branch in another column leaves by that side.
        sideways = (cells[branch][0] - column for branch in branches[id])
        taken.update((column + (1 if way > 0 else -1), row) for way in sideways if way)
        for leaf in (child for child in below if not children[child]):
            cells[leaf] = next(c for c in _around(cells[id]) if min(c) >= 0 and c not in taken)
            taken.add(cells[leaf])
    fits = all(column <= LAST_COLUMN and row <= LAST_ROW for column, row in cells.values())
    for id, node in network.nodes.items():
        node.cell = cells[id] if fits else None


def _side_by_side(ids: list[str], widths: dict[str, int], at: Cell) -> Iterator[tuple[str, Cell]]:
    left, row = at
    for id in ids:
        yield id, (left, row)
        left += widths[id]


def _around(cell: Cell) -> Iterator[Cell]:
    column, row = cell
    yield from [(column, row + 1), (column + 1, row), (column - 1, row)]
    yield from [(column, row + 2), (column + 1, row - 1), (column - 1, row - 1)]
    for down in count(1):
        yield from [(column + 1, row + down), (column - 1, row + down), (column, row + down + 2)]


def _tree(network: Network) -> tuple[dict[str, list[str]], list[str]]:
    """Each node's children, with parents listed first, and the root of each separate part."""

    def wires(id: str) -> Iterator[Link]:
        return (link for link in network.links_at[id] if not link.tunnel)

    children: dict[str, list[str]] = {}
    roots = []
    for node in sorted(network.nodes.values(), key=lambda node: not node.in_reach):
        if node.id not in children:
            roots.append(node.id)
            for id, (_, link) in survey(node.id, wires).items():
                children[id] = []
                if link:
                    children[link.other_end(id)].append(id)
    return children, roots
