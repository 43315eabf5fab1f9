"""The ways in and out of a site."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sites import avatar, offer, seated, tower
from tests.games.cyberdiving.tables import diver, fight, hunter, on, rolls


def with_moss(*programs, **scenario):
    """Moss stays inside, waiting, so that the clock runs on after Kira leaves."""
    table, kira = seated(diver(*programs), diver(name="Moss"), **scenario)
    table.seat("moss").act("jack_in")
    return table, kira


def test_a_safe_logout_takes_three_seconds_and_costs_nothing():
    table, kira = seated()

    kira.act("log_out")

    assert (avatar(table).left_at, avatar(table).body.damage) == (3, 0)
    assert avatar(table).dazed_until is None


def test_a_second_with_a_move_in_it_does_not_count_toward_a_logout():
    table, kira = seated()

    kira.act("step", to="b")
    kira.act("log_out")

    assert avatar(table).left_at == 4


@pytest.mark.parametrize(("place", "allowed"), [({}, False), ({"waypoint": "public"}, True)])
def test_off_layer_0_a_safe_logout_takes_a_waypoint(place, allowed):
    _, kira = seated(diver(start="B"), **tower(places={"B": place}))

    assert ("log_out" in kira.actions) == allowed


def test_a_personal_waypoint_is_a_place_to_log_out():
    table, kira = seated(diver("waypoint-marker", start="B"), **tower())

    kira.act("mark_waypoint")
    kira.act("log_out")

    assert avatar(table).how_left == "logs out"


def test_a_miss_lets_a_logout_go_on_and_a_hit_starts_it_again():
    table = fight(hunter("stun-baton"), diver(on("shield", 6)))
    kira = table.seat("kira")

    kira.act("log_out")
    rolls(table, "Attack", 1, "Dodge", 20)
    assert offer(kira, "log_out").cost == "2 idle seconds"
    kira.act("log_out")
    rolls(table, "Attack", 20, "Dodge", 1, "Damage", 1)

    assert offer(kira, "log_out").cost == "3 idle seconds"


def test_a_net_in_the_last_second_spoils_a_logout_but_not_an_emergency_jack_out():
    table = fight(hunter("net"))
    kira = table.seat("kira")
    for _ in range(2):
        kira.act("log_out")
        rolls(table, "Attack", 1, "Dodge", 20)

    kira.act("log_out")
    rolls(table, "Attack", 20, "Dodge", 1, "netted", 4)

    assert "netted" in offer(kira, "log_out").refusal
    assert "jack_out" in kira.actions


def locked():
    table = fight(hunter("spider"), friends=[{"name": "Tam"}])
    table.seat("kira").act("end_turn")
    return rolls(table, "Attack", 20, "Dodge", 1, "Damage", 1)


def test_a_lock_bars_every_way_out():
    table = locked()

    for seat, action in [("kira", "log_out"), ("kira", "jack_out"), ("tam", "pull_plug")]:
        with pytest.raises(Objection, match="A Lock bars"):
            table.seat(seat).act(action)


def test_the_gm_can_allow_a_locked_diver_to_log_out():
    table = locked()

    table.gm.force("log_out", "kira")

    assert avatar(table).how_left == "logs out"


def test_a_logout_that_the_gm_allows_an_unconscious_diver_comes_to_an_end():
    table, _ = seated(goal={"seconds": 1})
    table.gm.edit("divers.kira.subdual", 40)
    table.gm.act("end_turn", "kira")

    table.gm.force("log_out", "kira")

    assert avatar(table).left_at == 4


@pytest.mark.parametrize(("rulings", "body", "avatars"), [([], 5, 0), (["jack-out=avatar"], 0, 5)])
def test_an_emergency_jack_out_is_instant_and_costs_1d6_hp(rulings, body, avatars):
    table, kira = seated(diver(start="B"), rulings=rulings, **tower())

    kira.act("jack_out")
    rolls(table, "feedback", 5, "dazed", 1)

    assert avatar(table).left_at == 1
    assert (avatar(table).body.damage, avatar(table).damage) == (body, avatars)


def test_a_dazed_diver_waits_1d4_seconds_to_jack_in_again_with_a_whole_avatar():
    table, kira = with_moss()
    table.gm.edit("divers.kira.damage", 30)
    kira.act("jack_out")
    rolls(table, "feedback", 1, "dazed", 2)

    table.seat("moss").act("end_turn")
    with pytest.raises(Objection, match="dazed"):
        kira.act("jack_in")
    table.seat("moss").act("end_turn")
    kira.act("jack_in")

    assert (table.state.second, avatar(table).inside, avatar(table).damage) == (4, True, 0)


def test_a_forced_disconnect_leaves_the_deck_needing_a_reboot():
    table = fight(hunter("tracer"), diver(), diver(name="Moss"))
    table.seat("moss").act("jack_in")
    table.gm.edit("divers.kira.damage", 39)

    table.seat("kira").act("end_turn")
    rolls(table, "Attack", 20, "Dodge", 1, "Damage", 1, "Stun", 7)

    assert "reboot" in offer(table.seat("kira"), "jack_in").refusal


def test_an_unconscious_diver_reaches_for_the_cable_once_a_second():
    table, kira = seated()
    table.gm.edit("divers.kira.subdual", 40)

    kira.act("jack_out")
    rolls(table, "Reach for the cable", 6)
    assert (avatar(table).inside, table.state.second) == (True, 2)
    kira.act("jack_out")
    rolls(table, "Reach for the cable", 7, "feedback", 1, "dazed", 1)

    assert not avatar(table).inside
