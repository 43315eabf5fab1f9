import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.social.talks import talk
from tests.games.beanstalk.tables import (
    attacks,
    chooses,
    does,
    fight,
    next_turn,
    offer,
    options,
    pc,
    refusal,
    rival,
    rolls,
    scene,
    skill_pool,
    the,
    waiting_pool,
)


def harm(table, who="kade"):
    return the(table, who).wounds, the(table, who).strain


@pytest.mark.parametrize(("strain", "left"), [(7, 7 - 1 - 2), (6, 6 - 1)])
def test_desperate_recovery_heals_two_more_when_strain_is_above_half(strain, left):
    table = fight(pc(strain=strain, talents={"desperate-recovery": 1}), rival())
    table.gm.act("end_encounter")
    rolls(table, "1 success")
    assert harm(table) == (0, left)


@pytest.mark.parametrize("encounter", [fight, talk])
def test_second_wind_sheds_a_strain_a_rank_once_an_encounter(encounter):
    table = encounter(pc(strain=5, talents={"second-wind": 2}), rival())
    does(table, "kade", "second_wind")
    assert harm(table) == (0, 3)
    assert "encounter" in refusal(table, "kade", "second_wind")


@pytest.mark.parametrize(("rulings", "dice"), [([], "2p1a"), (["one-with-nature"], "1p1a")])
def test_one_with_nature_recovers_with_survival_or_by_the_other_reading_resilience(rulings, dice):
    skills = {"survival": 3, "resilience": 1}
    table = scene(pc(strain=4, skills=skills, talents={"one-with-nature": 1}), rulings=rulings)
    table.gm.act("end_encounter")
    table.seat("kade").chooses("one-with-nature")
    assert waiting_pool(table) == pool(dice)
    rolls(table, "3 success")
    assert harm(table) == (0, 1)


@pytest.mark.parametrize(
    ("choice", "dice", "left"), [("hard-boiled", "4a", (3, 3)), ("decline", "2a", (5, 3))]
)
def test_hard_boiled_recovers_with_resilience_and_heals_a_wound_an_advantage(choice, dice, left):
    table = scene(pc(brawn=4, wounds=5, strain=4, talents={"hard-boiled": 1}))
    table.gm.act("end_encounter")
    table.seat("kade").chooses(choice)
    assert waiting_pool(table) == pool(dice)
    rolls(table, "1 success, 2 advantage")
    assert harm(table) == left


def test_hard_boiled_is_rolled_for_wounds_alone():
    table = scene(pc(wounds=5, talents={"hard-boiled": 1}))
    table.gm.act("end_encounter")
    chooses(table, "hard-boiled")
    rolls(table, "1 advantage")
    assert harm(table) == (4, 0)


@pytest.mark.parametrize(
    ("net", "bioroid", "left"), [("1 success", False, 3), ("nothing", False, 6), ("1s", True, 5)]
)
def test_surgeon_heals_one_more_wound_a_rank_when_medicine_passes(net, bioroid, left):
    table = scene(pc(wounds=6, bioroid=bioroid), pc("Doc", talents={"surgeon": 2}))
    does(table, "doc", "first_aid", patient="kade")
    rolls(table, net)
    assert harm(table) == (left, 0)


def test_combat_medicine_adds_success_and_then_strains_the_patient():
    table = scene(pc(wounds=6), pc("Doc", talents={"combat-medicine": 2}))
    does(table, "doc", "first_aid", patient="kade")
    assert options(table.seat("doc"))["combat-medicine"] == "4 strain on the patient"
    table.seat("doc").chooses("combat-medicine")
    rolls(table, "1 success, 1 advantage")
    assert (harm(table), harm(table, "doc")) == ((3, 4), (0, 0))


def test_painkiller_specialization_adds_its_ranks_to_all_but_a_sixth_dose():
    doc = pc("Doc", talents={"painkiller-specialization": 2}, painkillers=6)
    table = scene(pc(wound_threshold=40, wounds=30), doc)
    assert offer(table, "doc", "painkiller").label == "Slap-patch Kade: heals 7"
    left = []
    for _ in range(5):
        does(table, "doc", "painkiller", patient="kade")
        left.append(the(table, "kade").wounds)
    assert left == [23, 17, 12, 8, 5]
    assert offer(table, "doc", "painkiller").label == "Slap-patch Kade: heals 0"
    assert "night's rest" in refusal(table, "doc", "painkiller")


def test_bad_habit_disorients_and_heals_two_strain_a_turn_until_that_is_removed():
    table = fight(pc(strain=5, talents={"bad-habit": 1}), rival())
    does(table, "kade", "bad_habit")
    assert skill_pool(table, "cool").setback == 1
    next_turn(table, "kade")
    assert harm(table) == (0, 3)

    table.gm.act("set_condition", character="kade", condition="disoriented")
    next_turn(table, "kade")
    assert harm(table) == (0, 3)


def test_bad_habit_heals_nothing_for_somebody_who_is_down_and_has_no_turns():
    table = fight(pc(strain=12, talents={"bad-habit": 1}), pc("Doc"), rival())
    does(table, "kade", "bad_habit")
    attacks(table, "1 threat", "strain")

    next_turn(table, "doc")
    next_turn(table, "doc")

    assert (table.state.round, the(table, "kade").strain) == (2, 13)


def test_combat_medicine_serves_any_medicine_check_and_asks_who_the_patient_is():
    table = scene(pc(talents={"combat-medicine": 2}), pc("Doc"))
    kade = table.seat("kade")

    kade.check_as_action(skill="medicine")
    kade.chooses("combat-medicine")
    rolls(table, "nothing", "doc")

    assert harm(table, "doc") == (0, 4)
