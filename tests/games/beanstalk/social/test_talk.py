import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.social.talks import speaks, talk, wears_down
from tests.games.beanstalk.tables import (
    allowed,
    attacks,
    does,
    heard,
    minions,
    nemesis,
    next_turn,
    offers,
    options,
    pc,
    refusal,
    rival,
    roll_initiative,
    rolls,
    scene,
    sysop,
    the,
    waiting_pool,
)

WIN_OVER = {"persuade": {"Guard": "capitulation"}}


@pytest.mark.parametrize(
    ("skill", "dice"),
    [
        ("charm", "2a1c2d"),
        ("coercion", "2a2c2d"),
        ("leadership", "2a2c2d"),
        ("deception", "2a4d"),
        ("negotiation", "2a3c"),
    ],
)
def test_each_social_skill_is_opposed_by_its_own(skill, dice):
    skills = {"cool": 1, "discipline": 2, "negotiation": 3}
    table = talk(pc(), nemesis(presence=3, willpower=4, skills=skills))
    speaks(table, skill)
    assert waiting_pool(table) == pool(dice)


def test_a_success_deals_one_strain_and_one_more_for_each_success_unsoaked():
    table = talk(pc(), nemesis(armor="light-body-armor"))
    wears_down(table, "2 successes")
    assert (the(table, "guard").strain, the(table, "kade").strain) == (3, 0)


def test_a_failure_costs_the_speaker_two_strain():
    table = talk()
    wears_down(table, "1 failure")
    assert (the(table, "guard").strain, the(table, "kade").strain) == (0, 2)


@pytest.mark.parametrize(
    ("net", "strain"), [("1 success, 4 advantage", 7), ("1 failure, 1 triumph", 5)]
)
def test_a_critical_remark_deals_five_more_pass_or_fail(net, strain):
    table = talk()
    wears_down(table, net, "remark")
    assert the(table, "guard").strain == strain


@pytest.mark.parametrize("kind", [nemesis, rival])
@pytest.mark.parametrize(
    ("strain", "stance"), [(6, "firm"), (7, "compromise"), (12, "compromise"), (13, "capitulation")]
)
def test_over_half_is_a_compromise_and_over_all_is_capitulation(kind, strain, stance):
    table = talk(pc(), kind())
    wears_down(table, f"{strain - 1} successes")
    guard = the(table, "guard")
    assert (guard.stance, guard.down, guard.wounds) == (stance, False, 0)


def test_a_rivals_wounds_count_with_social_strain():
    table = talk(pc(), rival(wounds=5))
    wears_down(table, "1 success")
    assert the(table, "guard").stance == "compromise"


@pytest.mark.parametrize(
    ("rulings", "stance"), [([], "capitulation"), (["social-minions"], "firm")]
)
def test_minions_are_a_crowd_and_give_in_without_falling(rulings, stance):
    table = talk(pc(), minions(members=6), rulings=rulings)
    speaks(table)
    assert waiting_pool(table) == pool("2a3d")
    rolls(table, "5 successes")
    assert (the(table, "guard").stance, the(table, "guard").members) == (stance, 6)


@pytest.mark.parametrize(
    ("listeners", "rank"), [(2, 2), (5, 2), (6, 3), (15, 3), (16, 4), (50, 4), (51, 5)]
)
def test_a_crowds_size_sets_the_difficulty(listeners, rank):
    table = scene()
    does(table, "kade", "address_crowd", listeners=listeners)
    table.gm.chooses("leadership")
    assert waiting_pool(table) == pool(f"2a{rank}d")


@pytest.mark.parametrize(("net", "news"), [("1 success", "goes along"), ("nothing", "will not")])
def test_one_check_settles_a_simple_goal_with_no_strain_and_no_encounter(net, news):
    table = scene(pc(), nemesis())
    wears_down(table, net, action="ask_for")
    assert f"Guard {news}" in heard(table.seat("kade"))
    assert (the(table, "guard").strain, the(table, "kade").strain) == (0, 0)


def test_a_welcome_offer_needs_no_check():
    table = scene()
    does(table, "kade", "offer_deal", target="guard", terms="List price")
    table.gm.chooses("agree")
    assert "a deal: List price\nGuard agrees." in heard(table.seat("kade"))
    assert not table.gm.busy


