import pytest

from nightdeck.errors import Objection
from nightdeck.games.aetherfall.catalog import CHASE_ACTIONS, COMPLICATIONS, VEHICLES
from tests.games.aetherfall.tables import (
    asked,
    chances,
    chase,
    declare,
    due,
    rolls,
    scene,
    told,
    track,
)

SHORTCUT = "shortcut", {"skill": "survival"}
PASS, FAIL = 2, 99


def test_equal_sprints_are_netted_before_any_catch_or_escape():
    for gap in ("close", "near", "distant"):
        table = chase(gap=gap)
        declare(table, "sprint", "sprint")
        assert (track(table).count, track(table).gap_name) == (3, gap.title())


def test_the_table_of_chase_actions_quotes_the_numbers_that_are_used():
    assert CHASE_ACTIONS["sprint"].speed == VEHICLES["on-foot"].speed
    assert CHASE_ACTIONS["obstacle"].penalty == COMPLICATIONS["obstacle"].penalty


def test_first_declarations_are_blind():
    table = chase()
    declare(table, finch="dirty_trick")
    lane = table.seat("kael").view.track.lanes["finch"]
    assert (lane.declared, lane.doing, lane.due) == (True, "", 0)
    assert "Dirty trick" not in told(table, "kael")


@pytest.mark.parametrize("stats", [{"pc": 1}, {"aw": 1}])
def test_later_ones_go_by_lowest_pc_and_then_lowest_aw(stats):
    table = chase(kael={"stats": stats})
    declare(table, "sprint", "sprint")
    with pytest.raises(Objection, match="Finch declares first"):
        table.seat("kael").act("sprint")


def test_abandoning_an_action_adds_a_count_to_the_next():
    table = chase()
    declare(table, SHORTCUT, "sprint")
    declare(table, "abandon")
    declare(table, "sprint")
    assert due(table)["kael"] == 3 + 3 + 1


@pytest.mark.parametrize(("roll", "gap"), [(PASS, "Near"), (FAIL, "Distant")])
def test_a_shortcut_is_two_bands_or_none(roll, gap):
    table = chase(gap="far")
    declare(table, SHORTCUT, "sprint")
    declare(table, finch="sprint")
    rolls(table, roll)
    assert (track(table).count, track(table).gap_name) == (4, gap)


def test_the_gap_never_goes_below_close():
    table = chase()
    declare(table, SHORTCUT, SHORTCUT)
    rolls(table, PASS, FAIL)
    assert track(table).gap_name == "Close"


@pytest.mark.parametrize(("rulings", "lands"), [((), 3), (("count-penalty",), 5)])
def test_a_dirty_trick_slows_the_next_action_or_the_present_one(rulings, lands):
    table = chase(*rulings)
    declare(table, "sprint", "dirty_trick")
    rolls(table, FAIL)
    assert (due(table)["kael"], track(table).lanes["kael"].penalty) == (lands, 5 - lands)


@pytest.mark.parametrize(("roll", "outcome"), [(PASS, "won"), (FAIL, None)])
def test_a_tackle_at_close_catches(roll, outcome):
    table = chase(gap="close")
    declare(table, "tackle", SHORTCUT)
    rolls(table, roll)
    assert table.outcome == outcome


def test_a_tackle_from_farther_is_for_the_gm_to_allow():
    table = chase()
    with pytest.raises(Objection, match="Close range"):
        table.seat("kael").act("tackle")
    table.gm.allow("kael")
    declare(table, finch="sprint")
    rolls(table, PASS)
    assert table.outcome == "won"


def test_by_the_other_reading_reaching_close_is_enough():
    table = chase("catch")
    declare(table, "sprint", SHORTCUT)
    assert table.outcome == "won"


@pytest.mark.parametrize(
    ("rulings", "roll", "outcome"),
    [((), None, "lost"), (("escape",), FAIL, "lost"), (("escape",), PASS, None)],
)
def test_one_band_past_distant_is_an_escape(rulings, roll, outcome):
    table = chase(*rulings, gap="distant")
    declare(table, SHORTCUT, "sprint")
    if roll:
        declare(table, finch="sprint")
        rolls(table, roll)
    assert table.outcome == outcome


@pytest.mark.parametrize(("reading", "count"), [("fifteen", 15), ("twelve", 12), ("twenty", 21)])
def test_the_final_check_is_offered_at_the_cap(reading, count):
    table = chase(f"chase-cap={reading}")
    while not table.gm.busy:
        declare(table, "sprint", "sprint")
    assert asked(table).startswith(f"Count {count}: settle")


@pytest.mark.parametrize(
    ("rulings", "dice", "outcome"),
    [
        ((), [9, 10], "won"),
        ((), [10, 10], "lost"),
        ((), [FAIL, FAIL], "lost"),
        (("cap-both-fail",), [FAIL, FAIL, PASS, FAIL], "won"),
    ],
)
def test_the_final_check_catches_at_any_gap(rulings, dice, outcome):
    table = chase(*rulings, gap="distant")
    table.gm.act("final_check")
    rolls(table, *dice)
    assert table.outcome == outcome


