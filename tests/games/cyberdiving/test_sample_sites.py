"""The shipped scenarios keep to the book's two site tables."""

import pytest

import nightdeck
from tests.games.cyberdiving.sites import avatar

# By layer: the least credential, whether the way on to it is firewalled, and its ICE.
ANY, BLACK = "any", "black"
ZENDAI = {
    6: ("root-token", False, BLACK),
    5: ("executive-pass", False, ANY),
    4: ("manager-key", False, ANY),
    3: ("employee-badge", False, ANY),
    2: ("guest-token", True, ANY),
    1: ("day-pass", True, None),
    0: (None, False, ANY),
    -1: ("employee-badge", True, ANY),
    -2: ("employee-badge", False, "tracer"),
    -3: ("employee-badge", False, None),
    -4: ("root-token", False, BLACK),
}
OVERDRAW = {
    2: ("executive-pass", True, "watchdog"),
    1: ("day-pass", True, None),
    0: (None, False, "stun-baton"),
    -1: ("employee-badge", False, ANY),
    -2: ("employee-badge", False, "tracer"),
    -3: ("executive-pass", False, BLACK),
}
SITES = pytest.mark.parametrize(("name", "book"), [("zendai", ZENDAI), ("overdraw", OVERDRAW)])


def loaded(name):
    return nightdeck.load(f"cyberdiving/{name}").state


def ice_on(state, layer):
    return [each for each in state.ice.values() if state.site.layer_of(each.at).number == layer]


@SITES
def test_each_layer_takes_the_books_credential(name, book):
    layers = loaded(name).site.layers.values()

    assert {it.number: it.credential for it in layers} == {n: row[0] for n, row in book.items()}


@SITES
def test_the_layers_that_the_book_firewalls_are_firewalled(name, book):
    site = loaded(name).site

    walled = {site.places[link.end].layer for link in site.links.values() if link.firewall}

    assert walled >= {number for number, (_, firewalled, _) in book.items() if firewalled}


@SITES
def test_each_layer_has_the_ice_that_the_book_gives_it(name, book):
    state = loaded(name)
    for layer, (_, _, wanted) in book.items():
        profiles = [each.profile for each in ice_on(state, layer)]
        kinds = {kind for it in profiles for kind in (it.family, BLACK if it.lethal else ANY)}
        assert wanted is None or wanted in kinds, layer


@SITES
def test_each_seal_takes_the_credential_of_the_layer_behind_it(name, book):
    site = loaded(name).site
    seals = [link for link in site.links.values() if link.seal]

    assert [link.gate.needs for link in seals] == [
        book[site.places[link.end].layer][0] for link in seals
    ]


@pytest.mark.parametrize("name", ["zendai", "overdraw"])
def test_public_waypoints_are_on_layer_0_and_corporate_ones_on_1_to_3(name):
    places = loaded(name).site.places.values()

    assert {place.layer for place in places if place.waypoint == "public"} == {0}
    assert {place.layer for place in places if place.waypoint == "corporate"} <= {1, 2, 3}


@pytest.mark.parametrize(("name", "most"), [("zendai", 32), ("overdraw", 8)])
def test_there_is_room_left_for_the_ice_that_threat_4_spawns(name, most):
    assert len(loaded(name).ice) < most


def test_overdraw_has_one_watchdog_and_a_bouncer_on_patrol():
    state = loaded("overdraw")

    assert [each.kind for each in state.ice.values()].count("watchdog") == 1
    assert [(each.kind, each.state) for each in ice_on(state, 0)] == [("stun-baton", "patrol")]


def test_zendais_riser_is_behind_the_service_firewall_and_not_the_lifts():
    table = nightdeck.load("cyberdiving/zendai", seed=1)
    table.seat("kira").act("jack_in")

    table.gm.act("put", target="kira", place="riser")

    assert avatar(table).session.past == ["service-door--back-stairs/firewall"]
