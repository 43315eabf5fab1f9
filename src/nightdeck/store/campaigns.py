"""A campaign is a table with its links and players. It outlives each scene that is played at it."""

import secrets
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from msgspec import json

from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.store import rows, saved
from nightdeck.store.backups import Backups
from nightdeck.store.database import FILE_NAME, read_only, trouble
from nightdeck.store.folder import explained, writable
from nightdeck.store.saved import Attachment as Attachment
from nightdeck.store.saved import Contents, Past, Saved

RECEIPTS_KEPT = 200
MOST_ATTACHED_BYTES = 200_000_000
MOST_LINES = 500_000
DAYS_DELETED = 30
_LINES_AT_A_TIME = 1000


class NotSaved(BadInput):
    """A change could not be written. A campaign in memory is then ahead of the disk."""


def new_key() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Player:
    name: str
    key: str = field(default_factory=new_key)


@dataclass
class Campaign:
    id: str
    join_key: str
    table: Table[Any]
    players: dict[str, Player] = field(default_factory=dict)
    receipts: deque[str] = field(default_factory=lambda: deque(maxlen=RECEIPTS_KEPT))
    """The keys of the latest requests that were carried out, so that a repeat does nothing."""
    attachments: dict[str, int] = field(default_factory=dict)
    """The size of each, by its id."""
    unsaved_attachments: dict[str, Attachment | None] = field(default_factory=dict)

    def attach(self, attachment: Attachment, id: str | None = None) -> str:
        """Keep a file from the next commit on. Its id, unless one is given, cannot be guessed."""
        id = id or secrets.token_hex(12)
        sizes = self.attachments | {id: len(attachment.data)}
        if sum(sizes.values()) > MOST_ATTACHED_BYTES:
            raise BadInput(
                f"A table holds {MOST_ATTACHED_BYTES // 10**6} MB of pictures and other files. "
                "Remove some first."
            )
        self.attachments, self.unsaved_attachments[id] = sizes, attachment
        return id

    def detach(self, id: str) -> None:
        self.attachments.pop(id, None)
        self.unsaved_attachments[id] = None


