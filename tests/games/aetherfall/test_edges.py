"""The odds shown, the GM's knobs, and a chase at its edges."""

from fractions import Fraction

import pytest

from nightdeck.engine.events import Part
from nightdeck.games.aetherfall.checks import Hazard, character_check
from nightdeck.games.aetherfall.opposed import opposed_check
from tests.games.aetherfall.tables import chase, declare, rolls, scene, told, track


def against(target, *modifiers):
    return character_check({}, ("Skill", target), *modifiers)


def test_a_check_shows_its_parts_and_each_kind_of_result():
    check = against(70, ("Rain", -10), ("Calm", 0))

    assert list(check.parts()) == [Part("Skill", "70%"), Part("Rain", "-10%")]
    # 01, and the two highest successes.
    assert {name: 100 * chance for name, chance in check.chances("kael")} == {
        "Success": 60,
        "Critical": 3,
        "Fumble": 1,
    }


@pytest.mark.parametrize(
    ("knobs", "target"), [({"tens": -2}, 30), ({"fives": 1}, 55), ({"tens": 1, "fives": -1}, 55)]
)
def test_each_knob_moves_the_target_by_its_own_step(knobs, target):
    assert against(50).adjusted(knobs).target == target


def test_an_opposed_check_has_three_ends():
    chances = dict(opposed_check({}, against(70), against(20)).chances("kael"))

    assert chances["Both fail"] == Fraction(30, 100) * Fraction(80, 100)
    # The other side fails, or succeeds by a margin of m, which 69 - m of the rolls beat.
    wins = 70 * 80 + sum(69 - margin for margin in range(20))
    assert chances["Success"] == Fraction(wins, 100 * 100)
    assert sum(chances.values()) == 1


@pytest.mark.parametrize(("roll", "verdict"), [(25, "it comes"), (26, "none")])
def test_a_hazard_comes_on_its_chance_or_under(roll, verdict):
    hazard = Hazard("backlash", "Backlash", ("Strong", 25))
    result = hazard.read(str(roll))

    assert hazard.describe(result) == f"{roll} against 25, {verdict}"
    assert hazard.passed(result) == (verdict == "none")


def test_the_gap_is_between_two_runners_wherever_a_third_lags():
    party = [{"name": "Kael"}, {"name": "Mira"}]
    table = chase(gap="far", party=party)
    table.gm.act("complicate", complication="opportunity")
    table.gm.chooses("for-mira")

    assert track(table).gap_name == "Near"


def test_a_dead_end_tells_who_got_through():
    table = chase()
    table.gm.act("complicate", complication="dead-end")
    rolls(table, 99, 1)

    assert told(table, "kael").endswith(
        "Kael has to turn back, and loses a band.\nFinch gets through."
    )


def test_by_the_last_action_reading_nothing_but_a_pursuers_action_ends_the_chase():
    table = chase("escape=last-action", gap="distant")
    for choice in ("for-finch", "decline"):
        table.gm.act("complicate", complication="opportunity")
        table.gm.chooses(choice)
    assert (table.outcome, track(table).gap_name) == (None, "beyond Distant")

    declare(table, "sprint", "sprint")
    assert table.outcome == "lost"
    assert "Finch gets away" in told(table, "kael")


@pytest.mark.parametrize(
    ("net", "notable"), [("1 vs 40", True), ("40 vs 100", True), ("40 vs 40", False)]
)
def test_a_recap_retells_an_opposed_check_for_either_sides_roll(net, notable):
    check = opposed_check({}, against(70), against(20))

    assert check.notable(check.read(net)) == notable


def test_only_a_casting_check_reminds_of_exhaustion():
    table = scene(kael={"targets": {"casting": 70}, "spells": ["detect"]})
    table.seat("kael").act("cast")

    assert ["exhaustion" in line for line in table.gm.prompts[0].check.reminders] == [True]
    assert not against(50).reminders()


def test_the_gms_own_skills_are_offered_for_terrain_alone():
    table = chase(own={"skill": [{"name": "Swimming", "like": "athletics"}]})
    table.gm.act("complicate", complication="dead-end")

    assert all("Investigation" in prompt.check.title for prompt in table.gm.prompts)
