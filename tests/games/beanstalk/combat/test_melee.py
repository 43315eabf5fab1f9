import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.combat.fights import menu_after, points, wounds
from tests.games.beanstalk.tables import (
    attack_pool,
    attacks,
    brawl,
    does,
    gun,
    injuries,
    minions,
    nemesis,
    next_turn,
    offer,
    options,
    pc,
    refusal,
    rival,
    rolls,
    the,
    waiting_pool,
)


@pytest.mark.parametrize(("foes", "dice"), [(1, "2a2d1b"), (2, "2a2d"), (3, "2a2d1s")])
def test_duelist_counts_each_engaged_opponent(foes, dice):
    table = brawl(pc(weapons=["monoblade"], talents={"duelist": 1}), minions(members=foes))

    assert attack_pool(table) == pool(dice)


def test_duelist_does_nothing_for_a_gun():
    assert attack_pool(brawl(pc(talents={"duelist": 1}))).boost == 0


def test_iaijutsu_training_adds_two_damage_in_the_turn_of_the_first_draw():
    kade = pc(weapons=["monoblade"], in_hand=[], talents={"iaijutsu-training": 1})
    table = brawl(kade, nemesis(wound_threshold=30))

    does(table, "kade", "draw")
    attacks(table, "1 success")
    assert wounds(table) == 1 + 2 + 1 + 2

    next_turn(table, "kade")
    does(table, "kade", "stow")
    next_turn(table, "kade")
    does(table, "kade", "draw")
    attacks(table, "1 success")
    assert wounds(table) == 6 + 4


@pytest.mark.parametrize(("stun", "strain"), [(0, 3), (2, 3), (5, 5)])
def test_knockout_punch_gives_brawl_stun_that_does_not_stack(stun, strain):
    fists = gun(skill="brawl", damage=0, range="engaged", qualities={"stun": stun})
    kade = pc(weapons=[fists], skills={"coordination": 1}, talents={"knockout-punch": 1})
    table = brawl(kade, nemesis())

    attacks(table, "1 success, 2 advantage", "stun")

    assert the(table, "guard").strain == strain


def test_knockout_punch_does_nothing_for_a_blade():
    table = brawl(pc(weapons=["monoblade"], talents={"knockout-punch": 1}))

    assert "stun" not in menu_after(table, "1 success, 2 advantage")


def street_fighter(weapons):
    return brawl(pc(weapons=weapons, skills={"skulduggery": 3}, talents={"street-fighter": 1}))


@pytest.mark.parametrize(
    ("weapons", "spend", "hit"), [([], "knockdown", 1), (["brass-knuckles"], "disorient", 2)]
)
def test_street_fighter_adds_a_wound_for_each_rank_of_skulduggery(weapons, spend, hit):
    table = street_fighter(weapons)

    attacks(table, "1 success, 2 advantage", spend, "street-fighter")

    assert wounds(table) == hit + 3


@pytest.mark.parametrize(("weapons", "spend"), [([], "notice"), (["stun-baton"], "disorient")])
def test_street_fighter_needs_brawl_and_a_foe_who_reels(weapons, spend):
    table = street_fighter(weapons)

    attacks(table, "1 success, 2 advantage", spend)

    assert not table.gm.busy


def berserker(**entry):
    kade = pc(weapons=["monoblade", "pistol"], talents={"berserk": 1}, **entry)
    table = brawl(kade, rival(weapons=["monoblade"]))
    does(table, "kade", "berserk")
    return table


def test_berserk_adds_a_success_and_two_advantage_in_melee_and_bars_shooting():
    table = berserker()
    table.gm.edit("characters.kade.weapons.pistol.in_hand", True)
    assert "berserk" in refusal(table, "kade", "attack", weapon="pistol")

    assert menu_after(table, "nothing")["critical"] == "2 Advantage"
    assert wounds(table) == 1 + 2 + 1


def test_berserk_gives_opponents_a_success():
    table = berserker()
    next_turn(table, "guard")

    attacks(table, "nothing", who="guard", target="kade")

    assert wounds(table, "kade") == 1 + 2 + 1


def test_berserk_ends_with_the_encounter_in_six_strain():
    table = berserker()

    table.gm.act("end_encounter")
    rolls(table, "nothing")

    assert the(table, "kade").strain == 6


def test_berserk_ends_in_six_strain_when_its_user_falls():
    table = berserker()

    table.gm.edit("characters.kade.wounds", 13)

    assert (the(table, "kade").strain, the(table, "kade").statuses) == (6, [])


def wrestler(foe):
    return brawl(pc(skills={"brawl": 1}, talents={"takedown": 1}), foe)


def test_takedown_is_brawl_against_resilience_and_pins_through_its_users_next_turn():
    table = wrestler(rival(brawn=3, skills={"resilience": 1}))
    assert offer(table, "kade", "takedown").check is None

    does(table, "kade", "takedown")
    assert waiting_pool(table) == pool("1p1a1c2d")
    rolls(table, "1 success")

    next_turn(table, "kade")
    assert sorted(the(table, "guard").statuses) == ["immobilized", "prone"]
    next_turn(table, "guard")
    assert the(table, "guard").statuses == ["prone"]


def test_takedown_with_a_triumph_knocks_out_a_rival_or_one_minion():
    lone, group = wrestler(rival()), wrestler(minions(members=3))

    for table in (lone, group):
        does(table, "kade", "takedown")
        rolls(table, "1 success, 1 triumph", "knock-out")

    assert the(lone, "guard").down
    assert not injuries(lone, "guard")
    assert the(group, "guard").members == 2


@pytest.mark.parametrize(
    ("foe", "net"), [(nemesis(), "1 success, 1 triumph"), (rival(), "1 triumph, 2 failure")]
)
def test_takedown_knocks_out_no_nemesis_and_nobody_on_a_failure(foe, net):
    table = wrestler(foe)

    does(table, "kade", "takedown")
    table.gm.rolls(net)

    assert "vital" in options(table.gm)
    assert "knock-out" not in options(table.gm)


def outfenced(*choices):
    table = brawl(pc(weapons=["monoblade"], talents={"martial-weapons-master": 1}))
    does(table, "kade", "martial_weapons_master")
    assert waiting_pool(table) == pool("2a2d")
    rolls(table, "1 success", *choices)
    return table


def test_martial_weapons_master_disarms_or_drives_back():
    assert not outfenced("drop-pistol").gm.view.cards["guard"].holding
    assert outfenced("back").seat("kade").view.cards["guard"].range == "short"


def test_martial_weapons_master_lets_the_gm_catch_a_rival_at_the_edge():
    table = outfenced("danger", "catch")

    assert (the(table, "guard").statuses, points(table)) == (["prone"], (2, 0))


def test_martial_weapons_master_needs_a_melee_weapon():
    table = brawl(pc(talents={"martial-weapons-master": 1}))

    assert "Melee weapon in hand" in refusal(table, "kade", "martial_weapons_master")
