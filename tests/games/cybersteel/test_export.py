"""A table, saved as a scenario file and read back."""

import msgspec
import pytest

import nightdeck
from nightdeck.content import scenarios
from nightdeck.content.shipped import shipped
from nightdeck.engine.export import scenario_data
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.turn_state import ThisRound
from tests.games.cybersteel.campaign.cities import after, another, city, run_the_test
from tests.games.cybersteel.specialists import attempt, inside, steeljack
from tests.games.cybersteel.tables import act, foe, machine, operator, place, scene, who


def reloaded(table):
    name, text = scenarios.write(table.game, table.state)
    return Table.start(*scenarios.read(name, text.encode()), seed=0)


@pytest.mark.parametrize("listing", shipped("cybersteel"), ids=lambda each: each.id)
def test_a_shipped_scenario_reads_back_equal(listing):
    table = nightdeck.load(listing.id)
    assert reloaded(table).state == table.state


def test_a_scene_that_was_built_at_the_table_reads_back_equal():
    table = scene(foes=[], rows=None)
    table.gm.act("resize_map")
    table.gm.act("paint", terrain="drop", hexes="F2-F9")
    table.gm.act("bring_in", number=2, at="K4")
    table.gm.act("bring_in", secret=True, at="M8")
    table.gm.act("bring_machine", machine="gun-drone", controller="Mara")
    table.gm.act("build_hin")
    table.gm.act("open_zone")
    table.gm.act("outline", area="nexus-zone", hexes="H7:I9")
    table.gm.act("open_tracker")
    table.gm.act("mark_tracker", what="A dog barks.")
    table.gm.act("add_entry", kind="weapon", name="Widowmaker", like="knife")
    table.gm.act("set_value", path="characters.mara.weapons.2", value="widowmaker")
    assert reloaded(table).state == table.state


def test_the_crew_comes_back_where_it_stood_with_all_that_outlasts_a_fight():
    table = scene()
    act(table, "mara", "move", to="F6")
    table.gm.act("harm", character="mara", damage=4, injury="leg-fracture")
    table.gm.act("mythos_hazard", character="mara", marks=2, burn="neural-fatigue")
    again = reloaded(table)
    assert (who(again, "mara"), again.state.mythos) == (
        msgspec.structs.replace(who(table, "mara"), lost_in_all=0, this_round=ThisRound()),
        table.state.mythos,
    )
    assert place(again, "mara") == "F6"


@pytest.mark.parametrize("result", ["market-freeze", "handle-burned", "uneasy-calm"])
def test_a_campaign_keeps_its_threats_its_effects_and_its_next_operation(result):
    table = after(result)
    assert reloaded(table).state.campaign == table.state.campaign
    another(table)
    table.gm.act("pass_step")
    again = reloaded(table).state
    assert (again.campaign, again.trackers) == (table.state.campaign, table.state.trackers)


def test_what_has_been_renamed_is_still_found():
    table = after("contact-turned", "at-rami")
    for path in ("factions.dust-devils", "territories.brucheion", "ledger.rami"):
        table.gm.act("set_value", path=f"campaign.{path}.name", value=f"New {path}")
    assert reloaded(table).gm.view.campaign.threats == table.gm.view.campaign.threats


def test_scenes_that_were_played_are_left_out_with_their_hins_and_petitions():
    table = nightdeck.load("cybersteel/first-operation")
    table.gm.act("refuse")
    for id in ("the-yards-network", "the-breaking-yard"):
        table.gm.force("open_scene", None, {"scene": id})
    again = reloaded(table)
    assert [each.name for each in again.gm.view.scenes] == ["The breaking yard"]
    assert (again.state.characters, again.state.ghosting.hins) == (table.state.characters, {})


def test_a_fight_that_was_won_can_still_be_saved_for_its_map():
    table = scene(stage={"goal": {"defeat_opposition": True}})
    table.gm.act("leave", character="guard")
    again = reloaded(table)
    assert (again.state.board.rows, list(again.state.characters)) == (
        table.state.board.rows,
        ["mara"],
    )


def test_a_hijacked_machine_is_written_as_its_owners():
    anchors = [{"name": "Controls", "machine": "Turret"}]
    table = inside(anchors=anchors, file={"foes": [foe("Turret", body="mech")]})
    attempt(table, "hijack")
    assert (who(table, "turret").side, who(reloaded(table), "turret").side) == (
        "crew",
        "opposition",
    )


def test_a_close_out_is_finished_first():
    table = city()
    run_the_test(table)
    with pytest.raises(BadInput, match="finish that"):
        reloaded(table)


def test_a_lone_scene_is_written_though_its_title_has_no_letter():
    table = scene(title="???")
    assert table.game.read_scenario(scenario_data(table.game, table.state)).build().title == "???"


@pytest.mark.parametrize(("tareks", "written"), [(16, [17, 16]), (17, [0, 0])])
def test_only_a_crew_that_is_all_down_is_written_on_its_feet(tareks, written):
    table = scene([operator(), operator("Tarek")])
    table.gm.edit("characters.mara.harm", 17)
    table.gm.edit("characters.mara.death_marks", 3)
    table.gm.edit("characters.tarek.harm", tareks)
    loaded = table.game.read_scenario(scenario_data(table.game, table.state)).build()
    assert [each.harm for each in loaded.operators()] == written
    assert loaded.characters["mara"].dead == bool(written[0])


def test_a_machine_on_its_fallback_does_not_come_back_with_a_turn_of_its_own():
    table = scene([steeljack()], machines=[machine()])
    act(table, "mara", "release_machine")
    assert [who(each, "drone").controller for each in (table, reloaded(table))] == ["", "mara"]


def test_a_secret_allys_machine_is_still_secret():
    table = scene(foes=[foe("Angel", body="mech", ally=True, secret=True)])
    assert list(reloaded(table).seat("mara").view.cards) == ["mara"]


def test_a_petition_comes_back_as_it_stood():
    table = scene()
    for npc in "Clerk", "Judge":
        act(table, "mara", "state_petition", npc=npc, want="a permit")
    table.gm.act("state_stakes", petition="clerk", no_roll="no-authority")
    table.gm.edit("social.petitions.clerk.demand", "Bring the form.")
    clerk, judge = reloaded(table).state.social.petitions.values()
    assert (clerk.approaches, clerk.demand, judge.stated) == ([], "Bring the form.", False)
