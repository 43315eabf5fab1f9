"""Every way in which a campaign leaves or arrives. One that arrives is always a new table."""

from dataclasses import replace
from pathlib import Path
from typing import IO

from nightdeck.errors import BadInput
from nightdeck.store import exports, saved
from nightdeck.store.backups import Backup, Backups
from nightdeck.store.campaigns import Store
from nightdeck.store.database import reading
from nightdeck.store.saved import Saved


def tables_in(database: Path) -> list[Saved]:
    with reading(database) as db:
        return saved.listed(db)


def export(database: Path, name: str | None, file: IO[bytes]) -> Saved:
    """Write one table as it is at this moment. A server may go on playing it."""
    with reading(database) as db:
        table = saved.named(saved.listed(db), name)
        exports.write(saved.read_contents(db, table.id), file)
    return table


def restore(store: Store, file: IO[bytes], name: str) -> str:
    with exports.read(file, name) as contents:
        return store.adopt(contents, "restored from a file")


def bring_back(store: Store, backup: Path, name: str | None) -> str:
    when = next((b.when for b in store.backups.newest_first() if b.path.samefile(backup)), None)
    with reading(backup) as db:
        contents = saved.read_contents(db, saved.named(saved.listed(db), name).id)
        return store.adopt(contents, f"from the backup of {when}" if when else "from a backup")


def continue_afresh(store: Store, id: str) -> str:
    """A copy with no log and nothing to undo, for a table whose log is full."""
    with reading(store.path) as db:
        contents = saved.read_contents(db, saved.named(saved.listed(db), id).id)
        contents.save.sharing.nights_moved.clear()
        return store.adopt(replace(contents, history=(), log=()), "continued with a new log")


def last_sound_copy(backups: Backups, id: str) -> Backup | None:
    """The newest backup in which a table opens."""
    for backup in backups.newest_first():
        try:
            with reading(backup.path) as db:
                if any(table.id == id for table in saved.listed(db)) and not saved.fault(db, id):
                    return backup
        except BadInput:
            continue
    return None
