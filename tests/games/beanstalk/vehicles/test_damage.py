import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    does,
    injuries,
    minions,
    offer,
    offers,
    pc,
    pool_for,
    refusal,
    rival,
    rolls,
    the,
    waiting_pool,
)
from tests.games.beanstalk.vehicles.roads import (
    crewed,
    duel,
    edit,
    fires,
    give_hit,
    hits,
    lull,
    ours,
    pass_to,
    theirs,
    tries,
)

TABLE = {
    "rattled": (1, 18, 1),
    "shrapnel-spray": (19, 36, 1),
    "hull-damaged": (37, 54, 1),
    "navigation-damaged": (55, 63, 2),
    "propulsion-damaged": (64, 72, 2),
    "defenses-damaged": (73, 81, 2),
    "weapons-damaged": (82, 108, 3),
    "brakes-damaged": (109, 126, 3),
    "all-systems-down": (127, 138, 4),
    "fire": (139, 144, 4),
    "breaking-up": (145, 153, 4),
    "vaporized": (154, 190, 0),
}


def numbers(table):
    return table.gm.view.traffic.vehicles["ours"].numbers


@pytest.mark.parametrize("hit", TABLE)
@pytest.mark.parametrize("end", [0, 1])
def test_each_critical_hit_has_its_rolls(hit, end):
    table, total = lull(their_crew={}), TABLE[hit][end]
    earlier = 9 * (total > 100)
    for _ in range(earlier):
        give_hit(table, "theirs", "hull-damaged")
    table.gm.act("critical_hit", vehicle="theirs")
    rolls(table, total - 10 * earlier)
    assert hits(theirs(table))[-1] == hit


@pytest.mark.parametrize(
    "hit", [hit for hit in TABLE if hit not in ("shrapnel-spray", "vaporized")]
)
def test_a_critical_hit_is_repaired_at_its_severity_with_as_many_tries_as_it_takes(hit):
    table = lull()
    give_hit(table, "ours", hit)
    assert pool_for(table, "kade", "repair_critical_hit") == pool(f"2a{TABLE[hit][2]}d")
    tries(table, "repair_critical_hit", "1 failure")
    tries(table, "repair_critical_hit", "1 success")
    assert (hits(ours(table)), ours(table).burning) == ([], False)


def test_rattled_strains_the_vehicle_and_everyone_aboard():
    table = crewed()
    give_hit(table, "ours", "rattled")
    assert ours(table).strain == the(table, "kade").strain == the(table, "juno").strain == 3


def test_shrapnel_wounds_those_who_fail_and_three_threat_injures():
    table = crewed(pc(skills={"vigilance": 1}))
    give_hit(table, "ours", "shrapnel-spray")
    assert waiting_pool(table) == pool("1p1a3d")
    rolls(table, "2 failure")
    rolls(table, "1 success, 3 threat", "shrapnel")
    rolls(table, 1)
    assert (the(table, "kade").wounds, the(table, "juno").wounds) == (3, 0)
    assert injuries(table, "juno") == ["minor-nick"]


@pytest.mark.parametrize(
    ("hit", "left"),
    [
        ("hull-damaged", (0, 1, 2)),
        ("navigation-damaged", (2, -3, 2)),
        ("defenses-damaged", (2, 1, 0)),
        ("all-systems-down", (0, -3, 0)),
    ],
)
def test_a_compromised_component_loses_its_number(hit, left):
    table = lull(ours={"armor": 2, "handling": 1, "defense": 2})
    give_hit(table, "ours", hit)
    assert (numbers(table).armor, numbers(table).handling, numbers(table).defense) == left


def test_compromised_navigation_never_improves_handling():
    table = lull(ours={"handling": -4})
    give_hit(table, "ours", "navigation-damaged")
    assert numbers(table).handling == -4


def test_the_attacker_picks_the_weapon_that_is_damaged():
    table = duel(theirs={"weapons": {"autocannon": 1, "light-turret": 1}})
    fires(table, "1 success, 3 advantage", "critical")
    rolls(table, 90)
    table.seat("kade").chooses("light-turret")
    pass_to(table, "guard")
    assert [o.targets["weapon"] for o in offers(table, "guard", "fire") if not o.refusal] == [
        "autocannon"
    ]


def test_a_fire_burns_each_round_until_it_is_put_out():
    table = duel()
    give_hit(table, "ours", "fire")
    pass_to(table, "kade")
    assert pool_for(table, "kade", "fight_the_fire", skill="cool") == pool("2a3d")
    tries(table, "fight_the_fire", "1 success", skill="athletics")
    pass_to(table, "kade")
    assert the(table, "kade").wounds == 3


def test_breaking_up_destroys_it_as_the_next_round_ends():
    table = duel()
    give_hit(table, "ours", "breaking-up")
    pass_to(table, "kade")
    assert not ours(table).destroyed
    pass_to(table, "kade")
    assert (ours(table).destroyed, ours(table).crew, the(table, "kade").dead) == (True, {}, False)


def test_vaporized_kills_everyone_aboard():
    table = crewed()
    give_hit(table, "ours", "vaporized")
    assert ours(table).destroyed
    assert injuries(table, "kade") == injuries(table, "juno") == ["dead"]


@pytest.mark.parametrize(
    ("force", "speed", "die", "expected"),
    [
        ("minor", 2, 20, []),  # 20 - 2 x 10
        ("minor", 2, 21, ["rattled"]),
        ("major", 2, 10, []),  # 10 - 2 x 5
        ("major", 3, 27, ["hull-damaged"]),  # 27 + 20 - 10 = 37
        ("minor", 4, 54, ["hull-damaged"]),  # 54 + 20 - 20 = 54
        ("minor", 5, 35, ["navigation-damaged"]),  # 35 + 40 - 20 = 55
    ],
)
def test_a_collision_is_a_critical_hit_with_speed_added_and_defense_taken_off(
    force, speed, die, expected
):
    table = lull(ours={"defense": 2, "max_speed": 5}, speed=speed)
    table.gm.act("collide", vehicle="ours", other="the scenery", force=force)
    rolls(table, die)
    assert (hits(ours(table)), ours(table).hull) == (expected, 0)


