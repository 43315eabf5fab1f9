"""The GM's library: every record that has been imported, for any table to take from.

It is a file of its own, which is opened for each use. So no table grows with it, and the command
line can add to it while the server runs.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec import DecodeError, json

from nightdeck.engine.importing import Imported
from nightdeck.errors import BadInput
from nightdeck.names import slug

FILE_NAME = "library.sqlite3"
FORMAT_VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    record BLOB NOT NULL,
    UNIQUE (id, game, kind)
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_records = json.Decoder(Imported)


@dataclass(frozen=True)
class Search:
    """Whatever is left empty matches all."""

    words: str = ""
    game: str = ""
    kind: str = ""

    @property
    def sql(self) -> tuple[str, list[str]]:
        words = slug(self.words[:100]).split("-")
        where = "? IN ('', game) AND ? IN ('', kind)" + " AND instr(id, ?)" * len(words)
        return f"FROM records WHERE {where}", [self.game, self.kind, *words]


class Library:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """The block is one transaction."""
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):  # Backups go by the time of its last change.
                self._path.touch(mode=0o600, exist_ok=False)
            with closing(sqlite3.connect(self._path)) as db, db:
                (version,) = db.execute("PRAGMA user_version").fetchone()
                if version > FORMAT_VERSION:
                    raise BadInput(f"{self._path} is from a newer Nightdeck. Upgrade to open it.")
                if version == 0:
                    db.executescript(_SCHEMA)
                yield db
        except (OSError, sqlite3.Error, DecodeError, UnicodeError) as error:
            raise BadInput(f"cannot use the library in {self._path.parent}: {error}") from None

    def keep(self, records: Iterable[Imported]) -> None:
        """One of the same game, kind and name is replaced."""
        with self._opened() as db:
            db.executemany(
                "INSERT INTO records (game, kind, id, record) VALUES (?, ?, ?, ?)"
                " ON CONFLICT (id, game, kind) DO UPDATE SET record = excluded.record",
                ((*record.key, json.encode(record)) for record in records),
            )

    def found(self, search: Search, skip: int = 0, most: int = -1) -> dict[int, Imported]:
        """By their numbers, in the order of their names."""
        where, values = search.sql
        query = f"SELECT number, record {where} ORDER BY id, game, kind LIMIT ? OFFSET ?"
        with self._opened() as db:
            rows = db.execute(query, [*values, most, skip])
            return {number: _records.decode(record) for number, record in rows}

    def counts(self, search: Search) -> dict[str, int]:
        """How many of each kind match."""
        where, values = search.sql
        with self._opened() as db:
            return dict(db.execute(f"SELECT kind, count(*) {where} GROUP BY kind", values))

    def holds(self, records: Iterable[Imported]) -> set[tuple[str, str, str]]:
        """The keys of those that would replace one."""
        query = "SELECT 1 FROM records WHERE game = ? AND kind = ? AND id = ?"
        with self._opened() as db:
            return {record.key for record in records if db.execute(query, record.key).fetchone()}

    def record(self, number: int) -> Imported:
        with self._opened() as db:
            row = db.execute("SELECT record FROM records WHERE number = ?", [number]).fetchone()
            if row is None:
                raise BadInput("That is no longer in the library.")
            return _records.decode(row[0])

    def remove(self, numbers: Iterable[int]) -> None:
        with self._opened() as db:
            db.executemany("DELETE FROM records WHERE number = ?", ([n] for n in numbers))
