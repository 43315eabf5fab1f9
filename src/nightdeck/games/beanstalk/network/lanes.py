"""A system as lanes: the way in, then each layer of ice, then a sub-system, one to a row.

A map is drawn from a seat's own lanes and nothing else, so not even its spacing tells a secret.
"""

from collections.abc import Sequence
from graphlib import TopologicalSorter
from itertools import pairwise

from msgspec import Struct

from nightdeck.engine.maps import Edge, Node, Sheet


class IceView(Struct):
    """Ice that a runner has not identified shows only whether it is up."""

    active: bool
    status: str = ""
    id: str = ""
    name: str = ""
    type: str = ""
    strength: int | None = None
    working: str = ""
    summary: str = ""
    met: bool = False


class Lane(Struct):
    """A sub-system, with the ice in front of it from the outside in."""

    id: str
    name: str
    layers: list[IceView]
    open: bool
    commanded: bool
    runners: list[str]
    teammates: list[str] = []
    wanted: bool = False
    """The goal still needs a command here."""
    handles: dict[str, str] = {}
    """For the GM: what each runner calls it."""
    note: str = ""
    secret: bool = False


class Plan:
    """The map of some lanes, and what each of its parts stands for."""

    def __init__(self, id: str, name: str, lanes: Sequence[Lane], *, inside: bool) -> None:
        self.lanes: dict[str, list[Lane]] = {}
        """The lanes that pass through each part, but for the way in."""
        self.ice: dict[str, IceView] = {}
        """The ice that a node is, or that an edge leaves or else leads to."""
        self.way_in = Node(
            id=f"{id}/",
            name="Way in",
            cell=(0, 0),
            rows=len(lanes) or 1,
            size="bar",
            style=_style(open=inside),
        )
        self._inside = inside
        self._columns = _columns(lanes)
        self._nodes = {self.way_in.id: self.way_in}
        self._edges: dict[tuple[str, str], Edge] = {}
        self._latest: dict[str, Node] = {}
        for row, lane in enumerate(lanes):
            self._draw(row, lane)
        nodes, edges = list(self._nodes.values()), list(self._edges.values())
        self.sheet = Sheet(id=id, name=name, nodes=nodes, edges=edges)

    def _draw(self, row: int, lane: Lane) -> None:
        layers = [self._layer(row, lane, depth) for depth in range(len(lane.layers))]
        stops = [self.way_in, *layers, self._subsystem(row, lane)]
        for depth, (start, end) in enumerate(pairwise(stops)):
            self._nodes[end.id] = end
            clear = lane.open or not any(ice.active for ice in lane.layers[:depth])
            id = f"{self.way_in.id}wire/{lane.id}/{depth}"
            style = _style(open=self._inside and clear, iced=lane.layers)
            wire = Edge(id=id, name="", start=start.id, end=end.id, style=style)
            wire = self._edges.setdefault((start.id, end.id), wire)
            if lane.layers:
                self.ice[wire.id] = lane.layers[max(0, depth - 1)]
            for part in (wire, end):
                self.lanes.setdefault(part.id, []).append(lane)

    def _layer(self, row: int, lane: Lane, depth: int) -> Node:
        """Ice that neighbouring lanes are known to share is drawn once, across them all."""
        ice, key = lane.layers[depth], _key(lane, depth)
        above = self._latest.get(key)
        if above and above.cell and above.cell[1] + above.rows == row:
            above.rows += 1
            return above
        kind = f"{ice.type.replace('-', ' ').capitalize()} {ice.strength}"
        node = self._latest[key] = Node(
            id=f"{self.way_in.id}ice/{key}{f'/{lane.id}' if above else ''}",
            name=ice.name or "Ice",
            note=ice.status or (kind if ice.name else "unknown"),
            style=_style("ice", ice.type, down=not ice.active),
            cell=(self._columns[key], row),
            size="small",
        )
        if above:
            node.note += ", shared"
        self.ice[node.id] = ice
        return node

    def _subsystem(self, row: int, lane: Lane) -> Node:
        notes = [lane.note, *(f"{name} is here" for name in (*lane.runners, *lane.teammates))]
        return Node(
            id=self.way_in.id + lane.id,
            name=lane.name + (" ✓" if lane.commanded else ""),
            note=", ".join(filter(None, notes)),
            style=_style("subsystem", open=self._inside and lane.open, here=lane.runners),
            secret=lane.secret,
            cell=(max(self._columns.values(), default=0) + 1, row),
        )


def _style(*always: str, **sometimes: object) -> str:
    return " ".join([*always, *(name for name, holds in sometimes.items() if holds)])


def _key(lane: Lane, depth: int) -> str:
    """Ice that has not been met goes by its place, so that nothing shows it to be shared."""
    return lane.layers[depth].id or f"layer/{lane.id}/{depth}"


def _columns(lanes: Sequence[Lane]) -> dict[str, int]:
    """Each piece of ice stands one column past all that is in front of it, in any lane."""
    in_front: dict[str, set[str]] = {}
    for lane in lanes:
        keys = [_key(lane, depth) for depth in range(len(lane.layers))]
        for depth, key in enumerate(keys):
            in_front.setdefault(key, set()).update(keys[:depth][-1:])
    columns: dict[str, int] = {}
    for key in TopologicalSorter(in_front).static_order():
        columns[key] = 1 + max((columns[outer] for outer in in_front[key]), default=0)
    return columns
