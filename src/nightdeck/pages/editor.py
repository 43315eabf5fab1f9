"""What the map editor and the panel of the GM's own entries show."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from nightdeck.engine.catalog import Entry, OwnEntries, own_entries
from nightdeck.engine.export import cartographer_of
from nightdeck.engine.game import Game
from nightdeck.engine.layout import arrange
from nightdeck.engine.maps import Cell, Change, Edge, Node, Part, Sheet, parts_by_id
from nightdeck.pages.drawing import cell_named

NEWEST = "*"
"""In place of a sheet's or a node's id, for one that does not exist until a form has been sent."""


class Editor:
    def __init__(self, game: Game[Any], state: Any, ui: Mapping[str, str]) -> None:
        self.cartographer = cartographer_of(game)
        self._state = state
        self.sheets = self.cartographer.drawn(state)
        self.problems = list(self.cartographer.problems(state))
        self.newest = NEWEST
        named = [sheet for sheet in self.sheets if sheet.id == ui.get("sheet")]
        likeliest = named + (self.sheets[::-1] if ui.get("sheet") == NEWEST else self.sheets)
        self.sheet = next(iter(likeliest), None)
        self.part: Part | None = None
        self.cell: Cell | None = None
        """An empty one that is selected."""
        self._parts = parts_by_id(likeliest)
        self._select(ui.get("on", ""))

    def _select(self, on: str) -> None:
        """What was selected may have been deleted, or undone."""
        nodes = self.sheet.nodes if self.sheet else []
        if found := self._parts.get(on):
            self.sheet, chosen = found
            self.part = chosen if isinstance(chosen, Part) else None
        elif on == NEWEST and nodes:
            self.part = nodes[-1]
        elif self.cartographer.free_form and (cell := cell_named(on)):
            cells = arrange(nodes)
            self.part = next((node for node in nodes if cells[node.id] == cell), None)
            self.cell = None if self.part else cell

    @property
    def chosen(self) -> str:
        """What the map marks."""
        return self.part.id if self.part else "{},{}".format(*self.cell) if self.cell else ""

    def sheet_of(self, part: str) -> str:
        return self._parts[part][0].id if part in self._parts else ""

    def allows(self, change: Change) -> bool:
        return self.part is not None and self.cartographer.allows(change, self.part)

    @property
    def title(self) -> str:
        """What the selected part is called. A link goes by its two ends."""
        assert self.part
        if not isinstance(self.part, Edge):
            return self.part.name
        names = {node.id: node.name for sheet in self.sheets for node in sheet.nodes}
        return " to ".join(names.get(id, "nowhere") for id in (self.part.start, self.part.end))

    @property
    def palette(self) -> dict[str, dict[str, str]]:
        groups = self.cartographer.palette(self._state, self.part.id) if self.part else {}
        return {heading: entries for heading, entries in groups.items() if entries}

    def main_values(self, path: str) -> list[str]:
        return [f"{path}.{name}" for name in self.cartographer.main_values(self._state, path)]

    def link_ends(self) -> Iterator[tuple[Sheet, list[Node]]]:
        """What the selected node could be linked to, sheet by sheet."""
        if isinstance(start := self.part, Node):
            for sheet in sorted(self.sheets, key=lambda sheet: sheet is not self.sheet):
                others = (node for node in sheet.nodes if node.id != start.id)
                if ends := [end for end in others if self.cartographer.can_link(start, end)]:
                    yield sheet, ends

    @property
    def steps(self) -> dict[str, Cell | None]:
        """The cell on each side of the selected node, for moving it without dragging."""
        node = self.part
        if not (self.sheet and isinstance(node, Node) and self.allows("move")):
            return {}
        column, row = arrange(self.sheet.nodes)[node.id]
        return {
            "Left": (column - 1, row) if column else None,
            "Up": (column, row - 1) if row else None,
            "Down": (column, row + node.rows),
            "Right": (column + 1, row),
        }


class Shelf:
    """The entries of one kind that a GM can add to."""

    def __init__(self, game: Game[Any], own: OwnEntries, kind: str) -> None:
        self._game, self._all_own, self._kind = game, own, kind
        self.own: Mapping[str, Entry] = own.tables[kind]

    @cached_property
    def book(self) -> Mapping[str, Entry]:
        """Most screens only ask whether there are any shelves."""
        return self._all_own.models(self._kind, self._game.catalog)

    @property
    def entries(self) -> dict[str, Entry]:
        return {**self.own, **self.book}


def shelves(game: Game[Any], state: Any) -> dict[str, Shelf]:
    own = own_entries(state)
    return {kind: Shelf(game, own, kind) for kind in own.tables}
