"""Paces, routes, the movement programs, and where a site limits them."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sites import offer, seated, threat, tower, where
from tests.games.cyberdiving.tables import asked, diver, ice, on, rolls, row, told


@pytest.mark.parametrize(("pace", "feet", "stealth"), [("run", 20, 12), ("sprint", 30, 10)])
def test_a_faster_pace_covers_more_ground_and_costs_cyberstealth(pace, feet, stealth):
    table, kira = seated(**row("A", "B", feet=100))

    kira.act("set_pace", pace=pace)
    assert kira.view.consoles["kira"].numbers["stealth"].value == 14
    kira.act("step", to="b")

    assert where(table) == f"{100 - feet} ft from B"
    assert kira.view.consoles["kira"].numbers["stealth"].value == stealth


def test_a_turn_has_one_move_of_10_ft_at_a_walk():
    table, kira = seated()

    kira.act("step", to="b")

    assert where(table) == "20 ft from B"
    with pytest.raises(Objection, match="move is spent"):
        kira.act("step", to="b")
    with pytest.raises(Objection, match="before moving"):
        kira.act("set_pace", pace="sprint")


def test_whoever_has_attacked_can_run_but_not_sprint():
    table, kira = seated(diver("short-blade"), ice=[ice("barrier")])
    kira.act("attack")
    rolls(table, "Damage", 1)

    kira.act("set_pace", pace="sprint")
    kira.act("step", to="b")

    assert where(table) == "10 ft from B"
    # Cyberstealth 14, less the blade's Sig of 2 and 2 for a run.
    assert kira.view.consoles["kira"].numbers["stealth"].value == 10


def test_an_action_ends_a_move_that_has_begun():
    _, kira = seated(**row("A", "B", "C", feet=5))

    kira.act("step", to="b")
    kira.act("hide")

    assert offer(kira, "step", to="c").refusal == "This second's move is spent."


def test_going_somewhere_takes_as_many_seconds_as_it_must_in_one_step():
    table, kira = seated()
    assert offer(kira, "go", to="e").cost == "120 ft · 11 s more"

    kira.act("go", to="e")

    assert (where(table), table.state.second, kira.view.acting) == ("E", 12, "kira")
    assert told(table, "kira").endswith("Kira reaches E.")


def test_going_somewhere_stops_at_the_first_sight_of_ice():
    table, kira = seated(ice=[ice("stun-baton", "E")])

    kira.act("go", to="e")

    assert (where(table), table.state.second) == ("C", 6)
    assert "Kira sees Stun Baton." in told(table, "kira")
    kira.act("go", to="e")
    assert where(table) == "E"


def test_closing_on_something_stops_within_touch():
    table, kira = seated(ice=[ice("stun-baton", "C", "dormant")])

    kira.act("approach", target="stun-baton")

    assert where(table) == "10 ft from C"


def test_a_place_that_is_not_known_cannot_be_named_until_its_way_is_seen():
    site = row("A", "B", "C", feet=100) | {"places": [{"name": name} for name in "ABC"]}
    _, kira = seated(**site)
    assert list(kira.view.places) == ["a", "b"]

    kira.act("go", to="b")

    assert offer(kira, "go", to="c")


def test_a_one_way_link_cannot_be_walked_back():
    _, kira = seated(**tower(one_way=True))

    kira.act("go", to="b")

    with pytest.raises(Objection, match="No way there"):
        kira.act("go", to="a")


@pytest.mark.parametrize(
    ("kind", "way", "takes_it"),
    [
        ("shield", "climb", False),
        *((kind, "climb", True) for kind in ("wall-climb", "double-jump", "levitate", "flight")),
        ("levitate", "shaft", False),
        ("flight", "shaft", True),
    ],
)
def test_a_climb_takes_any_locomotion_and_a_shaft_takes_flight(kind, way, takes_it):
    _, kira = seated(diver(on(kind)), **tower(way=way))

    assert bool(offer(kira, "go", to="b").refusal) != takes_it


def test_flying_up_to_layer_1_is_no_crime():
    table, kira = seated(diver(on("flight")), **tower(way="shaft"))

    kira.act("go", to="c")

    assert (where(table), threat(table)) == ("C", 0)


def test_a_shaft_to_layer_2_turns_an_intruder_back_and_flags_them():
    table, kira = seated(diver(on("flight")), **tower("guest-token", layer=2, way="shaft"))

    kira.act("go", to="b")

    assert (where(table), threat(table)) == ("A", 1)


def test_a_true_credential_allows_flight_on_its_layer():
    guest = diver(on("flight"), credentials=["guest-token"])
    table, kira = seated(guest, **tower("guest-token", layer=2, way="shaft"))

    kira.act("go", to="c")

    assert (where(table), threat(table)) == ("C", 0)


@pytest.mark.parametrize(("action", "targets"), [("step", {"to": "c"}), ("end_turn", {})])
def test_flight_on_layer_2_is_flagged_with_no_roll_moving_or_not(action, targets):
    table, kira = seated(diver(on("flight"), start="B"), **tower(layer=2))

    kira.act(action, **targets)

    assert threat(table) == 1
    assert "flagged by the ban on flight" in told(table, "kira")


@pytest.mark.parametrize(("pace", "pinged"), [("walk", False), ("run", True)])
def test_running_under_a_speed_limit_pings_with_no_d6(pace, pinged):
    site = tower(firewall=1, places={"C": {"speed_limit": True}})
    table, kira = seated(diver(start="B"), **site)

    table.gm.edit("divers.kira.session.pace", pace)
    kira.act("step", to="c")

    assert ("ping" in asked(table)) == pinged


def test_turbo_doubles_one_seconds_move_for_no_action():
    table, kira = seated(diver("turbo"))

    kira.act("turbo")
    kira.act("step", to="b")

    assert (where(table), kira.view.consoles["kira"].actions) == ("10 ft from B", 2)
    assert offer(kira, "turbo").refusal
    kira.act("end_turn")
    assert kira.view.consoles["kira"].feet == 10


def test_a_lightcycle_goes_50_ft_with_2_more_dodge_and_a_sig_of_3():
    table, kira = seated(diver("lightcycle"))

    kira.act("summon_lightcycle")
    assert kira.view.consoles["kira"].numbers["dodge"].value == 17
    kira.act("step", to="e")

    numbers = kira.view.consoles["kira"].numbers
    assert where(table) == "10 ft from C"
    assert (numbers["dodge"].value, numbers["stealth"].value) == (19, 11)


def test_dismissing_a_lightcycle_does_not_hide_this_seconds_ride():
    _, kira = seated(diver("lightcycle"))
    kira.act("summon_lightcycle")
    kira.act("end_turn")

    kira.act("step", to="e")
    kira.act("dismiss_lightcycle")

    assert kira.view.consoles["kira"].numbers["stealth"].value == 11
    kira.act("end_turn")
    assert kira.view.consoles["kira"].numbers["stealth"].value == 14
    assert kira.view.consoles["kira"].feet == 10


def test_the_gm_can_let_a_held_diver_move_for_one_second():
    table, kira = seated()
    table.gm.act("afflict", target="kira", condition="immobilised", seconds=9)
    with pytest.raises(Objection, match="immobilised"):
        kira.act("go", to="b")

    table.gm.allow("kira")

    assert where(table) == "20 ft from B"


def test_the_gm_can_allow_a_second_move():
    table, kira = seated()
    kira.act("step", to="b")

    table.gm.force("step", "kira", {"to": "b"})

    assert (where(table), table.state.second) == ("10 ft from B", 1)


def test_a_stunned_deck_drops_the_lightcycle():
    table, kira = seated(diver("lightcycle"))
    kira.act("summon_lightcycle")

    table.gm.act("afflict", target="kira", condition="deck-stunned", seconds=3)
    kira.act("end_turn")

    assert kira.view.consoles["kira"].feet == 10
