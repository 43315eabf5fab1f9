"""Typing characters in, and typing over the table's numbers."""

import pytest

import nightdeck
from nightdeck.engine.table import Table
from nightdeck.games.cyberspace.editor.generator import empty_campaign
from nightdeck.games.cyberspace.game import GAME
from tests.games.cyberspace.tables import file, hacker, inside, outside
from tests.pages.test_page import board, screens


def test_an_empty_campaign_has_every_screen_and_takes_a_scenarios_party():
    table = Table.start(GAME, empty_campaign("Ours"))
    assert "Nobody is here yet" in dict(screens(table, "gm", most_changes=1))[""]
    table.gm.next_scene(nightdeck.load("cyberspace/night-ferry").state)
    assert list(table.seats) == ["odile", "tin-lizzy", "bram"]


def test_a_hacker_typed_into_an_empty_campaign_goes_on_to_the_next_scene():
    table = Table.start(GAME, empty_campaign("Ours"))
    table.gm.act("add_hacker", name="Wren")
    table.gm.next_scene(nightdeck.load("cyberspace/night-ferry").state)
    assert list(table.seats) == ["wren"]


def test_the_next_scene_gives_the_gm_a_benny_for_each_player_who_comes_along():
    play = outside()
    play.table.gm.next_scene(GAME.read_scenario(file(hacker("Bo"), hacker("Cy"))).build())
    assert play.run.bennies == 1


def test_a_guard_who_has_not_come_gives_up_his_name_to_one_who_has():
    play = outside(guards=[{"name": "Guard", "arrives": 9}])
    play.gm("add_person")
    assert [card.name for card in play.view().cards.values()] == ["Ada", "Guard"]
    assert (play["guard-a"].name, play["guard-a"].arrives) == ("Guard A", 9)


def test_unseen_ice_that_gives_up_its_name_keeps_its_cards():
    play = inside(ice=[{"name": "Guard", "at": ["Core", "Core"]}])
    play.gm("add_person", number=2)
    assert [card.name for card in play.view().cards.values()] == ["Ada", "Guard", "Guard 2"]
    assert len(play.view("gm").cards["guard-2-a"].hand) == 2


def test_the_gm_types_over_the_toughness_of_one_ice():
    play = inside(ice=[{"name": "Ice", "at": ["Hub"]}])
    assert "ice.ice-1.overrides.toughness" in board(play.table, "gm", "on=ice-1&part=state")
    play.edit("ice.ice-1.overrides.toughness", 9)
    play.gm("deal_damage", target="ice-1", damage=8)
    assert not play["ice-1"].shaken


def test_the_gm_loads_an_administrators_deck_in_secret():
    play = outside(administrators=[{"name": "Sysop"}])
    assert "Load a weapon" in board(play.table, "gm", "on=sysop&part=deck")
    play.table.gm.act("load", "sysop", program="weapon-d6", element="heat")
    assert play["sysop"].programs["weapon-d6"].element == "heat"
    assert "Sysop" not in play.feed()


def test_a_reminder_is_typed_in_for_the_skill_that_it_bears_on():
    play = outside()
    assert "Add a reminder" in board(play.table, "gm", "on=ada&part=sheet")
    play.gm("add_reminder", name="Brawny", skill="Strength", bonus=1)
    check = play.table.seat("ada").preview(who="ada", skill="strength")
    assert check.reminders == ["Brawny: +1 where it applies."]


@pytest.mark.parametrize("who", ["bram", "odile"])
def test_a_skill_whose_name_has_no_letter_can_still_be_rolled(who):
    gm = nightdeck.load("cyberspace/night-ferry").gm
    gm.act("set_skill", target=who, skill="???", die=8)
    assert "??? d8" in gm.view.skills[who].values()


def test_a_reminder_that_has_no_text_can_be_given_some():
    play = inside(hacker(reminders=[{"name": "Luck"}]))
    play.edit("personas.ada.reminders.0.text", "One more Benny.")
    assert play.ada.reminders[0].text == "One more Benny."


def test_a_large_shutdown_is_not_listed_node_by_node():
    play = inside(nodes={f"Cam {n}": {"type": "d"} for n in range(20)})
    play.gm("shut_down", node="core", how="emergency")
    html = board(play.table, "gm", "")
    assert html.count("after round 2</span>") == 15
    assert "And 11 more, by the end of round 2." in html
