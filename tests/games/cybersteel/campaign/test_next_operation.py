"""What one operation leaves for the next, at the same table or in another file."""

import pytest

from nightdeck.engine.state import SCREEN
from nightdeck.engine.table import Table
from nightdeck.errors import Objection
from nightdeck.games.cybersteel.game import GAME
from nightdeck.pages.screen import ScreenPage
from tests.games.cybersteel.campaign.cities import after, another, city, finish, keys, run_the_test
from tests.games.cybersteel.pages import screen
from tests.games.cybersteel.tables import act, fight, foe, scene, who


def close(table):
    run_the_test(table, losses=0)
    table.gm.act("write_sentence")
    finish(table)


def prepare(table):
    table.gm.act("resize_map")
    table.gm.act("bring_in", adversary="ganger")
    table.gm.act("build_hin")


def on_stage(table):
    view = table.gm.view
    return bool(view.board.rows), list(view.cards), len(view.ghosting.hins)


def from_nothing():
    table = Table.start(GAME, GAME.empty_campaign("Ours"), seed=0)
    table.gm.act("type_in_operator", name="Mara")
    table.gm.act("use_our_city")
    return table


def test_an_empty_campaigns_operation_has_an_outcome_and_can_be_left_behind():
    table = from_nothing()
    prepare(table)
    for _ in range(3):
        another(table, "ropewalk", "rust-kites")
        if table.state.operation.ended:
            assert on_stage(table) == (False, ["mara"], 0)
            prepare(table)
        assert on_stage(table) == (True, ["mara", "ganger"], 1)
        close(table)
        assert table.outcome == "lost"


def test_what_the_gm_prepares_between_operations_can_be_played():
    table = after("marked-stock")
    prepare(table)
    another(table, stage="here")
    assert (on_stage(table), table.outcome) == ((True, ["mara", "ganger"], 1), None)


def test_a_raid_between_operations_can_be_left_behind_too():
    table = after("retaliatory-raid", "at-rami")
    table.gm.act("frame_scene")
    table.gm.chooses("empty")
    prepare(table)
    table.gm.act("start_fight")
    for face in 9, 2:
        table.gm.rolls(d10=face)
    table.gm.act("end_fight")
    another(table)
    assert on_stage(table) == (False, ["mara"], 0)


def test_the_television_shows_how_the_operation_went():
    table = after("marked-stock")
    assert "The operation is won" in ScreenPage(table.game, table.seat(SCREEN), str).board()


@pytest.mark.parametrize("stage", ["empty", "here", "file"])
def test_the_last_fight_is_no_victory_in_the_next_operation(stage):
    table = fight(campaign=keys(), stage={"goal": {"defeat_opposition": True}})
    table.gm.act("leave", character="guard")
    close(table)
    if stage == "file":
        table.gm.next_scene(scene().state)
    else:
        another(table, stage=stage)
    assert (who(table, "mara").victories, table.gm.view.result) == (0, "")


def test_sheets_open_when_the_operation_ends_and_close_with_the_next_fight():
    table = fight()
    table.gm.act("end_fight")
    table.gm.next_scene(scene().state)
    with pytest.raises(Objection, match="until the operation ends"):
        act(table, "mara", "write_on_sheet", path="level", value=2)
    table.gm.act("end_operation")
    act(table, "mara", "write_on_sheet", path="level", value=2)
    assert who(table, "mara").maximum == 17 + 7


def test_the_gm_is_shown_the_way_to_the_prep_sheet():
    table = from_nothing()
    act(table, "mara", "choose_target", faction="rust-kites", territory="ropewalk")
    assert ["prep sheet" in screen(table, seat) for seat in ("gm", "mara")] == [True, False]


def test_the_next_file_adds_its_stock_and_its_exposed_objects():
    table = city(stocked={"weapons": ["knife"]})
    table.gm.act("expose_object", name="Idol")
    campaign = keys(stocked={"weapons": ["carbine", "knife"]})
    table.gm.next_scene(scene(campaign=campaign, mythos={"objects": {"Mask": 2}}).state)
    assert table.state.campaign.stocked.weapons == ["knife", "carbine"]
    assert table.state.mythos.objects == {"Idol": 1, "Mask": 2}


def test_a_secret_allys_machine_belongs_to_its_scene():
    table = scene(foes=[foe("Angel", body="mech", ally=True, secret=True)])
    table.gm.next_scene(scene(foes=[]).state)
    assert list(table.state.characters) == ["mara"]
