"""Several runners in one system, and a player's character as its sysop."""

import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    all_shown_to,
    breaks,
    can_command,
    chooses,
    does,
    fight,
    heard,
    next_turn,
    offer,
    offers,
    options,
    pc,
    refusal,
    rival,
    rolls,
    run,
    runner,
    server,
    sysop,
    the_run,
    waiting_pool,
)


def gets_in(table, who):
    next_turn(table, who)
    does(table, who, "access_system")
    rolls(table, "1 success")


def team(system, **scenario):
    table = run(system, runner("battering-ram"), runner(name="Wren"), **scenario)
    gets_in(table, "wren")
    next_turn(table, "juno")
    return table


def vault_for(table, who):
    return table.seat(who).view.systems["server"].lanes[0]


def test_one_runner_breaks_and_another_enacts():
    table = team(server("ice-wall"))

    breaks(table, "1 success")
    next_turn(table, "wren")
    does(table, "wren", "enact_command", subsystem="vault")

    assert vault_for(table, "wren").commanded
    assert vault_for(table, "wren").teammates == ["Juno"]


def test_each_of_a_team_must_get_in_and_is_briefed_on_arriving():
    table = run(server("fire-wall"), runner("battering-ram"), runner(name="Wren"))
    breaks(table, "1 success")
    assert not can_command(table, who="wren")
    assert "Fire Wall" not in all_shown_to(table.seat("wren"))

    gets_in(table, "wren")

    assert vault_for(table, "wren").layers[0].strength == 6


@pytest.mark.parametrize(("rulings", "name"), [([], "Hawk's Eye"), (["runner-teams"], "")])
def test_a_team_shares_what_it_learns_but_not_its_traces(rulings, name):
    table = team(server("hawks-eye"), rulings=rulings)

    breaks(table, "nothing")

    assert vault_for(table, "wren").layers[0].name == name
    assert (the_run(table).traces, the_run(table, "wren").traces) == (1, 0)


def besieged(**talents):
    """Kade is sysop, and a secret runner has got in."""
    kade = pc(intellect=3, skills={"sysops": 1}, talents=talents)
    raider = rival("Raider", secret=True, zone="remote", rig={"computer": "pad"}, intellect=4)
    table = fight(kade, raider, systems=[server("ice-wall", sysops=["Kade"])])
    table.gm.force("access_system", "raider", {"system": "server"})
    rolls(table, "1 success")
    return table


def test_a_players_sysop_knows_their_ice_and_no_runner_until_a_sweep():
    table = besieged()
    assert vault_for(table, "kade").layers[0].name == "Ice Wall"
    assert "Raider" not in all_shown_to(table.seat("kade"))

    does(table, "kade", "sweep")
    rolls(table, "1 success")

    assert "Raider is in the system" in heard(table.seat("kade"))
    assert "action" in refusal(table, "kade", "trace_user")


def test_a_players_sysop_commits_before_seeing_the_runners_dice():
    table = besieged(**{"defensive-sysops": 1, "nethunter": 1})
    assert offer(table, "kade", "trace_user").check is None

    does(table, "kade", "trace_user")
    chooses(table, "commit")
    assert waiting_pool(table) == pool("1p2a4d")
    rolls(table, "1 success, 1 despair", "wrong-person")

    assert table.seat("kade").view.systems["server"].runs[0].traces == 2
    assert "false" not in all_shown_to(table.seat("kade"))
    assert not offers(table, "kade", "access_system")


@pytest.mark.parametrize(("rulings", "again"), [([], False), (["network-repeats"], True)])
def test_opportunity_identified_and_backup_ice_have_their_limits(rulings, again):
    table = run(server(), runner(), sysop(), rulings=rulings)

    does(table, "moth", "sweep")
    table.gm.rolls("2 advantage, 1 triumph")
    table.gm.chooses("opportunity")
    assert ("opportunity" in options(table.gm)) == again
    chooses(table, "backup", "vault")
    next_turn(table, "moth")
    does(table, "moth", "sweep")
    table.gm.rolls("1 triumph")

    assert ("backup" in options(table.gm)) == again
