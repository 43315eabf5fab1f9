"""A table written as a scenario file, and read again."""

import pytest
import tomli_w

from nightdeck.content.scenarios import read
from nightdeck.engine.export import scenario_data
from nightdeck.engine.table import Table
from tests.games.aetherfall.tables import chase, fight, scene, track


def again(table):
    data = scenario_data(table.game, table.state)
    return Table.start(*read("again", tomli_w.dumps(data).encode()))


@pytest.mark.parametrize(("fallen", "outcome"), [("finch", "won"), ("kael", "lost")])
def test_a_fight_that_is_over_can_be_played_again(fallen, outcome):
    table = fight()
    table.gm.edit(f"characters.{fallen}.wounds", 99)

    assert (table.outcome, again(table).outcome) == (outcome, None)
    assert again(table).state.characters[fallen].wounds == 0
    assert table.state.characters[fallen].wounds == 99


def test_a_party_that_has_reached_its_goal_sets_out_again():
    table = scene(goal={"reach": "Barrow"})
    table.gm.act("go", "kael", zone="barrow")

    assert (table.outcome, again(table).state.characters["kael"].zone) == ("won", "street")


def test_the_goal_follows_a_zone_that_is_renamed():
    table = scene(goal={"reach": "Barrow"})
    table.gm.edit("zones.barrow.name", "Old Mound")

    assert again(table).state.goal.reach == "old-mound"


def test_a_chase_begins_again_at_its_gap_and_with_its_wounds():
    table = again(chase(gap="far", kael={"wounds": 3}))

    assert (track(table).gap_name, table.state.characters["kael"].wounds) == ("Far", 3)
