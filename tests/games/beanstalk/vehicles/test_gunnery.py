import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    does,
    gun,
    injuries,
    nemesis,
    offer,
    offers,
    options,
    pc,
    pool_for,
    refusal,
    rival,
    rolls,
    the,
)
from tests.games.beanstalk.vehicles.roads import (
    crewed,
    duel,
    edit,
    fires,
    hits,
    ours,
    pass_to,
    pursuit,
    theirs,
    tries,
)

GIANT = {"silhouette": 5, "weapons": {"autocannon": 3}}


def armed(*weapons):
    return {"weapons": dict.fromkeys(weapons, 1)}


@pytest.mark.parametrize(
    ("damage", "armor", "hull"), [(10, 1, 0), (20, 1, 1), (10, 0, 1), (19, 0, 1), (9, 0, 0)]
)
def test_ten_personal_damage_past_armor_is_one_hull_trauma(damage, armor, hull):
    table = duel(pc(weapons=[gun(damage=damage - 1)]), rival(), theirs={"armor": armor})
    does(table, "kade", "attack_vehicle")
    table.gm.rolls("1 success, 3 advantage")
    assert theirs(table).hull == hull
    assert ("critical" in options(table.gm)) == bool(hull)


def test_a_vehicles_weapon_deals_its_damage_and_success_less_armor():
    table = duel(theirs={"armor": 2})
    fires(table, "2 success")
    assert theirs(table).hull == 3 + 2 - 2


def test_only_those_who_know_a_vehicle_are_told_the_odds_of_harming_it():
    table = duel(theirs={"hull_threshold": 4})
    assert [name for name, _ in offer(table, "kade", "fire").check.chances] == ["Success"]
    seen = next(offer for offer in table.gm.offers("kade") if offer.name == "fire").check.chances
    chances = dict(seen)
    assert chances["Success"] == chances["Gets past armor"] > chances["Disables it"] > 0


@pytest.mark.parametrize(
    ("rulings", "injury"), [([], "minor-nick"), (["planetary-criticals"], "fearsome-wound")]
)
def test_a_planetary_hit_on_a_person_is_ten_times_as_bad(rulings, injury):
    table = duel(pc(), nemesis(wound_threshold=30), their_crew={}, rulings=rulings)
    tries(table, "fire_at_person", "1 success")
    rolls(table, 1)
    assert (the(table, "guard").wounds, injuries(table, "guard")) == (40 - 2, [injury])


def test_a_personal_scale_weapon_is_not_multiplied():
    table = duel(ours=armed("tail-gun"), their_crew={})
    tries(table, "fire_at_person", "1 success")
    assert the(table, "guard").wounds == 10 + 1 - 2
    table = duel(ours=armed("tail-gun"))
    fires(table, "1 success")
    assert theirs(table).hull == 1


def test_a_vehicles_weapon_counts_the_vehicles_silhouette_and_a_pistol_its_users():
    table = duel(ours={"silhouette": 3}, theirs={"silhouette": 3}, their_crew={})
    assert pool_for(table, "kade", "fire") == pool("2a2d")
    assert pool_for(table, "kade", "attack_vehicle") == pool("2a1d")
    assert pool_for(table, "kade", "fire_at_person") == pool("2a3d")


def test_strategic_range_is_formidable_and_defense_upgrades():
    table = duel(ours=armed("mass-driver", "autocannon"), theirs={"defense": 1})
    edit(table, "theirs", zone=4)
    assert pool_for(table, "kade", "fire", weapon="mass-driver") == pool("2a1c4d")
    assert "reaches long range" in refusal(table, "kade", "fire", weapon="autocannon")


def test_each_weapon_fires_once_a_round_whoever_fires_it():
    table = crewed(post="gunner")
    fires(table, "1 failure")
    pass_to(table, "juno")
    assert "once a round" in refusal(table, "juno", "fire")
    pass_to(table, "kade")
    assert allowed(table, "kade", "fire")


def test_the_second_weapon_of_a_kind_is_offered_once_the_first_has_fired():
    table = crewed(post="gunner", ours={"weapons": {"autocannon": 2}})
    fires(table, "1 failure")
    pass_to(table, "juno")
    assert [(o.targets["weapon"], o.refusal) for o in offers(table, "juno", "fire")] == [
        ("autocannon-2", "")
    ]


def test_a_passenger_must_move_to_a_gun():
    assert "gunner's place" in refusal(crewed(), "kade", "fire")


def test_in_a_chase_a_weapon_bears_only_within_its_arc():
    table = pursuit(ours=armed("autocannon", "tail-gun"))
    assert "forward arc" in refusal(table, "kade", "fire", weapon="autocannon")
    assert allowed(table, "kade", "fire", weapon="tail-gun")


def test_only_riders_in_the_open_can_be_attacked():
    assert "Attack the vehicle" in refusal(duel(), "kade", "attack", weapon="pistol")
    assert allowed(duel(theirs={"open": True}), "kade", "attack", weapon="pistol")


def test_ion_deals_system_strain_to_a_vehicle():
    table = duel(ours=armed("arc-caster"), theirs={"armor": 1})
    fires(table, "3 success")
    assert (theirs(table).hull, theirs(table).strain) == (0, 1 + 3 - 1)


