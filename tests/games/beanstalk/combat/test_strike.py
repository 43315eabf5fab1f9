"""Weapon qualities, and the spends that need a weapon or a target."""

import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.combat.fights import armed, menu_after
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    attacks,
    does,
    fight,
    injuries,
    minions,
    nemesis,
    next_turn,
    offers,
    pc,
    pool_for,
    refusal,
    rival,
    rolls,
    the,
)


def test_accurate_adds_a_boost_a_point():
    assert attack_pool(armed({"accurate": 2})) == pool("2a2d2b")


def test_auto_fire_is_declared_first_and_is_one_step_harder():
    table = armed({"auto-fire": 1})

    assert pool_for(table, "kade", "auto_fire") == pool("2a3d")
    assert "auto-fire" not in menu_after(table, "1s 2a")
    assert not offers(fight(), "kade", "auto_fire")


def test_auto_fire_hits_again_for_each_two_advantage_and_each_hit_is_soaked():
    table = armed({"auto-fire": 1}, rival(), rival("Boss", brawn=4))

    attacks(table, "1s 4a", "auto-fire", "guard", "auto-fire", "boss", action="auto_fire")

    assert (the(table, "guard").wounds, the(table, "boss").wounds) == (5 + 5, 3)


def test_auto_fire_cannot_reach_past_the_weapons_range():
    table = armed({"auto-fire": 1}, rival(), rival("Boss", zone="Street"))

    attacks(table, "1s 2a", "auto-fire", action="auto_fire")

    assert (the(table, "guard").wounds, the(table, "boss").wounds) == (10, 0)


def test_each_hit_of_auto_fire_can_fell_a_minion():
    table = armed({"auto-fire": 1}, minions())

    attacks(table, "2s 2a", "auto-fire", action="auto_fire")

    assert the(table, "guard").members == 1


def huddle(**scenario):
    cast = rival(), rival("Boss", engaged_with="Guard"), rival("Clerk")
    return armed({"blast": 5}, *cast, **scenario)


def wounds(table):
    return [the(table, who).wounds for who in ("guard", "boss", "clerk")]


@pytest.mark.parametrize(("rulings", "blast"), [([], 3), (["blast"], 5)])
def test_blast_catches_those_engaged_with_the_target(rulings, blast):
    table = huddle(rulings=rulings)

    attacks(table, "2s 2a", "blast")

    assert wounds(table) == [6, blast, 0]


def test_blast_on_a_miss_costs_three_and_catches_the_target_too():
    assert "blast" not in menu_after(huddle(), "2a")
    table = huddle()

    attacks(table, "3a", "blast")

    assert wounds(table) == [3, 3, 0]


def test_disorient_lasts_a_round_a_point():
    table = armed({"disorient": 2})
    attacks(table, "1s 2a", "disorient")

    setbacks = []
    for _ in range(3):
        next_turn(table, "guard")
        setbacks.append(attack_pool(table, "guard", "kade").setback)

    assert setbacks == [1, 1, 0]


@pytest.mark.parametrize(
    ("rulings", "silhouette", "cost"),
    [([], 0, 1), ([], 1, 1), ([], 2, 2), (["knockdown"], 1, 2), (["knockdown"], 3, 4)],
)
def test_knockdown_costs_more_against_the_large(rulings, silhouette, cost):
    table = armed({"knockdown": 1}, rival(silhouette=silhouette), rulings=rulings)

    assert menu_after(table, "1s 4a")["knockdown"] == f"{cost} Advantage"
    table.seat("kade").chooses("knockdown")

    assert the(table, "guard").has("prone")


def test_limited_ammo_needs_a_reload_after_its_rating_in_attacks():
    table = armed({"limited-ammo": 2})
    for _ in range(2):
        attacks(table, "nothing")
        next_turn(table, "kade")
    assert "out of ammo" in refusal(table, "kade", "attack")

    does(table, "kade", "reload")

    assert allowed(table, "kade", "attack", weapon="gun")


@pytest.mark.parametrize(("rating", "dealt"), [(1, 6), (5, 7)])
def test_pierce_ignores_soak_but_adds_no_damage(rating, dealt):
    table = armed({"pierce": rating})

    attacks(table, "1 success")

    assert the(table, "guard").wounds == dealt


def test_prepare_takes_a_maneuver_a_point():
    table = armed({"prepare": 2})
    does(table, "kade", "prepare")
    assert "must be prepared" in refusal(table, "kade", "attack")

    next_turn(table, "kade")
    does(table, "kade", "prepare")

    assert allowed(table, "kade", "attack", weapon="gun")


def test_stun_inflicts_its_rating_unsoaked():
    table = armed({"stun": 3}, nemesis(brawn=9))

    attacks(table, "1s 2a", "stun")

    assert (the(table, "guard").wounds, the(table, "guard").strain) == (0, 3)


def test_stun_damage_is_strain_and_is_soaked():
    table = armed({"stun-damage": 1})

    attacks(table, "1 success")

    assert (the(table, "guard").wounds, the(table, "guard").strain) == (0, 5)


@pytest.mark.parametrize(("rulings", "injury"), [([], "slowed-down"), (["vicious"], "off-balance")])
def test_vicious_adds_its_rating_or_ten_times_it(rulings, injury):
    table = armed({"vicious": 2}, rulings=rulings)

    attacks(table, "1s 3a", "critical")
    rolls(table, 4)

    assert injuries(table, "guard") == [injury]


def test_a_quality_needs_a_hit_to_trigger():
    table = armed({"auto-fire": 1, "disorient": 1, "knockdown": 1, "stun": 1})

    menu = menu_after(table, "6 advantage", "auto_fire")

    assert not {"auto-fire", "disorient", "knockdown", "stun", "critical"} & menu.keys()


def test_three_advantage_void_the_targets_defense_for_the_round():
    table = fight(pc(), pc("Doc"), rival(armor="concealed-buckyweave"))

    attacks(table, "3 advantage", "void-defense")
    assert attack_pool(table, "doc") == pool("2a2d")

    next_turn(table, "kade")
    assert attack_pool(table, "doc") == pool("2a1c1d")


def test_three_advantage_disarm_the_target():
    table = fight()

    attacks(table, "3 advantage", "disarm-pistol")
    next_turn(table, "guard")

    assert "not in hand" in refusal(table, "guard", "attack")


def test_three_advantage_disable_the_target_in_place_of_the_harm():
    table = fight(pc(), nemesis(wounds=10))

    attacks(table, "1s 3a", "disable")

    assert (the(table, "guard").wounds, the(table, "guard").down) == (10, False)
    assert not table.gm.busy
    assert "no harm" in table.gm.feed()[0].text


def test_it_takes_two_triumphs_to_destroy_a_weapon():
    assert "destroy-pistol" not in menu_after(armed({}), "9 advantage, 1 triumph")
    table = fight()

    attacks(table, "2 triumphs", "destroy-pistol")

    assert the(table, "guard").weapons["pistol"].wear == 4


def test_a_despair_damages_the_weapon_one_step():
    table = fight()

    attacks(table, "2 despairs", "damage-weapon", "damage-weapon")

    assert the(table, "kade").weapons["pistol"].wear == 2
