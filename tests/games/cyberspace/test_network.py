"""Getting in, moving about, and giving commands."""

import pytest

from nightdeck.errors import Objection
from tests.games.cyberspace.tables import hacker, inside, outside

ADMIN = {"admin_of": ["hub"]}
SUPER = {"super_admin": True}
PASSED = "Challenge: 9", "System: 1"


def stored(**features):
    return [{"name": "Files", "at": "Store"} | features]


# Getting in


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


# Moving


def test_a_card_is_a_move_and_an_action_or_two_moves():
    play = inside(hacker(), hacker("Bo"))
    play.do("ada", "move", node="store")
    assert play.view().consoles["ada"].can_act
    play.do("ada", "move", node="hub")
    assert play.view().acting == "bo"


@pytest.mark.parametrize(
    ("kind", "alert", "rulings", "dice"),
    [
        ("s", 0, [], []),
        ("s", 1, [], ["Leave: 4"]),
        *((kind, 0, [], ["Leave: 4"]) for kind in ("x", "l", "vr")),
        *((kind, 1, [], ["Leave: 4", "System: 3"]) for kind in ("x", "l", "vr")),
        ("x", 0, ["exit-roll"], ["Leave: 4", "System: 3"]),
    ],
)
def test_what_leaving_a_node_takes(kind, alert, rulings, dice):
    gate = {"type": kind}
    play = inside(
        at="gate",
        alert=alert,
        nodes={"Gate": gate},
        rulings=rulings,
        session={"entry": "gate", "clean_tap": True},
    )
    play.do("ada", "move", *dice, node="core")
    assert play.ada.at == "core"


def test_a_suspended_move_is_contested_and_takes_the_card():
    play = inside(hacker(), hacker("Bo"), session={"suspended": True})
    play.do("ada", "move", "Leave: 7", "System: 4", node="store")
    assert (play.sums["Leave"], play.view().acting) == ({"Suspended": -2}, "bo")


def test_lag_adds_up_and_only_the_worst_bandwidth_counts():
    relays = {"Gate": {"type": "l", "distance": "earth"}, "Far": {"type": "l", "distance": "mars"}}
    links = {"Port-Hub": {"bandwidth": "limited"}, "Gate-Far": {"bandwidth": "weak"}}
    play = inside(at="far", nodes=relays, links=links)
    assert play.adds("ada", "search") == {"Bandwidth": -4, "Lag": -12}


@pytest.mark.parametrize(("die", "penalty"), [(4, 0), (6, -2), (8, -4), (10, -6), (12, -8)])
def test_a_biometric_check(die, penalty):
    play = inside(at="gate", nodes={"Gate": {"type": "xb", "die": die}})
    assert sum(play.adds("ada", "move", node="core").values()) == penalty
    assert play.adds("ada", "examine", node="gate") == {}


def test_a_biometric_check_hits_whatever_is_rolled_within_its_node():
    scanner, ice = {"Gate": {"type": "xb", "die": 8}}, [{"name": "Ice", "at": ["Gate"]}]
    play = inside(nodes=scanner, ice=ice)
    play.do("ada", "move", "Challenge: 11", "System: 1", node="gate")
    assert play.sums["Challenge"] == play.adds("ada", "tunnel") == {"Biometric check": -4}


def test_a_biometric_check_does_not_hit_a_command_from_afar():
    play = inside(at="core", session=SUPER, nodes={"Gate": {"type": "xb", "die": 8}})
    assert play.adds("ada", "report", node="gate") == {"SuperAdmin": 2}


def test_a_biometric_check_is_not_shown_before_its_node_is_known():
    play = inside(at="gate", known=False, nodes={"Gate": {"type": "xb", "die": 8}})
    assert play.adds("ada", "tunnel") == play.adds("ada", "hide") == {}


def test_staying_hidden_is_a_stealth_roll_like_any_other():
    nodes = {"Port": {"grade": "makeshift"}, "Hub": {"type": "l"}, "Gate": {"type": "xb"}}
    play = inside(at="gate", alert=1, session={"mode": "bluffing"}, nodes=nodes)
    play.do("ada", "hide", "Hide: 9", "Stay hidden: 9", "System: 1")
    adds = {"Makeshift access": -1, "Lag": -1, "Bluffing": 1, "Biometric check": -2}
    assert play.sums["Stay hidden"] == adds


