import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    does,
    fight,
    injuries,
    options,
    pc,
    pool_for,
    refusal,
    rival,
    roll_initiative,
    rolls,
    scene,
    the,
)


def doc(**entry):
    """Rolls 2 Ability for Medicine, and 1 Proficiency and 1 Ability for Mechanics."""
    return pc("Doc", **{"gear": {"medkit": 1}, "skills": {"mechanics": 1}} | entry)


def treats(table, net, injury="winded"):
    does(table, "doc", "treat_injury", patient="kade", injury=injury)
    rolls(table, net)


@pytest.mark.parametrize(("wounds", "dice"), [(6, "2a1d"), (7, "2a2d"), (12, "2a2d"), (13, "2a3d")])
def test_first_aid_is_harder_past_half_the_threshold_and_past_all_of_it(wounds, dice):
    table = scene(pc(wounds=wounds), doc())
    assert pool_for(table, "doc", "first_aid", patient="kade") == pool(dice)


def test_it_is_one_step_harder_with_no_kit_and_two_on_oneself():
    table = scene(pc(wounds=1), doc(wounds=1))
    assert pool_for(table, "kade", "first_aid", patient="doc") == pool("2a2d")
    assert pool_for(table, "doc", "first_aid", patient="doc") == pool("2a3d")


def test_first_aid_heals_a_wound_a_success_and_a_strain_an_advantage():
    table = scene(pc(wounds=6, strain=2), doc())
    does(table, "doc", "first_aid", patient="kade")
    table.gm.rolls("2 successes, 3 advantage")

    assert (the(table, "kade").wounds, the(table, "kade").strain) == (4, 0)
    assert table.gm.prompts[0].question == "Spend 1 Advantage."


def test_the_books_patient_with_19_wounds_of_14_wakes_on_healing_6_and_keeps_the_injury():
    for successes, down in ((5, True), (6, False)):
        table = scene(pc(wound_threshold=14, wounds=19), doc(intellect=4))
        table.gm.act("injure", character="kade", injury="winded")
        does(table, "doc", "first_aid", patient="kade")
        rolls(table, f"{successes} successes")
        assert (the(table, "kade").down, injuries(table, "kade")) == (down, ["winded"])


def test_failed_first_aid_heals_nothing_and_uses_the_patients_try_for_the_encounter():
    table = scene(pc(wounds=6, strain=2), doc(), rival())
    does(table, "doc", "first_aid", patient="kade")
    rolls(table, "1 advantage")

    assert (the(table, "kade").wounds, the(table, "kade").strain) == (6, 2)
    assert "has had first aid" in refusal(table, "kade", "first_aid", patient="kade")
    roll_initiative(table)
    does(table, "kade", "take_turn")
    assert allowed(table, "kade", "first_aid", patient="kade")


def test_in_a_fight_first_aid_is_the_action_of_somebody_engaged():
    table = fight(doc(), pc(wounds=6), rival())
    assert "engaged" in refusal(table, "doc", "first_aid", patient="kade")
    does(table, "doc", "move", target="kade", way="closer")
    does(table, "doc", "first_aid", patient="kade")
    rolls(table, "1 success")
    assert the(table, "doc").turn.action_used

    table.gm.act("end_encounter")
    assert allowed(table, "doc", "first_aid", patient="kade")


def test_a_bioroid_needs_mechanics_a_toolkit_and_repair_patches():
    table = scene(pc(wounds=6, bioroid=True, gear={"repair-patch": 1}), doc(painkillers=1))
    assert pool_for(table, "doc", "first_aid", patient="kade") == pool("1p1a2d")
    assert "no repair-patch" in refusal(table, "doc", "painkiller", patient="kade")

    does(table, "kade", "painkiller", patient="kade")
    assert (the(table, "kade").wounds, the(table, "kade").items["repair-patch"].count) == (1, 0)


def injured(*ids, **scenario):
    table = scene(pc(wounds=10), doc(), **scenario)
    for id in ids:
        table.gm.act("injure", character="kade", injury=id)
    return table


def test_treating_an_injury_is_as_hard_as_it_is_severe_and_ends_its_effect():
    table = injured("winded", "blinded")
    assert pool_for(table, "doc", "treat_injury", injury="winded") == pool("2a2d")
    assert pool_for(table, "doc", "treat_injury", injury="blinded") == pool("2a3d")

    treats(table, "1 success")
    assert injuries(table, "kade") == ["blinded"]
    assert not the(table, "kade").has("winded")


def test_each_injury_has_one_try_a_week():
    table = injured("winded", "winded")
    treats(table, "1 failure")
    treats(table, "1 failure")
    for _ in range(6):
        table.gm.act("nights_rest")
    assert "in 1 night" in refusal(table, "doc", "treat_injury")

    table.gm.act("nights_rest")
    assert allowed(table, "doc", "treat_injury")


def rests_a_week(table, net, injury="winded"):
    table.gm.act("weeks_rest")
    if "decline" in options(table.gm):
        table.seat("kade").chooses(injury)
    table.gm.rolls(net)


def test_a_week_heals_seven_wounds_and_resilience_can_heal_an_injury():
    table = injured("winded", "blinded")
    rests_a_week(table, "1 success")
    assert (the(table, "kade").wounds, injuries(table, "kade")) == (3, ["blinded"])


def test_failed_resilience_heals_one_more_wound_and_its_triumph_another_injury():
    table = injured("winded", "blinded")
    rests_a_week(table, "1 failure, 1 triumph")
    assert (the(table, "kade").wounds, injuries(table, "kade")) == (2, ["winded"])


def test_a_success_with_a_triumph_heals_two_injuries_even_if_they_are_alike():
    table = injured("winded", "winded")
    rests_a_week(table, "1 success, 1 triumph")
    assert injuries(table, "kade") == []


@pytest.mark.parametrize(("rulings", "may"), [([], False), (["rest-or-medicine"], True)])
def test_resilience_is_instead_of_that_weeks_medicine(rulings, may):
    table = injured("winded", rulings=rulings)
    rests_a_week(table, "1 failure")
    assert allowed(table, "doc", "treat_injury") == may


def test_nobody_rests_while_bleeding_out():
    table = injured("bleeding-out")
    (night,) = (offer for offer in table.gm.offers("gm") if offer.name == "nights_rest")
    assert "will not last" in night.refusal
