import os
import re
import shlex
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

import nightdeck
from nightdeck.store.campaigns import Store
from tests.cli.running import FIRST_NIGHT, as_json, refusal, run


@pytest.fixture
def store(tmp_path, monkeypatch):
    """It holds the folder, as a running server does."""
    monkeypatch.chdir(tmp_path)
    with closing(Store(Path("my data"))) as store:
        store.create(nightdeck.load(FIRST_NIGHT))
        yield store


def test_export_works_beside_a_server_and_restore_adds_a_table(store):
    assert as_json("export", "--data", store.folder)["file"] == "first-night.nightdeck"
    assert "use its page" in refusal("restore", "first-night.nightdeck", "--data", store.folder)
    assert as_json("restore", "first-night.nightdeck", "--data", "new")["title"] == "First Night"
    assert "unchanged" in run("restore", "first-night.nightdeck", "--data", "new").stdout
    assert len(as_json("export", "--list", "--data", "new")) == 2


def test_export_asks_which_table_and_replaces_no_file_unasked(store):
    duel = store.create(nightdeck.load("cyberdiving/duel"))
    data = "--data", store.folder
    assert f"{duel.id} (The Duel)" in refusal("export", *data)
    assert "did you mean 'the-duel'" in refusal("export", "the dual", *data)
    Path("mine").write_text("Precious")
    assert "--force" in refusal("export", "the duel", "-o", "mine", *data)
    assert "can replace" in refusal("export", duel.id, "-o", store.path, "--force", *data)
    assert "cannot write" in refusal("export", duel.id, "-o", "nowhere/mine", *data)
    assert Path("mine").read_text() == "Precious"
    assert as_json("export", duel.id, "-o", "mine", "--force", *data)["title"] == "The Duel"
    assert "no saved tables" in refusal("export", "--data", "elsewhere")
    assert not Path("elsewhere").exists()


def test_one_table_comes_back_from_a_backup(store):
    store.backups.make()
    backup = store.backups.newest_first()[0].path
    assert as_json("restore", backup, "--table", "first night", "--data", "new")["origin"]
    Path("notes").write_text("Not a backup")
    assert "for a backup" in refusal("restore", "notes", "--all", "--data", "new")
    assert "another Nightdeck" in refusal("restore", backup, "--all", "--data", store.folder)


def test_the_command_that_a_damaged_database_names_brings_everything_back(store):
    store.backups.make()
    store.close()
    store.path.write_bytes(wreck := store.path.read_bytes()[:5000])
    command = re.search("run: nightdeck (.*)", refusal("serve", "--data", store.folder))[1]

    assert Path(as_json(*shlex.split(command))["replaced"]).read_bytes() == wreck

    with closing(Store(store.folder)) as again:
        assert (again.gm_key, again.saved()[0].title) == (store.gm_key, "First Night")


UNPRIVILEGED = """
import os, sys
import nightdeck.cli.export, nightdeck.cli.serve
import nightdeck.store.copies, nightdeck.web.server, encodings.cp437
from nightdeck.cli import main
nightdeck.load("beanstalk/first-night")
if os.getuid() == 0:
    os.setuid(65534)
data, output = sys.argv[1:]
main(["export", "--data", data, "-o", output], standalone_mode=False)
main(["serve", "--data", data, "--host", "127.0.0.1", "--port", "0", "--no-browser"])
"""


@pytest.mark.skipif(os.name != "posix", reason="It needs file modes.")
def test_a_read_only_folder_is_not_served_but_its_tables_can_be_exported():
    with tempfile.TemporaryDirectory() as name:
        data, output = Path(name, "data"), Path(name, "rescued")
        with closing(Store(data)) as store:
            store.create(nightdeck.load(FIRST_NIGHT))
        for path in (*data.iterdir(), data):
            path.chmod(0o555)
        Path(name).chmod(0o777)
        command = [sys.executable, "-c", UNPRIVILEGED, data, output]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert re.fullmatch("Error: cannot keep tables in .*\n", result.stderr)
        assert output.stat().st_size


def test_a_log_is_written_beside_a_server_and_makes_no_folder(store):
    assert run("write", "log", "first night", "--data", store.folder).stdout.startswith("# First")
    assert "no saved tables" in refusal("write", "log", "first night", "--data", "elsewhere")
    assert not Path("elsewhere").exists()


def test_a_log_too_long_to_keep_in_memory_is_written_whole(store):
    table = nightdeck.load("cyberdiving/duel")
    for n in range(300):
        table.gm.say(f"Line {n}")
    store.create(table)
    store.close()
    assert run("write", "log", "the duel", "--data", store.folder).stdout.count("Line ") == 300


def test_a_place_that_the_system_will_not_look_at_is_refused_by_its_name(store):
    too_long = "n" * 300
    assert too_long in refusal("export", "--data", too_long)
    assert too_long in refusal("restore", store.path, "--all", "--data", too_long)
