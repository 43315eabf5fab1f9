import pytest

from nightdeck import Objection
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    fight,
    heard,
    next_turn,
    options,
    pc,
    rival,
    scene,
    waiting_pool,
)


def points(table):
    return table.state.story_points.party, table.state.story_points.opposition


def test_the_players_start_with_one_each_and_the_gm_with_one():
    assert points(scene(pc(), pc("Doc"), pc("Sable"), rival())) == (3, 1)


def test_each_side_can_upgrade_a_check_once_and_its_point_crosses_over():
    table = fight(pc(), pc("Doc"), rival())
    kade = table.seat("kade")
    kade.act("attack", weapon="pistol", target="guard")
    assert list(options(kade)) == ["upgrade-ability"]

    kade.chooses("upgrade-ability")
    assert (points(table), waiting_pool(table)) == ((1, 2), pool("1p1a2d"))

    table.gm.chooses("upgrade-difficulty")
    assert (points(table), waiting_pool(table)) == ((2, 1), pool("1p1a1c1d"))
    assert not options(table.gm)


def test_a_loose_check_can_be_upgraded_once_by_whoever_has_a_point():
    table = scene(pc(), pc("Doc"))
    kade = table.seat("kade")
    assert kade.could_bear(skill="stealth") == "a Story Point"

    kade.check_as_action(skill="stealth")
    kade.chooses("upgrade-ability")
    assert (points(table), waiting_pool(table), options(kade)) == ((1, 2), pool("1p1a2d"), {})


def test_only_the_gm_is_offered_the_gms_point_for_a_loose_check():
    table = scene(pc())
    table.gm.edit("story_points.party", 0)
    assert not table.seat("kade").could_bear(skill="stealth")

    table.gm.check_as_action(who="kade", skill="stealth")
    table.gm.chooses("upgrade-difficulty")
    assert (points(table), waiting_pool(table)) == ((1, 0), pool("2a1c1d"))


def test_the_target_of_an_attack_can_upgrade_its_difficulty():
    table = fight()
    next_turn(table, "guard")
    table.gm.act("attack", "guard", weapon="pistol")

    table.seat("kade").chooses("upgrade-difficulty")

    assert (points(table), waiting_pool(table)) == ((0, 2), pool("2a1c1d"))


def test_an_empty_pool_offers_no_upgrade():
    table = fight()
    table.gm.edit("story_points.party", 0)

    table.seat("kade").act("attack", weapon="pistol")

    assert not options(table.seat("kade"))


def test_the_gm_cannot_spend_the_players_point_when_adversaries_fight_each_other():
    table = fight(pc(), rival(), rival("Turncoat"))

    table.gm.force("attack", "turncoat", {"weapon": "pistol", "target": "guard"})

    assert list(options(table.gm)) == ["upgrade-ability"]


def test_a_point_can_buy_something_in_the_story():
    table = scene()

    table.seat("kade").act("spend_story_point", note="a spare keycard")

    assert points(table) == (0, 2)
    assert "a spare keycard" in heard(table.gm)
    with pytest.raises(Objection, match="no Story Point"):
        table.seat("kade").act("spend_story_point")


def test_a_new_session_deals_the_points_afresh():
    table = scene()
    table.seat("kade").act("spend_story_point")

    table.gm.act("new_session")

    assert points(table) == (1, 1)
