"""Whole copies of the tables and of the library, made beside play and thinned out as they age."""

import errno
import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from nightdeck.store import library
from nightdeck.store.database import FILE_NAME, address_of, is_damage, read_only, trouble

SECONDS_BETWEEN = 15 * 60
LATEST_KEPT = 4
DAYS_KEPT = 7
"""The last backup of each of this many days of play is kept too."""
_SPARE_BYTES = 50_000_000
"""What a backup must leave free, so that it is never what stops play."""
_STAMP = "%Y-%m-%dT%H%M%S.%fZ"
_BEFORE_UPGRADE = "-before-upgrade"


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime

    @property
    def before_upgrade(self) -> bool:
        return self.path.stem.endswith(_BEFORE_UPGRADE)

    @property
    def when(self) -> str:
        return f"{self.made.day} {self.made:%B %Y, %H:%M}"


def stamp(moment: float) -> str:
    """A time for a file's name. It is in UTC, so that names keep their order all year."""
    return datetime.fromtimestamp(moment, UTC).strftime(_STAMP)


class Series:
    """The copies of one database."""

    def __init__(self, database: Path, folder: Path) -> None:
        self.database = database
        self.folder = folder

    def newest_first(self) -> list[Backup]:
        found = []
        for path in sorted(self.folder.glob("*.sqlite3"), reverse=True):
            try:
                made = datetime.strptime(path.stem.removesuffix(_BEFORE_UPGRADE), _STAMP)
            except ValueError:
                continue  # Somebody's own file, which is not ours to thin out.
            found.append(Backup(path, made.replace(tzinfo=UTC).astimezone()))
        return found

    def make(self, *, before_upgrade: bool = False) -> None:
        """Only a finished copy gets a backup's name, and only then are older ones removed."""
        name = f"{stamp(time.time())}{_BEFORE_UPGRADE * before_upgrade}.sqlite3"
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        copy_database(self.database, self.folder / name)
        self._thin_out()

    def catch_up(self, changed: float) -> None:
        """An idle server makes none, so it never pushes out the backups of the last game."""
        # One that seems to come from the future was made when the clock was wrong.
        made = (backup.made.timestamp() for backup in self.newest_first())
        if not any(changed < moment <= time.time() for moment in made):
            self.make()

    def _thin_out(self) -> None:
        routine = [backup for backup in self.newest_first() if not backup.before_upgrade]
        last_of_day = {backup.made.date(): backup for backup in reversed(routine)}
        kept = {*routine[:LATEST_KEPT], *list(last_of_day.values())[-DAYS_KEPT:]}
        for backup in set(routine) - kept:
            backup.path.unlink()


class Backups(Series):
    """Those of the tables, which the library's are made along with."""

    def __init__(self, data: Path) -> None:
        super().__init__(data / FILE_NAME, data / "backups")
        self.library = Series(data / library.FILE_NAME, self.folder / "library")
        self.problem = ""
        """Why the latest backup failed, if it did."""
        self.found_damage = False

    def make_if_changed(self) -> None:
        try:
            with closing(read_only(self.database)) as db:
                (played,) = db.execute("SELECT max(played) FROM campaigns").fetchone()
            if played:
                self.catch_up(played)
            self.problem = self._keep_library()
        except sqlite3.Error as error:
            self.problem = f"No backup could be made: {trouble(error)}"
            self.found_damage = is_damage(error)
        except OSError as error:
            self.problem = f"No backup could be made in {self.folder}: {error.strerror}."

    def _keep_library(self) -> str:
        path = self.library.database
        try:
            if path.exists():
                self.library.catch_up(path.stat().st_mtime)
        except sqlite3.Error as error:
            return f"No backup of {path} could be made: {error}. See {self.library.folder}."
        return ""

    @contextmanager
    def running(self) -> Iterator[None]:
        """Back up at the start of the block, at its end, and now and then on another thread."""
        ended = threading.Event()

        def keep_up() -> None:
            self.make_if_changed()
            while not ended.wait(SECONDS_BETWEEN):
                self.make_if_changed()
            self.make_if_changed()

        thread = threading.Thread(target=keep_up, daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()


def copy_database(source: Path, target: Path) -> None:
    """Copy row by row, so that a damaged database fails and never passes for a sound one."""
    part = target.with_name("unfinished.part")
    part.unlink(missing_ok=True)
    try:
        with closing(read_only(source)) as db:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            (size,) = db.execute(query).fetchone()
            if shutil.disk_usage(target.parent).free < size + _SPARE_BYTES:
                raise OSError(errno.ENOSPC, "the disk has too little room for a copy")
            part.touch(mode=0o600)
            db.execute("VACUUM INTO ?", [address_of(part)])
        with part.open("rb+") as file:
            os.fsync(file.fileno())
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)
