import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    all_shown_to,
    allowed,
    does,
    offers,
    pc,
    pool_for,
    refusal,
    rival,
    the,
)
from tests.games.beanstalk.vehicles.roads import (
    crewed,
    duel,
    edit,
    fires,
    lull,
    ours,
    pass_to,
    theirs,
    tries,
)


def test_boarding_is_a_maneuver_at_short_range_of_a_vehicle_that_stands_still():
    table = duel(crew={}, their_crew={})
    assert "short range" in refusal(table, "kade", "board", vehicle="theirs")
    edit(table, "ours", speed=1)
    assert "speed 1" in refusal(table, "kade", "board", vehicle="ours")
    edit(table, "ours", speed=0)
    does(table, "kade", "board", vehicle="ours", post="pilot")
    assert (ours(table).crew, the(table, "kade").turn.maneuvers_taken) == ({"kade": "pilot"}, 1)


def test_a_full_vehicle_takes_nobody_else():
    table = lull(pc(), pc("Juno"), rival(), ours={"seats": 1})
    assert "holds 1" in refusal(table, "juno", "board", vehicle="ours", post="passenger")


def test_an_empty_vehicle_goes_over_to_whoever_takes_the_controls():
    assert "Defeat its crew" in refusal(lull(), "kade", "board", vehicle="theirs", post="pilot")
    table = lull(their_crew={})
    does(table, "kade", "board", vehicle="theirs", post="pilot")
    assert ours(table).crew == {}
    assert table.seat("kade").view.traffic.vehicles["theirs"].numbers.top_speed == 4


@pytest.mark.parametrize(("speed", "prone"), [(0, False), (2, True)])
def test_whoever_gets_off_stays_behind_and_a_jump_leaves_them_prone(speed, prone):
    table = crewed(speed=speed)
    does(table, "kade", "get_off")
    edit(table, "ours", zone=3)
    assert (the(table, "kade").zone, the(table, "juno").zone) == (0, 3)
    assert the(table, "kade").has("prone") == prone


def test_those_aboard_can_reach_each_other_and_cannot_walk_off():
    table = crewed()
    assert allowed(table, "kade", "assist", ally="juno")
    assert not offers(table, "kade", "move")


@pytest.mark.parametrize(
    ("action", "skill", "rank"),
    [
        *(("plot_course", "piloting", 2), ("plot_course", "perception", 3)),
        *(("copilot", "piloting", 2), ("boost_defenses", "mechanics", 3)),
        *(("fire_discipline", "leadership", 3), ("fire_discipline", "discipline", 3)),
        *(("scan_the_enemy", "perception", 3), ("hack_enemys_systems", "hacking", 3)),
        *(("jamming", "hacking", 2), ("intercept_projectiles", "vigilance", 2)),
        *(("intercept_projectiles", "gunnery", 3), ("intercept_projectiles", "sysops", 3)),
    ],
)
def test_each_crew_action_has_its_check_and_is_not_for_the_pilot(action, skill, rank):
    table = crewed()
    assert pool_for(table, "kade", action, skill=skill) == pool(f"2a{rank}d")
    pass_to(table, "juno")
    assert "not flying" in refusal(table, "juno", action, skill=skill)


def test_plot_course_lifts_a_setback_of_terrain_for_each_success():
    table = crewed(speed=1)
    table.gm.edit("traffic.terrain", 3)
    tries(table, "plot_course", "2 success", skill="piloting")
    pass_to(table, "juno")
    assert pool_for(table, "juno", "dangerous_driving") == pool("2a2d1s")
    pass_to(table, "juno")
    assert pool_for(table, "juno", "dangerous_driving") == pool("2a2d3s")


def test_a_copilot_downgrades_the_pilots_next_check():
    table = crewed(speed=5, ours={"max_speed": 5})
    tries(table, "copilot", "1 success")
    pass_to(table, "juno")
    assert pool_for(table, "juno", "dangerous_driving") == pool("2a1c1d")
    tries(table, "dangerous_driving", "1 success", who="juno")
    assert pool_for(table, "juno", "dangerous_driving") == pool("2a2c")


