"""Getting in."""

import pytest

from tests.games.cyberspace.tables import PASSED, SUPER, hacker, inside, outside


def test_nobody_moves_before_logging_in():
    play = outside()
    play.do("ada", "jack_in")
    assert play.offer("ada", "move") is None
    play.do("ada", "log_in", "Log in: 5", "System: 7", mode="hacking")
    assert (play.ada.at, play.alert) == ("port", 0)


@pytest.mark.parametrize(
    ("port", "rulings", "login", "after"),
    [
        ({"grade": "makeshift"}, [], -1, -1),
        ({"wireless": True}, [], 0, 0),
        ({"wireless": True}, ["wireless"], -2, 1),
        ({"grade": "secure"}, [], -2, 1),
        ({"grade": "premium"}, [], -4, 1),
    ],
)
def test_the_grades_of_a_node(port, rulings, login, after):
    play = outside(nodes={"Port": port}, rulings=rulings)
    play.do("ada", "jack_in")
    play.do("ada", "log_in", "Log in: 9", "System: 3", mode="hacking")
    assert sum(play.sums["Log in"].values()) == login
    assert sum(play.adds("ada", "report").values()) == after


def test_a_failed_secure_login_raises_an_alert():
    play = outside(nodes={"Port": {"grade": "secure"}})
    play.do("ada", "jack_in")
    play.do("ada", "log_in", "Log in: 5", "Challenge: 9", "System: 1", mode="hacking")
    assert play.alert == 1


def test_a_login_stops_at_an_x_node_on_the_way_to_its_s_node():
    side_door = {"Side": {"type": "a", "in_reach": True, "controller": "Hub"}}
    play = outside(nodes=side_door, links={"Side-Gate": {}})
    play.do("ada", "jack_in", node="side")
    play.do("ada", "log_in", "Log in: 9", "System: 1", mode="hacking")
    assert (play.ada.at, play.ada.session.account) == ("gate", True)
    assert len(play.view().links) == 1


def test_nobody_logs_in_through_an_s_node_that_is_off():
    play = outside(nodes={"Hub": {"active": False}})
    play.do("ada", "jack_in", node="port")
    play.do("ada", "log_in", mode="hacking")
    assert not play.ada.session.account
    assert "Nothing answers" in play.feed()


def test_premium_access_makes_a_persona_quick():
    play = inside(nodes={"Port": {"grade": "premium"}})
    play.hands["ada"] = ["5S", "2C", "6D"]
    play.next_round()
    assert play.view().cards["ada"].hand == ["6D"]


@pytest.mark.parametrize(("die", "dice"), [(8, []), (6, ["Leave: 4"])])
def test_secure_access_is_let_out_of_weaker_x_nodes(die, dice):
    play = inside(at="gate", nodes={"Port": {"grade": "secure", "die": die}})
    play.do("ada", "move", *dice, node="core")
    assert play.ada.at == "core"


@pytest.mark.parametrize(("roll", "adds"), [(4, {"Makeshift access": -1}), (9, {})])
def test_repair_taps_a_device(roll, adds):
    play = outside(hacker(skills={"Repair": 6}), nodes={"Cam": {"in_reach": True}})
    play.do("ada", "jack_in", f"Tap: {roll}", node="cam")
    assert play.adds("ada", "log_in", mode="hacking") == adds


def test_bluffing_helps_stealth_and_wears_thin_at_x_nodes():
    play = inside(at="gate", session={"mode": "bluffing"})
    assert play.adds("ada", "hide") == {"Bluffing": 1}
    for penalty in {}, {"Bluff wearing thin": -1}, {"Bluff wearing thin": -2}:
        play.do("ada", "examine", "Examine: 9", "System: 2", node="gate")
        assert play.sums["Examine"] == penalty


def test_impersonating_helps_simple_rolls_and_may_be_noticed():
    play = outside(house={"impostor_odds": 10})
    play.do("ada", "jack_in")
    play.do("ada", "log_in", "Log in: 4", "System: 3", mode="impersonating")
    assert play.sums["Log in"] == play.adds("ada", "search") == {"Impersonating": 1}
    play.do("ada", "report", "Noticed: 11", "Report: 4")
    assert (sum(play.sums["Report"].values()), play.alert) == (0, 0)
    play.do("ada", "report", "Noticed: 10", "Report: 4", *PASSED)
    assert play.alert == 1


def test_failing_to_change_mode_raises_an_alert():
    play = inside()
    play.do("ada", "change_mode", "Change mode: 6", mode="bluffing")
    play.do("ada", "change_mode", "Change mode: 5", *PASSED, mode="hacking")
    assert (play.ada.session.mode, play.alert) == ("bluffing", 1)


def test_a_valid_account_makes_no_routine_rolls_up_to_its_level():
    play = inside(hacker(valid_account="admin"))
    play.do("ada", "request_admin")
    play.do("ada", "move", node="gate")
    play.do("ada", "move", node="core")
    assert play.ada.rights == "admin"
    assert play.adds("ada", "request_super_admin") == {"Request SuperAdmin": -6}


def test_the_store_of_accounts_is_guarded_and_gives_a_valid_one():
    play = inside(
        at="core", session=SUPER, data=[{"name": "Logins", "at": "Core", "accounts": True}]
    )
    play.do("ada", "decrypt", "Decrypt: 9", "Encryption: 3")
    play.do("ada", "copy", "Copy: 9", *PASSED)
    assert (play.ada.valid_account, play.alert) == ("super-admin", 1)


def test_a_login_takes_no_secret_short_cut_past_an_x_node():
    nodes = {"Side": {"type": "a", "in_reach": True, "controller": "Core"}}
    play = outside(nodes=nodes, links={"Side-Gate": {}, "Side-Core": {"secret": True}})
    play.do("ada", "jack_in", node="side")
    play.do("ada", "log_in", "Log in: 5", "System: 3", mode="hacking")
    assert play.ada.at == "gate"
    assert "side--core" not in play.run.known.links
