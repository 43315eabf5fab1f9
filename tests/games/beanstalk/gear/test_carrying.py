"""Encumbrance, and what worn and carried gear does."""

import pytest

from nightdeck.games.beanstalk import Pool
from nightdeck.games.beanstalk.gear.carrying import rating
from tests.games.beanstalk.gear.kits import alone, average, gear, has, purse, wear
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    attacks,
    derived,
    does,
    fight,
    gun,
    heard,
    next_turn,
    offers,
    pc,
    refusal,
    rival,
    rolls,
    skill_pool,
    the,
)


def laden(weight, **entry):
    return pc(weapons=[gun(encumbrance=weight)], **entry)


def test_a_backpack_at_brawn_2_makes_the_threshold_11():
    assert gear(alone()).threshold.value == 7
    assert gear(alone(gear={"backpack": 1})).threshold.value == 11


def test_different_packs_add_up_and_a_second_backpack_does_not():
    assert gear(alone(gear={"backpack": 3, "load-vest": 1})).threshold.value == 13


def test_each_point_over_is_a_setback_on_brawn_and_agility_checks_only():
    table = alone(weapons=["rifle", "gauss-rifle"])

    assert gear(table).load.value == 9
    assert skill_pool(table, "athletics") == skill_pool(table, "stealth") == average(setback=2)
    assert skill_pool(table, "charm") == average()


def test_a_load_equal_to_the_threshold_costs_nothing():
    assert skill_pool(alone(weapons=["rifle", "shotgun"]), "athletics") == average()


@pytest.mark.parametrize(
    ("weight", "rulings", "free"),
    [(9, [], 1), (10, [], 0), (8, ["encumbered"], 1), (9, ["encumbered"], 0)],
)
def test_the_free_maneuver_goes_when_the_excess_passes_brawn(weight, rulings, free):
    table = fight(laden(weight), rival(), rulings=rulings)

    assert the(table, "kade").turn.free_maneuvers == free


def test_an_absurd_load_still_rolls():
    table = fight(laden(999), rival())
    attacks(table, "1 success")

    assert the(table, "guard").wounds == 5


def test_worn_armor_is_3_lighter_and_never_less_than_nothing():
    table = alone(armor="plasteel-carapace")
    assert gear(table).load.value == 1
    assert gear(alone(armor="light-body-armor")).load.value == 0

    does(table, "kade", "take_off")
    assert (gear(table).load.value, derived(table, "kade", "soak")) == (4, 2)


def test_wearing_a_spare_swaps_it_for_what_was_worn():
    table = alone(armor="durable-clothing", spare_armor=["plasteel-carapace"])
    does(table, "kade", "wear")

    assert derived(table, "kade", "soak") == 4
    assert has(table) == {"/armor": 1, "durable-clothing": 1}
    assert gear(table).load.value == 2


def test_what_is_stashed_weighs_nothing_and_does_nothing():
    table = alone(weapons=["rifle"], armor="plasteel-carapace", gear={"backpack": 1})
    for item in ("rifle", "/armor", "backpack"):
        does(table, "kade", "stash", item=item)

    assert (gear(table).load.value, gear(table).threshold.value) == (0, 7)
    assert derived(table, "kade", "soak") == 2
    assert not offers(table, "kade", "draw")

    does(table, "kade", "retrieve", item="rifle")
    assert gear(table).load.value == 4


def test_stashed_slap_patches_cannot_be_used():
    table = alone(painkillers=2, wounds=3, stashed=["slap-patch"])

    assert not allowed(table, "kade", "painkiller")


def test_in_a_fight_a_maneuver_drops_a_thing_and_another_picks_it_up():
    table = fight(pc(weapons=["pistol", "rifle"], stashed=["rifle"]), rival())
    assert "when the encounter is over" in refusal(table, "kade", "retrieve", item="rifle")

    does(table, "kade", "stash", item="pistol")
    assert the(table, "kade").turn.maneuvers_taken == 1
    assert not the(table, "kade").weapons["pistol"].in_hand
    assert allowed(table, "kade", "retrieve", item="pistol")


def test_armor_is_not_changed_in_a_fight():
    table = fight(pc(armor="durable-clothing"), rival())

    assert "until the encounter ends" in refusal(table, "kade", "take_off")


def test_handing_over_splits_a_stack_and_joins_the_allys():
    table = alone(pc("Juno", painkillers=1), painkillers=3)
    does(table, "kade", "hand_over", item="slap-patch", ally="juno", count=2)

    assert (has(table)["slap-patch"], has(table, "juno")["slap-patch"]) == (1, 3)


def test_a_weapon_keeps_its_damage_when_handed_over():
    table = alone(pc("Juno"), weapons=["pistol"], damaged={"pistol": 2})
    does(table, "kade", "hand_over", item="pistol", ally="juno")

    assert has(table) == {}
    assert (wear(table, "pistol", "juno"), wear(table, "pistol-2", "juno")) == (0, 2)


