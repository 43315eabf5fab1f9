"""The talents that bear on any check, rolled from the loose-check panel."""

import pytest

from nightdeck import Impossible
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    chooses,
    does,
    fight,
    heard,
    nemesis,
    next_turn,
    offers,
    options,
    pc,
    pool_of,
    refusal,
    rival,
    rolls,
    scene,
    skill_pool,
    the,
    waiting_pool,
)


def holder(id, ranks=1, *chosen, **entry):
    return pc(talents={id: ranks}, chosen={id: list(chosen)} if chosen else {}, **entry)


def bearing(seat, **check):
    """What could bear on a check, apart from the Story Point that could on any."""
    return seat.could_bear(**check).removesuffix("a Story Point").removesuffix(" and ")


def begins(table, skill, **arguments):
    kade = table.seat("kade")
    kade.check_as_action(skill=skill, **arguments)
    return kade


def test_bought_info_buys_one_success_for_fifty_credits_a_die():
    table = scene(holder("bought-info", credits=170))
    kade = begins(table, "science", difficulty=3)
    assert options(kade)["bought-info"] == "150 credits"
    kade.chooses("bought-info")

    assert not table.gm.busy
    assert the(table, "kade").credits == 20
    assert "1 Success" in kade.feed()[0].text
    assert not bearing(kade, skill="science", difficulty=1)


def test_forager_removes_two_setback_from_a_search():
    table = scene(holder("forager"))
    assert not bearing(table.seat("kade"), skill="survival")
    begins(table, "survival", setback=3).chooses("forager")
    assert waiting_pool(table) == pool("2a2d1s")


def test_knack_for_it_removes_two_setback_from_one_skill_and_two_more_a_rank():
    table = scene(holder("knack-for-it", 2, "melee", "charm", "stealth", "cool", "medicine"))
    skills = "melee", "charm", "stealth", "cool", "medicine"
    setbacks = [pool_of(table.gm.preview(who="kade", skill=s, setback=3)).setback for s in skills]
    assert setbacks == [3, 1, 1, 1, 3]


def test_knack_for_it_can_be_chosen_at_the_table():
    table = scene(holder("knack-for-it"))
    does(table, "kade", "choose_for_talent")
    assert "brawl" not in options(table.gm)
    table.gm.chooses("charm")
    assert pool_of(table.gm.preview(who="kade", skill="charm", setback=1)).setback == 0


def test_net_search_upgrades_both_sides_and_its_despair_is_a_falsehood():
    table = scene(holder("net-search"))
    kade = begins(table, "society")
    kade.chooses("net-search")
    assert waiting_pool(table) == pool("2p1c1d")

    kade.rolls("1 success, 1 despair")
    assert not table.gm.busy
    assert "convincing, and false" in heard(table.gm)
    assert "false" not in heard(kade)


def test_net_search_takes_a_maneuver_in_a_fight_and_lasts_for_that_turn():
    table = fight(holder("net-search"), rival())
    kade = table.seat("kade")
    assert not bearing(kade, skill="society")
    does(table, "kade", "net_search")
    assert the(table, "kade").turn.maneuvers_taken == 1
    assert bearing(kade, skill="society") == "Net Search"

    next_turn(table, "kade")
    assert not bearing(kade, skill="society")


def test_applied_research_swaps_in_a_knowledge_skill_once_a_session_a_rank():
    table = scene(holder("applied-research", 2, intellect=4, skills={"science": 2}))
    table.gm.act("injure", character="kade", injury="agonizing-wound")
    for _ in range(2):
        kade = begins(table, "athletics", boost=1)
        assert waiting_pool(table) == pool("2a1b3d")
        kade.chooses("applied-research-science")
        assert waiting_pool(table) == pool("2p2a1b2d")
        rolls(table, "1 success")
    assert not bearing(kade, skill="athletics")

    table.gm.act("new_session")
    assert bearing(kade, skill="athletics") == "Applied Research"


def test_natural_rerolls_once_a_session_and_the_second_result_stands():
    table = scene(holder("natural"))
    begins(table, "stealth").rolls("1 success")
    assert not table.gm.busy

    kade = begins(table, "stealth")
    kade.rolls("1 failure")
    kade.chooses("natural")
    assert waiting_pool(table) == pool("2a2d")
    kade.rolls("1 failure, 2 threat")
    assert "Spend 2 Threat" in table.gm.prompts[0].question
    chooses(table)
    assert not bearing(kade, skill="stealth")


def test_natural_as_published_covers_two_chosen_skills():
    table = scene(holder("natural"), rulings=["talent-natural"])
    does(table, "kade", "choose_for_talent")
    chooses(table, "charm", "cool")
    bears = [bearing(table.seat("kade"), skill=skill) for skill in ("cool", "stealth")]
    assert bears == ["Natural", ""]


def test_master_eases_the_chosen_skill_once_a_round_for_two_strain():
    table = fight(holder("master", 1, "stealth"), rival())
    kade = begins(table, "stealth", difficulty=1)
    kade.chooses("master")
    assert (waiting_pool(table), the(table, "kade").strain) == (pool("2a"), 2)
    rolls(table, "1 success")
    assert not bearing(kade, skill="stealth")

    next_turn(table, "kade")
    assert [bearing(kade, skill=skill) for skill in ("stealth", "charm")] == ["Master", ""]