class Store:
    """Any thread may write. Reading has its own connection, which never waits for the disk."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.backups = Backups(folder)
        self._turn = threading.RLock()
        with ExitStack() as stack, explained(folder):
            self._writer = stack.enter_context(writable(folder))
            self._reader = stack.enter_context(closing(read_only(self.path)))
            self.saved()  # So that damage which would hide every table is found now.
            self._places = _places(self._reader)
            keys = self._reader.execute("SELECT value FROM settings WHERE name = 'gm_key'")
            self.gm_key: str = (
                next((key for (key,) in keys.fetchall()), "") or self.reissue_gm_key()
            )
            self._files = stack.pop_all()
        with suppress(NotSaved), self._writing() as db:
            long_ago = time.time() - DAYS_DELETED * 24 * 3600
            db.execute("DELETE FROM campaigns WHERE deleted < ?", [long_ago])

    def close(self) -> None:
        with self._turn:
            self._files.close()

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        """One transaction. When the block has ended, it is on the disk."""
        try:
            with self._turn, self._writer as db:
                yield db
        except sqlite3.Error as error:
            reason = f"That could not be saved, so it has not happened: {trouble(error)}"
            raise NotSaved(reason) from None

    # Tables

    def saved(self) -> list[Saved]:
        return saved.listed(self._reader)

    def create(self, table: Table[Any]) -> Campaign:
        campaign = Campaign(secrets.token_hex(5), new_key(), table)
        table.timeline.log.unsaved = dict(enumerate(table.timeline.log))
        self.commit(campaign)
        return campaign

    def commit(self, campaign: Campaign) -> None:
        """Write what has changed."""
        id, timeline = campaign.id, campaign.table.timeline
        if len(timeline.log) > MOST_LINES:
            raise NotSaved(
                f"This table's log is full, at {MOST_LINES:,} lines. To play on from here, "
                "the GM chooses Continue with a new log on the home page."
            )
        serials = [done.step.serial for done in timeline.history]
        with self._writing() as db:
            db.execute(
                "INSERT INTO campaigns VALUES (?, ?, ?, ?, '', ?, NULL, ?, ?, ?) ON CONFLICT (id)"
                " DO UPDATE SET title = excluded.title, played = excluded.played,"
                " lines = excluded.lines, receipts = excluded.receipts, save = excluded.save",
                (
                    *(id, timeline.game.id, campaign.join_key, timeline.state.title, time.time()),
                    len(timeline.log),
                    *map(json.encode, (list(campaign.receipts), timeline.save)),
                ),
            )
            marks = ",".join("?" * len(serials))
            query = f"DELETE FROM steps WHERE campaign = ? AND serial NOT IN ({marks})"
            db.execute(query, (id, *serials))
            rows.put_steps(db, id, (done for done in timeline.history if done.before))
            rows.put_entries(db, id, timeline.log.unsaved)
            rows.put_attachments(db, id, campaign.unsaved_attachments)
        campaign.unsaved_attachments.clear()
        timeline.leave_to(Past(self._reader, id))

    def open(self, id: str) -> Campaign | None:
        db, query = self._reader, "SELECT join_key, CAST(receipts AS BLOB) FROM campaigns"
        with saved.readable():
            row = db.execute(f"{query} WHERE id = ? AND deleted IS NULL", [id]).fetchone()
            if row is None:
                return None
            campaign = Campaign(id, row[0], saved.read_table(db, id), self.players(id))
            campaign.receipts.extend(json.decode(row[1], type=list[str]))
            query = "SELECT id, length(data) FROM attachments WHERE campaign = ?"
            campaign.attachments.update(db.execute(query, [id]))
        return campaign

    def attachment(self, campaign: str, id: str) -> Attachment | None:
        return saved.read_attachment(self._reader, campaign, id)

    def adopt(self, contents: Contents, origin: str) -> str:
        """Add a campaign as a new table, a little at a time so that play goes on meanwhile."""
        id, game, save = secrets.token_hex(5), contents.game, contents.save
        with self._writing() as db:
            # Until it is whole it counts as deleted long ago, so a crash leaves nothing of it.
            row = id, game.id, new_key(), game.decode(save.snapshot).title, origin
            query = "INSERT INTO campaigns VALUES (?, ?, ?, ?, ?, 0, 0, 0, '[]', ?)"
            db.execute(query, (*row, json.encode(save)))
        try:
            self._fill(id, contents)
        except Exception:
            with suppress(NotSaved), self._writing() as db:
                db.execute("DELETE FROM campaigns WHERE id = ?", [id])
            raise
        return id

    def _fill(self, id: str, contents: Contents) -> None:
        for done in contents.history:
            with self._writing() as db:
                rows.put_steps(db, id, [done])
        entries, lines = enumerate(contents.log), 0
        while some := dict(islice(entries, _LINES_AT_A_TIME)):
            with self._writing() as db:
                rows.put_entries(db, id, some)
            lines += len(some)
        for name, file in contents.attachments:
            with self._writing() as db:
                rows.put_attachments(db, id, {name: file})
        with self._writing() as db:
            query = "UPDATE campaigns SET deleted = NULL, played = ?, lines = ? WHERE id = ?"
            db.execute(query, (time.time(), lines, id))

    def delete(self, id: str) -> None:
        """Close a table's links and put it aside, from where it can be brought back for a time."""
        with self._reseating() as db:
            query = "UPDATE campaigns SET deleted = ? WHERE id = ? AND deleted IS NULL"
            db.execute(query, (time.time(), id))

    def undelete(self, id: str) -> None:
        with self._reseating() as db:
            db.execute("UPDATE campaigns SET deleted = NULL WHERE id = ? AND deleted > 0", [id])

    # Links and seats

    def reissue_gm_key(self) -> str:
        key = new_key()
        with self._writing() as db:
            db.execute("REPLACE INTO settings VALUES ('gm_key', ?)", [key])
        self.gm_key = key
        return key

    def reissue_join_key(self, campaign: Campaign) -> None:
        key = new_key()
        with self._writing() as db:
            db.execute("UPDATE campaigns SET join_key = ? WHERE id = ?", (key, campaign.id))
        campaign.join_key = key

    def players(self, id: str) -> dict[str, Player]:
        found = self._reader.execute("SELECT seat, name, key FROM players WHERE campaign = ?", [id])
        return {seat: Player(name, key) for seat, name, key in found}

    def seat(self, campaign: Campaign, seat: str, player: Player | None) -> None:
        """Give a seat to a player, or free it. Whoever held it loses it."""
        with self._reseating() as db:
            db.execute("DELETE FROM players WHERE campaign = ? AND seat = ?", (campaign.id, seat))
            if player:
                row = campaign.id, seat, player.name, player.key
                db.execute("INSERT INTO players VALUES (?, ?, ?, ?)", row)
        campaign.players.pop(seat, None)
        if player:
            campaign.players[seat] = player

    def joinable(self, join_key: str) -> str | None:
        """The campaign that a join link leads to."""
        query = "SELECT id FROM campaigns WHERE join_key = ? AND deleted IS NULL"
        row = self._reader.execute(query, [join_key]).fetchone()
        return row[0] if row else None

    def seat_of(self, key: str) -> tuple[str, str] | None:
        """The campaign and the seat that a player's key opens."""
        return self._places.get(key)

    @contextmanager
    def _reseating(self) -> Iterator[Connection]:
        """A write that changes who may come in. Every request asks that, so it is kept at hand."""
        with self._turn:
            with self._writing() as db:
                yield db
                places = _places(db)
            self._places = places


def _places(db: Connection) -> dict[str, tuple[str, str]]:
    query = "SELECT key, id, seat FROM players JOIN campaigns ON id = campaign AND deleted IS NULL"
    return {key: (id, seat) for key, id, seat in db.execute(query)}