def test_makeshift_access_hits_even_a_soak_and_lag_only_skills():
    nodes = {"Port": {"grade": "makeshift"}, "Hub": {"type": "l"}}
    play = inside(hacker(bennies=1), at="gate", nodes=nodes)
    play.gm("deal_damage", "soak", "Soak: 5", target="ada", damage=10)
    assert play.sums["Soak"] == {"Makeshift access": -1}


def test_a_restriction_lifts_after_one_command_and_returns_on_reentry():
    play = inside(nodes={"Hub": {"restricted": True}})
    play.do("ada", "report", "Report: 7", node="hub")
    assert (play.sums["Report"], play.adds("ada", "report")) == ({"Restricted node": -2}, {})
    play.do("ada", "move", node="store")
    play.do("ada", "move", node="hub")
    assert play.adds("ada", "report") == {"Restricted node": -2}


def test_a_tunnel_is_free_to_its_maker_and_takes_stealth_from_an_equal():
    play = inside(hacker(), hacker("Bo"))
    play.do("ada", "tunnel", "Tunnel: 7", "System: 3", node="core")
    play.do("ada", "move", node="core")
    play.do("bo", "move", "Enter the tunnel: 4", node="core")
    assert (play.ada.at, play["bo"].at) == ("core", "core")


def test_a_secret_link_takes_a_raise_to_find():
    play = inside(known=False, links={"Hub-Core": {"secret": True}})
    play.do("ada", "examine", "Examine: 7", node="hub")
    assert len(play.view().links) == 4
    play.do("ada", "examine", "Examine: 9", node="hub")
    assert len(play.view().links) == 5


@pytest.mark.parametrize(("rulings", "dice"), [([], ["System: 2"]), (["examine"], [])])
def test_a_node_can_be_examined_from_next_door(rulings, dice):
    play = inside(rulings=rulings)
    play.do("ada", "examine", "Examine: 7", *dice, node="gate")
    assert play.sums["Examine"] == {"From next door": -2}


def test_breaking_a_barrier_raises_the_highest_alert():
    play = inside(nodes={"Hub": {"barrier": 7}}, network={"levels": [1, 2]})
    with pytest.raises(Objection, match="Barrier"):
        play.do("ada", "move", node="gate")
    play.do("ada", "break_barrier", "Attack: 9", "Damage: 6")
    play.do("ada", "break_barrier", "Attack: 2", "Damage: 7", *PASSED)
    assert (play.alert, play.offer("ada", "break_barrier")) == (2, None)


@pytest.mark.parametrize(
    ("trap", "plain"), [("power-filter", "s"), ("power-choke", "s"), ("worm-hole", "b")]
)
def test_a_trap_looks_exactly_like_what_it_imitates(trap, plain):
    views = []
    for pit in {"trap": trap}, {"type": plain, "controller": "Core"}:
        play = inside(nodes={"Pit": pit | {"controller": "Core"}}, links={"Hub-Pit": {}})
        play.do("ada", "examine", "Examine: 7", node="pit")
        views.append((play.view(), play.feed()))
    assert views[0] == views[1]


@pytest.mark.parametrize(
    ("harsh", "die", "adds"), [(False, "d6", {}), (True, "d4", {"Untrained": -2})]
)
def test_a_power_filter_holds_dice_down(harsh, die, adds):
    play = inside(nodes={"Pit": {"trap": "power-filter", "harsh": harsh}}, links={"Hub-Pit": {}})
    play.do("ada", "move", node="pit")
    assert play.offer("ada", "search").check.dice[0].name == f"skill {die}"
    assert (play.adds("ada", "search"), play.view().nodes["pit"].trap) == (adds, True)


def test_a_worm_hole_takes_slots_until_the_next_jack_in():
    armed = hacker(slots=8, programs=["guts", "weapon-d6"])
    play = inside(
        armed,
        hacker("Bo"),
        nodes={"Pit": {"trap": "worm-hole", "rating": 2}},
        links={"Hub-Pit": {}},
    )
    play.do("ada", "move", node="pit")
    assert play.ada.offline == ["weapon-d6"]
    play.do("ada", "jack_out")
    assert play.ada.offline == []


