"""The qualities that linger, come back, or change how a weapon is used."""

import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.combat.fights import armed, menu_after, wounds
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    attacks,
    chooses,
    does,
    injuries,
    minions,
    nemesis,
    next_turn,
    offer,
    options,
    pool_for,
    refusal,
    rival,
    roll_initiative,
    rolls,
    the,
    waiting_pool,
)


@pytest.mark.parametrize(("rulings", "dealt"), [([], 3), (["breach"], 7)])
def test_breach_ignores_one_soak_a_point_or_ten(rulings, dealt):
    table = armed({"breach": 2}, nemesis(brawn=6), rulings=rulings)

    attacks(table, "1 success")

    assert wounds(table) == dealt


def test_breach_ignores_ten_a_point_at_planetary_scale():
    table = armed({"breach": 1}, nemesis(brawn=10, armor="light-body-armor", wound_threshold=99))
    table.gm.edit("characters.kade.weapons.gun.planetary", True)

    attacks(table, "1 success")

    assert wounds(table) == (6 + 1) * 10 - (12 - 10)


def alight(rounds=2, **scenario):
    """The Guard has 5 wounds from the hit, and burns for 6."""
    table = armed({"burn": rounds}, nemesis(wound_threshold=30), **scenario)
    attacks(table, "1 success, 2 advantage", "burn")
    return table


def test_burn_deals_base_damage_unsoaked_as_each_turn_begins():
    table, suffered = alight(), []

    for _ in range(3):
        next_turn(table, "guard")
        suffered.append(wounds(table))

    assert suffered == [5 + 6, 5 + 12, 5 + 12]


def test_burn_is_plain_for_all_to_see():
    assert "Burning" in [tag.name for tag in alight().seat("kade").view.cards["guard"].tags]


def test_burn_is_put_out_by_an_action():
    table = alight()
    next_turn(table, "guard")

    does(table, "guard", "put_out_fire")
    assert the(table, "guard").turn.action_used
    next_turn(table, "guard")

    assert wounds(table) == 5 + 6


@pytest.mark.parametrize(("net", "suffered"), [("1 success", 5 + 4), ("nothing", 5 + 8)])
def test_burn_as_published_is_soaked_and_takes_coordination_to_end(net, suffered):
    table = alight(rulings=["burn-soak"])
    next_turn(table, "guard")

    does(table, "guard", "put_out_fire")
    assert waiting_pool(table) == pool("2a2d")
    rolls(table, net)
    next_turn(table, "guard")

    assert wounds(table) == suffered


def test_burn_on_somebody_else_is_put_out_from_engaged():
    table = alight()
    next_turn(table, "kade")

    assert "engaged with Guard" in refusal(table, "kade", "put_out_fire")


def test_burn_twice_is_one_fire():
    table = alight(rounds=3)
    next_turn(table, "kade")
    attacks(table, "1 success, 2 advantage", "burn")

    next_turn(table, "guard")

    assert wounds(table) == 5 + 6 + 5 + 6


def test_burn_that_takes_somebody_down_brings_a_critical_injury():
    table = armed({"burn": 1}, nemesis(wound_threshold=10))
    attacks(table, "1 success, 2 advantage", "burn")

    next_turn(table, "guard")
    table.gm.rolls("3")

    assert the(table, "guard").down
    assert injuries(table, "guard") == ["minor-nick"]


def test_concussive_staggers_for_a_round_a_point():
    table, can_act = armed({"concussive": 2}), []
    attacks(table, "1 success, 2 advantage", "concussive")

    for _ in range(3):
        next_turn(table, "guard")
        can_act.append(allowed(table, "guard", "attack"))

    assert can_act == [False, False, True]


def snared():
    table = armed({"ensnare": 2})
    attacks(table, "1 success, 2 advantage", "ensnare")
    return table


def test_ensnare_immobilizes_for_a_round_a_point():
    table, can_move = snared(), []

    for _ in range(3):
        next_turn(table, "guard")
        can_move.append(allowed(table, "guard", "move"))

    assert can_move == [False, False, True]


@pytest.mark.parametrize(("net", "free"), [("1 success", True), ("nothing", False)])
def test_ensnare_ends_with_an_action_and_hard_athletics(net, free):
    table = snared()
    next_turn(table, "guard")

    does(table, "guard", "break_free")
    assert waiting_pool(table) == pool("2a3d")
    rolls(table, net)

    assert allowed(table, "guard", "move") == free
    assert the(table, "guard").turn.action_used


@pytest.mark.parametrize(
    ("rulings", "cost", "dice"), [([], "2 Advantage", "3a"), (["guided"], "3 Advantage", "3a2d")]
)
def test_guided_attacks_again_as_the_round_ends(rulings, cost, dice):
    table = armed(
        {"guided": 3, "limited-ammo": 1}, nemesis(talents={"adversary": 2}), rulings=rulings
    )
    assert menu_after(table, "3 advantage")["guided"] == cost
    chooses(table, "guided")
    next_turn(table, "guard")
    assert not table.gm.busy

    does(table, "guard", "end_turn")
    assert waiting_pool(table) == pool(dice)
    rolls(table, "2 successes")

    assert (wounds(table), table.state.round) == (6 + 2 - 2, 2)
    assert not the(table, "kade").effects


def test_guided_needs_a_miss():
    assert "guided" not in menu_after(armed({"guided": 3}), "1 success, 3 advantage")


