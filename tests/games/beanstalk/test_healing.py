import pytest

from nightdeck import Objection
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    does,
    fight,
    injuries,
    next_turn,
    pc,
    refusal,
    rival,
    rolls,
    scene,
    the,
    waiting_pool,
)


def test_a_painkiller_is_a_maneuver_on_someone_engaged_and_can_wake_them():
    table = fight(pc(painkillers=1), pc("Doc", wounds=14, strain=3), rival())
    table.gm.act("injure", character="doc", injury="winded")
    assert "engaged" in refusal(table, "kade", "painkiller", patient="doc")
    does(table, "kade", "move", target="doc", way="closer")
    next_turn(table, "kade")

    does(table, "kade", "painkiller", patient="doc")

    doc = the(table, "doc")
    assert (doc.wounds, doc.strain, doc.down) == (9, 3, False)
    assert injuries(table, "doc") == ["winded"]
    assert the(table, "kade").turn.maneuvers_taken == 1
    assert "no slap-patch" in refusal(table, "kade", "painkiller", patient="doc")


def test_doses_are_counted_for_the_patient_and_not_the_giver():
    table = scene(pc(wounds=10, painkillers=2), pc("Doc", wounds=10, painkillers=1))

    does(table, "kade", "painkiller", patient="kade")
    does(table, "doc", "painkiller", patient="kade")
    does(table, "kade", "painkiller", patient="doc")

    assert (the(table, "kade").wounds, the(table, "doc").wounds) == (1, 5)


def test_a_night_resets_painkillers_clears_strain_and_heals_a_wound():
    table = scene(pc(wounds=12, strain=7, painkillers=2))
    does(table, "kade", "painkiller")

    table.gm.act("nights_rest")
    assert (the(table, "kade").wounds, the(table, "kade").strain) == (6, 0)

    does(table, "kade", "painkiller")
    assert the(table, "kade").wounds == 1


def test_the_end_of_an_encounter_does_not_reset_painkillers():
    table = fight(pc(wounds=12, painkillers=2), rival())
    does(table, "kade", "painkiller")

    table.gm.act("end_encounter")
    does(table, "kade", "painkiller")

    assert the(table, "kade").wounds == 3


def test_nobody_sleeps_in_a_fight():
    with pytest.raises(Objection):
        fight().gm.act("nights_rest")


@pytest.mark.parametrize("skill", ["cool", "discipline"])
def test_after_an_encounter_each_success_on_the_better_skill_recovers_a_strain(skill):
    table = fight(pc(strain=5, skills={skill: 1}), rival())

    table.gm.act("end_encounter")
    assert waiting_pool(table) == pool("1p1a")
    assert skill.title() in table.gm.prompts[0].question
    rolls(table, "2 successes, 1 advantage")

    assert (the(table, "kade").strain, table.state.round) == (3, 0)


def test_the_end_of_an_encounter_clears_conditions_and_keeps_injuries():
    table = fight()
    table.gm.act("injure", character="kade", injury="stunned")

    table.gm.act("end_encounter")

    assert not the(table, "kade").has("staggered")
    assert injuries(table, "kade") == ["stunned"]
