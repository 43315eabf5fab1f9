import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    does,
    fight,
    offer,
    offers,
    options,
    pc,
    pool_for,
    refusal,
    rival,
    rolls,
    skill_pool,
    the,
)
from tests.games.beanstalk.vehicles.roads import (
    crewed,
    duel,
    edit,
    give_hit,
    hits,
    lull,
    ours,
    pass_to,
    theirs,
    tries,
)


@pytest.mark.parametrize(
    ("action", "start", "end", "strain"),
    [
        ("accelerate", 0, 1, 0),
        ("accelerate", 1, 4, 2),
        ("decelerate", 4, 3, 0),
        ("decelerate", 4, 0, 3),
    ],
)
def test_each_step_of_speed_after_the_first_is_a_system_strain(action, start, end, strain):
    table = duel(speed=start)
    does(table, "kade", action, speed=end)
    assert (ours(table).speed, ours(table).strain) == (end, strain)


def test_top_speed_stops_a_player_and_not_the_gm():
    table = duel(speed=4)
    assert "top speed of 4" in refusal(table, "kade", "accelerate")
    table.gm.force("accelerate", "kade", {"speed": 5})
    assert ours(table).speed == 5


def test_a_second_pilot_only_maneuver_strains_the_vehicle_and_its_pilot():
    table = duel()
    does(table, "kade", "accelerate", speed=1)
    assert offer(table, "kade", "accelerate", speed=2).cost == "maneuver, 2 system strain"
    does(table, "kade", "accelerate", speed=2)
    table.gm.chooses("strain")
    assert (ours(table).strain, the(table, "kade").strain) == (2, 2)


def test_two_pilots_share_the_limits_and_only_the_vehicle_pays():
    table = crewed(post="pilot", speed=1)
    does(table, "kade", "accelerate", speed=2)
    tries(table, "dangerous_driving", "1 success")
    pass_to(table, "juno")
    does(table, "juno", "accelerate", speed=3)

    assert (ours(table).strain, the(table, "juno").strain) == (2, 0)
    assert "two Pilot Only maneuvers" in refusal(table, "juno", "evade")
    assert "its Pilot Only action" in refusal(table, "juno", "dangerous_driving")
    assert not offers(table, "juno", "forced_move")
    pass_to(table, "kade")
    assert offer(table, "kade", "evade").cost == "maneuver"


def test_a_passenger_is_offered_nothing_that_is_pilot_only():
    table = crewed(speed=4)
    for action in ("accelerate", "evade", "reposition", "dangerous_driving", "forced_move"):
        assert not offers(table, "kade", action)


@pytest.mark.parametrize(("speed", "bands"), [(1, 1), (2, 2), (3, 3), (4, 3), (5, 4)])
def test_the_forced_move_takes_everyone_aboard(speed, bands):
    table = crewed(post="pilot", speed=speed, ours={"max_speed": 5})
    does(table, "kade", "forced_move", by=-bands)
    assert ours(table).zone == the(table, "kade").zone == the(table, "juno").zone == -bands
    assert not offers(table, "kade", "forced_move")


def test_a_forced_move_not_made_at_the_start_of_the_turn_is_asked_for_at_its_end():
    table = duel(speed=2)
    does(table, "kade", "accelerate", speed=3)
    assert "End the turn" in refusal(table, "kade", "forced_move")
    does(table, "kade", "end_turn")
    assert list(options(table.seat("kade"))) == ["1", "-3", "3", "0"]
    table.seat("kade").chooses("1")
    assert ours(table).zone == theirs(table).zone


def test_a_vehicle_that_stands_still_owes_no_move_and_cannot_reposition():
    table = duel()
    assert "speed 1" in refusal(table, "kade", "reposition")
    does(table, "kade", "end_turn")
    assert not table.gm.busy


def test_reposition_moves_one_band():
    table = duel(speed=1)
    does(table, "kade", "reposition", by=1)
    assert table.seat("kade").view.traffic.vehicles["theirs"].range == "short"


@pytest.mark.parametrize(
    ("handling", "speed", "dice"),
    [(2, 2, "2a2b2d"), (-1, 3, "2a1c1d1s"), (0, 4, "2a1c1d"), (0, 5, "2a2c")],
)
def test_handling_and_speed_reach_every_check_with_the_control_skill(handling, speed, dice):
    table = duel(ours={"handling": handling, "max_speed": 5}, speed=speed)
    assert pool_for(table, "kade", "dangerous_driving") == pool(dice)
    assert skill_pool(table, "piloting") == pool(dice)
    assert skill_pool(table, "driving") == pool("2a2d")


@pytest.mark.parametrize(("rulings", "dice"), [([], "2a2b2d"), (["hopper-skill"], "2p2b2d")])
def test_hoppers_are_flown_with_piloting_unless_the_table_says_driving(rulings, dice):
    bike = {"kind": "hopperbike", "crew": {"Kade": "pilot"}, "speed": 1}
    table = fight(pc(skills={"driving": 2}), rival(), vehicles=[bike], rulings=rulings)
    assert pool_for(table, "kade", "dangerous_driving") == pool(dice)


