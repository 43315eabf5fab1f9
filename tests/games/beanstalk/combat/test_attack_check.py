from fractions import Fraction

import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    attack_pool,
    brawl,
    does,
    fight,
    gun,
    next_turn,
    offer,
    pc,
    pool_of,
    rival,
)


@pytest.mark.parametrize(
    ("zone", "difficulty"), [("Door", 1), ("Hall", 2), ("Stairs", 3), ("Gallery", 4), ("Roof", 5)]
)
def test_range_sets_the_difficulty_of_a_shot(zone, difficulty):
    assert attack_pool(fight(pc(), rival(zone=zone))) == pool(f"2a{difficulty}d")


def test_melee_is_average_and_rolls_brawn():
    table = brawl(pc(brawn=3, weapons=["monoblade"], skills={"melee": 1}))

    assert attack_pool(table) == pool("1p2a2d")


@pytest.mark.parametrize(("skill", "dice"), [("ranged-light", "2a2d"), ("ranged-heavy", "2a3d")])
def test_engaged_fire_is_harder_the_bigger_the_gun(skill, dice):
    assert attack_pool(brawl(pc(weapons=[gun(skill=skill)]))) == pool(dice)


def test_being_engaged_with_an_ally_does_not_hinder_a_shot():
    assert attack_pool(fight(pc(engaged_with="Doc"), pc("Doc"), rival())) == pool("2a2d")


def test_shooting_at_someone_engaged_with_an_ally_is_upgraded():
    assert attack_pool(fight(pc(), pc("Doc", engaged_with="Guard"), rival())) == pool("2a1c1d")


@pytest.mark.parametrize(("rulings", "dice"), [([], "2a1c1d"), (["defense-effect"], "2a2d1s")])
def test_defense_effect_is_an_upgrade_or_a_setback(rulings, dice):
    table = fight(pc(), rival(armor="concealed-buckyweave"), rulings=rulings)

    assert attack_pool(table) == pool(dice)


@pytest.mark.parametrize(
    ("stacking", "armor", "setbacks"),
    [("add", 1, 2), ("published", 1, 1), ("add", 5, 6), ("published", 5, 4)],
)
def test_defense_stacking_adds_cover_to_armor_or_takes_the_best(stacking, armor, setbacks):
    rulings = ["defense-effect", f"defense-stacking={stacking}"]
    table = fight(pc(armor={"defense": armor}), rival(), rulings=rulings)

    does(table, "kade", "take_cover")

    assert attack_pool(table, "guard", "kade").setback == setbacks


@pytest.mark.parametrize(
    ("weapon", "prone", "dice"),
    [
        ("monoblade", "guard", "2a2d1b"),
        ("monoblade", "kade", "2a2d1s"),
        ("pistol", "guard", "2a2d1s"),
        ("pistol", "kade", "2a2d"),
    ],
)
def test_prone_helps_against_guns_and_hurts_in_melee(weapon, prone, dice):
    table = brawl(pc(weapons=[weapon]))

    table.gm.act("set_condition", character=prone, condition="prone")

    assert attack_pool(table) == pool(dice)


@pytest.mark.parametrize(
    ("mine", "theirs", "difficulty"), [(1, 2, 2), (1, 3, 1), (1, 0, 2), (2, 0, 3)]
)
def test_a_difference_of_two_in_silhouette_changes_the_difficulty(mine, theirs, difficulty):
    table = fight(pc(silhouette=mine), rival(silhouette=theirs))

    assert attack_pool(table).difficulty == difficulty


@pytest.mark.parametrize(("wear", "dice"), [(1, "2a2d1s"), (2, "2a3d")])
def test_a_damaged_weapon_is_harder_to_use(wear, dice):
    table = fight()

    table.gm.edit("characters.kade.weapons.pistol.wear", wear)

    assert attack_pool(table) == pool(dice)


@pytest.mark.parametrize(("rulings", "dice"), [([], 1), (["hidden"], 0)])
def test_hidden_boosts_the_attack_that_ends_it_and_hinders_a_search(rulings, dice):
    table = fight(rulings=rulings)
    table.gm.act("set_condition", character="kade", condition="hidden")
    search = table.gm.preview(who="guard", skill="perception", against="kade")
    assert (attack_pool(table).boost, pool_of(search).challenge) == (dice, dice)
    assert len(offer(table, "kade", "attack").check.reminders) == 1 - dice

    does(table, "kade", "attack", weapon="pistol")
    table.gm.rolls("nothing")
    next_turn(table, "kade")

    assert not offer(table, "kade", "attack").check.reminders


def test_the_gm_sees_the_odds_of_a_takedown_and_a_player_only_of_the_hit():
    table = fight(pc(agility=1), rival(zone="Door", wound_threshold=5))
    does(table, "kade", "attack", weapon="pistol")

    # Only two Success against no Failure deal the 6 wounds that are needed.
    assert dict(table.gm.prompts[0].check.chances) == {
        "Success": Fraction(22, 64),
        "Gets past soak": Fraction(22, 64),
        "Takes down": Fraction(1 * 5, 64),
    }
    assert table.seat("kade").prompts[0].check.chances == [("Success", Fraction(22, 64))]
