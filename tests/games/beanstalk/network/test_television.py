"""The Network on the shared screen, which has what every player knows of it."""

from nightdeck.engine.state import SCREEN
from nightdeck.pages.screen import ScreenPage
from tests.games.beanstalk.tables import (
    breaks,
    does,
    ice,
    next_turn,
    pc,
    rolls,
    run,
    runner,
    server,
)

SERVER = server(ice("ice-wall"), ice("archer", "Lights"))


def network(table):
    return table.seat(SCREEN).view.network


def names(table):
    return [node.name for sheet in network(table).maps for node in sheet.nodes]


def board(table):
    return ScreenPage(table.game, table.seat(SCREEN), str).board()


def test_with_a_player_who_is_no_runner_it_only_says_who_is_in():
    table = run(SERVER, runner(), pc())

    assert (network(table).online, names(table)) == (["Juno"], [])
    assert "On the Network: Juno" in board(table)
    assert "Vault" not in board(table)


def test_the_gm_can_let_the_room_follow_the_runner():
    table = run(SERVER, runner(), pc())
    table.gm.edit("systems.server.televised", True)
    breaks(table, "1 failure")

    assert names(table) == ["Way in", "Ice Wall", "Vault", "Ice", "Lights"]
    assert "Juno is here" in board(table)

    table.gm.edit("systems.server.secret", True)
    assert names(table) == []


def test_it_shows_only_the_ice_that_every_runner_has_met():
    table = run(SERVER, runner(), runner(name="Ash"), rulings=["runner-teams"])
    breaks(table, "1 failure")
    assert names(table) == []

    next_turn(table, "ash")
    does(table, "ash", "access_system")
    rolls(table, "1 success")
    assert names(table) == ["Way in", "Ice", "Vault", "Ice", "Lights"]

    next_turn(table, "ash")
    breaks(table, "1 failure", who="ash")
    assert names(table) == ["Way in", "Ice Wall", "Vault", "Ice", "Lights"]
