"""What a check takes from all that is around the roller, and how it explains itself."""

import pytest

from nightdeck import BadInput
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    attack_pool,
    attacks,
    breaks,
    does,
    fight,
    gun,
    heard,
    minions,
    next_turn,
    offer,
    pc,
    rival,
    run_against,
    scene,
    skill_pool,
)
from tests.games.beanstalk.vehicles.roads import lull

WATCHFUL = {"talents": {"heightened-awareness": 1}}


def chances(preview):
    return [name for name, _ in preview.chances]


@pytest.mark.parametrize(
    ("roller", "lookout", "boosts"),
    [
        ("kade", pc("Juno", **WATCHFUL), 1),
        ("kade", pc("Juno", wounds=13, **WATCHFUL), 0),
        ("guard", pc("Juno", zone="Hall", **WATCHFUL), 0),
        ("guard", rival("Porter", **WATCHFUL), 1),
        ("guard", rival("Porter", secret=True, **WATCHFUL), 0),
    ],
)
def test_only_an_ally_who_is_up_and_in_the_open_keeps_watch(roller, lookout, boosts):
    table = scene(pc(), rival(), lookout)
    table.gm.edit("notes", "An edit puts down whoever is past their threshold.")

    assert skill_pool(table, "perception", roller).boost == boosts
    assert skill_pool(table, "vigilance", roller).boost == boosts
    assert skill_pool(table, "cool", roller).boost == 0


def test_a_talent_adds_its_dice_once_a_rank_to_the_checks_that_it_names():
    nimble = {"name": "Nimble Feet", "like": "passive", "ranked": True}
    own = {"talent": [nimble | {"dice": {"boost": 1}, "on": ["stealth"]}]}
    table = scene(pc(talents={"nimble-feet": 2}), rival(), own=own)

    assert [skill_pool(table, skill).boost for skill in ("stealth", "cool")] == [2, 0]


def test_a_reminder_is_shown_only_at_the_checks_that_it_names():
    limp = {"name": "Limp", "text": "It aches.", "on": ["agility"]}
    kade = scene(pc(reminders=[limp]), rival()).seat("kade")

    assert kade.preview(skill="stealth").reminders == ["Limp: It aches."]
    assert kade.preview(skill="cool").reminders == []


def test_a_pilot_rolls_with_the_vehicles_handling():
    assert skill_pool(lull(ours={"handling": 2}), "piloting") == pool("2a2b2d")


def test_online_distractions_hinder_all_but_computers_and_only_in_the_next_turn():
    table = run_against("ice-wall")
    breaks(table, "1 threat", "distractions")
    assert skill_pool(table, "cool", "juno").setback == 0

    next_turn(table, "juno")

    assert [skill_pool(table, skill, "juno").setback for skill in ("cool", "hacking")] == [2, 0]


def test_a_difficulty_is_named_with_its_reason():
    shot = offer(fight(), "kade", "attack", weapon="pistol").check

    assert [(part.source, part.effect) for part in shot.parts[1:]] == [
        ("Average (medium range)", "+2 Difficulty")
    ]
    assert scene().seat("kade").preview(skill="cool", difficulty=5).parts[1].source == "Formidable"


def test_the_odds_name_a_triumph_or_a_despair_only_where_a_die_has_one():
    kade = scene(pc(skills={"cool": 1}), rival()).seat("kade")

    assert chances(kade.preview(skill="charm")) == ["Success"]
    assert chances(kade.preview(skill="cool")) == ["Success", "Triumph"]
    assert chances(kade.preview(skill="charm", upgrade_difficulty=1)) == ["Success", "Despair"]


def test_initiative_is_neither_passed_nor_failed():
    table = scene()
    table.gm.act("roll_initiative")
    assert chances(table.seat("kade").prompts[0].check) == ["Any Success"]

    table.seat("kade").rolls("1 success")

    assert table.gm.feed()[0].roll.passed is None


@pytest.mark.parametrize(
    ("net", "possible"),
    [("4 success", True), ("5 success", False), ("4 threat", True), ("1 triumph", False)],
)
def test_a_player_types_only_what_two_ability_and_two_difficulty_dice_can_show(net, possible):
    table = fight()
    does(table, "kade", "attack", weapon="pistol")

    if possible:
        table.seat("kade").rolls(net)
        assert net.title() in heard(table.gm)
    else:
        with pytest.raises(BadInput, match="cannot show"):
            table.seat("kade").rolls(net)


def test_one_success_is_possible_with_no_bad_die_at_all():
    kade = scene().seat("kade")

    kade.check("1 success", skill="cool", difficulty=0)

    assert kade.feed()[0].roll.passed


@pytest.mark.parametrize(("net", "notable"), [("1s", False), ("1tr", True), ("1d", True)])
def test_a_triumph_or_a_despair_is_worth_retelling(net, notable):
    table = scene()
    table.gm.check(net, who="kade", skill="cool")

    assert table.gm.feed()[0].roll.notable == notable


def test_a_secret_ally_neither_takes_a_boost_that_was_passed_on_nor_uses_it_up():
    table = fight(pc(), rival(), rival("Porter"), rival("Ghost", secret=True))
    next_turn(table, "guard")
    attacks(table, "1 advantage", "boost-next", who="guard", target="kade")

    assert [attack_pool(table, who, "kade").boost for who in ("porter", "ghost")] == [1, 0]


def test_a_shot_that_soak_must_stop_has_no_chance_to_fell_a_minion():
    """Two Ability dice show 4 Success at most, and the soak is 7."""
    table = fight(pc(weapons=[gun(damage=3)]), minions(brawn=7))
    (shot,) = (o for o in table.gm.offers("kade", ["attack"]) if o.targets["weapon"] == "gun")

    assert shot.check.chances[1:] == [("Gets past soak", 0), ("Fells one", 0)]


def test_a_check_goes_by_its_skill_unless_it_has_a_name_of_its_own():
    table = fight()
    does(table, "kade", "use_skill", skill="stealth")
    assert list(table.timeline.pending) == ["kade/stealth/1"]
