"""The GM sets a goal at the table, with no file."""

import pytest

from nightdeck.errors import Objection
from tests.games.aetherfall.tables import scene, told
from tests.pages.test_page import screens


def test_the_scene_is_won_once_both_parts_are_met():
    table = scene()
    table.gm.act("aim_at_npc", npc="finch")
    table.gm.act("aim_at_zone", zone="barrow")
    table.gm.edit("characters.finch.wounds", 28)
    assert table.gm.view.checklist == {"Reach Barrow": False, "Beat Finch": True}
    assert table.outcome is None
    table.seat("kael").act("go", zone="barrow")
    assert table.outcome == "won"


def test_players_are_not_told_who_has_to_be_beaten():
    table = scene()
    table.gm.act("aim_at_npc", npc="finch")
    assert (table.seat("kael").view.checklist, told(table, "kael")) == ({}, "")


def test_asking_again_takes_a_part_out_of_the_goal():
    table = scene(goal={"beat": ["Finch"], "reach": "Barrow"})
    table.gm.act("aim_at_npc", npc="finch")
    table.gm.act("aim_at_zone", zone="barrow")
    assert table.gm.view.checklist == {}


def test_a_part_that_is_settled_already_is_objected_to():
    table = scene(finch={"wounds": 28})
    with pytest.raises(Objection, match="has been there"):
        table.gm.act("aim_at_zone", zone="street")
    with pytest.raises(Objection, match="settled"):
        table.gm.act("aim_at_npc", npc="finch")


def test_both_are_on_the_gms_panels():
    panels = {
        query: html for query, html in screens(scene(), "gm", most_changes=2) if "on=" in query
    }
    assert any("Make beating Finch a goal" in html for html in panels.values())
    assert any("Make reaching Barrow the goal" in html for html in panels.values())
