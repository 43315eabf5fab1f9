import pytest

from nightdeck.errors import BadInput, Objection
from nightdeck.games.cybersteel.own_sheet import SECTIONS
from nightdeck.pages.page import Page
from tests.games.cybersteel.tables import act, fight, operator, scene, told, who


def write(table, path, value=None, **more):
    act(table, "mara", "write_on_sheet", path=path, value=value, **more)


def test_a_player_types_in_an_operator_and_the_gm_is_told():
    table = scene()
    typed = {"name": "Wren", "archetype": "Ghost", "level": "3", "attributes.logic": 2}
    for path, value in (typed | {"skills.spin": 55, "weapons.2": "carbine"}).items():
        write(table, path, value)
    write(table, "weapons.0", remove=True)
    wren = who(table, "mara")
    assert (wren.name, wren.maximum, wren.attributes.logic) == ("Wren", 15 + 2 * 5, 2)
    assert (wren.skills, wren.weapons) == ({"spin": 55}, ["machete", "carbine"])
    assert "Level: 3 (was 1)" in told(table)


@pytest.mark.parametrize(
    ("path", "value"), [("harm", 0), ("seat", "gm"), ("", 1), ("level", 11), ("attributes", 2)]
)
def test_what_is_not_a_number_on_the_sheet_is_refused(path, value):
    table = scene()
    before = table.state
    with pytest.raises(BadInput):
        write(table, path, value)
    assert table.state == before


def test_nobody_writes_on_anothers_sheet():
    table = scene([operator(), operator("Idris")])
    with pytest.raises(BadInput):
        table.seat("idris").act("write_on_sheet", "mara", path="level", value=2)


def test_sheets_close_with_the_first_fight_unless_the_gm_opens_them():
    table = fight()
    with pytest.raises(Objection, match="during a fight"):
        write(table, "level", 2)
    table.gm.act("end_fight")
    with pytest.raises(Objection, match="until the operation ends"):
        write(table, "level", 2)
    table.gm.act("set_value", path="house.players_edit", value="between-fights")
    write(table, "level", 2)
    assert who(table, "mara").level == 2


def test_no_part_of_the_form_names_an_entry_that_the_crew_has_not_met():
    table = scene()
    table.gm.act("add_entry", kind="talent", name="Last Rites", like="haymaker")
    pages = (Page(table.game, table.seat("mara"), {"panel": "write", "part": p}) for p in SECTIONS)
    forms = "".join(page.board() for page in pages)
    assert "Haymaker" in forms
    assert "Last Rites" not in forms
    with pytest.raises(BadInput):
        write(table, "talents.0", "last-rites")


@pytest.mark.parametrize("name", ["???", "GM", "idris"])
def test_a_name_that_a_saved_file_could_not_hold_is_refused(name):
    table = scene([operator(), operator("Idris")])
    with pytest.raises(BadInput):
        write(table, "name", name)
    write(table, "name", "MARA")
    assert table.seats == {"mara": "MARA", "idris": "Idris"}
