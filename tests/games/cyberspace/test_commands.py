"""Rights, and the commands that they allow."""

import pytest

from tests.games.cyberspace.tables import ADMIN, PASSED, SUPER, hacker, inside, stored


def test_rights_add_only_where_they_hold():
    assert inside(at="store", session=ADMIN).adds("ada", "report") == {"Admin": 1}
    assert inside(at="gate", session=ADMIN).adds("ada", "report") == {}
    assert inside(at="store", session=ADMIN | SUPER).adds("ada", "report") == {"SuperAdmin": 2}


def test_rights_are_dropped_freely_but_only_at_an_s_node():
    assert "s-Node" in inside(at="store", session=ADMIN).offer("ada", "drop_rights").refusal
    play = inside(at="core", session=ADMIN)
    play.do("ada", "drop_rights")
    assert (play.ada.rights, play.view().consoles["ada"].moves) == ("user", 2)


def test_asking_the_wrong_node_for_super_admin_is_a_move_and_not_a_refusal():
    play = inside(known=False)
    assert play.offer("ada", "request_super_admin").cost == "action"
    play.do("ada", "request_super_admin", *PASSED)
    assert (play.ada.rights, play.alert) == ("user", 1)


def test_a_command_that_the_player_knows_to_be_illegal_says_so():
    assert inside().offer("ada", "deactivate", node="hub").cost == "illegal without Admin"


@pytest.mark.parametrize(
    ("at", "session", "rulings", "penalty"),
    [
        ("hub", ADMIN, [], -3),
        ("hub", SUPER, [], -3),
        ("hub", SUPER, ["remote"], -2),
        ("core", SUPER, [], -2),
    ],
)
def test_remote_access(at, session, rulings, penalty):
    nodes = {name: {"type": "d"} for name in "ABC"}
    links = {"Cam-A": {}, "A-B": {}, "B-C": {}}
    play = inside(at=at, session=session, nodes=nodes, links=links, rulings=rulings)
    assert play.adds("ada", "report", node="c")["Remote access"] == penalty


def test_a_secret_link_shortens_no_remote_command_until_it_is_found():
    nodes = {name: {"type": "d"} for name in "AB"}
    links = {"Cam-A": {}, "A-B": {}, "Hub-B": {"secret": True}}
    play = inside(session=ADMIN, nodes=nodes, links=links)
    play.do("ada", "report", "Report: 9", node="b")
    assert play.sums["Report"]["Remote access"] == -2


def test_an_s_nodes_own_admin_counts_the_links_to_its_data():
    far = {"nodes": {"Far": {"type": "b"}}, "links": {"Store-Far": {}}}
    play = inside(session=ADMIN, data=stored(at="Far"), **far)
    assert play.adds("ada", "copy") == {"Remote access": -1, "Admin": 1}


@pytest.mark.parametrize(
    ("node", "alert", "dice"),
    [
        ("hub", 0, []),
        ("hub", 1, ["Report: 4"]),
        ("core", 0, ["Report: 4"]),
        ("gate", 1, ["Report: 4", "System: 3"]),
    ],
)
def test_commands_as_the_books_summary_has_them(node, alert, dice):
    play = inside(at=node, alert=alert, rulings=["command-roll"])
    play.do("ada", "report", *dice)
    assert "reports that" in play.feed()


@pytest.mark.parametrize("adjustable", [True, False])
def test_only_a_choke_that_is_not_hardwired_can_be_opened(adjustable):
    play = inside(
        session=ADMIN, links={"Port-Hub": {"bandwidth": "poor", "adjustable": adjustable}}
    )
    play.do("ada", "link_status", "Link Status: 5", node="port")
    play.next_round()
    assert ("hardwired" in play.offer("ada", "open_choke").refusal) != adjustable
    if adjustable:
        play.do("ada", "open_choke", "Open the choke: 5")
        assert play.adds("ada", "search") == {}


def test_switching_a_node_alerts_and_lands_at_the_end_of_the_next_round():
    play = inside(hacker(), hacker("Bo"), session=ADMIN)
    play.do("ada", "deactivate", "Deactivate: 4", *PASSED, node="cam")
    play.gm("put", target="bo", node="cam")
    play.next_round()
    assert (play.alert, play.run.network.nodes["cam"].active) == (1, True)
    play.next_round()
    assert (play.run.network.nodes["cam"].active, play["bo"].at) == (False, "")
    play.do("ada", "activate", "Activate: 9", "System: 2", node="cam")
    play.next_round()
    play.next_round()
    assert play.run.network.nodes["cam"].active


def test_a_hardwired_node_cannot_be_switched():
    play = inside(session=ADMIN, nodes={"Cam": {"hardwired": True}})
    play.do("ada", "deactivate", node="cam")
    assert (play.run.orders, play.alert) == ([], 0)


@pytest.mark.parametrize(
    ("how", "dice", "rounds"), [("orderly", ["Rounds: 3"], 4), ("emergency", [], 2)]
)
def test_an_s_node_waits_for_its_b_nodes(how, dice, rounds):
    play = inside(at="core")
    play.gm("shut_down", *dice, node="hub", how=how)
    for _ in range(rounds):
        assert play.run.network.nodes["hub"].active
        play.next_round()
    assert not play.run.network.nodes["hub"].active


def test_level_five_shuts_everything_down_unless_a_super_admin_reverses_it():
    play = inside(at="core", session=SUPER)
    play.gm("raise_alert", "Rounds: 2", offender="gm", at_least=5)
    assert len(play.view().pending) == 6
    play.do("ada", "countermand", "Countermand: 9", "System: 3", node="core")
    assert play.run.orders == []


def test_only_a_super_admin_reverses_a_shutdown_that_a_friend_has_ordered():
    play = inside(hacker(), hacker("Bo"), at="core", session=SUPER | {"challenged": True})
    play.do("ada", "deactivate", "Deactivate: 9", "Rounds: 2", node="core")
    assert play.offer("bo", "countermand", node="core").cost == "illegal without SuperAdmin"


def test_at_level_four_the_network_sheds_what_it_can_spare():
    play = inside(alert=4, nodes={"Port": {"essential": False}})
    play.next_round()
    play.next_round()
    assert (play.ada.at, play.run.outcome) == ("", "won")


def test_a_super_admin_ends_an_alert_lifts_a_suspension_and_lowers_the_load():
    play = inside(alert=3, session=SUPER | {"suspended": True})
    play.do("ada", "cancel_alert", "Turn off: 7", "System: 3")
    play.do("ada", "lift_suspension", "Lift: 4", "Challenge: 2")
    assert (play.alert, play.ada.session.suspended) == (0, False)
    play.hands["ada"] = ["AS"]
    play.do("ada", "lower_load", "Lower: 4", *PASSED)
    assert (play.alert, play.run.network.load) == (1, "moderate")
    play.next_round()
    assert play.run.network.load == "light"
