"""The order of a second, several divers on one clock, and when it stops."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sites import seated, tower, where
from tests.games.cyberdiving.tables import asked, diver, fight, hunter, on, ready, rolls, told


def crew(*others, **scenario):
    """Kira and Moss are both in, and it is Kira's turn in second 2."""
    table, kira = seated(diver(), diver(name="Moss"), *others, **scenario)
    moss = table.seat("moss")
    moss.act("jack_in")
    kira.act("end_turn")
    return table, kira, moss


def played(**scenario):
    """The dice of those whom nobody plays roll themselves."""
    table = ready(**scenario)
    table.gm.edit("site_dice_wait", False)
    table.seat("kira").act("jack_in")
    return table, table.seat("kira")


def test_a_second_goes_turns_then_lasting_damage_then_the_scan_then_threat_then_the_clocks():
    site = tower(firewall=1)
    kira = diver(on("shield"), start="B")
    table = fight(hunter("stun-baton", "B"), kira, **site)
    table.gm.act("afflict", target="kira", condition="burning", seconds=2)
    table.seat("kira").act("end_turn")
    rolls(table, "Attack", 1, "Dodge", 20, "Scan", 6)
    table.gm.edit("alarm.threat", 1)

    table.seat("kira").act("end_turn")
    rolls(table, "Attack", 1, "Dodge", 20, "burning", 1, "Scan", 1, "ping", 1, "Trace", 9)

    assert (table.state.second, table.state.alarm.trace) == (3, 9)


def test_a_turn_ends_itself_when_nothing_is_left_of_it():
    table, kira = seated()

    kira.act("step", to="b")
    kira.act("hide")
    assert table.state.second == 1
    kira.act("hide")

    assert table.state.second == 2


def test_a_wait_passes_10_seconds_under_one_heading():
    table, kira = seated()

    kira.act("wait")

    assert table.state.second == 11
    assert "Second 5" not in told(table, "kira")


def test_one_undo_takes_back_a_whole_journey():
    table, kira = seated()
    kira.act("go", to="e")

    table.gm.undo()

    assert (where(table), table.state.second) == ("A", 1)


def test_divers_take_turns_as_listed_outside_a_fight():
    table, kira, moss = crew()
    with pytest.raises(Objection, match="not Moss's turn"):
        moss.act("search")

    kira.act("end_turn")
    assert (moss.view.acting, table.state.second) == ("moss", 2)
    moss.act("end_turn")

    assert (moss.view.acting, table.state.second) == ("kira", 3)


def test_a_diver_who_has_not_jacked_in_holds_nobody_up():
    table, kira = seated(diver(), diver(name="Moss"))

    kira.act("go", to="b")

    assert (where(table), table.state.second) == ("B", 3)


def test_one_divers_journey_goes_at_the_pace_of_the_others_turns_until_it_is_stopped():
    table, kira, moss = crew()

    kira.act("go", to="e")
    moss.act("end_turn")
    assert where(table) == "10 ft from B"
    kira.act("stop")
    moss.act("end_turn")

    assert (where(table), kira.view.acting) == ("10 ft from B", "kira")


def test_two_journeys_pass_together_until_the_first_arrives():
    table, kira, moss = crew()

    moss.act("go", to="b")
    kira.act("go", to="e")

    assert (where(table), where(table, "moss"), moss.view.acting) == ("B", "B", "moss")


@pytest.mark.parametrize(("rulings", "again"), [([], False), (["initiative=every-second"], True)])
def test_initiative_is_rolled_once_a_fight_unless_the_table_rules_otherwise(rulings, again):
    table = fight(hunter("net", "B"), rulings=rulings)

    table.seat("kira").act("end_turn")

    assert (asked(table) == "Initiative") == again


def test_the_clock_stops_when_the_last_player_leaves_though_a_rival_is_inside():
    table, kira = played(rivals=[diver(name="Jackdaw", start="E")])

    kira.act("log_out")

    assert (table.state.second, table.outcome) == (3, "won")
    assert "run_clock" not in table.gm.actions


def test_a_crew_member_whom_nobody_plays_does_not_leave_the_dive_undecided():
    job = {"reach": ["E"], "seconds": 20}
    table, kira = played(rivals=[diver(name="Hireling", team="party")], goal=job)

    kira.act("log_out")

    assert table.outcome


def test_an_unconscious_diver_still_gets_the_turn():
    table, kira = seated()
    table.gm.edit("divers.kira.subdual", 40)

    kira.act("wait")

    assert (kira.view.acting, table.state.second) == ("kira", 11)


def test_the_gm_restarts_the_clock_after_an_edit_takes_out_whoever_had_the_turn():
    table, _, moss = crew()
    table.gm.edit("divers.kira.damage", 40)

    table.gm.act("run_clock")

    assert moss.view.acting == "moss"
