"""Making and deleting the GM's own catalogue entries. Their numbers are edited like any value."""

from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

from nightdeck.engine.actions import Action
from nightdeck.engine.catalog import Catalog, Entry, own_entries
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.state import Line, Name, S, State
from nightdeck.errors import Impossible
from nightdeck.names import find, slug

if TYPE_CHECKING:
    from nightdeck.engine.game import Game


class _EntryEdit(Edit[Any]):
    kind: Line = ""

    needs_input: ClassVar[bool] = True
    book: ClassVar[Catalog]

    def _kind(self, state: State) -> str:
        return find("kind of entry", self.kind, own_entries(state).tables)


class AddEntry(_EntryEdit):
    name: Name = ""
    like: Line = ""

    def label(self, state: State) -> str:
        return f"Make your own entry {self.name}".strip()

    async def perform(self, state: State) -> None:
        own_entries(state).add(self._kind(state), {"name": self.name, "like": self.like}, self.book)
        tell(GM_ONLY, lambda: f"{self.name} is in the catalogue.")


class DeleteEntry(_EntryEdit):
    entry: Line = ""

    def label(self, state: State) -> str:
        return f"Delete your own entry {self.entry}".strip()

    async def perform(self, state: State) -> None:
        table = own_entries(state).tables[self._kind(state)]
        entry = table.pop(find("entry", self.entry, table))
        if _is_used(entry, state):
            raise Impossible(f"{entry.name} is in use. Take it out of the scene first.")
        tell(GM_ONLY, lambda: f"{entry.name} is out of the catalogue.")


def _is_used(entry: Entry, within: object) -> bool:
    """Whatever is made from an entry keeps a copy of it, or else its id."""
    if isinstance(within, str):
        return within == slug(entry.name)
    if isinstance(within, Entry) and within.like and within.name == entry.name:
        return True
    if isinstance(within, msgspec.Struct):
        within = msgspec.structs.astuple(within)
    elif isinstance(within, dict):
        within = [*within, *within.values()]
    return isinstance(within, list | tuple) and any(_is_used(entry, item) for item in within)


def entry_edits_for(game: "Game[S]") -> list[type[Action[S]]]:
    if "own" not in game.state.__struct_fields__:
        return []
    return [kind.bound(book=game.catalog) for kind in (AddEntry, DeleteEntry)]