@pytest.mark.parametrize(
    ("rulings", "skill", "die"), [([], "climbing", 12), (["vr-traits"], "notice", 8)]
)
def test_a_virtual_reality(rulings, skill, die):
    lounge = {"Gate": {"type": "vr", "strangeness": 2}}
    play = inside(hacker(skills={"Climbing": 12}), at="gate", nodes=lounge, rulings=rulings)
    play.do("ada", "enter_vr", "Leave: 4")
    check = play.table.seat("ada").preview(skill=skill)
    assert (check.dice[0].name, check.parts[0].effect) == (f"skill d{die}", "-2")
    assert play.offer("ada", "move") is None


def test_a_strange_world_hits_an_attack_too():
    lounge, ice = {"Gate": {"type": "vr", "strangeness": 2}}, [{"name": "Ice", "at": ["Gate"]}]
    play = inside(at="gate", nodes=lounge, ice=ice, session={"in_vr": True})
    assert play.adds("ada", "attack") == {"Strange world": -2}


# Rights and commands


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


# Data


def test_data_is_found_then_decrypted_then_copied():
    play = inside(at="store", known=False, data=stored(encryption=8, contents="All of it."))
    assert play.offer("ada", "copy") is None
    play.do("ada", "investigate", "Investigate: 4")
    play.next_round()
    assert "Decrypt it first" in play.offer("ada", "copy").refusal
    play.do("ada", "decrypt", "Decrypt: 7", "Encryption: 5")
    play.do("ada", "copy", "Copy: 4")
    assert "Ada has Files. All of it." in play.feed()


@pytest.mark.parametrize(
    ("features", "dice"),
    [
        ({}, ["Edit: 4"]),
        ({"streaming": True}, ["Edit: 6"]),
        ({"streaming": True, "watched": True}, ["Edit: 6", "System: 3"]),
    ],
)
def test_editing_takes_stealth(features, dice):
    play = inside(hacker(edges=["hacker"]), at="store", data=stored(**features))
    play.do("ada", "edit_data", *dice)
    assert play.sums["Edit"] == ({"Streaming": -2} if features else {})
    assert play.run.network.data["files"].edited


@pytest.mark.parametrize(("rulings", "at_once"), [([], False), (["delay"], True)])
def test_when_a_deletion_lands(rulings, at_once):
    play = inside(at="store", data=stored(), rulings=rulings)
    play.do("ada", "move_data", "Move out: 4")
    files = play.run.network.data["files"]
    assert (files.copied, files.deleted) == (True, at_once)


@pytest.mark.parametrize(("roll", "told"), [(4, "some command here"), (9, "attached to Delete")])
def test_investigation_spots_an_attached_alert(roll, told):
    play = inside(at="store", known=False, nodes={"Store": {"alerts": ["delete"]}})
    play.do("ada", "investigate", f"Investigate: {roll}")
    assert told in play.feed()
    play.do("ada", "delete", "Delete: 4", *PASSED)
    assert (play.alert, len(play.run.orders)) == (1, 1)


def test_moving_data_out_trips_an_alert_that_is_attached_to_delete():
    play = inside(at="store", data=stored(), nodes={"Store": {"alerts": ["delete"]}})
    play.do("ada", "move_data", "Move out: 5", *PASSED)
    assert play.alert == 1


def test_a_security_lock_wipes_its_data_on_a_failure():
    play = inside(at="store", data=stored(encryption=4, lock="wipe"))
    play.do("ada", "decrypt", "Decrypt: 9", *PASSED)
    assert play.sums["Decrypt"] == {"Security Lock": -6}
    assert play.run.network.data["files"].deleted


def test_an_administrator_countermands_with_two_for_each_level_above():
    play = inside(
        at="store", alert=1, data=stored(), administrators=[{"name": "Sysop", "called_at": 1}]
    )
    play.do("ada", "delete", "Delete: 7", "System: 2", data="files")
    play.next_round("Countermand: 3", "Lockpicking: 4")
    assert play.sums["Countermand"] == {"Authority": 4, "Remote access": -2}
    assert play.run.orders == []


@pytest.mark.parametrize(("session", "illegal"), [({}, ["deactivate"]), (ADMIN, [])])
def test_the_view_says_which_commands_are_illegal(session, illegal):
    """Switching a node off takes an Admin, and anyone may ask for a Report."""
    play = inside(session=session)
    offers = [play.offer("ada", name, node="hub") for name in ("report", "deactivate", "examine")]
    assert [offer.name for offer in play.view().illegal(offers)] == illegal