@pytest.mark.parametrize(("rank", "eased"), [(4, "2a2d"), (2, "2a1d")])
def test_master_as_published_eases_by_two_down_to_easy(rank, eased):
    table = scene(holder("master", 1, "stealth"), rulings=["talent-master"])
    begins(table, "stealth", difficulty=rank).chooses("master")
    assert waiting_pool(table) == pool(eased)


@pytest.mark.parametrize(
    ("rulings", "effect"), [([], "+1 Setback"), (["talent-unremarkable"], "+1 Failure")]
)
def test_unremarkable_hinders_whoever_looks_for_its_holder_in_a_crowd(rulings, effect):
    table = scene(holder("unremarkable"), rival(), rulings=rulings)
    assert not bearing(table.gm, who="guard", skill="athletics", against="kade")
    table.gm.check_as_action(who="guard", skill="perception", against="kade")
    table.seat("kade").chooses("unremarkable")
    assert {p.source: p.effect for p in table.gm.prompts[0].check.parts}["Unremarkable"] == effect


def test_heightened_awareness_boosts_allies_by_range():
    allies = pc("Doc", engaged_with="Kade"), pc("Juno"), pc("Far", zone="Hall")
    table = scene(holder("heightened-awareness"), *allies, rival(zone="Door"))
    cast = "kade", "doc", "juno", "far", "guard"
    assert [skill_pool(table, "vigilance", who).boost for who in cast] == [0, 2, 1, 0, 0]
    assert [skill_pool(table, skill, "doc").boost for skill in ("perception", "cool")] == [2, 0]


def test_rapid_reaction_buys_success_on_initiative_with_strain():
    table = scene(holder("rapid-reaction", 2), rival())
    table.gm.act("roll_initiative")
    kade = table.seat("kade")
    assert list(options(kade).values()) == ["1 strain", "2 strain", ""]
    kade.chooses("rapid-reaction-2")
    kade.rolls("1 success")
    table.gm.rolls("2 success")

    assert [(s.side, s.successes) for s in table.state.slots] == [("party", 3), ("opposition", 2)]
    assert the(table, "kade").strain == 2


def test_elementary_is_hard_perception_once_a_session():
    table = scene(holder("elementary"))
    does(table, "kade", "use_talent", talent="elementary")
    assert waiting_pool(table) == pool("2a3d")
    rolls(table, "2 success")
    assert "description of one person" in heard(table.seat("kade"))
    assert "session" in refusal(table, "kade", "use_talent")


def test_master_plan_brings_over_a_rival_and_their_slot_but_no_nemesis():
    table = fight(holder("master-plan"), rival(), nemesis("Boss"))
    does(table, "kade", "master_plan")
    assert waiting_pool(table) == pool("2a3d")
    rolls(table, "1 success", "boss", "guard")

    assert [the(table, who).side for who in ("guard", "boss")] == ["party", "opposition"]
    assert sorted(slot.side for slot in table.state.slots) == ["opposition", "party", "party"]
    next_turn(table, "guard")
    assert not refusal(table, "guard", "attack", target="boss")


def test_master_plan_that_fails_is_spent_for_the_session():
    table = scene(holder("master-plan"), rival())
    does(table, "kade", "master_plan")
    rolls(table, "nothing")
    assert the(table, "guard").side == "opposition"
    assert "session" in refusal(table, "kade", "master_plan")


def test_a_check_that_no_talent_bears_on_stays_loose():
    table = scene(holder("proper-upbringing"))
    kade = table.seat("kade")
    assert [bearing(kade, skill=s) for s in ("charm", "stealth")] == ["Proper Upbringing", ""]
    assert not offers(table, "kade", "check_in_full")
    table.gm.edit("story_points.party", 0)
    with pytest.raises(Impossible, match="Roll it as it is"):
        kade.check_as_action(skill="stealth")


def test_a_player_cannot_name_an_opponent_for_a_check_with_talents():
    kade = scene(holder("natural"), rival()).seat("kade")
    with pytest.raises(Impossible, match="The GM sets up"):
        kade.check_as_action(skill="charm", against="guard")


def test_only_the_gm_is_shown_that_an_adversary_could_retort():
    table = scene(pc(), rival(talents={"clever-retort": 1}))
    assert not bearing(table.seat("kade"), skill="charm")
    assert bearing(table.gm, who="kade", skill="charm") == "Clever Retort"


def test_a_player_can_retort_to_the_gms_loose_check():
    table = scene(holder("clever-retort"), rival())
    table.gm.check_as_action(who="guard", skill="coercion", against="kade")
    table.seat("kade").chooses("clever-retort")
    table.gm.rolls("1 success")
    assert "Spend 2 Threat" in table.gm.prompts[0].question


def test_a_secret_check_for_a_player_never_asks_them_about_a_talent():
    table = scene(holder("natural"))
    assert not bearing(table.gm, who="kade", skill="perception", secret=True)


def test_a_boost_won_for_the_next_check_can_be_used_outside_the_turn_order():
    table = scene(pc())
    kade = table.seat("kade")
    kade.check("2 advantage", skill="charm")
    kade.follow_up()
    kade.chooses("boost")

    begins(table, "stealth")
    assert waiting_pool(table) == pool("2a1b2d")
    rolls(table, "1 success")
    assert not bearing(kade, skill="stealth")


def test_natural_says_that_it_is_once_a_session_when_it_is_offered():
    table = fight(pc(talents={"natural": 1}), rival())
    does(table, "kade", "attack", weapon="pistol", target="guard")

    table.gm.rolls("nothing")

    assert options(table.gm)["natural"] == "once per session"