def test_a_far_larger_vehicle_can_be_spared_a_collision():
    table = lull(theirs={"silhouette": 5})
    edit(table, "theirs", zone=0)
    table.gm.act("collide", vehicle="ours", other="theirs")
    rolls(table, 40, "ignore")
    assert (hits(ours(table)), hits(theirs(table)), table.gm.busy) == (["hull-damaged"], [], False)


def test_passing_the_hull_threshold_disables_it_and_brings_a_critical_hit():
    table = duel(theirs={"hull_threshold": 3})
    fires(table, "1 success")
    rolls(table, 40)
    assert hits(theirs(table)) == ["hull-damaged"]
    assert table.seat("kade").view.traffic.vehicles["theirs"].health == "disabled"


def test_reaching_the_hull_threshold_does_neither():
    table = duel(theirs={"hull_threshold": 4})
    fires(table, "1 success")
    assert (table.gm.busy, theirs(table).disabled) == (False, False)


def test_a_vehicle_with_only_minions_aboard_is_destroyed_with_them():
    table = duel(pc(), minions(), theirs={"hull_threshold": 3})
    fires(table, "1 success")
    assert (theirs(table).destroyed, the(table, "guard").members) == (True, 0)


@pytest.mark.parametrize("track", ["hull", "strain"])
@pytest.mark.parametrize(("harm", "rank"), [(4, 1), (5, 2), (10, 2), (11, 3)])
def test_damage_control_is_as_hard_as_the_damage_is_bad(track, harm, rank):
    table = duel()
    edit(table, "ours", **{track: harm})
    assert pool_for(table, "kade", "damage_control", track=track) == pool(f"2a{rank}d")
    tries(table, "damage_control", "3 success", track=track)
    assert getattr(ours(table), track) == harm - 3


def test_the_hull_has_one_attempt_an_encounter_even_if_it_fails():
    table = crewed()
    edit(table, "ours", hull=4, strain=4)
    tries(table, "damage_control", "1 failure", track="hull")
    pass_to(table, "juno")
    assert "one attempt" in refusal(table, "juno", "damage_control", track="hull")
    assert "one attempt" in refusal(table, "juno", "manual_repairs")
    tries(table, "damage_control", "1 success", who="juno", track="strain")
    pass_to(table, "kade")
    assert allowed(table, "kade", "damage_control", track="strain")
    table.gm.act("end_encounter")
    assert allowed(table, "kade", "damage_control", track="hull")


@pytest.mark.parametrize(("successes", "left"), [(1, 5), (2, 5), (3, 4), (5, 3)])
def test_manual_repairs_mend_one_and_another_for_two_more_success(successes, left):
    table = crewed()
    edit(table, "ours", hull=6)
    assert pool_for(table, "kade", "manual_repairs") == pool("2a3d")
    tries(table, "manual_repairs", f"{successes} success")
    assert ours(table).hull == left


def test_in_a_fight_a_repair_needs_the_mechanic_aboard_or_beside_it():
    table = duel(crew={}, speed=1)
    edit(table, "ours", strain=2)
    assert "Be aboard" in refusal(table, "kade", "damage_control")
    edit(table, "ours", speed=0)
    assert allowed(table, "kade", "damage_control")


def test_emergency_repairs_leave_four_components_out_until_a_workshop_is_done():
    table = lull(pc(credits=1000), rival(), ours={"armor": 1, "defense": 1})
    edit(table, "ours", hull=15)
    assert pool_for(table, "kade", "emergency_repairs") == pool("2a3d")
    tries(table, "emergency_repairs", "1 success")
    assert (ours(table).hull, ours(table).can_fire("autocannon")) == (9, False)
    assert (numbers(table).armor, numbers(table).defense, numbers(table).handling) == (0, 0, -3)
    assert allowed(table, "kade", "accelerate")

    does(table, "kade", "pay_for_repairs", points=4)
    assert (ours(table).hull, the(table, "kade").credits, numbers(table).armor) == (5, 600, 0)
    does(table, "kade", "pay_for_repairs")
    assert (ours(table).hull, the(table, "kade").credits, numbers(table).armor) == (0, 100, 1)


def test_a_workshop_wants_its_money_and_cannot_work_in_a_fight():
    table = lull(pc(credits=250), rival())
    edit(table, "ours", hull=3)
    assert offer(table, "kade", "pay_for_repairs").cost == "300 credits"
    assert "Repair less" in refusal(table, "kade", "pay_for_repairs")
    table = duel(pc(credits=900), rival())
    edit(table, "ours", hull=3)
    assert "End the encounter" in refusal(table, "kade", "pay_for_repairs")


def test_system_strain_fades_by_one_a_day_and_hull_trauma_does_not():
    table = lull()
    edit(table, "ours", hull=3, strain=10)
    table.gm.act("nights_rest")
    assert ours(table).strain == 9
    table.gm.act("weeks_rest")
    assert (ours(table).hull, ours(table).strain) == (3, 2)


def test_a_component_that_the_gm_compromised_takes_an_average_check():
    table = lull(ours={"armor": 1})
    table.gm.act("compromise", vehicle="ours", component="hull")
    assert (numbers(table).armor, pool_for(table, "kade", "repair_component")) == (0, pool("2a2d"))
    tries(table, "repair_component", "1 success")
    assert numbers(table).armor == 1