def test_handing_over_in_a_fight_needs_engagement_and_a_maneuver():
    apart = fight(pc(), pc("Juno"), rival())
    assert "engaged with Juno" in refusal(apart, "kade", "hand_over")

    table = fight(pc(engaged_with="Juno"), pc("Juno"), rival())
    does(table, "kade", "hand_over")
    assert the(table, "kade").turn.maneuvers_taken == 1


def test_credits_can_be_paid_to_an_ally():
    table = alone(pc("Juno"), credits=300)
    does(table, "kade", "hand_credits", amount=120)

    assert (purse(table), purse(table, "juno")) == (180, 120)


@pytest.mark.parametrize(
    ("armor", "rulings", "soak"),
    [
        ("bespoke-suit", [], 4),
        ("scrap-plate", [], 3),
        ("bespoke-suit", ["superior-inferior"], 3),
        ("scrap-plate", ["superior-inferior"], 4),
    ],
)
def test_superior_and_inferior_armor_move_soak_by_1(armor, rulings, soak):
    assert derived(alone(armor=armor, rulings=rulings), "kade", "soak") == soak


def defenses(table):
    return derived(table, "kade", "melee_defense"), derived(table, "kade", "ranged_defense")


def test_defensive_and_deflection_count_while_held_or_worn():
    assert defenses(alone(weapons=["riot-shield"])) == (1, 2)
    assert defenses(alone(weapons=["riot-shield"], in_hand=[])) == (0, 0)
    assert defenses(alone(armor="riot-suit")) == (1, 0)


def test_deflection_is_lost_with_major_damage():
    assert defenses(alone(armor="mirror-cloak")) == (0, 1)
    assert defenses(alone(armor="mirror-cloak", damaged={"/armor": 3})) == (0, 0)


def test_firewall_is_the_best_rating_in_use():
    table = alone(armor="faraday-coat", gear={"neuroport": 1, "neural-firewall": 1})

    assert rating(the(table, "kade"), "firewall") == 2


@pytest.mark.parametrize(
    ("rulings", "pool"), [([], average(setback=2)), (["cumbersome"], average(difficulty=4))]
)
def test_cumbersome_costs_a_die_for_each_point_of_brawn_short(rulings, pool):
    table = fight(pc(weapons=[gun(qualities={"cumbersome": 4})]), rival(), rulings=rulings)

    assert attack_pool(table) == pool


@pytest.mark.parametrize(("agility", "setback"), [(2, 1), (3, 0)])
def test_unwieldy_asks_for_agility(agility, setback):
    table = fight(pc(agility=agility, weapons=[gun(qualities={"unwieldy": 3})]), rival())

    assert attack_pool(table) == Pool(ability=agility, difficulty=2, setback=setback)


def test_the_right_tool_is_one_boost_unless_the_gm_adds_it_by_hand():
    kit = {"lockpicks": 2}

    assert skill_pool(alone(gear=kit), "skulduggery") == average(boost=1)
    assert skill_pool(alone(gear=kit), "stealth") == average()
    assert skill_pool(alone(gear=kit, rulings=["right-tool"]), "skulduggery") == average()


def test_a_grenade_is_used_up_and_the_last_one_leaves_the_sheet():
    thrower = pc(weapons=["frag-grenade"], gear={"frag-grenade": 2})
    table = fight(thrower, rival(zone="Door", wound_threshold=30))
    attacks(table, "1 success")
    assert has(table) == {"frag-grenade": 1}
    assert not offers(table, "kade", "reload")

    next_turn(table, "kade")
    does(table, "kade", "draw")
    attacks(table, "1 failure")
    assert has(table) == {}


def test_a_launcher_reloads_only_with_its_own_ammunition():
    table = fight(pc(weapons=["net-gun"]), rival(zone="Door"))
    attacks(table, "1 failure")
    assert "uses up one Net Cartridge" in refusal(table, "kade", "reload")

    table.gm.act("give", character="kade", item="net-cartridge", count=2)
    does(table, "kade", "reload")
    assert has(table)["net-cartridge"] == 1
    assert not the(table, "kade").weapons["net-gun"].empty


@pytest.mark.parametrize(("rulings", "left"), [([], 2), (["reloads"], 1)])
def test_an_ordinary_gun_counts_no_bullets(rulings, left):
    table = fight(pc(gear={"extra-reload": 2}), rival(), rulings=rulings)
    table.gm.edit("characters.kade.weapons.pistol.empty", True)
    does(table, "kade", "reload")

    assert has(table)["extra-reload"] == left


def test_players_hear_nothing_of_what_an_adversary_buys_or_stashes():
    table = alone(rival("Fence", credits=500))
    does(table, "fence", "buy", item="pistol")
    rolls(table, "1 success")
    does(table, "fence", "stash", item="pistol-2")

    assert "buys Pistol" in heard(table.gm)
    assert "Pistol" not in heard(table.seat("kade"))
