"""Bennies, challenges and alerts: what follows from a roll, and in what order."""

from fractions import Fraction

import pytest

from tests.games.cyberspace.tables import ADMIN, PASSED, SUPER, hacker, inside


def test_an_opponent_does_not_roll_against_less_than_four():
    play = inside(at="gate")
    play.do("ada", "examine", "Examine: 3", *PASSED, node="gate")
    assert play.alert == 1


@pytest.mark.parametrize(("rulings", "rights"), [([], "user"), (["contest-tie"], "admin")])
def test_a_tie_has_no_fallout(rulings, rights):
    play = inside(rulings=rulings)
    play.do("ada", "request_admin", "Request Admin: 7", "System: 5")
    assert (play.ada.rights, play.alert) == (rights, 0)


def test_the_opponents_total_stands_when_a_benny_is_spent():
    play = inside(hacker(bennies=1))
    play.do("ada", "request_admin", "Request Admin: 7", "System: 7", "benny", "Request Admin: 10")
    assert (play.ada.rights, play.ada.bennies) == ("admin", 0)


@pytest.mark.parametrize(("kept", "then"), [("higher", ["Challenge: 4"]), ("clean", [])])
def test_the_player_chooses_between_a_success_with_a_one_and_a_clean_failure(kept, then):
    play = inside(hacker(bennies=1))
    play.do("ada", "report", "Report: 1 5", "benny", "Report: 3", kept, *then, node="hub")
    assert ("reports that" in play.feed()) == (kept == "higher")


def test_the_gm_may_spend_a_benny_on_the_networks_answer():
    play = inside()
    play.edit("bennies", 1)
    answers = "System: 2", "gm-benny", "System: 7"
    play.do("ada", "request_admin", "Request Admin: 7", *answers, *PASSED)
    assert (play.ada.rights, play.run.bennies) == ("user", 0)


def test_a_critical_failure_suspends_and_alerts_with_one_challenge():
    play = inside()
    play.do("ada", "search", "Search: 1 1", *PASSED)
    assert (play.alert, play.ada.session.suspended) == (1, True)
    assert play.sums["Challenge"] == {"Thorough check": -1, "Suspended": -2}


def test_by_ruling_no_benny_is_offered_for_a_critical_failure():
    play = inside(hacker(bennies=1), rulings=["critical"], alert=1)
    play.do("ada", "search", "Search: 1 1")
    assert (play.ada.bennies, play.alert) == (1, 2)


def test_a_failed_challenge_undoes_a_success():
    play = inside(at="gate")
    play.do("ada", "move", "Leave: 1 5", "Challenge: 3", *PASSED, node="core")
    assert (play.ada.at, play.alert) == ("gate", 1)


@pytest.mark.parametrize(("rulings", "then"), [([], ["Challenge: 4"]), (["minus-two"], [])])
def test_failing_under_two_points_of_penalty_draws_a_challenge(rulings, then):
    play = inside(hacker(edges=["hacker"]), nodes={"Hub": {"restricted": True}}, rulings=rulings)
    play.do("ada", "report", "Report: 4", *then, node="hub")
    assert ("challenges" in play.feed(), play.alert) == (bool(then), 0)


def test_a_challenge_can_be_answered_with_stealth_by_ruling():
    sneak = hacker(programs=[{"kind": "stealth", "die": 10}])
    play = inside(sneak, rulings=["challenge-chain"])
    play.table.seat("ada").act("search")
    play.table.gm.rolls("1 5")
    assert play.table.gm.prompts[0].check.dice[0].name == "skill d10"


def test_each_failure_makes_the_same_action_harder_until_it_succeeds():
    play = inside()
    play.do("ada", "investigate", "Investigate: 3")
    assert play.adds("ada", "investigate") == {"Trying again": -1}
    assert play.adds("ada", "report", node="hub") == {}
    play.do("ada", "investigate", "Investigate: 5")
    assert play.adds("ada", "investigate") == {}


@pytest.mark.parametrize("action", ["hide", "search"])
def test_trying_again_is_harder_only_in_the_same_node(action):
    play = inside()
    play.do("ada", action, f"{action.title()}: 2")
    assert play.adds("ada", action) == {"Trying again": -1}
    play.do("ada", "move", node="store")
    assert play.adds("ada", action) == {}


@pytest.mark.parametrize(("node", "alert"), [("hub", 0), ("port", 0), ("store", 1), ("cam", 1)])
def test_simple_lockpicking_fails_quietly_only_at_an_a_or_s_node(node, alert):
    play = inside(at=node)
    play.do("ada", "report", "Report: 3", *PASSED * alert, node=node)
    assert play.alert == alert


@pytest.mark.parametrize(("rulings", "alert"), [([], 1), (["admin-failure"], 0)])
def test_an_admin_who_fails_anywhere_raises_an_alert(rulings, alert):
    play = inside(at="core", session=ADMIN, rulings=rulings)
    play.do("ada", "investigate", "Investigate: 3", *PASSED * alert)
    assert play.alert == alert


def test_a_super_admins_failure_goes_to_the_preset_level():
    play = inside(session=SUPER | {"challenged": True})
    play.edit("personas.ada.wounds", 1)
    play.do("ada", "investigate", "Investigate: 2", "Resist demotion: 9", "System: 3")
    assert (play.alert, play.ada.rights) == (3, "super-admin")


