import pytest

from nightdeck import Objection
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    attacks,
    does,
    fight,
    heard,
    minions,
    next_turn,
    options,
    pc,
    refusal,
    rival,
    rolls,
    scene,
    the,
    waiting_pool,
)


def test_a_turn_has_one_action_and_one_free_maneuver():
    table = fight()

    does(table, "kade", "aim")
    attacks(table, "nothing")

    assert the(table, "kade").strain == 0
    assert "used this turn's action" in refusal(table, "kade", "attack")


def test_a_second_maneuver_costs_two_strain_and_there_is_no_third():
    table = fight()
    does(table, "kade", "take_cover")

    does(table, "kade", "aim")
    table.seat("kade").chooses("strain")

    assert the(table, "kade").strain == 2
    assert allowed(table, "kade", "attack")
    assert "Two maneuvers" in refusal(table, "kade", "aim")


def test_the_action_can_be_given_up_for_the_second_maneuver():
    table = fight()
    does(table, "kade", "take_cover")

    does(table, "kade", "aim")
    table.seat("kade").chooses("action")

    assert the(table, "kade").strain == 0
    assert not allowed(table, "kade", "attack")
    assert not allowed(table, "kade", "aim")


def test_an_action_that_is_spent_cannot_pay_for_a_maneuver():
    table = fight()
    attacks(table, "nothing")
    does(table, "kade", "take_cover")

    does(table, "kade", "aim")

    assert options(table.seat("kade")) == {"strain": "2 strain"}


def test_minions_cannot_choose_strain_for_a_maneuver():
    table = fight(pc(), minions())
    next_turn(table, "guard")
    does(table, "guard", "aim")

    attacks(table, "nothing", who="guard", target="kade")

    assert "no way to pay" in refusal(table, "guard", "take_cover")


def test_any_skill_can_be_the_action():
    table = fight(pc(skills={"mechanics": 1}), rival())

    does(table, "kade", "use_skill", skill="mechanics", difficulty=3)
    assert waiting_pool(table) == pool("1p1a3d")
    rolls(table, "1 success")

    assert not allowed(table, "kade", "attack")


def test_nobody_attacks_before_initiative_or_out_of_turn():
    assert "not begun" in refusal(scene(), "kade", "attack")
    assert "not Guard's turn" in refusal(fight(), "guard", "attack")


def test_both_see_why_a_second_attack_is_refused_and_the_gm_can_allow_it():
    table = fight()
    attacks(table, "nothing")

    with pytest.raises(Objection, match="used this turn's action"):
        does(table, "kade", "attack", weapon="pistol")
    assert "used this turn's action" in heard(table.gm)
    table.gm.allow("kade")
    rolls(table, "1 success")

    assert the(table, "guard").wounds == 5


@pytest.mark.parametrize(
    ("condition", "can_act", "can_maneuver"),
    [("staggered", False, True), ("immobilized", True, False)],
)
def test_conditions_take_away_half_of_the_turn(condition, can_act, can_maneuver):
    table = fight()

    table.gm.act("set_condition", character="kade", condition=condition)

    assert allowed(table, "kade", "attack") == can_act
    assert allowed(table, "kade", "aim") == can_maneuver


def test_the_staggered_have_no_action_to_give_up():
    table = fight()
    table.gm.act("set_condition", character="kade", condition="staggered")
    does(table, "kade", "aim")

    does(table, "kade", "aim")

    assert list(options(table.gm)) == ["strain"]


def test_the_immobilized_cannot_use_a_maneuver_granted_by_symbols():
    table = fight()
    table.gm.act("set_condition", character="guard", condition="immobilized")

    attacks(table, "2 threat", "foe-moves")

    assert "immobilized" in refusal(table, "guard", "aim")


def test_durations_count_down_as_the_affected_characters_turn_ends():
    table = fight()
    table.gm.act("set_condition", character="guard", condition="staggered", rounds=2)

    for _ in range(2):
        next_turn(table, "guard")
        assert not allowed(table, "guard", "attack")
    does(table, "guard", "end_turn")

    assert not the(table, "guard").has("staggered")


def test_durations_run_out_for_someone_who_has_no_turn():
    table = fight(pc(), pc("Doc", strain=13), rival())
    table.gm.act("set_condition", character="doc", condition="disoriented", rounds=1)

    next_turn(table, "kade")

    assert not the(table, "doc").has("disoriented")
