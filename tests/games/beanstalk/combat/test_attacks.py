import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    attacks,
    brawl,
    does,
    fight,
    gun,
    next_turn,
    options,
    pc,
    refusal,
    rival,
    rolls,
    the,
)


@pytest.mark.parametrize(("net", "wounds"), [("nothing", 0), ("1s", 5), ("3s", 7)])
def test_every_net_success_adds_to_damage_before_soak(net, wounds):
    table = fight()

    attacks(table, net)

    assert the(table, "guard").wounds == wounds


def test_soak_is_brawn_and_armor_and_can_stop_a_hit_entirely():
    table = fight(pc(), rival(brawn=6, armor="light-body-armor"))

    attacks(table, "1 success")

    assert the(table, "guard").wounds == 0


@pytest.mark.parametrize(
    ("weapon", "wounds", "strain"), [("unarmed", 3, 0), ("unarmed-stun", 0, 3)]
)
def test_bare_hands_deal_brawn_as_wounds_or_as_strain(weapon, wounds, strain):
    table = brawl(pc(), rival(brawn=4))
    next_turn(table, "guard")

    does(table, "guard", "attack", weapon=weapon)
    rolls(table, "1 success")

    assert (the(table, "kade").wounds, the(table, "kade").strain) == (wounds, strain)


@pytest.mark.parametrize(
    ("kade", "reason"),
    [
        (pc(in_hand=[]), "not in hand"),
        (pc(weapons=["light-pistol"]), "reaches short range"),
        (pc(weapons=["monoblade"]), "needs you to be engaged"),
        (pc(weapons=[gun(skill="gunnery")], engaged_with="Guard"), "Gunnery cannot"),
    ],
)
def test_an_attack_is_refused_with_its_reason(kade, reason):
    assert reason in refusal(fight(kade, rival()), "kade", "attack")


def test_attacking_an_ally_needs_the_gms_leave():
    assert "your side" in refusal(fight(pc(), pc("Doc")), "kade", "attack", target="doc")


def test_a_weapon_with_major_damage_is_unusable():
    table = fight()

    table.gm.edit("characters.kade.weapons.pistol.wear", 3)

    assert "unusable" in refusal(table, "kade", "attack")


def test_engaged_fire_boosts_the_foes_next_melee_attack():
    table = brawl(pc(), rival(weapons=["monoblade"]))

    attacks(table, "nothing")

    assert attack_pool(table, "guard", "kade") == pool("2a2d1b")


def test_a_despair_on_a_hit_strikes_the_ally_in_the_melee():
    table = fight(pc(), pc("Doc", engaged_with="Guard"), rival())

    attacks(table, "1 success, 1 despair")

    assert (the(table, "doc").wounds, the(table, "guard").wounds) == (5, 0)


def test_a_despair_on_a_miss_strikes_nobody():
    table = fight(pc(), pc("Doc", engaged_with="Guard"), rival())

    does(table, "kade", "attack", weapon="pistol", target="guard")
    table.gm.rolls("1 failure, 1 despair")

    assert the(table, "doc").wounds == 0
    assert "out-of-ammo" in options(table.gm)


def test_a_despair_empties_the_gun_until_a_maneuver_reloads_it():
    table = fight()
    attacks(table, "1 despair", "out-of-ammo")
    next_turn(table, "kade")
    assert "out of ammo" in refusal(table, "kade", "attack")

    does(table, "kade", "reload")

    assert allowed(table, "kade", "attack", weapon="pistol")
    assert the(table, "kade").turn.maneuvers_taken == 1


def test_the_right_tool_adds_a_boost_at_the_gms_word():
    table = fight()
    does(table, "kade", "use_skill", skill="mechanics")

    table.gm.adjust(boost=1)
    table.seat("kade").rolls(ability=["blank"] * 2, difficulty=["blank"] * 2, boost=["success"])

    assert table.seat("kade").feed()[0].roll.passed
