"""The database's format, the way from each older format, and how it is opened to be read."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from sqlite3 import Connection
from urllib.parse import quote

from nightdeck.errors import BadInput

FILE_NAME = "nightdeck.sqlite3"
_APPLICATION_ID = int.from_bytes(b"NDCK")

_FIRST_FORMAT = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE campaigns (
        id TEXT PRIMARY KEY,
        game TEXT NOT NULL,
        join_key TEXT NOT NULL UNIQUE,
        title TEXT NOT NULL,
        origin TEXT NOT NULL,  -- what it is a copy of, in words
        played REAL NOT NULL,
        deleted REAL,
        lines INTEGER NOT NULL,  -- the length of its log
        receipts BLOB NOT NULL,  -- the keys of its latest requests
        save BLOB NOT NULL  -- last, so that listing the campaigns reads none of it
    )""",
    """CREATE TABLE steps (
        place INTEGER PRIMARY KEY,  -- grows in the order in which steps finish
        campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        serial INTEGER NOT NULL,
        step BLOB NOT NULL,
        snapshot BLOB NOT NULL,  -- from before the step, in zlib
        UNIQUE (campaign, serial)
    )""",
    """CREATE TABLE events (
        campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        position INTEGER NOT NULL,
        step INTEGER,
        circle BLOB NOT NULL,  -- the same for events that reach the same seats
        entry BLOB NOT NULL,
        PRIMARY KEY (campaign, position)
    ) WITHOUT ROWID""",
    "CREATE INDEX events_by_step ON events (campaign, step)",
    "CREATE INDEX events_by_circle ON events (campaign, circle, position)",
    """CREATE TABLE players (
        campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        seat TEXT NOT NULL,
        name TEXT NOT NULL,
        key TEXT NOT NULL UNIQUE,
        PRIMARY KEY (campaign, seat)
    )""",
    """CREATE TABLE attachments (
        campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        id TEXT NOT NULL,
        media_type TEXT NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (campaign, id)
    )""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
)


def _create(db: Connection) -> None:
    for statement in _FIRST_FORMAT:
        db.execute(statement)


MIGRATIONS: list[Callable[[Connection], None]] = [_create]
"""Each turns one format into the next. A format's version is how many of them it has had."""


def version_of(db: Connection, path: Path) -> int:
    """Refuses a database that this Nightdeck must leave alone."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise BadInput(f"{path} was saved by a newer Nightdeck. Upgrade to open it.")
    ours = db.execute("PRAGMA application_id").fetchone()[0] == _APPLICATION_ID
    if not ours and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise BadInput(f"{path} is another program's database.")
    return version


def migrate(db: Connection, version: int) -> None:
    """Bring a database up to the present format, all the way or not at all."""
    with db:
        db.execute("BEGIN")
        for migration in MIGRATIONS[version:]:
            migration(db)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def address_of(path: PurePath) -> str:
    """Any file's name as SQLite takes it. It refuses what `as_uri` makes of a Windows share."""
    return f"file:{quote(bytes(path), safe='')}"


def read_only(path: Path) -> Connection:
    """A connection that works beside a running server, and holds up none of its writes."""
    # SQLite reads through side files, which it cannot make in a folder that is read-only.
    frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
    address = f"{address_of(path)}?{'immutable=1' if frozen else 'mode=ro'}"
    db = sqlite3.connect(address, uri=True, check_same_thread=False)
    db.text_factory = lambda text: text.decode(errors="replace")  # A bad title hides no table.
    return db


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """A database or a backup as it is at one moment, in the present format. The file stays put."""
    try:
        with closing(read_only(path)) as db:
            db.execute("BEGIN")
            if (version := version_of(db, path)) == len(MIGRATIONS):
                yield db
            else:
                with closing(sqlite3.connect("")) as temporary:
                    db.backup(temporary)
                    migrate(temporary, version)
                    yield temporary
    except sqlite3.Error as error:
        raise BadInput(f"{path} cannot be read: {error}.") from None


def is_damage(error: sqlite3.Error) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_busy(error: sqlite3.Error) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def trouble(error: sqlite3.Error) -> str:
    """Why a write failed, and what to do. Players read this too, so it names no folder."""
    if is_damage(error):
        return "the file of saved tables is damaged. The GM's home page has the backups."
    if _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return "the GM's disk is full or failing. Make room on it, then try again."
    if _code(error) in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
        return "Nightdeck's data folder is read-only. Let it be written to, then try again."
    if is_busy(error):
        return "another program is holding the file of saved tables. Close it, then try again."
    return f"{error}."


def _code(error: sqlite3.Error) -> int:
    """The primary result code. An error raised by Python's own module has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
