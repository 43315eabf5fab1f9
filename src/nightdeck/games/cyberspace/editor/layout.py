"""Drawing a network as a tree that hangs from the players' way in."""

from itertools import chain, count

from nightdeck.engine.maps import Cell
from nightdeck.games.cyberspace.network.plan import Network, survey

COLUMNS, LAST_ROW = 4, 200
"""As many as the GM's screen shows at once, and as far down as a cell can be."""


def lay_out(network: Network) -> None:
    """A line of nodes runs straight down, and the rest stand as near their parents as is free."""
    children, roots = _tree(network)
    taken: set[Cell] = set()
    size = dict.fromkeys(network.nodes, 1)
    for id in reversed(children):
        size[id] += sum(size[child] for child in children[id])

    def put(id: str, wanted: list[Cell]) -> None:
        column, row = wanted[0]
        across = sorted(range(COLUMNS), key=lambda other: abs(other - column))
        further = ((other, lower) for lower in count(row) for other in across)
        cell = next(c for c in chain(wanted, further) if 0 <= c[0] < COLUMNS and c not in taken)
        taken.add(cell)
        cells[id] = cell

    cells: dict[str, Cell] = {}
    for id, below in children.items():
        if id in roots:
            put(id, [(1, max((row + 1 for _, row in taken), default=0))])
        column, row = cells[id]
        for child in sorted(below, key=lambda child: -size[child]):
            under, beside = [(column, row + 1)], [(column - 1, row), (column + 1, row)]
            put(child, under + beside)
    for id, node in network.nodes.items():
        node.cell = cells[id] if cells[id][1] <= LAST_ROW else None


def _tree(network: Network) -> tuple[dict[str, list[str]], list[str]]:
    """Each node's children, with parents listed first, and the root of each separate part."""
    children: dict[str, list[str]] = {}
    roots = []
    for node in sorted(network.nodes.values(), key=lambda node: not node.in_reach):
        if node.id not in children:
            roots.append(node.id)
            routes = survey(node.id, lambda id: (x for x in network.links_at[id] if not x.tunnel))
            for id, (_, link) in routes.items():
                children[id] = []
                if link:
                    children[link.other_end(id)].append(id)
    return children, roots