@pytest.mark.parametrize(("terms", "outcome"), [("compromise", "won"), ("capitulation", None)])
def test_the_goal_says_whether_a_compromise_will_do(terms, outcome):
    table = talk(goal={"persuade": {"Guard": terms}})
    wears_down(table, "6 successes")
    assert table.outcome == outcome


def test_the_scene_is_lost_once_every_player_is_out_of_the_talk():
    table = talk(pc(strain=11), pc("Doc", strain=11), nemesis(), goal=WIN_OVER)
    wears_down(table, "nothing")
    assert "out of the talk" in refusal(table, "kade", "wear_down")
    assert (the(table, "kade").down, table.outcome) == (False, None)

    wears_down(table, "nothing", who="doc")
    assert table.outcome == "lost"


def test_afterwards_strain_is_recovered_uses_come_back_and_nobody_faints():
    table = talk(pc(strain=12, talents={"second-wind": 1}), rival())
    table.gm.act("begin_rounds")
    does(table, "kade", "take_turn")
    does(table, "kade", "second_wind")
    wears_down(table, "1 failure, 4 advantage", "remark")

    table.gm.act("end_encounter")
    rolls(table, "2 successes")

    kade = the(table, "kade")
    assert (kade.strain, kade.down, kade.used, the(table, "guard").strain) == (10, False, {}, 0)
    assert not offers(table, "kade", "wear_down")


def test_in_rounds_everyone_acts_once_in_any_order_with_one_maneuver():
    table = talk(pc(), pc("Doc"), rival())
    table.gm.act("begin_rounds")
    for who in ("guard", "doc"):
        does(table, who, "take_turn")
        does(table, who, "end_turn")
    assert "has acted" in refusal(table, "doc", "take_turn")

    does(table, "kade", "take_turn")
    does(table, "kade", "aim")
    wears_down(table, "1 success")
    assert "one maneuver" in refusal(table, "kade", "take_cover")
    assert "used this turn's action" in refusal(table, "kade", "wear_down")
    does(table, "kade", "end_turn")
    assert (table.state.round, table.state.slots) == (2, [])


def test_the_gm_can_move_on_when_the_rest_pass_and_time_can_run_out():
    table = talk(goal=WIN_OVER | {"rounds": 1})
    assert "in rounds" in refusal(table, "kade", "wear_down")
    table.gm.act("begin_rounds")
    table.gm.act("next_round")
    assert table.outcome == "lost"


def test_a_secret_sysop_has_a_turn_in_each_round_of_talk():
    table = talk(pc(), rival(), sysop())
    table.gm.act("begin_rounds")
    assert the(table, "moth").turn
    assert allowed(table, "kade", "take_turn")


def test_a_blow_needs_initiative_and_ends_the_talk():
    table = talk()
    table.gm.act("begin_rounds")
    does(table, "kade", "take_turn")
    assert "initiative" in refusal(table, "kade", "attack")

    next_turn(roll_initiative(table), "kade")
    assert allowed(table, "kade", "wear_down")
    attacks(table, "1 success")
    assert (table.state.talking, the(table, "guard").wounds) == (False, 5)


def test_the_social_menu_has_no_spends_of_a_fight():
    table = talk(pc(), pc("Doc"), nemesis())
    speaks(table)
    table.gm.rolls("1 success, 3 advantage")
    menu = options(table.seat("kade"))
    assert (menu["learn-flaw"], menu["learn-fear"]) == ("2 Advantage", "3 Advantage")
    assert {"hinder", "boost", "boost-next", "hide-goal", "learn-goal"} <= menu.keys()
    assert not {"remark", "defense", "maneuver"} & menu.keys()


def test_a_despair_can_cost_the_next_rounds_action():
    table = talk()
    table.gm.act("begin_rounds")
    does(table, "kade", "take_turn")
    wears_down(table, "1 success, 1 despair", "tongue-tied")
    next_turn(table, "kade")
    assert not allowed(table, "kade", "wear_down")
    next_turn(table, "kade")
    assert allowed(table, "kade", "wear_down")
