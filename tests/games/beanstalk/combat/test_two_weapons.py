import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.combat.fights import wounds
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    brawl,
    chooses,
    does,
    fight,
    gun,
    injuries,
    nemesis,
    next_turn,
    offers,
    options,
    pc,
    pool_for,
    refusal,
    rival,
    the,
)


def two(first, second, **entry):
    return pc(weapons=[first, second], in_hand=[], **entry)


def drawn(table):
    for id in the(table, "kade").weapons:
        table.gm.edit(f"characters.kade.weapons.{id}.in_hand", True)
    return table


def gunslinger(first=None, second=None, foe=None, rulings=(), **entry):
    """The Gun deals 6, and the Spare 4."""
    spare = gun(name="Spare", damage=4, qualities=second or {})
    kade = two(gun(qualities=first or {}), spare, **entry)
    return drawn(fight(kade, foe or nemesis(), rulings=rulings))


def pair_pool(table, weapon="gun"):
    return pool_for(table, "kade", "attack_with_two", weapon=weapon)


def attacks_with_both(table, net):
    does(table, "kade", "attack_with_two", weapon="gun")
    table.gm.rolls(net)


def test_two_weapons_are_one_step_harder():
    assert pair_pool(gunslinger()) == pool("2a3d")


@pytest.mark.parametrize("first", ["pistol", "monoblade"])
def test_two_weapons_take_the_lower_skill_and_characteristic_and_the_higher_difficulty(first):
    kade = two("pistol", "monoblade", brawn=2, agility=4, skills={"melee": 3, "ranged-light": 1})

    # Brawn 2 and Ranged (Light) 1. Melee, and a pistol while engaged, are both Average.
    assert pair_pool(drawn(brawl(kade)), first) == pool("1p1a3d")


def test_a_gun_that_leads_a_blade_out_of_a_melee_with_an_ally_takes_the_blades_difficulty():
    kade = two("pistol", "monoblade", engaged_with="Doc")
    table = drawn(fight(kade, pc("Doc"), rival()))

    assert pool_for(table, "kade", "attack_with_two", weapon="pistol", target="doc") == pool("2a3d")


def test_only_the_first_weapons_qualities_shape_the_pool():
    table = gunslinger({"accurate": 1}, {"inaccurate": 2})

    assert (pair_pool(table), pair_pool(table, "spare")) == (pool("2a3d1b"), pool("2a3d2s"))


@pytest.mark.parametrize("net", ["1 success, 2 advantage", "1 success, 1 triumph"])
def test_two_advantage_or_a_triumph_lands_the_second_weapon_once(net):
    table = gunslinger()
    attacks_with_both(table, net)
    first = wounds(table)

    chooses(table, "second-weapon")

    assert (first, wounds(table) - first) == (5, 3)


def test_the_second_weapons_qualities_and_critical_need_its_own_hit():
    table = gunslinger(second={"stun": 2, "vicious": 5})
    attacks_with_both(table, "1 success, 7 advantage")
    assert "second-stun" not in options(table.gm)

    chooses(table, "second-weapon", "second-stun", "second-critical")
    table.gm.rolls("16")

    assert the(table, "guard").strain == 2
    assert injuries(table, "guard") == ["off-balance"]


def test_a_miss_lands_neither_weapon_and_uses_the_ammunition_of_both():
    table = gunslinger({"limited-ammo": 1}, {"limited-ammo": 1})

    attacks_with_both(table, "2 advantage")

    assert "second-weapon" not in options(table.gm)
    assert all(weapon.empty for weapon in the(table, "kade").weapons.values())


def test_both_weapons_must_reach():
    table = drawn(fight(two("pistol", "monoblade"), rival()))

    assert "engaged" in refusal(table, "kade", "attack_with_two", weapon="pistol")


def test_a_rifle_leaves_no_hand_for_a_second_weapon():
    assert not offers(drawn(fight(two("pistol", "rifle"), rival())), "kade", "attack_with_two")


@pytest.mark.parametrize(("rulings", "later"), [([], "2a2d"), (["talent-dual-wielder"], "2a3d")])
def test_dual_wielder_makes_the_next_attack_with_two_one_step_easier(rulings, later):
    table = gunslinger(talents={"dual-wielder": 1}, rulings=rulings)

    does(table, "kade", "dual_wielder")
    assert (pair_pool(table), attack_pool(table)) == (pool("2a2d"), pool("2a2d"))
    assert not allowed(table, "kade", "dual_wielder")

    next_turn(table, "kade")
    assert pair_pool(table) == pool(later)


def test_dual_wielder_is_used_up_by_the_attack():
    table = gunslinger(talents={"dual-wielder": 1})
    does(table, "kade", "dual_wielder")

    attacks_with_both(table, "nothing")

    assert pair_pool(table) == pool("2a3d")
