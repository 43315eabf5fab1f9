"""What the map editor does. Each is an edit, so it is saved, undone and made during play."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.layout import arrange
from nightdeck.engine.maps import Cartographer, Cell, Node, Sheet, locate
from nightdeck.engine.state import Line, Name, S, State
from nightdeck.errors import BadInput, Impossible
from nightdeck.names import find

if TYPE_CHECKING:
    from nightdeck.engine.game import Game

Sheets = list[Sheet]


def _name(sheets: Sheets, id: str) -> str:
    return locate(sheets, id)[1].name or "a link"


class _MapEdit(Edit[Any]):
    """Its `sheets` are those from before the change."""

    needs_input: ClassVar[bool] = True
    cartographer: ClassVar[Cartographer[Any]]

    def words(self, state: State, sheets: Sheets) -> str:
        raise NotImplementedError

    def change(self, state: State, sheets: Sheets) -> None:
        raise NotImplementedError

    def label(self, state: State) -> str:
        return self.words(state, self.cartographer.drawn(state))

    async def perform(self, state: State) -> None:
        sheets = self.cartographer.drawn(state)
        tell(GM_ONLY, lambda: f"Map: {self.words(state, sheets)}.")
        self.change(state, sheets)

    def _sheet(self, sheets: Sheets, id: str) -> Sheet:
        by_id = {sheet.id: sheet for sheet in sheets}
        return by_id[find(self.cartographer.sheet_noun, id, by_id)]

    def _node(self, sheets: Sheets, id: str) -> tuple[Sheet, Node]:
        sheet, node = locate(sheets, id)
        if not isinstance(node, Node):
            raise Impossible(f"{node.name or 'That'} is not a {self.cartographer.node_noun}.")
        return sheet, node


class AddSheet(_MapEdit):
    name: Name = ""

    def words(self, state: State, sheets: Sheets) -> str:
        return f"Add the {self.cartographer.sheet_noun} {self.name}"

    def change(self, state: State, sheets: Sheets) -> None:
        self.cartographer.add_sheet(state, self.name)


class AddNode(_MapEdit):
    sheet: Line = ""
    name: Name = ""
    cell: Cell | None = None

    def words(self, state: State, sheets: Sheets) -> str:
        return f"Add {self.name} to {self._sheet(sheets, self.sheet).name}"

    def change(self, state: State, sheets: Sheets) -> None:
        sheet = self._sheet(sheets, self.sheet)
        self.cartographer.add_node(state, sheet.id, self.name, self.cell)


class LinkNodes(_MapEdit):
    start: Line = ""
    end: Line = ""

    def words(self, state: State, sheets: Sheets) -> str:
        return f"Link {_name(sheets, self.start)} to {_name(sheets, self.end)}"

    def change(self, state: State, sheets: Sheets) -> None:
        (_, start), (_, end) = self._node(sheets, self.start), self._node(sheets, self.end)
        if start.id == end.id:
            raise Impossible(f"Link {start.name} to something else.")
        self.cartographer.link(state, start.id, end.id)


class MoveNode(_MapEdit):
    node: Line = ""
    cell: Cell = (0, 0)

    def words(self, state: State, sheets: Sheets) -> str:
        return f"Move {_name(sheets, self.node)}"

    def change(self, state: State, sheets: Sheets) -> None:
        sheet, node = self._node(sheets, self.node)
        moves = {node.id: self.cell}
        if self.cartographer.free_form:
            # The rest are pinned where they are, or they would flow into the gap. One that is in
            # the way changes places.
            cells = arrange(sheet.nodes)
            swapped = {id: cells[node.id] for id, cell in cells.items() if cell == self.cell}
            moves = cells | swapped | moves
        for id, cell in moves.items():
            self.cartographer.move(state, id, cell)


class TidySheet(_MapEdit):
    sheet: Line = ""

    def words(self, state: State, sheets: Sheets) -> str:
        return f"Tidy {self._sheet(sheets, self.sheet).name}"

    def change(self, state: State, sheets: Sheets) -> None:
        self.cartographer.tidy(state, self._sheet(sheets, self.sheet))


class RemovePart(_MapEdit):
    part: Line = ""

    def words(self, state: State, sheets: Sheets) -> str:
        return f"Delete {_name(sheets, self.part)}"

    def change(self, state: State, sheets: Sheets) -> None:
        self.cartographer.remove(state, self.part)


class PlaceEntry(_MapEdit):
    on: Line = ""
    entry: Line = ""

    def _chosen(self, state: State, sheets: Sheets) -> tuple[str, str]:
        palette = self.cartographer.palette(state, locate(sheets, self.on)[1].id)
        names = {id: name for group in palette.values() for id, name in group.items()}
        id = find("thing to place", self.entry, names)
        return id, names[id]

    def words(self, state: State, sheets: Sheets) -> str:
        return f"Place {self._chosen(state, sheets)[1]} at {_name(sheets, self.on)}"

    def change(self, state: State, sheets: Sheets) -> None:
        self.cartographer.place(state, self.on, self._chosen(state, sheets)[0])


class MarkSecret(_MapEdit):
    part: Line = ""
    secret: bool = True

    def words(self, state: State, sheets: Sheets) -> str:
        return f"{'Hide' if self.secret else 'Reveal'} {_name(sheets, self.part)}"

    def change(self, state: State, sheets: Sheets) -> None:
        self.cartographer.set_secret(state, self.part, self.secret)


class SketchNetwork(_MapEdit):
    level: int = 0
    seed: Annotated[int, Meta(ge=0, le=2**53)] = 0
    """It travels with the edit, so that a replay sketches the same network."""
    purpose: Line = ""

    def words(self, state: State, sheets: Sheets) -> str:
        return f"Sketch a network of {self.cartographer.level_name(self.level)}"

    def change(self, state: State, sheets: Sheets) -> None:
        levels = self.cartographer.levels
        if self.level not in levels:
            steps = f", in steps of {levels.step}" * (levels.step > 1)
            raise BadInput(f"security levels run from {levels[0]} to {levels[-1]}{steps}")
        purpose = self.purpose and find("purpose", self.purpose, self.cartographer.purposes)
        self.cartographer.sketch(state, self.level, self.seed, purpose)


def map_edits_for(game: "Game[S]") -> list[type[Action[S]]]:
    if game.cartographer is None:
        return []
    drawing = AddSheet, AddNode, LinkNodes, MoveNode, TidySheet, RemovePart
    kinds = *drawing, PlaceEntry, MarkSecret, SketchNetwork
    return [kind.bound(cartographer=game.cartographer) for kind in kinds]