def test_boost_defenses_raises_an_existing_defense_for_a_round_a_success():
    assert "defense of 1" in refusal(crewed(), "kade", "boost_defenses")
    table = crewed(ours={"defense": 1})
    tries(table, "boost_defenses", "2 success")
    assert ours(table).strain == 1
    for dice in ("2a2c", "2a2c", "2a1c1d"):
        pass_to(table, "guard")
        assert pool_for(table, "guard", "fire") == pool(dice)


def test_fire_discipline_boosts_the_next_gunner_alone():
    table = crewed()
    tries(table, "fire_discipline", "1 success", skill="leadership")
    pass_to(table, "juno")
    assert pool_for(table, "juno", "fire") == pool("2a1b2d")
    fires(table, "1 failure", who="juno")
    assert pool_for(table, "juno", "fire") == pool("2a2d")


def test_hacking_puts_the_enemys_defenses_out_for_a_round_a_success():
    table = crewed(theirs={"defense": 2})
    tries(table, "hack_enemys_systems", "1 success")
    for dice in ("2a2d", "2a2c"):
        pass_to(table, "juno")
        assert pool_for(table, "juno", "fire") == pool(dice)
        pass_to(table, "kade")


def test_jamming_marks_the_enemy_for_the_encounter():
    table = crewed()
    tries(table, "jamming", "1 success")
    assert [tag.name for tag in table.gm.view.traffic.vehicles["theirs"].tags] == ["Jammed"]
    table.gm.act("end_encounter")
    assert not theirs(table).marks


def test_a_jammed_crew_can_neither_hack_nor_jam_until_a_computers_check_clears_its_comms():
    crews = {"crew": {"Kade": "passenger"}, "their_crew": {"Guard": "pilot", "Mate": "passenger"}}
    table = duel(pc(), rival(), rival("Mate"), **crews)
    assert not offers(table, "guard", "clear_the_comms")
    tries(table, "jamming", "1 success")
    pass_to(table, "mate")
    assert "jammed" in refusal(table, "mate", "hack_enemys_systems")
    assert "jammed" in refusal(table, "mate", "jamming")
    pass_to(table, "guard")
    assert pool_for(table, "guard", "clear_the_comms") == pool("2a2d")
    tries(table, "clear_the_comms", "1 success", who="guard")
    pass_to(table, "mate")
    assert not refusal(table, "mate", "hack_enemys_systems")


def test_intercepting_upgrades_only_guided_attacks():
    table = crewed(theirs={"weapons": {"autocannon": 1, "seeker-missiles": 1}})
    tries(table, "intercept_projectiles", "1 success", skill="vigilance")
    pass_to(table, "guard")
    assert pool_for(table, "guard", "fire", weapon="seeker-missiles") == pool("2a1c1d")
    assert pool_for(table, "guard", "fire", weapon="autocannon") == pool("2a2d")


def test_a_scan_shows_weapons_and_thresholds_and_no_other_number():
    table = crewed(theirs={"hull_threshold": 17})
    card = table.seat("juno").view.traffic.vehicles["theirs"]
    assert (card.thresholds, card.weapons) == (None, None)
    tries(table, "scan_the_enemy", "1 success")
    card = table.seat("juno").view.traffic.vehicles["theirs"]
    assert (card.thresholds, card.numbers) == ((17, 10), None)
    assert [mount.name for mount in card.weapons] == ["Autocannon"]


def test_an_opposition_vehicles_numbers_reach_no_player():
    other = {"like": "kestrel", "silhouette": 2, "defense": 0, "armor": 3, "handling": 2}
    other |= {"max_speed": 5, "seats": 1, "hull_threshold": 30, "strain_threshold": 2}
    usual, changed = (duel(speed=4, theirs=profile) for profile in (None, other))
    assert all_shown_to(usual.seat("kade")) == all_shown_to(changed.seat("kade"))


def test_a_vehicle_with_only_secret_characters_aboard_is_secret_until_it_fires():
    table, bare = (duel(pc(), rival(secret=True), speed=2) for _ in range(2))
    bare.gm.act("remove_vehicle", vehicle="theirs")
    pass_to(table, "kade")
    pass_to(bare, "kade")
    assert "theirs" not in all_shown_to(table.seat("kade")).lower()
    assert "theirs" not in all_shown_to(bare.seat("kade")).lower()
    table.gm.force("fire", "guard", {})
    assert "theirs" in table.seat("kade").view.traffic.vehicles
