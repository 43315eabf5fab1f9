"""The GM's Adversaries screen."""

import json

from tests.games.beanstalk.importers.exports import actor


def test_the_gm_designs_an_adversary_mid_fight_and_brings_it_in(gm, sit, fight):
    kade = sit("Kade")
    gm.open("Add an adversary")
    gm.open("Design")
    for choice in ("Nemesis", "Skilled Warrior", "Sniper", "Basic Ranged Warrior"):
        gm.open(choice, "#bench")
    gm.page.get_by_label("Name").fill("Longshot")
    gm.sees("Longshot", "#draft")
    gm.sees("C 6", "#draft")
    gm.sees("Ranged (Heavy) 5", "#draft")
    gm.tap("Add", "#draft")

    gm.sees("Longshot", "#cast")
    kade.sees("Long Gun", "#card-longshot")
    assert "Stealth 4" not in kade.page.content()

    gm.page.set_viewport_size({"width": 360, "height": 740})
    gm.open("Ready")
    gm.page.get_by_label("Search").fill("longsh")
    gm.sees("1 found")
    gm.tap("Add Longshot")
    kade.sees("Longshot 2", "#zones")
    assert not gm.is_too_wide()


def test_a_group_is_added_at_the_size_that_is_listed(gm):
    table = gm.page.url
    gm.page.goto(f"{table.split('/t/')[0]}/import?table={table.split('/')[4]}")
    gang = actor(kind="minion", groupSize=5, wounds={"value": 0, "threshold": 4})
    gm.page.get_by_label("Text to import").fill(json.dumps(gang))
    gm.tap("Read it")
    gm.tap("Store")
    gm.open("Go to the table")

    gm.open("Add an adversary")
    gm.tap("Add Wren")
    gm.open("Back to play")
    gm.sees("Wren \u00d75", "#card-wren")
