"""Waypoints, teleports and flight paths."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sites import avatar, offer, pass_seconds, seated, tower, where
from tests.games.cyberdiving.tables import asked, diver, fight, hunter, rolls, row


def with_waypoint(kind, **door):
    """It is at B, on a layer that takes an Employee Badge."""
    return tower("employee-badge", places={"B": {"waypoint": kind}}, **door)


def test_teleport_goes_to_a_waypoint_once_it_has_been_visited():
    table, kira = seated(diver("teleport"), **with_waypoint("public"))
    assert not offer(kira, "teleport")

    kira.act("go", to="c")
    assert offer(kira, "teleport", to="b").cost == "1 action · Sig +2"
    kira.act("teleport", to="b")

    assert where(table) == "B"


def test_a_corporate_waypoint_takes_a_credential_and_pings_a_spoof():
    table, kira = seated(diver("teleport", "spoof"), **with_waypoint("corporate"))
    kira.act("go", to="c")
    with pytest.raises(Objection, match="needs a credential"):
        kira.act("teleport", to="b")

    kira.act("spoof", credential="employee-badge")
    rolls(table, "Spoof", 20)
    kira.act("teleport", to="b")

    assert "ping" in asked(table)


def test_a_corporate_waypoint_asks_nothing_of_a_true_credential():
    staff = diver("teleport", credentials=["employee-badge"])
    table, kira = seated(staff, **with_waypoint("corporate"))
    kira.act("go", to="c")

    kira.act("teleport", to="b")

    assert (where(table), asked(table)) == ("B", "")


def test_a_hidden_waypoint_has_to_be_searched_for():
    table, kira = seated(diver("teleport", start="B"), **with_waypoint("hidden"))
    assert "waypoint" not in kira.view.places["b"].features
    assert offer(kira, "log_out").refusal

    kira.act("search")
    rolls(table, "Search", 4)
    kira.act("go", to="c")

    assert offer(kira, "teleport", to="b")


def test_three_personal_waypoints_at_most():
    table, kira = seated(diver("waypoint-marker", "teleport"))
    for place in "bcd":
        kira.act("mark_waypoint")
        kira.act("go", to=place)

    with pytest.raises(Objection, match="At most 3"):
        kira.act("mark_waypoint")
    kira.act("teleport", to="a")
    assert where(table) == "A"


def test_personal_waypoints_last_until_jacking_out():
    table, kira = seated(diver("waypoint-marker", "teleport"), diver(name="Moss"))
    table.seat("moss").act("jack_in")
    kira.act("mark_waypoint")
    kira.act("log_out")
    pass_seconds(table.seat("moss"), 3)

    kira.act("jack_in")

    assert avatar(table).inside
    assert not avatar(table).session.markers


def test_gate_jump_goes_to_a_gateway_that_has_been_seen_but_not_through_it():
    table, kira = seated(diver("gate-jump", start="B"), **tower(gateway="turnpike"))
    assert not offer(kira, "gate_jump")

    table, kira = seated(diver("gate-jump", credentials=["day-pass"]), **tower(gateway="turnpike"))
    kira.act("go", to="c")
    kira.act("gate_jump")

    assert where(table) == "A"


def test_teleporting_back_inside_is_still_past_the_firewall_whatever_secret_way_there_is():
    site = tower(firewall=2)
    site["links"].append({"from": "A", "to": "C", "secret": True})
    table, kira = seated(diver("waypoint-marker", "teleport"), **site)
    kira.act("go", to="c")
    kira.act("mark_waypoint")
    kira.act("end_turn")
    rolls(table, "Scan", 6)
    kira.act("go", to="a")

    kira.act("teleport", to="c")
    kira.act("end_turn")

    assert "Scan of Kira" in asked(table)


def test_a_hunter_knows_only_where_a_teleporting_diver_stood():
    site = row("A", "B", "C", "D", feet=40)
    site["places"][0]["waypoint"] = "public"
    table = fight(hunter("net", "B"), diver("teleport"), **site)
    table.gm.act("put", target="kira", place="c")
    table.gm.act("put", target="net", place="d")

    table.seat("kira").act("teleport", to="a")

    assert table.state.ice["net"].heading.on == "c"


def railway(credential=None, **leg):
    """A flight path runs from A by way of B to C, and only its ends are waypoints."""
    ends = {name: {"waypoint": "public"} for name in "AC"}
    site = tower(credential, places=ends, feet=200)
    site["links"] += [
        {"from": "A", "to": "B", "way": "flight-path"},
        {"from": "B", "to": "C", "way": "flight-path"} | leg,
    ]
    return site


def test_a_flight_path_takes_1d4_seconds_and_no_action():
    table, kira = seated(**railway())

    kira.act("ride", to="c")
    rolls(table, "Seconds in flight", 3)

    # She boards in second 1, flies for three more, and has the turn in the fifth.
    assert (where(table), table.state.second) == ("C", 5)


def test_whoever_gets_off_early_cannot_board_again_before_the_next_waypoint():
    table, kira = seated(**railway())

    kira.act("ride", to="b")
    rolls(table, "Seconds in flight", 1)

    assert where(table) == "B"
    assert not offer(kira, "ride")


def test_a_flight_path_runs_only_on_layers_that_the_diver_is_cleared_for():
    _, kira = seated(**railway("day-pass"))

    with pytest.raises(Objection, match="credential"):
        kira.act("ride", to="c")


def test_no_flight_path_runs_through_a_firewall():
    _, kira = seated(**railway(firewall=1))

    assert offer(kira, "ride", to="b")
    assert not offer(kira, "ride", to="c")


def test_nothing_attacks_a_diver_on_a_flight_path():
    table = fight(hunter("stun-baton"), **railway())

    table.seat("kira").act("ride", to="c")
    rolls(table, "Seconds in flight", 4)

    assert (where(table), asked(table)) == ("C", "")
    assert not table.state.ice["stun-baton"].detected


def test_a_hellhound_keeps_the_signature_through_a_flight():
    table = fight(hunter("hellhound"), **railway())

    table.seat("kira").act("ride", to="c")
    rolls(table, "Seconds in flight", 2)

    # Four turns at 40 ft: with it out of her sight, she has lost her place in the initiative.
    assert where(table, "hellhound") == "40 ft from B"
    assert avatar(table).damage == 0


def test_a_personal_waypoint_can_be_let_go():
    table, kira = seated(diver("waypoint-marker"))
    kira.act("mark_waypoint")
    kira.act("unmark", place="a")

    assert avatar(table).session.markers == []
