"""Where ICE goes when it is left to itself."""

import pytest

from tests.games.cyberdiving.sites import already_at, seated, threat, where
from tests.games.cyberdiving.tables import asked, diver, fight, hunter, ice, ready, rolls, row, told


def track(table, id, seconds):
    """Where it is after each second."""
    places = []
    for _ in range(seconds):
        table.seat("kira").act("end_turn")
        places.append(where(table, id))
    return places


def cellar(*links, feet=20):
    """Kira is at Door, a layer above places joined by links such as "AB"."""
    names = dict.fromkeys("".join(links))
    return {
        "places": [{"name": "Door"}, *({"name": name, "layer": -1} for name in names)],
        "links": [
            *({"from": a, "to": b, "feet": feet} for a, b in links),
            {"from": "Door", "to": "A"},
        ],
    }


def botch_a_spoof(table):
    table.seat("kira").act("spoof", credential="day-pass")
    rolls(table, "Spoof", 1)
    table.seat("kira").act("end_turn")
    rolls(table, "Trace", 18)


def test_a_guard_stands():
    table, _ = seated(ice=[ice("stun-baton", "B")], **cellar("AB"))

    assert track(table, "stun-baton", 2) == ["B", "B"]


def test_a_patrol_walks_its_loop_at_its_speed():
    patrol = ice("stun-baton", "A", "patrol", route=["C", "D"])
    table, _ = seated(ice=[patrol], **cellar("AB", "BC", "BD"))

    assert track(table, "stun-baton", 7) == list("BCBDBAB")


def test_a_patrol_does_not_pause_at_a_stop():
    patrol = ice("stun-baton", "A", "patrol", route=["B"])
    table, _ = seated(ice=[patrol], **cellar("AB", feet=15))

    assert track(table, "stun-baton", 3) == ["5 ft from B", "5 ft from B", "A"]


def test_a_patrol_with_no_route_searches_its_whole_layer_depth_first_and_starts_again():
    table, _ = seated(ice=[ice("stun-baton", "A", "patrol")], **cellar("AB", "AD", "BC"))

    assert track(table, "stun-baton", 7) == list("BCBADAB")


@pytest.mark.parametrize("post", ["patrol", "search"])
def test_ice_with_nowhere_to_go_stays(post):
    site = row("Door") | {"places": [{"name": "Door"}, {"name": "Cell"}]}
    table, _ = seated(ice=[ice("stun-baton", "Cell", post)], **site)

    assert track(table, "stun-baton", 2) == ["Cell", "Cell"]


def test_a_patrol_that_comes_into_sight_stops_a_wait():
    table, kira = seated(ice=[ice("watchdog", "E", "patrol", route=["A"])])

    kira.act("wait")

    assert (where(table, "watchdog"), table.state.second) == ("C", 7)


def test_a_hunter_closes_to_10_ft_and_attacks():
    table = fight(hunter("stun-baton", "B"))

    table.seat("kira").act("end_turn")

    assert (where(table, "stun-baton"), asked(table)) == ("20 ft from B", "Attack")


def test_a_hunter_goes_for_the_nearest_diver_that_it_has_detected():
    both = ice("stun-baton", "C", "search", hunts=["Kira", "Moss"])
    table = ready(diver(start="B"), diver(name="Moss", start="C"), ice=[both])
    table.seat("kira").act("jack_in")
    rolls(table, "Initiative", 6, "Initiative", 1)
    table.seat("moss").act("jack_in")

    table.seat("kira").act("end_turn")

    assert "Stun Baton attacks Moss." in told(table)


def test_an_outrun_hunter_makes_for_the_last_place_that_it_had_the_diver():
    table = fight(hunter("net", "B"), diver(start="C"))
    kira = table.seat("kira")
    kira.act("set_pace", pace="sprint")

    kira.act("step", to="e")

    net = table.state.ice["net"]
    assert (net.detected, table.state.site.where(net.heading)) == ([], "5 ft from D")


def test_a_hellhound_cannot_be_outrun_and_follows_between_layers():
    table = fight(hunter("hellhound"), **cellar("AB", feet=200) | {"entry": "A"})
    table.gm.act("put", target="hellhound", place="b")
    table.gm.act("put", target="kira", place="door")

    assert track(table, "hellhound", 5)[-1] == "Door"
    assert asked(table) == "Attack"


def test_woken_ice_goes_to_the_last_known_spot_and_searches_from_there():
    site = cellar("AB", "BC", "AD", feet=60)
    site["entry"] = "A"
    table, _ = seated(diver("spoof"), ice=[ice("tracer", "C", "dormant")], **site)
    botch_a_spoof(table)

    table.gm.act("put", target="kira", place="door")

    assert track(table, "tracer", 8)[1::2] == list("BABC")


def test_a_fresh_alarm_turns_searching_ice_toward_it():
    searcher = ice("stun-baton", "D", "search")
    site = row("A", "B", "C", "D", "E", feet=100)
    table, _ = seated(diver("spoof", start="E"), ice=[searcher], **site)
    assert track(table, "stun-baton", 1) == ["20 ft from D"]

    botch_a_spoof(table)

    assert where(table, "stun-baton") == "D"


@pytest.mark.parametrize(("level", "layer"), [(2, -1), (5, 0)])
def test_ice_leaves_its_layer_only_from_threat_5(level, layer):
    table, kira = seated(diver("spoof"), ice=[ice("net", "A", "search")], **cellar("AB"))
    already_at(table, level)

    kira.act("spoof", credential="day-pass")
    rolls(table, "Spoof", 1)
    kira.act("end_turn")

    assert table.gm.view.cards["net"].layer == layer


def test_ice_stands_down_once_the_only_known_intruder_has_escaped():
    divers = diver("spoof"), diver(name="Moss")
    table, kira = seated(*divers, ice=[ice("net", "E", "dormant")])
    moss = table.seat("moss")
    botch_a_spoof(table)
    moss.act("jack_in")
    moss.act("wait")

    kira.act("log_out")
    moss.act("wait")

    assert (where(table, "net"), table.state.ice["net"].state, threat(table)) == ("E", "guard", 2)