def test_a_super_admins_failed_challenge_goes_to_the_preset_level_too():
    play = inside(session=SUPER | {"challenged": True}, network={"super_alert": 2})
    play.do("ada", "examine", "Examine: 1 5", "Challenge: 1 1", node="hub")
    assert play.alert == 2


@pytest.mark.parametrize(("rulings", "alert"), [([], 1), (["alert-stack"], 2)])
def test_two_reasons_in_one_roll(rulings, alert):
    play = inside(at="gate", session=ADMIN, rulings=rulings)
    play.do("ada", "move", "Leave: 3", *PASSED, node="core")
    assert play.alert == alert


def test_a_network_skips_the_levels_that_it_lacks_and_stops_at_its_last():
    play = inside(network={"levels": [1, 4]})
    levels = []
    for _ in range(3):
        play.gm("raise_alert", offender="gm")
        levels.append(play.alert)
    assert levels == [1, 4, 4]
    assert (play.ada.session.suspended, len(play.view("gm").alert.log)) == (True, 3)


def test_an_ad_hoc_network_stops_at_three_and_its_x_nodes_have_admins():
    play = inside(at="gate", nodes={"Core": {"master": False}})
    play.do("ada", "request_admin", "Request Admin: 7", "System: 2")
    play.gm("raise_alert", offender="gm", at_least=5)
    assert (play.alert, play.ada.session.admin_of) == (3, ["gate"])


@pytest.mark.parametrize(("rulings", "total"), [([], -2), (["account-penalty"], -3)])
def test_a_flag_and_a_suspension(rulings, total):
    play = inside(session={"flagged": True, "suspended": True}, rulings=rulings)
    assert sum(play.adds("ada", "search").values()) == total


@pytest.mark.parametrize(("rulings", "levels"), [([], [2, 0]), (["alert-end"], [1, 0])])
def test_an_alert_lasts_half_an_hour_a_level(rulings, levels):
    play = inside(alert=2, session={"flagged": True, "suspended": True}, rulings=rulings)
    for level in levels:
        play.gm("pass_time", minutes=30)
        assert play.alert == level
    assert (play.ada.session.flagged, play.ada.session.suspended) == (False, True)


@pytest.mark.parametrize(
    ("alert", "rulings", "die", "who"),
    [
        (3, [], 6, "Hub"),
        (4, [], 6, "the network"),
        (4, [], 10, "Hub"),
        (1, ["opponent"], 6, "the network"),
    ],
)
def test_who_contests_a_command(alert, rulings, die, who):
    play = inside(alert=alert, nodes={"Hub": {"die": die}}, rulings=rulings)
    play.do("ada", "report", "Report: 5", "System: 2", node="hub")
    assert f"Ada versus {who}" in play.feed()


@pytest.mark.parametrize(
    ("alert", "session", "rulings", "passes"),
    [
        (4, {}, [], False),
        (4, ADMIN, [], True),
        (4, ADMIN, ["level-four"], False),
        (5, ADMIN, [], False),
        (5, SUPER, [], True),
    ],
)
def test_who_can_leave_an_x_node_at_a_high_alert(alert, session, rulings, passes):
    play = inside(at="gate", alert=alert, session=session, rulings=rulings)
    play.do("ada", "move", *("Leave: 9", "System: 2") * passes, node="core")
    assert (play.ada.at == "core") == passes


def test_the_players_know_of_an_alert_and_read_its_level_in_an_s_node():
    play = inside()
    play.gm("raise_alert", offender="gm", at_least=2)
    assert (play.view().alert.raised, play.view().alert.level) == (True, None)
    assert "level" not in play.feed()
    play.do("ada", "examine", "Examine: 4", node="hub")
    assert play.view().alert.level == 2


def test_odds_use_only_a_die_that_has_been_learned():
    play = inside(known=False, nodes={"Hub": {"die": 4, "kaleidoscope": True}})
    before = play.offer("ada", "request_admin").check
    assert [name for name, _ in before.chances][:3] == [
        "Against a d6",
        "Against a d8",
        "Against a d10",
    ]
    assert play.adds("ada", "request_admin") == {"Request Admin": -2}
    play.do("ada", "examine", "Examine: 9", node="hub")
    assert play.offer("ada", "request_admin").check.chances[0][0] == "Success"
    assert play.adds("ada", "request_admin") == {"Request Admin": -4}
    assert dict(play.offer("ada", "search").check.chances)["Success"] == Fraction(13, 16)


def test_a_die_that_has_been_learned_comes_with_the_upkeep_that_is_in_its_odds():
    assert inside(network={"upkeep": -2}).view().nodes["hub"].what == "s-Node, d6-2"


@pytest.mark.parametrize(("node", "warned"), [("hub", False), ("gate", True)])
def test_the_offer_of_a_benny_says_whether_the_failure_raises_an_alert(node, warned):
    ada = inside(hacker(bennies=1), at=node).table.seat("ada")
    ada.act("investigate")
    ada.rolls("3")
    assert ("That raises an alert." in ada.prompts[0].question) == warned
