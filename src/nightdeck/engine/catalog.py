"""What every catalogue entry says of itself, and the entries that a GM adds to a book's."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Protocol, Self, TypeVar

import msgspec

from nightdeck.engine.schema import at, conform
from nightdeck.engine.state import Id, Line, Record
from nightdeck.errors import BadInput
from nightdeck.names import find, new_id, slug


class Entry(Record, kw_only=True):
    name: Id
    summary: Line = ""
    automation: Literal["automatic", "prompted", "reminder"] = "automatic"
    """Whether the engine applies it, offers and counts it, or only shows it."""
    ours: bool = False
    """Its numbers are Nightdeck's own, because the book prints none."""
    like: Id = ""
    """For a GM's own entry, the book's entry whose special rules it follows."""


E = TypeVar("E", bound=Entry)
Catalog = Mapping[str, Mapping[str, Entry]]
OwnAsWritten = dict[str, list[dict[str, Any]]]


class OwnEntries(Record, rename="kebab"):
    """A game's subclass has a table, by id, for each kind of entry that a GM can add to."""

    @classmethod
    def read(cls, written: OwnAsWritten, book: Catalog) -> Self:
        own = cls()
        for typed, entries in written.items():
            kind = find("kind of entry", typed, own.tables)
            for n, entry in enumerate(entries):
                with at(typed, n):
                    own.add(kind, entry, book)
        return own

    @property
    def tables(self) -> dict[str, dict[str, Any]]:
        return {f.encode_name: getattr(self, f.name) for f in msgspec.structs.fields(self)}

    def add(self, kind: str, written: Mapping[str, Any], book: Catalog) -> str:
        """A copy of the entry that it is `like`, with a `name` and any numbers of its own."""
        given = {slug(key).replace("-", "_"): value for key, value in written.items()}
        for key in ("name", "like"):
            if not isinstance(given.get(key), str):
                raise BadInput(f"{key!r} is missing; it is text in quotes")
        with at("like"):
            like = find(kind, given["like"], book[kind])
        model = book[kind][like]
        with at("name"):
            tables = *book.values(), *self.tables.values()
            id = new_id(given["name"], [id for table in tables for id in table])
        copied = {name: getattr(model, name) for name in model.__struct_fields__}
        numbers = msgspec.to_builtins(copied) | {"ours": False} | given | {"like": like}
        self.tables[kind][id] = conform(numbers, type(model))
        return id


def kind_and_own(
    noun: str, typed: str, book: Mapping[str, E], own: Mapping[str, E]
) -> tuple[str, E | None]:
    """What a thing made from an entry keeps: the book's id, and the GM's numbers if it has any."""
    id = find(noun, typed, [*own, *book])
    return (own[id].like, own[id]) if id in own else (id, None)


class MadeFromEntry(Protocol):
    own: Any


def follow_own(things: Iterable[MadeFromEntry], own: Mapping[str, Entry]) -> None:
    """Pass the GM's changes to an entry on to what has been made from it."""
    for thing in things if own else ():
        if thing.own:
            thing.own = own.get(slug(thing.own.name), thing.own)