def test_the_gm_is_asked_for_a_complication_and_can_roll_it():
    table = chase(house={"complication_every": 3})
    declare(table, "sprint", "sprint")
    table.gm.chooses("roll")
    rolls(table, 2, FAIL, PASS)
    declare(table, "sprint")
    assert "Kael runs into somebody, who is hurt." in told(table)
    assert due(table)["kael"] == 3 + 3 + 3


def test_penalties_add_and_an_obstacle_can_take_time():
    table = chase()
    table.gm.act("complicate", complication="obstacle", counts=1)
    rolls(table, FAIL, PASS)
    table.gm.act("complicate", complication="terrain-change")
    table.gm.chooses("stealth")
    assert asked(table) == "Terrain change (Stealth)"
    rolls(table, FAIL, PASS)
    assert [lane.penalty for lane in track(table).lanes.values()] == [1 + 2 + 2, 1]


@pytest.mark.parametrize(
    ("dice", "gap"), [((FAIL, PASS), "Far"), ((PASS, FAIL), "Close"), ((FAIL, FAIL), "Near")]
)
def test_a_dead_end_costs_a_band(dice, gap):
    table = chase()
    table.gm.act("complicate", complication="dead-end")
    rolls(table, *dice)
    assert track(table).gap_name == gap


def test_an_opportunity_gives_one():
    table = chase()
    table.gm.act("complicate", complication="opportunity")
    table.gm.chooses("for-kael")
    assert track(table).gap_name == "Close"


@pytest.mark.parametrize(
    ("vehicle", "counts"),
    {"on-foot": 3, "horse": 4, "automobile": 2, "motorcycle": 2, "airship": 3, "racer": 1}.items(),
)
def test_a_vehicle_sets_the_speed(vehicle, counts):
    own = {"vehicle": [{"name": "Racer", "like": "horse", "speed": 1}]}
    table = chase(kael={"vehicle": vehicle}, own=own)
    declare(table, "sprint")
    assert due(table)["kael"] == counts


def test_a_motorcycle_is_nimble_and_throws_its_rider():
    table = chase(kael={"vehicle": "motorcycle", "targets": {"piloting": 50}})
    table.gm.act("complicate", complication="obstacle")
    assert chances(table)["Success"] == 60
    rolls(table, 61, PASS)
    table.gm.chooses("typed", "5")
    assert table.state.characters["kael"].wounds == 5
    table.gm.act("final_check")
    assert chances(table)["Success"] == 50


def crossing(vehicle, *dice):
    table = chase("boundary", kael={"vehicle": vehicle})
    table.gm.act("complicate", complication="zone-boundary")
    rolls(table, *dice)
    return table


def test_an_engine_is_tested_on_entering_an_aetheric_zone_and_a_horse_is_not():
    assert chances(crossing("automobile"))["Success"] == 75 - 6
    assert not crossing("horse").gm.busy
    table = scene(kael={"vehicle": "automobile", "zone": "Barrow"})
    table.seat("kael").act("go", zone="street")
    assert not table.gm.busy


@pytest.mark.parametrize(
    ("dice", "counts"), [([69], 2), ([70, 3], 3), ([70, 4, PASS], 12), ([70, 6], 3)]
)
def test_it_can_sputter_stall_or_break_down(dice, counts):
    table = crossing("automobile", *dice)
    declare(table, "sprint")
    assert due(table)["kael"] == counts


def test_an_airship_that_stalls_crashes():
    assert asked(crossing("airship", 55, 4)).startswith("Damage to Kael")


def test_a_party_can_be_the_quarry_and_its_slowest_is_at_risk():
    table = scene(party=[{"name": "Kael"}, {"name": "Sera"}])
    table.gm.act("start_chase", quarry="party", gap="far")
    table.gm.act("sprint", "sera")
    declare(table, SHORTCUT, "sprint")
    assert [lane.band for lane in track(table).lanes.values()] == [1, 2, 0]
    assert track(table).gap_name == "Near"


def test_joining_and_leaving_keep_the_track_going():
    table = chase(npcs=[{"name": "Finch"}, {"name": "Guard", "secret": True}])
    table.gm.act("join", character="guard", side="party")
    assert "guard" in table.seat("kael").view.cards
    declare(table, "sprint", "sprint")
    table.gm.act("withdraw", character="guard")
    table.gm.act("run_the_count")
    assert track(table).count == 3


def test_a_terrain_change_can_take_a_skill_of_the_gms_own():
    table = chase(
        own={"skill": [{"name": "Swimming", "like": "athletics", "stat": "br"}]},
        kael={"stats": {"br": 2}},
    )
    table.gm.act("complicate", complication="terrain-change")
    table.gm.chooses("swimming")
    assert chances(table)["Success"] == (5 + 2) * 5


def test_the_prompt_lists_complications_by_their_face_of_the_d6():
    table = chase(house={"complication_every": 3})
    declare(table, "sprint", "sprint")
    labels = [option.label for option in table.gm.prompts[0].options]
    assert (labels[0], labels[5], labels[6]) == ("Obstacle", "Opportunity", "Roll a d6")
