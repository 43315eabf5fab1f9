"""Records on a table, and off it as TOML."""

import pytest

import nightdeck
from nightdeck.content import scenarios
from nightdeck.content.importing import own_files, tables
from nightdeck.content.importing.reading import read
from nightdeck.content.importing.tables import add_to, held
from nightdeck.content.shipped import shipped
from nightdeck.engine.admitting import corrected
from nightdeck.engine.table import Table
from tests.content.importing.files import RUNNER

SHIPPED = [listing.id for listing in shipped()]


def records(text):
    found = read("records", text.encode())
    assert [record.problem for record in found if record.problem] == []
    return found


@pytest.mark.parametrize("id", SHIPPED)
def test_everybody_in_a_scenario_reads_back_equal_from_toml(id):
    table = nightdeck.load(id)
    written = held(table.game, table.state)
    back = records(own_files.write(written))
    assert sorted((r.key, r.totals) for r in back) == sorted((r.key, r.totals) for r in written)
    assert {r.key: (r.entry, r.own) for r in back} == {r.key: (r.entry, r.own) for r in written}
    assert set(table.seats.values()) <= {record.name for record in back}


@pytest.mark.parametrize("id", SHIPPED)
def test_every_scenario_reads_back_equal_from_toml(id):
    table = nightdeck.load(id)
    name, text = scenarios.write(table.game, table.state)
    assert Table.start(*scenarios.read(name, text.encode())).state == table.state


def test_a_scenario_file_gives_itself_and_its_cast():
    table = nightdeck.load("aetherfall/market-chase")
    found = records(scenarios.write(table.game, table.state)[1])
    assert [record.kind for record in found] == ["scenario", "character", "adversary"]
    assert records(own_files.write(found))[0].entry == found[0].entry


CHARACTERS = {
    "aetherfall/market-chase": ("stats.br", "characters.ivo.stats.br", "characters.ivo.wounds"),
    "cyberdiving/duel": ("stats.int", "divers.ivo.stats.int", "divers.ivo.body.damage"),
    "cybersteel/skirmish": ("speed", "characters.ivo.speed", "characters.ivo.harm"),
}


def value_at(state, path):
    for step in path.split("."):
        state = state[step] if isinstance(state, dict) else getattr(state, step)
    return state


@pytest.mark.parametrize("id", CHARACTERS)
def test_importing_a_character_again_updates_it_and_keeps_its_wounds_and_notes(id):
    table, (key, number, wounds) = nightdeck.load(id), CHARACTERS[id]
    notes = ".".join([*wounds.split(".")[:2], "notes"])
    ivo = corrected(table.game, held(table.game, table.state)[0], {"name": "Ivo", key: 2})
    assert add_to(table, [ivo]) == ([ivo], [])
    assert (table.seats["ivo"], value_at(table.state, number)) == ("Ivo", 2)
    assert table.seat("ivo").view
    table.gm.edit(wounds, 4)
    table.gm.edit(notes, "Owes the ferryman.")

    add_to(table, [corrected(table.game, ivo, {key: 3, "notes": "Other words."})])

    now = [value_at(table.state, path) for path in (number, wounds, notes)]
    assert now == [3, 4, "Owes the ferryman."]


def test_one_undo_takes_back_a_whole_import():
    table = nightdeck.load("beanstalk/first-night")
    before = table.state
    add_to(table, records(RUNNER + RUNNER.replace("Wren", "Finch")))
    assert {"wren", "finch"} <= set(table.seats)
    table.gm.undo_edit()
    assert table.state == before


def armed(name, speed):
    return f"""
[[aetherfall.adversary]]
name = "{name}"
weapons = ["Boat Hook"]
own.weapon = [{{ name = "Boat Hook", like = "sword", speed = {speed} }}]
"""


def test_two_records_own_entries_of_one_name_keep_their_own_numbers():
    table = nightdeck.load("aetherfall/market-chase")
    add_to(table, records(armed("Ana", 5) + armed("Bo", 9) + armed("Cy", 5)))
    add_to(table, records(armed("Bo", 8)))
    scene = table.state
    speeds = [scene.weapon(scene.characters[id].weapons[0]).speed for id in ("ana", "bo", "cy")]
    assert (speeds, len(scene.own.weapon)) == ([5, 8, 5], 2)


def test_a_record_takes_along_only_the_entries_that_it_names():
    table = nightdeck.load("aetherfall/market-chase")
    add_to(table, records(armed("Ana", 5)))
    assert [r.name for r in held(table.game, table.state) if r.own] == ["Ana"]


def test_an_imported_npc_is_unknown_to_the_players():
    table = nightdeck.load("aetherfall/market-chase")
    seat = table.seat(next(iter(table.seats)))
    before = repr(seat.view), seat.feed(9)
    add_to(table, records(armed("Ana", 5)))
    assert (repr(seat.view), seat.feed(9)) == before


def test_a_cybersteel_adversary_can_be_brought_in_by_the_handful():
    table = nightdeck.load("cybersteel/skirmish")
    add_to(table, records("Name,Durability\nToll Keeper,17\n"))
    table.gm.force("bring_in", None, {"adversary": "toll-keeper", "number": 2})
    assert table.state.characters["toll-keeper-2"].current == 17


def test_what_a_table_refuses_does_not_hold_up_the_rest():
    table = nightdeck.load("aetherfall/market-chase")
    taken = next(iter(table.seats.values()))
    added, refusals = add_to(table, records(armed(taken, 7) + armed("Bo", 9) + RUNNER))
    assert [record.name for record in added] == ["Bo"]
    assert refusals == [
        "1 record is for another game than Aetherfall.",
        f"{taken}: one of the party has that name already",
    ]
    assert [weapon.speed for weapon in table.state.own.weapon.values()] == [9]


def test_a_large_collection_stays_off_the_table(monkeypatch):
    monkeypatch.setattr(tables, "MOST_AT_ONCE", 1)
    table = nightdeck.load("aetherfall/market-chase")
    added, (refusal,) = add_to(table, records(armed("Ana", 5) + armed("Bo", 5)))
    assert (added, table.gm.last_edit) == ([], "")
    assert "library" in refusal


def test_a_cybersteel_adversary_brings_its_notes_into_the_scene():
    table = nightdeck.load("cybersteel/skirmish")
    add_to(table, records("Name,Durability,Stability,Notes\nDoorman,18,1,Takes bribes\n"))
    table.gm.act("bring_in", adversary="doorman")
    assert table.state.characters["doorman"].notes == "Takes bribes"


@pytest.mark.parametrize("path", ["divers", "people"])
def test_somebody_renamed_in_a_dive_is_updated_and_gets_no_second_seat(path):
    table = nightdeck.load("cyberdiving/overdraw")
    id = next(id for id, each in getattr(table.state, path).items() if each.player)
    table.gm.edit(f"{path}.{id}.name", "Vesper Quill")
    seats = table.seats

    assert add_to(table, records(own_files.write(held(table.game, table.state))))[1] == []
    assert table.seats == seats
