import shutil
from datetime import datetime
from types import SimpleNamespace

from nightdeck.engine.importing import Imported
from nightdeck.store import backups, copies
from nightdeck.store.database import reading
from nightdeck.store.library import Library, Search
from tests.store.files import overwrite_pages_of


def test_the_latest_four_are_kept_with_the_last_of_each_of_seven_days(store, campaign):
    store.backups.folder.mkdir()
    moments = [datetime(2020, 1, day, hour) for day in range(1, 11) for hour in (18, 19, 20, 21)]
    names = [backups.stamp(moment.timestamp()) for moment in moments]
    for name in (*names, f"{names[0]}-before-upgrade", "my own copy"):
        (store.backups.folder / f"{name}.sqlite3").touch()

    store.backups.make()

    _, *older = store.backups.newest_first()
    assert [(backup.made.day, backup.made.hour) for backup in older] == [
        *((10, hour) for hour in (21, 20, 19)),
        *((day, 21) for day in (9, 8, 7, 6, 5)),
        (1, 18),
    ]
    assert (store.backups.folder / "my own copy.sqlite3").exists()


def test_a_server_backs_up_what_has_been_played_and_nothing_twice(store, campaign):
    for _ in range(2):
        with store.backups.running():
            pass
    assert len(store.backups.newest_first()) == 1
    with store.backups.running():
        campaign.table.gm.say("Good night")
        store.commit(campaign)
    assert copies.tables_in(store.backups.newest_first()[0].path)[0].lines == 1


def test_play_is_saved_while_a_copy_is_being_read(store, campaign):
    with reading(store.path) as db:
        campaign.table.gm.say("Meanwhile")
        store.commit(campaign)
        assert db.execute("SELECT count(*) FROM events").fetchone() == (0,)
    assert store.saved()[0].lines == 1


def test_a_damaged_database_is_not_backed_up_and_pushes_out_no_backup(store, campaign):
    store.backups.make()
    store.commit(campaign)
    before = store.backups.newest_first()
    store.close()
    overwrite_pages_of(store.path, "attachments")
    store.backups.make_if_changed()
    assert store.backups.found_damage
    assert list(store.backups.folder.iterdir()) == [before[0].path]


def test_a_backup_never_takes_the_last_of_the_disk(store, campaign, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10_000_000))
        store.backups.make_if_changed()
    assert "too little room" in store.backups.problem
    assert not store.backups.newest_first()
    store.backups.make_if_changed()
    assert (store.backups.problem, len(store.backups.newest_first())) == ("", 1)


def kept_library(store, *names):
    library = Library(store.folder)
    library.keep(Imported(game="heist", kind="thug", entry={"name": name}) for name in names)
    return library


def test_a_copy_of_the_library_brings_back_what_was_removed(store):
    library = kept_library(store, "Bo", "Cy")
    store.backups.make_if_changed()
    library.remove(library.found(Search("bo")))
    (copy,) = store.backups.library.newest_first()
    shutil.copy(copy.path, store.folder / "library.sqlite3")
    assert [record.name for record in library.found(Search()).values()] == ["Bo", "Cy"]


def test_a_library_that_is_only_read_is_not_backed_up_again(store):
    library = kept_library(store, "Bo")
    for _ in range(2):
        store.backups.make_if_changed()
        library.found(Search())
    assert len(store.backups.library.newest_first()) == 1


def test_a_damaged_library_does_not_pass_for_damaged_tables(store, campaign):
    (store.folder / "library.sqlite3").write_bytes(b"Not a database. " * 100)
    store.backups.make_if_changed()
    assert "library.sqlite3" in store.backups.problem
    assert (store.backups.found_damage, len(store.backups.newest_first())) == (False, 1)
