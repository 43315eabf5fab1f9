"""A node's Barrier stops the passage of data of any kind: ICE and commands, like personas."""

import pytest

from tests.games.cyberspace.tables import inside

WALLED = {"Hub": {"barrier": 7}}
SUSPENDED = {"suspended": True, "challenged": True}
SUPER = {"super_admin": True, "came_from": "gate"}


def hunted(*powers, post="Gate", **scene):
    """Ada has been reported in the Port, and a d6 Combat ICE has two cards a round."""
    ice = {"name": "Ice", "powers": list(powers), "at": [post], "copies": 0}
    play = inside(at="port", session=SUSPENDED, nodes=WALLED, ice=[ice], **scene)
    play.gm("raise_alert", offender="ada")
    return play


def test_ice_waits_at_a_barrier_until_it_is_gone():
    play = hunted()
    play.next_round()
    play.next_round()
    assert play["ice-1"].at == "hub"
    play.edit("network.nodes.hub.barrier", None)
    play.next_round("Attack Ada: 2", "Attack Ada: 2")
    assert play["ice-1"].at == "port"


@pytest.mark.parametrize(
    ("powers", "scene"), [(["burrowing"], {}), ([], {"post": "Hub"})], ids=["burrows", "posted"]
)
def test_ice_that_need_not_cross_a_barrier(powers, scene):
    play = hunted(*powers, **scene)
    play.next_round("Attack Ada: 2", "Attack Ada: 2")
    assert play["ice-1"].at == "port"


def test_ice_takes_a_longer_way_round_a_barrier():
    play = hunted(links={"Core-Cam": {}, "Cam-Port": {}})
    play.next_round("Attack Ada: 2")
    assert (play["ice-1"].came_from, play["ice-1"].at) == ("cam", "port")


def test_an_admin_at_a_barrier_commands_only_the_near_side():
    play = inside(nodes=WALLED, session={"admin_of": ["hub"], "came_from": "port"})
    play.run.known.nodes["hub"].visited = True
    assert "Barrier" in play.offer("ada", "report", node="store").refusal
    assert [play.offer("ada", "report", node=id).refusal for id in ("hub", "port")] == ["", ""]
    assert set(play.view().consoles["ada"].cut_off) == {"gate", "core", "store", "cam"}


def test_a_barrier_that_nobody_has_seen_stops_a_command_unrolled():
    play = inside(at="core", nodes=WALLED, session=SUPER)
    assert not play.offer("ada", "report", node="store").refusal
    play.do("ada", "report", node="store")
    assert "A Barrier stops the command short of Store." in play.feed()
    assert play.alert == 0


def test_a_command_pays_for_each_link_of_the_way_round():
    """The Store is two links off through the Hub, and three by the Gate and the Cam."""
    links = {"Core-Hub": {}, "Gate-Cam": {}, "Cam-Store": {}}
    play = inside(at="core", nodes=WALLED, links=links, session=SUPER)
    play.do("ada", "report", "Report: 5", node="store")
    assert play.sums["Report"]["Remote access"] == -2


def test_a_secret_link_is_no_way_round_until_it_is_found():
    play = inside(at="core", nodes=WALLED, links={"Core-Store": {"secret": True}}, session=SUPER)
    play.do("ada", "report", node="store")
    assert "A Barrier stops the command short of Store." in play.feed()


def test_a_secret_link_beyond_a_barrier_carries_no_command_past_it():
    play = inside(at="core", nodes=WALLED, session=SUPER)
    play.gm("mark_secret", part="link/hub--store", secret=True)
    play.do("ada", "report", node="store")
    assert "A Barrier stops the command short of Store." in play.feed()


def test_a_command_reaches_a_node_whose_only_link_is_secret():
    play = inside(at="core", links={"Hub-Store": {"secret": True}}, session=SUPER)
    play.do("ada", "report", "Report: 9", node="store")
    assert play.sums["Report"]["Remote access"] == -2
