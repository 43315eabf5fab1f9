"""What every catalogue entry says of itself, and the entries that a GM adds to a book's."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Annotated, Any, Literal, Protocol, Self, TypeVar, get_args

import msgspec

from nightdeck.engine.schema import at, conform, written
from nightdeck.engine.state import FIXED, Id, Line, Name, Record, State
from nightdeck.errors import BadInput
from nightdeck.names import find, new_id, slug


class Entry(Record, kw_only=True):
    name: Id
    summary: Line = ""
    automation: Annotated[Literal["automatic", "prompted", "reminder"], FIXED] = "automatic"
    """Whether the engine applies it, offers and counts it, or only shows it."""
    ours: Annotated[bool, FIXED] = False
    """Its numbers are Nightdeck's own, because the book prints none."""
    like: Id = ""
    """For a GM's own entry, the book's entry whose special rules it follows."""


E = TypeVar("E", bound=Entry)
Catalog = Mapping[str, Mapping[str, Entry]]
OwnAsWritten = dict[str, list[dict[str, Any]]]


MOST_OWN = 200
"""Of each kind."""


class OwnEntries(Record, rename="kebab"):
    """A game's subclass has a table, by id, for each kind of entry that a GM can add to.

    An entry can name those of the kinds before its own.
    """

    @classmethod
    def read(cls, given: OwnAsWritten, book: Catalog) -> Self:
        own = cls()
        kinds = {typed: find("kind of entry", typed, own.tables) for typed in given}
        for typed in sorted(given, key=lambda typed: list(own.tables).index(kinds[typed])):
            for n, entry in enumerate(given[typed]):
                with at(typed, n):
                    own.add(kinds[typed], entry, book)
        return own

    @property
    def tables(self) -> dict[str, dict[str, Any]]:
        return dict(zip(self.__struct_encode_fields__, msgspec.structs.astuple(self), strict=True))

    def models(self, kind: str, book: Catalog) -> Mapping[str, Entry]:
        """The book's entries of a kind, which its catalogue may list under a wider heading."""
        if kind in book:
            return book[kind]
        table = next(f.type for f in msgspec.structs.fields(self) if f.encode_name == kind)
        entries = (pair for listed in book.values() for pair in listed.items())
        return {id: entry for id, entry in entries if type(entry) is get_args(table)[1]}

    def add(self, kind: str, typed: Mapping[str, Any], book: Catalog) -> str:
        """A copy of the entry that it is `like`, with a `name` and any numbers of its own."""
        given = {slug(key).replace("-", "_"): value for key, value in typed.items()}
        for key in ("name", "like"):
            if not isinstance(given.get(key), str):
                raise BadInput(f"{key!r} is missing; it is text in quotes")
        if len(self.tables[kind]) >= MOST_OWN:
            raise BadInput(f"the limit is {MOST_OWN} entries of your own of each kind")
        models = self.models(kind, book)
        with at("like"):
            like = find(kind, given["like"], models)
        model = models[like]
        with at("name"):
            tables = *book.values(), *self.tables.values()
            id = new_id(conform(given["name"], Name), [id for table in tables for id in table])
        copied = {name: getattr(model, name) for name in model.__struct_fields__}
        numbers = msgspec.to_builtins(copied) | {"ours": False} | given | {"like": like}
        self.tables[kind][id] = conform(numbers, type(model), self.tables)
        return id

    def as_written(self, book: Catalog) -> OwnAsWritten:
        """What `read` takes: each entry's name, its model, and only the numbers that differ."""
        return {
            kind: [_differences(entry, self.models(kind, book)) for entry in table.values()]
            for kind, table in self.tables.items()
            if table
        }

    def inherit(self, earlier: Self) -> None:
        """Take on an earlier scene's entries. Where both have one, this scene's numbers stand."""
        held = {id: entry for table in self.tables.values() for id, entry in table.items()}
        for kind, table in earlier.tables.items():
            for id, entry in table.items():
                if id in held and (id not in self.tables[kind] or held[id].like != entry.like):
                    raise BadInput(f"the new scene has another {entry.name!r}; rename that one")
                self.tables[kind].setdefault(id, entry)


def _differences(entry: Entry, models: Mapping[str, Entry]) -> dict[str, Any]:
    unchanged = msgspec.structs.replace(models[entry.like], ours=False)
    return {"name": entry.name, "like": entry.like, **written(entry, unchanged)}


def own_entries(state: State) -> OwnEntries:
    """A game that takes no entries from its GM has no tables of them."""
    return getattr(state, "own", None) or OwnEntries()


def kind_and_own(
    noun: str, typed: str, book: Mapping[str, E], own: Mapping[str, E]
) -> tuple[str, E | None]:
    """What a thing made from an entry keeps: the book's id, and the GM's numbers if it has any."""
    id = find(noun, typed, [*own, *book])
    return (own[id].like, own[id]) if id in own else (id, None)


class MadeFromEntry(Protocol):
    own: Any


def follow_own(things: Iterable[MadeFromEntry], own: Mapping[str, Entry], *copied: str) -> None:
    """Pass the GM's changes to an entry on to what has been made from it.

    A thing's `copied` numbers follow the entry's too, unless they have been set by hand.
    """
    for thing in things if own else ():
        if old := thing.own:
            thing.own = own.get(slug(old.name), old)
            for name in copied:
                if getattr(thing, name) == getattr(old, name):
                    setattr(thing, name, copy(getattr(thing.own, name)))