def test_breach_gets_through_a_point_of_armor_for_each_planetary_rating():
    table = duel(ours=armed("mass-driver"), theirs={"armor": 3})
    fires(table, "1 success")
    assert theirs(table).hull == 6 + 1 - (3 - 2)


@pytest.mark.parametrize(("rulings", "hull"), [([], 0), (["breach"], 1)])
def test_breach_on_a_personal_weapon_follows_the_ruling(rulings, hull):
    cutter = gun(damage=9, qualities={"breach": 1})
    table = duel(pc(weapons=[cutter]), rival(), theirs={"armor": 1}, rulings=rulings)
    tries(table, "attack_vehicle", "1 success")
    assert theirs(table).hull == hull


def test_stun_damage_does_nothing_to_a_vehicle():
    table = duel(pc(weapons=[gun(damage=30, qualities={"stun-damage": 1})]), rival())
    tries(table, "attack_vehicle", "1 success")
    assert (theirs(table).hull, theirs(table).strain) == (0, 0)


def test_further_triggers_add_to_a_critical_hit_and_vicious_does_not():
    table = duel(pc(weapons=[gun(damage=9, qualities={"vicious": 5})]), rival())
    tries(table, "attack_vehicle", "1 success, 6 advantage", "critical", "critical")
    rolls(table, 53)
    assert hits(theirs(table)) == ["navigation-damaged"]


def test_linked_and_auto_fire_hit_a_vehicle_again():
    table = duel(ours=armed("light-turret", "door-gun"))
    fires(table, "1 success, 2 advantage", "linked", weapon="light-turret")
    assert theirs(table).hull == 2 + 2
    pass_to(table, "kade")
    fires(table, "1 success, 2 advantage", "auto-fire", weapon="door-gun", auto_fire=True)
    assert theirs(table).hull == 4 + 1 + 1


def test_a_guided_missile_comes_round_again_and_the_rack_can_be_reloaded():
    table = duel(ours=armed("seeker-missiles"))
    fires(table, "1 failure, 2 advantage", "guided")
    pass_to(table, "guard")
    does(table, "guard", "end_turn")
    rolls(table, "1 success")
    assert theirs(table).hull == 4
    pass_to(table, "kade")
    fires(table, "1 failure")
    does(table, "kade", "ready_weapon")
    assert not ours(table).mounts["seeker-missiles"].weapon.empty


def test_tractor_holds_a_vehicle_until_it_breaks_away():
    table = duel(ours=armed("grapple-winch"), their_speed=3)
    fires(table, "1 success")
    does(table, "kade", "reel_in")
    assert (theirs(table).speed, theirs(table).zone) == (0, ours(table).zone)
    pass_to(table, "guard")
    assert "Tractor" in refusal(table, "guard", "accelerate")
    assert pool_for(table, "guard", "break_away") == pool("2a3d")
    tries(table, "break_away", "1 success", who="guard")
    assert allowed(table, "guard", "accelerate")


def test_tractor_cannot_hold_a_vehicle_larger_than_its_rating():
    table = duel(ours=armed("grapple-winch"), theirs={"silhouette": 4}, their_speed=3)
    fires(table, "1 success")
    assert (theirs(table).speed, theirs(table).marks) == (3, [])


def test_tractor_tows_its_catch_and_loses_it_when_its_own_vehicle_is_disabled():
    table = duel(ours=armed("grapple-winch"), speed=1)
    fires(table, "1 success")
    does(table, "kade", "reposition", by=-1)
    assert theirs(table).zone == 0
    edit(table, "ours", strain=11)
    assert not theirs(table).marks


def test_a_barrage_needs_silhouette_5_two_guns_and_speed_3_at_most():
    assert not offers(duel(ours=GIANT | {"silhouette": 4}), "kade", "blanket_barrage")
    assert not offers(duel(ours={"silhouette": 5}), "kade", "blanket_barrage")
    assert "speed 3" in refusal(duel(ours=GIANT, speed=4), "kade", "blanket_barrage")
    assert "silhouette 5" in refusal(duel(ours=GIANT), "kade", "concentrated_barrage")


@pytest.mark.parametrize(
    ("symbols", "spend", "hull"), [("2 threat", "flak", 1), ("1 despair", "full-flak", 3)]
)
def test_a_blanket_barrage_upgrades_small_attackers_and_hits_back(symbols, spend, hull):
    table = duel(ours=GIANT)
    assert pool_for(table, "kade", "blanket_barrage") == pool("2a2d")
    tries(table, "blanket_barrage", "1 success, 2 advantage", "thicken")
    assert {mount.state for mount in table.gm.view.traffic.vehicles["ours"].weapons} == {"fired"}
    pass_to(table, "guard")
    assert pool_for(table, "guard", "fire") == pool("2a1c1d")  # Easy, upgraded twice.
    fires(table, f"1 failure, {symbols}", spend, who="guard", target="ours")
    assert theirs(table).hull == hull
    pass_to(table, "guard")
    assert pool_for(table, "guard", "fire") == pool("2a1d")


def test_a_concentrated_barrage_adds_its_guns_to_one_hit_for_an_advantage():
    table = duel(ours=GIANT, theirs={"silhouette": 5, "armor": 4})
    tries(table, "concentrated_barrage", "1 success, 1 advantage", "concentrate")
    assert theirs(table).hull == 3 + 1 + 3 - 4
    assert {mount.state for mount in table.gm.view.traffic.vehicles["ours"].weapons} == {"fired"}
