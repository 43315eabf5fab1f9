from fractions import Fraction

import pytest

from nightdeck import Impossible
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    breaks,
    can_command,
    does,
    heard,
    next_turn,
    offer,
    refusal,
    run,
    run_against,
    runner,
    server,
    sysop,
    the,
    the_ice,
    waiting_pool,
)


def test_meeting_ice_names_it_and_forces_an_average_check_with_no_way_back():
    table = run_against("fire-wall")
    juno = table.seat("juno")

    juno.act("attempt_access", subsystem="vault")

    assert "Fire Wall: a barrier of strength 6" in heard(juno)
    assert waiting_pool(table) == pool("2p1a2d")
    with pytest.raises(Impossible):
        juno.retract()


def test_matching_the_ice_strength_does_not_break_it():
    table = run_against("fire-wall", "corroder")
    juno = table.seat("juno")

    juno.act("attempt_access", subsystem="vault")
    juno.rolls(proficiency=["success", "success"], ability=["blank"], difficulty=["blank"] * 2)

    assert not can_command(table)
    assert the(table, "juno").turn.action_used


@pytest.mark.parametrize(
    ("icebreakers", "net", "broken"),
    [
        pytest.param(["corroder"], "2s", True, id="one over"),
        pytest.param(["battering-ram"], "nothing", False, id="strong breaker, failed check"),
        pytest.param(["torch"], "5s", False, id="wrong type"),
        pytest.param(["torch", "battering-ram"], "1s", False, id="right type, not active"),
        pytest.param([], "6s", True, id="no breaker"),
    ],
)
def test_override_is_net_success_and_the_active_breaker_of_the_right_type(icebreakers, net, broken):
    table = run_against("ice-wall", *icebreakers)

    breaks(table, net)

    assert can_command(table) == broken


def test_layers_are_met_in_the_order_mapped():
    table = run(server("ice-wall", "fire-wall"), runner("battering-ram"))

    breaks(table, "1 success")

    assert [the_ice(table, n).up for n in (0, 1)] == [False, True]
    assert "Fire Wall" not in heard(table.seat("juno"))


def broken_wall(*rulings):
    table = run(server("ice-wall"), runner("battering-ram"), sysop(), rulings=rulings)
    breaks(table, "1 success")
    next_turn(table, "juno")
    return table


def test_ice_returns_by_itself_as_the_next_turn_ends_and_a_sysop_cannot_hurry_it():
    table = broken_wall()
    assert can_command(table)
    assert "before its time" in refusal(table, "moth", "activate_ice")

    next_turn(table, "juno")

    assert "ice in the way" in refusal(table, "juno", "enact_command", subsystem="vault")
    assert "Ice Wall is back up." in heard(table.seat("juno"))


def test_by_the_other_reading_ice_stays_down_until_a_sysop_reactivates_it():
    table = broken_wall("ice-return")
    assert not allowed(table, "moth", "activate_ice")
    next_turn(table, "juno")
    assert can_command(table)

    does(table, "moth", "activate_ice")

    assert not can_command(table)


def test_by_the_other_reading_the_end_of_the_encounter_raises_no_ice():
    table = broken_wall("ice-return")

    table.gm.act("end_encounter")

    assert not the_ice(table).up


def test_the_chance_to_break_is_shown_only_for_ice_that_has_been_met():
    table = run_against("fire-wall", "battering-ram")
    table.gm.edit("characters.juno.characteristics.intellect", 1)
    table.gm.edit("characters.juno.skills.hacking", 0)

    def chances():
        return dict(offer(table, "juno", "attempt_access", subsystem="vault").check.chances)

    assert "Breaks it" not in chances()
    breaks(table, "nothing")

    # Of 64 pairs of Difficulty faces, 25 show no Failure and 20 show one.
    assert chances()["Breaks it"] == Fraction(3 * 25 + 1 * 45, 8 * 64)
