import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    attacks,
    derived,
    does,
    fight,
    next_turn,
    offer,
    options,
    pc,
    rival,
    the,
)


def two_on_one(**kade):
    return fight(pc(**kade), pc("Doc"), rival())


@pytest.mark.parametrize(
    ("cost", "spends"),
    [
        ("1 Advantage", "recover boost-next notice"),
        ("2 Advantage", "maneuver hinder boost"),
        ("3 Advantage", "void-defense ignore defense disable disarm-pistol critical"),
        ("1 Triumph", "harry inspire vital"),
        ("1 Threat", "strain exposed"),
        ("2 Threat", "foe-moves embolden setback"),
        ("3 Threat", "fall edge"),
        ("1 Despair", "out-of-ammo rattle damage-weapon"),
    ],
)
def test_the_combat_table_has_these_prices(cost, spends):
    table = two_on_one(strain=1)
    does(table, "kade", "take_cover")
    does(table, "kade", "attack", weapon="pistol", target="guard")

    good = cost.endswith(("Advantage", "Triumph"))
    table.gm.rolls("1s 3a 1tr" if good else "1s 3t 1d")

    assert {id for id, price in options(table.gm).items() if price == cost} == set(spends.split())


@pytest.mark.parametrize(
    ("net", "choices", "who", "dice"),
    [
        ("1 advantage", ["boost-next"], "doc", "2a2d1b"),
        ("2 advantage", ["hinder"], "guard", "2a2d1s"),
        ("2 advantage", ["boost", "doc"], "doc", "2a2d1b"),
        ("2 advantage", ["boost", "kade"], "kade", "2a2d1b"),
        ("1 triumph", ["harry"], "guard", "2a1c1d"),
        ("1 triumph", ["inspire", "doc"], "doc", "1p1a2d"),
        ("2 threat", ["embolden"], "guard", "2a2d1b"),
        ("2 threat", ["setback", "doc"], "doc", "2a2d1s"),
        ("1 despair", ["rattle", "kade"], "kade", "2a1c1d"),
    ],
)
def test_dice_bought_for_a_next_check_are_in_it_and_in_no_other(net, choices, who, dice):
    table = two_on_one()
    target = "kade" if who == "guard" else "guard"

    attacks(table, net, *choices)
    next_turn(table, who)
    assert attack_pool(table, who, target) == pool(dice)

    attacks(table, "nothing", who=who, target=target)
    assert attack_pool(table, who, target) == pool("2a2d")


def test_a_boost_for_the_next_ally_goes_to_neither_the_giver_nor_a_foe():
    table = two_on_one()

    attacks(table, "1 advantage", "boost-next")

    assert attack_pool(table).boost == attack_pool(table, "guard", "kade").boost == 0


def test_bought_defense_lasts_through_the_next_turn():
    table = fight()
    attacks(table, "3 advantage", "defense")

    next_turn(table, "kade")
    assert derived(table, "kade", "melee_defense") == derived(table, "kade", "ranged_defense") == 1

    does(table, "kade", "end_turn")
    assert derived(table, "kade", "ranged_defense") == 0


def test_ignoring_the_surroundings_is_recalled_at_the_next_roll():
    table = fight()

    attacks(table, "3 advantage", "ignore")
    next_turn(table, "kade")

    assert "surroundings" in offer(table, "kade", "attack").check.reminders[0]


def test_a_threat_takes_away_cover():
    table = fight()
    does(table, "kade", "take_cover")

    attacks(table, "1 threat", "exposed")

    assert derived(table, "kade", "ranged_defense") == 0


def test_two_threat_give_a_foe_one_maneuver_out_of_turn():
    table = fight()
    attacks(table, "2 threat", "foe-moves")

    does(table, "guard", "take_cover")

    assert the(table, "guard").has("in-cover")
    assert not allowed(table, "guard", "aim")


def test_three_threat_knock_the_roller_prone():
    table = fight()

    attacks(table, "3 threat", "fall")

    assert the(table, "kade").has("prone")
