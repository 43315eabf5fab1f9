"""Spreadsheets and records, onto a table that may hold them already."""

from io import BytesIO

import openpyxl
import pytest

from nightdeck.content.importing import own_files
from nightdeck.content.importing.reading import read
from nightdeck.content.importing.tables import add_to, held
from nightdeck.engine.admitting import outline_of
from tests.games.aetherfall.tables import fight, rolls, scene, told

COIL = {"name": "Coil", "drawback": "Loud.", "charges": 2}


def imported(table, text):
    records = read("file", text.encode(), "aetherfall")
    assert [record.problem for record in records] == [""] * len(records)
    assert add_to(table, records)[1] == []
    return table.state.characters


def test_a_spreadsheet_leaves_alone_whatever_it_does_not_give():
    finch = {
        "weapons": ["rifle"],
        "devices": [COIL],
        "vehicle": "horse",
        "path": "wild",
        "tier_size": 16,
        "skill_stats": {"intimidation": "br"},
    }
    table = scene(finch=finch)
    before = table.state.characters["finch"]
    after = imported(table, "Name,BR,PC\nFinch,2,1\n")["finch"]

    assert after.stats == {"br": 2, "pc": 1}
    assert [getattr(after, key) for key in finch] == [getattr(before, key) for key in finch]


def test_an_imported_level_takes_the_place_of_a_typed_target():
    table = scene(finch={"targets": {"brawl": 35, "resolve": 45}})
    imported(table, "Name,BR,Skills\nFinch,2,Brawl 3\n")

    assert [table.gm.view.sheets["finch"].target(id) for id in ("brawl", "resolve")] == [66, 45]


def test_an_update_keeps_a_reward_and_does_not_recharge_a_device():
    table = scene(kael={"devices": [COIL]})
    text = own_files.write(held(table.game, table.state)[:1])
    table.gm.act("build_device", owner="kael", name="Lantern")
    table.seat("kael").act("activate", device="coil")
    rolls(table, 1)
    devices = imported(table, text.replace("Loud.", "Hot."))["kael"].devices

    assert list(devices) == ["coil", "lantern"]
    assert (devices["coil"].drawback, devices["coil"].charges) == ("Hot.", 1)


def test_an_update_does_not_give_back_a_name_that_the_gm_has_hidden():
    table = scene()
    table.gm.edit("characters.finch.name", "Stranger")
    imported(table, "Name,BR,PC\nFinch,2,1\n")

    assert [card.name for card in table.seat("kael").view.cards.values()] == ["Kael", "Stranger"]


def test_somebody_renamed_at_the_table_is_updated_under_the_new_name():
    table = scene()
    table.gm.edit("characters.kael.name", "Kael Voss")
    characters = imported(table, own_files.write(held(table.game, table.state)))

    assert list(characters) == ["kael", "finch"]


@pytest.mark.parametrize(("secret", "expected"), [(True, "hostile"), (False, "friendly")])
def test_a_disposition_is_updated_until_the_party_has_met_them(secret, expected):
    table = scene(finch={"secret": secret, "disposition": "friendly"})

    assert (
        imported(table, "Name,BR,Disposition\nFinch,1,Hostile\n")["finch"].disposition == expected
    )


def test_a_row_can_make_a_wild_caster_on_horseback():
    rows = "Name,PW,Skills,Spells,Path,Vehicle,Tier size\nHag,2,Casting 3,Wither,Wild,Horse,10\n"
    table = scene()
    hag = imported(table, rows)["hag"]
    card = table.gm.view.cards["hag"]

    assert (card.readings, card.meters[0].most, hag.vehicle) == ({"Casting": 66 + 10}, 40, "horse")


def test_the_report_gives_targets_and_gear_and_says_what_is_beyond_the_book():
    rows = "Name,BR,PW,Skills,Targets,Weapons,Spells\nOgre,5,0,Brawl 2,Resolve 45,knife,force\n"
    (ogre,) = read("file", rows.encode(), "aetherfall")

    assert outline_of(scene().game, ogre) == {
        "Targets": ["Brawl 60", "Resolve 45"],
        "Weapons": ["Knife"],
        "Spells": ["Force"],
        "Beyond the book": ["A stat runs from -3 to 3 in the book, not 5."],
    }


@pytest.mark.parametrize(
    ("damage", "faces", "total"),
    [("2D6", [3, 4], 7), ("d6", [3], 3), ("1d6 + 2", [3], 5), ("1d6-1", [3], 2)],
)
def test_damage_is_read_as_people_write_it(damage, faces, total):
    table = scene()
    imported(table, f"Name,Like,Damage,Galvanic\nClub,Sword,{damage},0\n")
    table.gm.edit("characters.kael.weapons.0", "club")
    table.gm.act("attack", "kael", weapon="club")
    rolls(table, 2)
    table.gm.rolls(d6=faces)

    assert f"Finch takes {total} damage" in told(table)


def test_a_weapon_can_take_a_skill_of_the_gms_own():
    own = {
        "skill": [{"name": "Archery", "like": "firearms"}],
        "weapon": [{"name": "Bow", "like": "knife", "skill": "Archery", "reach": "far"}],
    }
    table = fight(own=own, kael={"weapons": ["bow"], "skills": {"archery": 2}})
    (bow,) = (o for o in table.seat("kael").offers() if o.label == "Bow at Finch")

    assert 100 * dict(bow.check.chances)["Success"] == 50


def test_a_percentage_is_read_as_a_spreadsheet_shows_it():
    book, file = openpyxl.Workbook(), BytesIO()
    book.active.append(["Name", "Like", "Reliability", "Galvanic"])
    book.active.append(["Carbine", "Rifle", 0.57, 0])
    book.active["C2"].number_format = "0%"
    book.save(file)
    typed = b"Name,Like,Reliability,Galvanic\nCarbine,Rifle,57%,0\n"

    for name, content in ("guns.xlsx", file.getvalue()), ("guns.csv", typed):
        (record,) = read(name, content, "aetherfall")
        assert (record.problem, record.entry["reliability"]) == ("", 57)


def test_none_is_an_empty_list():
    assert imported(scene(), "Name,BR,Weapons,Skills\nPorter,2,None,none\n")["porter"].weapons == []