def test_evade_upgrades_attacks_both_ways_until_the_pilots_next_turn_begins():
    table = duel(speed=3, theirs={"open": True})
    does(table, "kade", "evade")
    assert attack_pool(table) == pool_for(table, "kade", "fire") == pool("2a1c1d")
    assert "once a round" in refusal(table, "kade", "evade")
    pass_to(table, "guard")
    assert pool_for(table, "guard", "fire") == pool("2a1c1d")
    pass_to(table, "kade")
    assert pool_for(table, "kade", "fire") == pool("2a2d")


def test_evade_needs_speed_3_and_a_silhouette_below_5():
    assert "speed 3" in refusal(duel(speed=2), "kade", "evade")
    assert "silhouette 0 to 4" in refusal(duel(speed=3, ours={"silhouette": 5}), "kade", "evade")


def test_attacks_on_a_vehicle_at_speed_5_are_upgraded():
    table = duel(theirs={"max_speed": 5}, their_speed=5)
    assert pool_for(table, "kade", "fire") == pool("2a1c1d")


def test_bracing_trades_system_strain_for_damage_and_for_a_critical_hit():
    table = duel()
    does(table, "kade", "brace_for_impact")
    pass_to(table, "guard")
    does(table, "guard", "fire")
    table.gm.rolls("1 success, 3 advantage")
    assert list(options(table.seat("kade"))) == ["2", "1", "0"]  # Up to its silhouette.
    table.seat("kade").chooses("2")
    table.gm.chooses("critical")
    table.gm.rolls("20")
    table.seat("kade").chooses("2")
    assert (ours(table).hull, ours(table).strain, hits(ours(table))) == (2, 4, [])


def test_the_gm_places_a_vehicle_whose_dangerous_driving_fails():
    table = duel(speed=1)
    tries(table, "dangerous_driving", "1 failure", "-1")
    assert ours(table).zone == -1


def test_dangerous_driving_can_end_in_a_collision_outside_any_encounter():
    table = lull(speed=1)
    tries(table, "dangerous_driving", "1 failure", "major")
    rolls(table, 40)
    assert hits(ours(table)) == ["hull-damaged"]


def test_ramming_is_a_minor_collision_for_both():
    table = duel(speed=1)
    assert "short range" in refusal(table, "kade", "ram")
    does(table, "kade", "reposition", by=1)
    tries(table, "ram", "1 success")
    rolls(table, 40)
    rolls(table, 60)
    assert (hits(theirs(table)), hits(ours(table))) == (["hull-damaged"], ["navigation-damaged"])


@pytest.mark.parametrize(
    ("their_speed", "dice"), [(0, "2a1c"), (3, "2a1c"), (4, "2a1c1d"), (5, "2a1c2d")]
)
def test_gain_the_advantage_is_as_hard_as_the_speeds_make_it(their_speed, dice):
    table = duel(speed=4, their_speed=their_speed, theirs={"max_speed": 5})
    assert pool_for(table, "kade", "gain_the_advantage") == pool(dice)


def test_gain_the_advantage_needs_speed_4_and_silhouette_1_to_4():
    assert "speed 4" in refusal(duel(speed=3), "kade", "gain_the_advantage")
    assert not allowed(duel(speed=4, ours={"silhouette": 5}), "kade", "gain_the_advantage")


def test_the_advantage_is_two_upgrades_each_way_until_it_is_taken_back():
    table = duel(speed=4, their_speed=4)
    tries(table, "gain_the_advantage", "1 success")
    assert pool_for(table, "kade", "fire") == pool("2p2d")
    pass_to(table, "guard")
    assert pool_for(table, "guard", "fire") == pool("2a2c")
    assert pool_for(table, "guard", "gain_the_advantage") == pool("2a1c2d")
    tries(table, "gain_the_advantage", "1 success", who="guard")
    assert pool_for(table, "kade", "fire") == pool("2a2c")


def test_an_unsteered_vehicle_moves_as_the_round_ends_and_the_gm_says_what_it_hits():
    table = duel(their_crew={"Guard": "passenger"}, their_speed=2)
    pass_to(table, "guard")
    does(table, "guard", "end_turn")
    table.gm.chooses("2")
    table.gm.chooses("major")
    rolls(table, 40)
    assert (the(table, "guard").zone, theirs(table).speed) == (3, 0)
    assert (hits(theirs(table)), table.state.round) == (["hull-damaged"], 2)


def test_compromised_brakes_and_propulsion():
    table = duel(speed=3)
    give_hit(table, "ours", "brakes-damaged")
    give_hit(table, "ours", "propulsion-damaged")
    assert "brakes" in refusal(table, "kade", "decelerate")
    assert "propulsion" in refusal(table, "kade", "accelerate")
    pass_to(table, "kade")
    assert ours(table).speed == 2


def test_a_vehicle_over_its_system_strain_threshold_stops_next_round():
    table = duel(speed=4)
    edit(table, "ours", strain=10)
    assert allowed(table, "kade", "fire")
    edit(table, "ours", strain=11)
    assert "compromised" in refusal(table, "kade", "fire")
    pass_to(table, "kade")
    assert ours(table).speed == 0
