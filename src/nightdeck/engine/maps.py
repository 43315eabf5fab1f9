"""A network as it is drawn, and what a game must do for the one editor to work on it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Generic, Literal

from msgspec import Meta, Struct

from nightdeck.engine.recent import Recent
from nightdeck.engine.state import S
from nightdeck.errors import Impossible
from nightdeck.names import counted, slug, unknown

Coordinate = Annotated[int, Meta(ge=0, le=200)]
Cell = tuple[Coordinate, Coordinate]
"""A column and a row of the grid that a map is drawn on."""
Size = Literal["bar", "small", "full"]


class Part(Struct, kw_only=True):
    """Anything on a map that can be tapped."""

    id: str
    """Unique across all sheets. It is also the subject of the actions on this part."""
    name: str
    style: str = ""
    """Class names, which the game's stylesheet gives a look."""
    secret: bool = False
    path: str = ""
    """Where the GM's inspector finds it."""


class Token(Part, kw_only=True):
    """Something that stands at a node, or on an edge."""

    share: float = 0.5
    """On an edge, how far along it is."""


class Node(Part, kw_only=True):
    note: str = ""
    tokens: list[Token] = []
    cell: Cell | None = None
    """Where it is drawn. A player is never sent the GM's, since spacing would tell secrets."""
    beside: str = ""
    """An earlier node that it is drawn next to, if it has no cell."""
    rows: int = 1
    """How many rows it covers, from its cell down."""
    size: Size = "full"
    """How much width it needs. A small one turns on its side where the screen is narrow."""


class Edge(Part, kw_only=True):
    """Its name is a short label, or empty. If one end is on another sheet, it is a way out."""

    start: str
    end: str
    one_way: bool = False
    tokens: list[Token] = []


class Sheet(Struct, kw_only=True):
    """One drawing: a layer of a site, or one system.

    Nodes with no cell are laid out in order, so a map that only gains nodes never jumps about.
    """

    id: str
    name: str
    nodes: list[Node]
    edges: list[Edge]
    note: str = ""
    path: str = ""

    def parts(self) -> Iterator[Part]:
        holders: list[Node | Edge] = [*self.nodes, *self.edges]
        for holder in holders:
            yield holder
            yield from holder.tokens


def locate(sheets: Sequence[Sheet], id: str) -> tuple[Sheet, Part | Sheet]:
    """The part or the sheet with that id, and the first sheet that shows it."""
    found = parts_by_id(sheets)
    if id not in found:
        raise Impossible(unknown("part of the map", id, found))
    return found[id]


def parts_by_id(sheets: Sequence[Sheet]) -> dict[str, tuple[Sheet, Part | Sheet]]:
    found: dict[str, tuple[Sheet, Part | Sheet]] = {}
    for sheet in sheets:
        found.setdefault(sheet.id, (sheet, sheet))
        for part in sheet.parts():
            found.setdefault(part.id, (sheet, part))
    return found


Change = Literal["move", "remove", "set_secret"]


class Problem(Struct, frozen=True):
    text: str
    """It names the place, and the fix."""
    part: str = ""


def cut_off(name: str, beyond: int, noun: str) -> str:
    """One missing link is one problem, however much lies behind it."""
    return f"{name} cannot be reached" + f", nor {counted(beyond, noun)} beyond it" * bool(beyond)


def namesakes(names: Mapping[str, str]) -> Iterator[Problem]:
    """Among the names of parts that a file must tell apart, by their ids."""
    seen = set()
    for part, name in names.items():
        if slug(name) in seen:
            yield Problem(f"Two are called {name}, which a file cannot hold; rename one.", part)
        seen.add(slug(name))


_recent = Recent(8)


class Cartographer(ABC, Generic[S]):
    """A game's side of the editor. Whatever cannot be done is refused with the reason."""

    sheet_noun: ClassVar[str]
    node_noun: ClassVar[str]
    levels: ClassVar[range]
    """The security levels that a network can be sketched for."""
    hint: ClassVar[str] = "Drag a box to move it, or drag its dot to another box to link the two."
    sketch_heading: ClassVar[str] = "Sketch one of security level"
    purposes: ClassVar[Mapping[str, str]] = {}
    """What a sketched network can be for, as names by id."""
    fixed_sheets: ClassVar[bool] = False
    """Every scene has the same sheets, so none is added or deleted."""
    folds_from: ClassVar[int] = 8
    """After the first, a heading of the palette with this many entries starts folded."""
    player_tab: ClassVar[str] = ""
    """The tab of a player's screen that shows their map."""
    free_form: ClassVar[bool] = True
    """A node stays in the cell that it is moved to. If not, `move` says what a drop there means."""

    def drawn(self, state: S) -> list[Sheet]:
        """`sheets`, only to be read. An edit is named and made on what the editor just showed."""
        return _recent(self.sheets, state)

    def allows(self, change: Change, part: Part) -> bool:
        """Whether the editor offers it."""
        return True

    def can_link(self, start: Node, end: Node) -> bool:
        """Whether the editor offers it."""
        return True

    def noun_on(self, sheet: Sheet) -> str:
        """What a node of that sheet is called."""
        return self.node_noun

    def main_values(self, state: S, path: str) -> Sequence[str]:
        """The names of the values at a part's path to show unfolded, if not its first few."""
        return ()

    def level_name(self, level: int) -> str:
        return f"security level {level}"

    def tidy(self, state: S, sheet: Sheet) -> None:
        for node in sheet.nodes:
            self.move(state, node.id, None)

    @abstractmethod
    def blank(self) -> S:
        """A scene to start drawing in, with one character to try it as."""

    @abstractmethod
    def sheets(self, state: S) -> list[Sheet]:
        """The whole truth."""

    @abstractmethod
    def add_sheet(self, state: S, name: str) -> None: ...

    @abstractmethod
    def add_node(self, state: S, sheet: str, name: str, cell: Cell | None) -> None: ...

    @abstractmethod
    def link(self, state: S, start: str, end: str) -> None: ...

    @abstractmethod
    def move(self, state: S, node: str, cell: Cell | None) -> None: ...

    @abstractmethod
    def remove(self, state: S, id: str) -> None:
        """Delete a part or a sheet, and whatever refers to it."""

    @abstractmethod
    def palette(self, state: S, on: str) -> dict[str, dict[str, str]]:
        """What can be placed on a part: under each heading, entries' names by their ids."""

    @abstractmethod
    def place(self, state: S, on: str, entry: str) -> None:
        """The entry is one of the part's `palette`."""

    @abstractmethod
    def set_secret(self, state: S, id: str, secret: bool) -> None: ...

    @abstractmethod
    def problems(self, state: S) -> Iterable[Problem]: ...

    @abstractmethod
    def sketch(self, state: S, level: int, seed: int, purpose: str = "") -> None:
        """Make a small network for players who hack something unprepared.

        The purpose is one of the `purposes`, or else is left to chance.
        """
