"""What a game declares so that characters, adversaries and gear can be brought in and taken out.

A record holds an entry of the game's own scenario file. So whatever its source, it is checked,
corrected, written as TOML and put on a table in one way.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from nightdeck.engine.catalog import OwnAsWritten
from nightdeck.engine.state import Piece, Record, S
from nightdeck.names import slug

P = TypeVar("P", bound=Piece)

Keys = dict[str, Any]
"""An entry as a scenario file has it: plain data, with no None in it."""
Totals = dict[str, int | str | None]
Outline = dict[str, list[str]]
"""Lists under their titles, such as "Skills"."""
D = TypeVar("D")


class Choice(Record):
    label: str
    keys: Keys = {}
    """What choosing it sets in the entry, by dotted path. None removes a key."""
    kind: str = ""
    """The kind of record that it makes this, if that depends on it."""


class Question(Record):
    """Something that the file does not say. The entry already holds the answer `chosen`."""

    id: str
    text: str
    choices: list[Choice]
    chosen: int = 0
    kinds: list[str] = []
    """The kinds of record that it is asked of, if not all."""
    guess: str = ""
    """The line of the record's `guessed` that an answer settles."""


class Imported(Record, kw_only=True):
    """One character, adversary or catalogue entry, and an account of how it was read."""

    kind: str
    """One of the importer's `kinds`, or else a kind of the GM's own entries, such as "weapon"."""
    entry: Keys
    """It has a `name`. That of a GM's own entry has a `like` too, as under [[own.weapon]]."""
    own: OwnAsWritten = {}
    """The entries that it names and that the book lacks."""
    guessed: list[str] = []
    skipped: list[str] = []
    questions: list[Question] = []
    lacking: list[str] = []
    """The totals that the file does not give, which are reported as null."""
    totals: Totals = {}
    """A reader that has had to work them out gives them, which saves doing so twice."""

    # A reader leaves the rest alone.
    game: str = ""
    source: str = ""
    problem: str = ""
    """Why it cannot be stored until it is corrected."""

    @property
    def name(self) -> str:
        return str(self.entry.get("name") or self.entry.get("title") or "Unnamed")[:200]

    @property
    def key(self) -> tuple[str, str, str]:
        """A later record with the same one is an update of this."""
        return self.game, self.kind, slug(self.name)

    @property
    def asked(self) -> list[Question]:
        return [each for each in self.questions if not each.kinds or self.kind in each.kinds]


@dataclass(frozen=True)
class Format(Generic[D]):
    """Another tool's file. `D` is a decoded JSON value, or text whose lines end in "\\n"."""

    name: str
    parts: Callable[[D], Sequence[Any]]
    """One part for each record, or none if the document is in another format.

    It raises BadInput for a format that it knows and cannot read.
    """
    read: Callable[[Any], Imported]
    """BadInput or msgspec's ValidationError costs only this part."""


@dataclass(frozen=True)
class Column:
    name: str
    """As the template heads it. Letter case and punctuation do not count."""
    example: str = ""
    key: str = ""
    """The dotted path that it fills, unless that is its name."""
    also: Sequence[str] = ()
    """Other headings that mean the same."""


@dataclass(frozen=True)
class Sheet:
    """A spreadsheet with one record in each row. Its first column is "Name"."""

    kind: str
    columns: Sequence[Column]
    usual: Keys = field(default_factory=dict)
    """Keys that every row starts from, such as a `like`."""
    read: Callable[[Mapping[str, str]], Imported] | None = None
    """Takes a row's filled cells by column name. Without it, each cell fills its column's key:
    "a, b" for a list, and "Cool 2, Melee 1" for a table."""


@dataclass(frozen=True, kw_only=True)
class Kind(Generic[S]):
    """Characters, adversaries, networks: whatever is an entry of a list in a scenario file."""

    entry: type[Any]
    totals: Callable[[Any, Any], Totals]
    """Of an entry and the OwnEntries that it names, as a table would work them out.

    It refuses whatever `admit` would refuse at an empty table.
    """
    admit: Callable[[S, Any], None]
    """Puts an entry on the table. One of the same name is updated, and keeps its wounds and notes.

    The entries that it names are in the state's `own` by then. It tells whoever may know.
    """
    held: Callable[[S], Iterable[Any]]
    """All of this kind at a table, as entries."""
    outline: Callable[[Any, Any], Outline] = lambda entry, own: {}
    """What else the report shows of an entry, for the GM to compare with its source."""
    correctable: Sequence[str] = ()
    """Dotted paths that get a field in the report. A table's path stands for all its keys."""
    spelled_out: Callable[[Keys, Any], Keys] = lambda keys, own: keys
    """Puts any shorthand of the game's into the keys that it stands for."""


@dataclass(frozen=True, kw_only=True)
class Importer(Generic[S]):
    kinds: Mapping[str, Kind[S]]
    json: Sequence[Format[Any]] = ()
    text: Sequence[Format[str]] = ()
    sheets: Sequence[Sheet] = ()


def namesake(pieces: Mapping[str, P], name: str) -> P | None:
    """Whom a record is for. One who has been renamed still has the old name for an id."""
    named = (each for each in pieces.values() if slug(each.name) == slug(name))
    return next(named, None) or pieces.get(slug(name))
