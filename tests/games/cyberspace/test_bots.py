from itertools import pairwise
from random import Random

from nightdeck.engine.bots import Company, play_out
from nightdeck.engine.table import Table
from nightdeck.games.cyberspace.game import GAME
from nightdeck.games.cyberspace.learning import learn, learn_links
from nightdeck.games.cyberspace.state import Group
from tests.games.cyberspace.tables import ADMIN, file, hacker, inside, stored


def test_the_takeover_bot_wipes_a_store_from_the_master_without_going_there():
    beyond_the_master = {"Vault": {"type": "s"}, "Safe": {"type": "b"}}
    scenario = file(
        hacker(bennies=99),
        nodes=beyond_the_master,
        data=stored(at="Safe"),
        goal={"delete": ["Files"]},
    )
    way = ["Port", "Hub", "Core", "Vault", "Safe"]
    scenario["links"] = [{"from": a, "to": b} for a, b in pairwise(way)]
    table = Table.start(GAME, GAME.read_scenario(scenario).build(), seed=1)
    assert table.seat("ada").view.checklist == {"Find what you came to delete": False}

    play_out(table, Random(1), Company(GAME, "takeover"))
    assert (table.outcome, table.gm.view.nodes["vault"].visited) == ("won", False)


JOB = {"data": stored(), "goal": {"copy": ["Files"]}}


def next_move(play):
    return Company(GAME, "aggressive").next_move(play.run, Random(1)).name


def test_a_bot_that_an_alert_has_shut_in_a_gate_jacks_out():
    assert next_move(inside(at="gate", alert=3, **JOB)) == "move"
    assert next_move(inside(at="gate", alert=4, **JOB)) == "jack_out"


def test_an_admin_bot_searches_its_servers_stores_before_giving_up_its_rights():
    play = inside(session=ADMIN, known=False, **JOB)
    learn_links(play.run, hub := play.run.network.nodes["hub"])
    learn(play.run, hub, "type")
    assert next_move(play) == "report"
    learn(play.run, hub, "address")
    learn(play.run, store := play.run.network.nodes["store"], "type", "controller")
    assert next_move(play) == "move"
    learn(play.run, store, "protections")
    assert next_move(play) == "drop_rights"


def test_a_follower_stops_short_of_a_gate():
    def with_the_leader_in(node):
        play = inside(hacker(hacking=6), hacker("Bo"), **JOB)
        play.run.group, play["bo"].at = Group("bo", ["bo", "ada"], 3), node
        return next_move(play)

    assert [with_the_leader_in(node) for node in ("cam", "core")] == ["move", "end_turn"]
