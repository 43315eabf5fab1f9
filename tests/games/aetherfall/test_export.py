"""A table written as a scenario file, and read again."""

import pytest
import tomli_w

from nightdeck.content.scenarios import read
from nightdeck.engine.export import scenario_data
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from tests.games.aetherfall.tables import chase, fight, net, rolls, scene, track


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


def test_a_zone_that_borders_nothing_stays_unknown():
    table = scene()
    table.gm.act("add_zone", name="Ossuary", borders_all=False)

    assert list(again(table).seat("kael").view.zones) == ["street", "barrow"]


def test_a_secret_npcs_working_number_is_still_never_shown():
    table = scene()
    for _ in range(3):
        table.gm.act("add_npc", name="Guard", secret=True)
    table = again(table)
    table.gm.act("start_fight", npc="guard-3")

    assert list(table.seat("kael").view.cards) == ["kael", "finch", "guard"]


def test_what_the_gm_has_prepared_and_what_play_has_left_are_written():
    cage = {"name": "Cage", "drawback": "Loud.", "setup": 1, "sustained": True}
    table = scene(kael={"weapons": ["revolver"], "devices": [cage, {**cage, "name": "Coil"}]})
    table.seat("kael").act("set_up", device="cage")
    table.seat("kael").act("activate", device="cage")
    rolls(table, 1)
    table.seat("kael").act("go", zone="barrow")
    for path, value in {
        "characters.kael.devices.cage.fails_after": 12,
        "characters.kael.devices.coil.fault": "broken",
        "characters.kael.faults.revolver": "jammed",
        "characters.kael.wild_effects.tremor": 3,
        "characters.finch.swayed.deception": "Kael",
        "tracking": "roleplay",
    }.items():
        table.gm.edit(path, value)
    table.gm.act("put_effect", character="finch", name="Held")
    table.gm.act("put_effect", character="finch", name="Blind", minutes=60)
    table.seat("kael").check("99", skill="stealth")
    table.gm.follow_up("kael")
    table.gm.chooses("seen")
    before, after = table.state, again(table).state

    assert after.characters == before.characters
    assert (after.zones["street"].net, after.tracking) == (-1, "roleplay")
    assert after.consequences == ["Kael: Somebody has a clear look at you."]


def test_a_fight_begins_again_with_the_same_people_on_each_side():
    party = [{"name": "Kael"}, {"name": "Sera", "zone": "Barrow"}]
    table = scene(party=party, npcs=[{"name": "Finch"}, {"name": "Porter"}])
    table.gm.act("start_fight", npc="finch")
    table.gm.act("join", character="porter", side="party")
    sides = {id: lane.side for id, lane in track(again(table)).lanes.items()}

    assert sides == {"kael": "party", "porter": "party", "finch": "opposition"}


def test_nobody_can_be_on_both_sides():
    with pytest.raises(BadInput, match=r"track.*Finch is on both sides"):
        scene(track={"against": ["Finch"], "party": ["Kael", "Finch"]})


def test_a_generator_can_be_running_when_the_scene_opens():
    generator = {"name": "Generator", "drawback": "Loud.", "analog": "standard", "sustained": True}
    table = scene(finch={"devices": [{**generator, "running": True, "set_up_in": "Barrow"}]})
    table.gm.act("pass_time", minutes=6)

    assert (net(table, "street"), net(table, "barrow")) == (0, 3 - 2 * 5)


def test_a_name_typed_over_a_working_one_is_the_one_that_is_written():
    table = scene(finch={"secret": True})
    table.gm.act("bring_another", npc="finch")
    table.gm.edit("characters.finch-2.name", "Wren")
    table = again(table)
    table.gm.act("start_fight", npc="wren")

    assert list(table.seat("kael").view.cards) == ["kael", "wren"]
