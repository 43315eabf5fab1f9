"""The GM's edits to the map: its size, its terrain, and where the tokens stand."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from msgspec import Meta

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.engine.schema import at
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.board import hexes, places
from nightdeck.games.cybersteel.board.catalog import BY_SYMBOL, TERRAIN, TerrainId
from nightdeck.games.cybersteel.board.hexes import Hex, HexName
from nightdeck.games.cybersteel.board.state import LARGEST
from nightdeck.games.cybersteel.procedures import outlined
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import counted

Side = Annotated[int, Meta(ge=0, le=LARGEST)]
Several = Annotated[str, Meta(max_length=20_000, title="Hexes: C4 D5, C4-G4 or C4:G9")]
_OPEN = TERRAIN["open"].symbol


def read_rows(drawn: Sequence[str]) -> tuple[str, ...]:
    """Spaces are ignored, so that a file can stagger its rows as the hexes are."""
    rows = tuple(row for line in drawn if (row := "".join(line.split())))
    if len(rows) > LARGEST or (rows and len(rows[0]) > LARGEST):
        raise BadInput(f"a map is {LARGEST} hexes each way at most")
    for n, row in enumerate(rows):
        with at(f"row {n + 1}"):
            if len(row) != len(rows[0]):
                raise BadInput(f"it has {len(row)} hexes, and the first has {len(rows[0])}")
            if unknown := [symbol for symbol in row if symbol not in BY_SYMBOL]:
                raise BadInput(f"{unknown[0]!r} is no terrain; choose from {' '.join(BY_SYMBOL)}")
    return rows


def hexes_named(scene: Scene, text: str) -> list[Hex]:
    """Such as "C4 D4", or "C4-C9" for a straight line and "C4:F9" for a block."""
    ground, found = places.ground(scene), []
    for word in text.replace(",", " ").split():
        first, _, last = word.replace(":", "-").partition("-")
        start, end = ground.named(first), ground.named(last or first)
        (left, top), (right, bottom) = hexes.offset_of(start), hexes.offset_of(end)
        if ":" in word or left == right:
            columns = range(min(left, right), max(left, right) + 1)
            rows = range(min(top, bottom), max(top, bottom) + 1)
            found += [hexes.at_offset(column, row) for row in rows for column in columns]
        else:
            found += [start, *hexes.between(start, end), end]
    return [hex for hex in dict.fromkeys(found) if hex in ground.terrain]


class ResizeMap(Edit[Scene]):
    """Begin a map, change its size or, with 0, put it away."""

    columns: Side = 0
    rows: Side = 0

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        rows = state.board.rows
        return [cls(who, len(rows[0]), len(rows)) if rows else cls(who, 16, 12)]

    def label(self, state: Scene) -> str:
        return "Resize the map" if state.board.rows else "Begin a map"

    async def perform(self, state: Scene) -> None:
        board = state.board
        rows = [*board.rows, *[""] * self.rows][: self.rows if self.columns else 0]
        board.rows = tuple(row.ljust(self.columns, _OPEN)[: self.columns] for row in rows)
        terrain = places.ground(state).terrain
        board.entry = [hex for hex in board.entry if hex in terrain]
        for id in list(board.outlines):
            board.outline(id, [hex for hex in board.outlines[id] if hex in terrain])
        board.fields = [each for each in board.fields if terrain.keys() >= set(each.hexes)]
        board.lanes = [each for each in board.lanes if terrain.keys() >= set(each.hexes)]
        board.ranges = {}
        make_room(state)
        size = f"The map is {self.columns} by {self.rows}."
        tell(EVERYONE, lambda: size if board.rows else "There is no map: state range and Cover.")


class Paint(Edit[Scene]):
    terrain: TerrainId = "wall"
    hexes: Several = ""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.board.rows else []

    def label(self, state: Scene) -> str:
        return "Paint the map"

    async def perform(self, state: Scene) -> None:
        rows, terrain = [list(row) for row in state.board.rows], TERRAIN[self.terrain]
        painted = hexes_named(state, self.hexes)
        for column, row in map(hexes.offset_of, painted):
            rows[row][column] = terrain.symbol
        state.board.rows = tuple(map("".join, rows))
        make_room(state)
        tell(GM_ONLY, lambda: f"{terrain.name}: {counted(len(painted), 'hex', 'hexes')} painted.")


class Outline(Edit[Scene]):
    """Add to where a Nexus zone lies or what a sensor covers, or take from it."""

    area: str
    hexes: Several = ""
    erase: bool = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        things = outlined(state).values() if state.board.rows else ()
        return [cls(who, each.id) for each in things if each.here]

    def label(self, state: Scene) -> str:
        return f"Outline {outlined(state)[self.area].name}"

    async def perform(self, state: Scene) -> None:
        board, drawn = state.board, set(hexes_named(state, self.hexes))
        before = set(board.outlines.get(self.area, ()))
        board.outline(self.area, before - drawn if self.erase else before | drawn)
        size = counted(len(board.outlines.get(self.area, ())), "hex", "hexes")
        tell(GM_ONLY, lambda: f"{outlined(state)[self.area].name} covers {size}.")


class Place(Edit[Scene]):
    """Put a token on a hex, or as near to it as there is room. It provokes nothing."""

    character: str
    to: HexName = ""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        here = (c for c in state.characters.values() if not c.left)
        return [cls(who, c.id) for c in here] if state.board.rows else []

    def subject(self) -> str:
        return self.character

    def label(self, state: Scene) -> str:
        return f"Place {state.characters[self.character].name}"

    async def perform(self, state: Scene) -> None:
        token = state.characters[self.character]
        if self.to:
            token.aboard = ""
            token.at = places.room_near(state, token, places.ground(state).named(self.to))
            tell(GM_ONLY, lambda: f"{token.name} is put at {self.to.upper()}.")


def make_room(scene: Scene) -> None:
    """Move any token that is in a wall or off the map, and bring on any that is not on it."""
    ground = places.ground(scene)
    for token in scene.characters.values():
        if token.left or token.aboard:
            continue
        if not token.at:
            places.bring_onto_map(scene, token)
        elif not ground.fits(token.at, places.across(token)):
            token.at = places.room_near(scene, token, token.at)
