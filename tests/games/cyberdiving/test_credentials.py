"""Buying, spoofing and keeping up a credential."""

from fractions import Fraction

import pytest

from tests.games.cyberdiving.sites import already_at, avatar, offer, seated, threat, tower, where
from tests.games.cyberdiving.tables import asked, diver, rolls


def held(seat):
    return seat.view.consoles["kira"].credentials


@pytest.mark.parametrize(
    ("credential", "in_twenty"),
    [
        ("day-pass", 17),
        ("guest-token", 16),
        ("password", 15),
        ("employee-badge", 15),
        ("manager-key", 14),
        ("executive-pass", 13),
    ],
)
def test_a_spoof_is_vr_hacking_less_the_tier(credential, in_twenty):
    _, kira = seated(diver("spoof"), house={"alarms_shown": True})

    shown = offer(kira, "spoof", credential=credential).check

    assert shown.chances == [("Success", Fraction(in_twenty, 20))]


def test_the_odds_of_a_spoof_do_not_tell_of_a_lockdown():
    table, kira = seated(diver("spoof"))
    before = offer(kira, "spoof", credential="day-pass").check

    already_at(table, 3)

    assert offer(kira, "spoof", credential="day-pass").check == before


def test_a_failed_spoof_is_threat_2():
    table, kira = seated(diver("spoof"))

    kira.act("spoof", credential="employee-badge")
    rolls(table, "Spoof", 5)

    assert (held(kira), threat(table)) == ([], 2)


@pytest.mark.parametrize(("second_roll", "holds"), [(6, 1), (5, 0)])
def test_two_factor_takes_two_rolls(second_roll, holds):
    table, kira = seated(diver("spoof"))

    kira.act("spoof", credential="two-factor")
    rolls(table, "Spoof", 6, "Spoof", second_roll)

    assert len(held(kira)) == holds


def spoofing(credential, start="B", **door):
    table, kira = seated(diver("spoof", start=start), **tower(credential, **door))
    kira.act("spoof", credential=credential)
    rolls(table, "Spoof", 20)
    return table, kira


@pytest.mark.parametrize("credential", ["employee-badge", "password"])
def test_a_spoofed_badge_is_checked_every_1d6_seconds_at_a_further_minus_2(credential):
    table, kira = spoofing(credential)

    kira.act("wait")
    rolls(table, "re-check", 2, "Keep up", 8, "re-check", 3)
    assert (table.state.second, threat(table)) == (6, 0)
    rolls(table, "Keep up", 9)

    assert (held(kira), threat(table)) == ([], 2)


def test_a_spoof_is_not_checked_where_it_is_not_needed():
    table, kira = spoofing("employee-badge", "A")

    kira.act("wait")

    assert (asked(table), table.state.second) == ("", 11)


@pytest.mark.parametrize("credential", ["day-pass", "guest-token", "executive-pass"])
def test_the_other_spoofs_are_never_checked_again(credential):
    table, kira = spoofing(credential)

    kira.act("wait")

    assert (asked(table), len(held(kira))) == ("", 1)


def test_a_true_credential_is_shown_before_a_spoof():
    table, kira = spoofing("employee-badge")
    table.gm.act("grant", diver="kira", credential="employee-badge")

    kira.act("wait")

    assert not asked(table)


def test_a_spoofed_manager_key_is_checked_at_each_new_layer_and_each_ping():
    table, kira = spoofing("manager-key", "A", firewall=2)

    kira.act("step", to="b")
    rolls(table, "Keep up", 9)
    kira.act("end_turn")
    rolls(table, "Scan", 3)
    kira.act("end_turn")
    rolls(table, "Scan", 2, "ping", 20, "Keep up", 10)

    assert (held(kira), threat(table)) == ([], 2)


def test_a_day_pass_is_bought_at_a_terminal_at_once_and_lasts_1d4_hours():
    table, kira = seated(**tower(gateway="turnpike", places={"A": {"terminal": True}}))

    kira.act("buy_day_pass")
    rolls(table, "Hours", 2)
    kira.act("step", to="b")

    assert (where(table), kira.view.consoles["kira"].actions) == ("B", 2)
    assert avatar(table).credentials[0].lapses_at == 1 + 2 * 3600


def test_a_day_pass_runs_out():
    table, kira = seated(diver(credentials=["day-pass"]))
    assert not offer(kira, "buy_day_pass")
    table.gm.edit("divers.kira.credentials.0.lapses_at", 5)

    kira.act("wait")

    assert held(kira) == []


def test_spoofs_and_guest_tokens_end_with_the_session():
    table, kira = seated(diver("spoof", credentials=["guest-token", "employee-badge"]))
    kira.act("spoof", credential="manager-key")
    rolls(table, "Spoof", 20)

    kira.act("log_out")

    assert held(kira) == ["Employee Badge"]
