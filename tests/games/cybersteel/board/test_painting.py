import pytest

from nightdeck.errors import BadInput
from tests.games.cybersteel.tables import act, fight, foe, place, scene


def painted(table, terrain):
    return {name for name, id in table.seat("mara").view.board.terrain.items() if id == terrain}


@pytest.mark.parametrize(
    ("hexes", "expected"),
    [
        ("e1, f2", "E1 F2"),
        ("E1-G1", "E1 F1 G1"),
        ("E1-E3", "E1 E2 E3"),
        ("F2:E1", "E1 F1 E2 F2"),
    ],
)
def test_the_gm_paints_hexes_lines_and_blocks(hexes, expected):
    table = scene()
    table.gm.act("paint", terrain="smoke", hexes=hexes)
    assert painted(table, "smoke") == set(expected.split())


@pytest.mark.parametrize(("hexes", "why"), [("Z9", "A1 to N7"), ("4C", "such as")])
def test_a_hex_that_is_not_on_the_map_is_refused(hexes, why):
    with pytest.raises(BadInput, match=why):
        scene().gm.act("paint", hexes=hexes)


def test_a_wall_painted_over_a_token_moves_it_aside():
    table = scene()
    table.gm.act("paint", terrain="wall", hexes="H3")
    assert place(table, "guard") in ("G2", "H2", "G3", "I3", "G4", "H4")


def test_shrinking_the_map_keeps_its_terrain_and_everybody_on_it():
    table = scene()
    table.gm.act("paint", terrain="cover", hexes="B2")
    table.gm.act("resize_map", columns=5, rows=4)
    assert table.state.board.rows == (".....", ".o...", ".....", ".....")
    assert place(table, "guard").startswith("E")


@pytest.mark.parametrize(("columns", "left"), [(20, ["Suppressed"]), (6, []), (0, [])])
def test_a_lane_outlasts_a_change_of_size_that_leaves_it_on_the_map(columns, left):
    table = fight()
    act(table, "mara", "suppress")
    table.gm.act("resize_map", columns=columns, rows=7)
    assert [each.name for each in table.gm.view.board.overlays] == left


def test_a_map_can_be_put_away_and_begun_again():
    table = scene()
    table.gm.act("resize_map", columns=0, rows=0)
    assert table.gm.view.cards["guard"].hexes == []
    table.gm.act("resize_map")
    assert (place(table, "mara"), place(table, "guard")) == ("A1", "P12")


def test_a_large_token_fills_a_rhombus_and_is_measured_from_its_nearest_hex():
    table = scene(foes=[foe(size="large", at="H2")])
    card = table.seat("mara").view.cards["guard"]
    assert (card.hexes, card.range) == (["H2", "I2", "I3", "J3"], 6)


def test_a_token_is_placed_as_near_as_there_is_room():
    table = scene()
    table.gm.act("place", character="guard", to="a1")
    assert place(table, "guard") == "A1"
    table.gm.act("place", character="guard", to="C3")
    assert table.seat("mara").view.cards["guard"].range == 1
