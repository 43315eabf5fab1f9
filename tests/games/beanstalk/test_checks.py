from fractions import Fraction

import pytest

from nightdeck import Impossible
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    attack_pool,
    attacks,
    fight,
    heard,
    pc,
    pool_of,
    rival,
    scene,
    skill_pool,
    waiting_pool,
)

SKILLS = {
    "brawn": "athletics resilience brawl melee",
    "agility": "coordination driving piloting stealth gunnery ranged-heavy ranged-light",
    "intellect": "mechanics medicine operating science society the-net hacking sysops",
    "cunning": "perception skulduggery streetwise survival deception",
    "willpower": "discipline vigilance coercion",
    "presence": "cool charm leadership negotiation",
}


@pytest.mark.parametrize("characteristic", SKILLS)
def test_each_skill_rolls_its_characteristic(characteristic):
    table = scene(pc(**{characteristic: 4}))
    skills = " ".join(SKILLS.values()).split()

    stronger = [skill for skill in skills if skill_pool(table, skill) == pool("4a2d")]

    assert stronger == SKILLS[characteristic].split()


@pytest.mark.parametrize(
    ("brawn", "ranks", "dice"),
    [(3, 0, "3a"), (3, 2, "2p1a"), (2, 2, "2p"), (2, 5, "2p3a")],
)
def test_the_higher_number_gives_the_dice_and_the_lower_upgrades_them(brawn, ranks, dice):
    table = scene(pc(brawn=brawn, skills={"athletics": ranks}))

    assert skill_pool(table, "athletics") == pool(f"{dice}2d")


@pytest.mark.parametrize(
    ("situation", "dice"),
    [
        ({"difficulty": 0}, "2a"),
        ({"difficulty": 5}, "2a5d"),
        ({"boost": 2, "setback": 1}, "2a2d2b1s"),
        ({"upgrade_difficulty": 1}, "2a1d1c"),
    ],
)
def test_difficulty_and_situation_add_their_dice(situation, dice):
    assert pool_of(scene().seat("kade").preview(skill="cool", **situation)) == pool(dice)


@pytest.mark.parametrize(("upgrades", "dice"), [(2, "2p"), (3, "2p1a"), (4, "3p"), (10, "6p")])
def test_upgrade_overflow_adds_a_plain_die_with_no_cap(upgrades, dice):
    preview = scene().seat("kade").preview(skill="cool", difficulty=0, upgrade_ability=upgrades)

    assert pool_of(preview) == pool(dice)


def test_dice_are_added_before_any_is_upgraded():
    table = fight(pc(), rival(zone="Door", talents={"adversary": 2}))
    table.seat("kade").act("attack", weapon="pistol")
    assert waiting_pool(table) == pool("2a1c1d")

    table.gm.adjust(difficulty=1)

    assert waiting_pool(table) == pool("2a2c")


@pytest.mark.parametrize(
    ("skill", "resisted_with"),
    [
        ("charm", "cool"),
        ("coercion", "discipline"),
        ("deception", "vigilance"),
        ("leadership", "discipline"),
        ("negotiation", "negotiation"),
    ],
)
def test_an_opponents_pool_becomes_the_difficulty(skill, resisted_with):
    table = scene(pc(), rival(skills={resisted_with: 3}))

    assert pool_of(table.gm.preview(who="kade", skill=skill, against="guard")) == pool("2a2c1d")


def test_the_gm_can_name_another_opposing_skill():
    table = scene(pc(), rival(cunning=4, skills={"streetwise": 1}))

    preview = table.gm.preview(
        who="kade", skill="charm", against="guard", resisted_with="streetwise"
    )

    assert pool_of(preview) == pool("2a1c3d")


def test_a_player_cannot_read_an_adversarys_skill_from_an_opposed_preview():
    with pytest.raises(Impossible):
        scene().seat("kade").preview(skill="charm", against="guard")


def test_a_secret_check_is_told_to_the_gm_alone():
    table = scene()

    table.gm.check("1 success", who="kade", skill="vigilance", secret=True)

    assert "Vigilance" in heard(table.gm)
    assert not table.seat("kade").feed()


def test_the_chance_of_success_is_shown_before_the_roll():
    preview = scene(pc(brawn=1)).seat("kade").preview(skill="athletics", difficulty=1)

    # One Success (3 faces) needs no Failure (5 faces); two (1 face) survive all but one face.
    assert preview.chances[0] == ("Success", Fraction(3 * 5 + 1 * 7, 64))


def test_a_loose_check_leaves_a_waiting_boost_for_the_next_real_one():
    table = fight()
    attacks(table, "2 advantage", "boost")

    table.seat("kade").check("nothing", skill="cool")

    assert attack_pool(table) == pool("2a2d1b")
