"""What each released format stored still opens whole: a folder, a library and exports."""

import json
import shutil
from contextlib import closing
from random import Random

import msgspec
import pytest

from nightdeck.content.games import find_game
from nightdeck.engine import bots
from nightdeck.engine.admitting import checked
from nightdeck.store import copies
from nightdeck.store.campaigns import Store
from nightdeck.store.database import MIGRATIONS
from nightdeck.store.library import Library, Search
from tests.store.freeze import FORMATS, what_a_gm_sees

FROZEN = [
    pytest.param(file.parent, game, expected, id=f"{file.parent.name}-{game}")
    for file in sorted(FORMATS.glob("*/expected.json"))
    for game, expected in json.loads(file.read_text(encoding="utf-8")).items()
]
each_frozen = pytest.mark.parametrize(("frozen", "game", "expected"), FROZEN)


def assert_whole(store, id, expected):
    table = store.open(id).table
    seen = what_a_gm_sees(table)
    # Where a later version words the open action otherwise, it tells that again, after the rest.
    seen["log"] = seen["log"][-len(expected["table"]["log"]) :]
    assert seen == expected["table"]
    assert table.gm.extras.everything.notes == "The café is a front."
    (picture,) = table.seat(expected["seat"]).extras.handouts
    assert store.attachment(id, picture).data.startswith(b"RIFF")

    bots.finish_action(table, Random(1), bots.Company(table.game))
    finished = msgspec.json.encode(table.state)
    table.gm.undo()
    table.gm.redo()
    assert msgspec.json.encode(table.state) == finished
    while table.gm.last_action:
        table.gm.undo()
    assert not table.timeline.history


def test_the_present_format_has_been_frozen():
    assert (FORMATS / str(len(MIGRATIONS)) / "expected.json").exists()


@each_frozen
def test_a_data_folder_opens_in_the_middle_of_its_prompt(frozen, game, expected, tmp_path):
    shutil.copytree(frozen, tmp_path, dirs_exist_ok=True)
    with closing(Store(tmp_path)) as store:
        assert store.seat_of(f"key-of-{game}") == (expected["id"], expected["seat"])
        assert_whole(store, expected["id"], expected)


@each_frozen
def test_an_export_is_restored_in_the_middle_of_its_prompt(frozen, game, expected, tmp_path):
    with closing(Store(tmp_path)) as store, (frozen / f"{game}.nightdeck").open("rb") as file:
        assert_whole(store, copies.restore(store, file, "The export"), expected)


@each_frozen
def test_a_librarys_records_can_still_be_used(frozen, game, expected, tmp_path):
    shutil.copytree(frozen, tmp_path, dirs_exist_ok=True)
    records = Library(tmp_path).found(Search(game=game)).values()
    assert sorted(record.name for record in records) == expected["records"]
    assert {checked(find_game(game), record).problem for record in records} == {""}