def test_guided_is_lost_when_its_target_has_left():
    table = armed({"guided": 3}, nemesis(), rival("Clerk"))
    attacks(table, "2 advantage", "guided")
    table.gm.act("leave", character="guard")

    next_turn(table, "kade")

    assert (wounds(table), the(table, "kade").effects) == (0, [])


def test_inaccurate_adds_a_setback_a_point():
    assert attack_pool(armed({"inaccurate": 2})) == pool("2a2d2s")


@pytest.mark.parametrize(("rulings", "dealt"), [([], 4), (["superior-inferior"], 5)])
def test_inferior_adds_a_threat_and_takes_off_one_damage(rulings, dealt):
    table = armed({"inferior": 1}, rulings=rulings)

    assert menu_after(table, "1 success")["strain"] == "1 Threat"
    assert wounds(table) == dealt


@pytest.mark.parametrize(("rulings", "dealt"), [([], 6), (["superior-inferior"], 5)])
def test_superior_adds_an_advantage_and_one_damage(rulings, dealt):
    table = armed({"superior": 1}, rulings=rulings)

    assert menu_after(table, "1 success")["notice"] == "1 Advantage"
    assert wounds(table) == dealt


@pytest.mark.parametrize(("rulings", "dice"), [([], "2a2d2s"), (["cumbersome"], "2a4d")])
def test_cumbersome_weighs_on_an_attack_for_each_point_of_brawn_short(rulings, dice):
    assert attack_pool(armed({"cumbersome": 4}, rulings=rulings)) == pool(dice)


def test_unwieldy_weighs_on_an_attack_for_each_point_of_agility_short():
    assert attack_pool(armed({"unwieldy": 3})) == pool("2a2d1s")


@pytest.mark.parametrize(("bioroid", "harm"), [(True, (0, 5)), (False, (5, 0))])
def test_ion_is_strain_to_a_bioroid_and_wounds_to_flesh(bioroid, harm):
    table = armed({"ion": 1}, nemesis(bioroid=bioroid))

    attacks(table, "1 success")

    assert (wounds(table), the(table, "guard").strain) == harm


def test_linked_hits_again_once_for_each_point():
    table = armed({"linked": 2}, nemesis(wound_threshold=30))
    menu_after(table, "1 success, 6 advantage")

    table.gm.chooses("linked")
    table.gm.chooses("linked")

    assert wounds(table) == 3 * 5
    assert "linked" not in options(table.gm)


def test_slow_firing_sits_out_a_round_a_point():
    table = armed({"slow-firing": 2})
    attacks(table, "nothing")

    for _ in range(2):
        next_turn(table, "kade")
        assert "again in round 4" in refusal(table, "kade", "attack", weapon="gun")

    next_turn(table, "kade")
    assert allowed(table, "kade", "attack", weapon="gun")


def test_slow_firing_is_ready_for_the_next_encounter():
    table = armed({"slow-firing": 2})
    attacks(table, "nothing")

    table.gm.act("end_encounter")
    roll_initiative(table)
    next_turn(table, "kade")

    assert allowed(table, "kade", "attack", weapon="gun")


def test_special_shows_the_weapons_note_beside_the_roll():
    table = armed({"special": 1})
    table.gm.edit("characters.kade.weapons.gun.note", "It eats through plascrete.")

    assert "Gun: It eats through plascrete." in offer(table, "kade", "attack").check.reminders


def test_sunder_damages_a_held_weapon_a_step_an_advantage_even_on_a_miss():
    table = armed({"sunder": 1}, nemesis(weapons=["pistol", "monoblade"], in_hand=["pistol"]))
    assert "sunder-monoblade" not in menu_after(table, "2 advantage")

    chooses(table, "sunder-pistol", "sunder-pistol")

    assert the(table, "guard").weapons["pistol"].wear == 2


@pytest.mark.parametrize(("silhouette", "held"), [(2, True), (3, False)])
def test_tractor_holds_a_person_no_larger_than_its_rating(silhouette, held):
    table = armed({"tractor": 2}, nemesis(silhouette=silhouette))
    attacks(table, "1 success")

    for _ in range(3):
        next_turn(table, "guard")

    assert allowed(table, "guard", "move") != held
    assert not held or pool_for(table, "guard", "break_free") == pool("2a2d")


def test_no_lasting_quality_is_set_off_by_a_miss():
    qualities = dict.fromkeys(("burn", "concussive", "ensnare", "linked", "tractor"), 2)
    table = armed(qualities)

    assert not qualities.keys() & menu_after(table, "4 advantage").keys()
    assert not the(table, "guard").effects


@pytest.mark.parametrize(
    ("net", "rulings", "left"),
    [
        # The shot deals 7 - 2, which the first survives. Each of the other two takes 5 - 2.
        ("1 success, 2 advantage", (), (2, 3)),
        # The shot fells one, and the second of the Blast's two hits another.
        ("2 success, 2 advantage", (), (1, 0)),
        # A miss catches all three.
        ("3 advantage", (), (2, 3)),
        ("3 advantage", ["blast-minions"], (3, 3)),
    ],
)
def test_blast_hits_each_other_member_of_a_minion_group(net, rulings, left):
    table = armed({"blast": 5}, minions(), rulings=rulings)

    attacks(table, net, "blast")

    assert (the(table, "guard").members, wounds(table)) == left


def test_blast_has_nobody_else_to_hit_in_a_group_that_counts_as_one():
    table = armed({"blast": 5}, minions(), rulings=["blast-minions"])

    assert "blast" not in menu_after(table, "1 success, 2 advantage")
