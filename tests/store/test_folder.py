import os
import sqlite3
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from nightdeck.errors import BadInput
from nightdeck.store import copies, database
from nightdeck.store.backups import Backups
from nightdeck.store.campaigns import Store
from nightdeck.store.database import FILE_NAME
from nightdeck.store.folder import writable
from tests.store.files import execute, overwrite_pages_of


def test_a_commit_waits_for_the_disk(tmp_path):
    with writable(tmp_path) as db:
        pragmas = ("journal_mode", "synchronous", "user_version")
        full = 2
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas] == ["wal", full, 1]


@pytest.mark.parametrize("used_before", [False, True])
def test_a_second_writer_is_refused_before_the_first_has_written(tmp_path, used_before):
    if used_before:
        Store(tmp_path).close()
    with closing(Store(tmp_path)), pytest.raises(BadInput, match="another Nightdeck"):
        Store(tmp_path)
    Store(tmp_path).close()


@pytest.mark.parametrize(
    ("change", "reason"),
    [("user_version = 2", "newer Nightdeck"), ("application_id = 7", "another program's")],
)
def test_a_database_that_is_not_ours_to_change_is_refused_untouched(store, change, reason):
    store.close()
    execute(store.path, f"PRAGMA {change}")
    before = store.path.read_bytes()
    for opening in (lambda: Store(store.folder), lambda: copies.tables_in(store.path)):
        with pytest.raises(BadInput, match=reason):
            opening()
    assert store.path.read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / FILE_NAME).write_text("These are my notes, not a database.\n" * 20)
    with pytest.raises(BadInput, match=f"{FILE_NAME} is damaged. There is no backup"):
        Store(tmp_path)


def test_an_emptied_database_is_not_taken_for_a_new_one(store, campaign):
    store.backups.make()
    store.close()
    store.path.write_bytes(b"")
    with pytest.raises(BadInput, match=r"emptied.*restore --all"):
        Store(store.folder)


def test_a_damaged_database_names_the_newest_backup_that_is_sound(store, campaign):
    store.backups.make()
    store.backups.make()
    spoilt, sound = store.backups.newest_first()
    store.close()
    overwrite_pages_of(spoilt.path, "events")
    overwrite_pages_of(store.path, "campaigns")
    with pytest.raises(BadInput, match=f"restore --all .*{sound.path.name}"):
        Store(store.folder)


@pytest.fixture
def upgrade(store, campaign):
    """Makes this a later Nightdeck, with more migrations."""
    store.close()
    first = database.MIGRATIONS[:]
    yield database.MIGRATIONS.extend
    database.MIGRATIONS[:] = first


def shout_titles(db):
    db.execute("UPDATE campaigns SET title = upper(title)")


def test_an_older_format_is_backed_up_and_then_migrated_once(store, upgrade):
    upgrade([shout_titles, lambda db: db.execute("CREATE TABLE more (x)")])
    for _ in range(2):
        with closing(Store(store.folder)) as later:
            assert later.saved()[0].title == "FIRST NIGHT"
    assert execute(store.path, "PRAGMA user_version") == [(3,)]

    (backup,) = Backups(store.folder).newest_first()
    assert backup.before_upgrade
    assert copies.tables_in(backup.path)[0].title == "FIRST NIGHT"
    assert execute(backup.path, "SELECT title FROM campaigns") == [("First Night",)]


def test_a_migration_that_fails_changes_nothing(store, upgrade):
    def fail(db):
        db.execute("CREATE TABLE more (x)")
        raise sqlite3.OperationalError("no such luck")

    upgrade([shout_titles, fail])
    with pytest.raises(BadInput, match="no such luck"):
        Store(store.folder)
    assert execute(store.path, "SELECT title FROM campaigns") == [("First Night",)]
    assert execute(store.path, "PRAGMA user_version") == [(1,)]
    assert not execute(store.path, "SELECT 1 FROM sqlite_master WHERE name = 'more'")


def test_there_is_no_migration_without_a_backup(store, upgrade):
    upgrade([shout_titles])
    store.backups.folder.write_text("A file is in the way.")
    with pytest.raises(BadInput, match="backups"):
        Store(store.folder)
    assert execute(store.path, "PRAGMA user_version") == [(1,)]


def test_sqlite_takes_the_address_of_a_file_on_a_windows_share():
    address = database.address_of(PureWindowsPath(r"\\nas\games") / FILE_NAME)
    with closing(sqlite3.connect(f"{address}?mode=memory", uri=True)) as db:  # No file is opened.
        assert db.execute("SELECT 1").fetchone() == (1,)


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere every name is Unicode.")
def test_a_folder_whose_name_is_not_utf_8_is_backed_up(tmp_path):
    with closing(Store(tmp_path / os.fsdecode(b"caf\xe9 #1?"))) as store:
        store.backups.make()
    assert copies.tables_in(store.backups.newest_first()[0].path) == []
