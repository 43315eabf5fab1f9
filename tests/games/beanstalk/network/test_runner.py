import pytest

from nightdeck import Impossible
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    attacks,
    breaks,
    can_command,
    chooses,
    does,
    fight,
    heard,
    next_turn,
    offer,
    offers,
    pc,
    pool_for,
    refusal,
    rival,
    rolls,
    run,
    run_against,
    runner,
    server,
    the,
    the_ice,
    the_run,
)


@pytest.mark.parametrize("difficulty", [0, 2, 5])
def test_access_is_a_hacking_check_at_the_systems_difficulty_whatever_its_ice(difficulty):
    table = fight(runner(), systems=[server("janus", difficulty=difficulty)])

    assert pool_for(table, "juno", "access_system") == pool(f"2p1a{difficulty}d")


@pytest.mark.parametrize(("net", "lanes"), [("nothing", []), ("1 success", ["Vault", "Lights"])])
def test_only_a_successful_access_shows_the_sub_systems(net, lanes):
    table = fight(runner(), systems=[server()])

    does(table, "juno", "access_system")
    rolls(table, net)

    assert [lane.name for lane in table.seat("juno").view.systems["server"].lanes] == lanes
    assert the(table, "juno").turn.action_used


def test_a_run_needs_a_computer():
    assert not offers(fight(pc(), systems=[server()]), "kade", "access_system")


@pytest.mark.parametrize(("zone", "linked"), [("Door", False), ("Stairs", True)])
def test_a_system_with_no_wireless_is_run_from_its_terminal(zone, linked):
    table = fight(runner(zone=zone), systems=[server(terminal="Stairs")])

    assert allowed(table, "juno", "access_system") == linked


def test_going_to_a_bare_sub_system_is_an_incidental():
    table = run(server())

    does(table, "juno", "attempt_access", subsystem="lights")

    turn = the(table, "juno").turn
    assert (turn.action_used, turn.maneuvers_taken) == (False, 0)
    assert not table.state.systems["server"].subsystems["lights"].commanded


def test_ice_is_met_only_with_the_action_in_hand():
    table = fight(runner(), systems=[server("fire-wall")])
    does(table, "juno", "access_system")
    rolls(table, "1 success")

    assert "used this turn's action" in refusal(table, "juno", "attempt_access", subsystem="vault")
    assert can_command(table, "lights")


def test_a_long_job_takes_a_maneuver_for_each_command():
    vault = {"name": "Vault", "commands_needed": 2, "result": "The door swings open."}
    table = run(server(subsystems=[vault]))

    does(table, "juno", "enact_command")
    assert "The door swings open." not in heard(table.gm)
    does(table, "juno", "enact_command")
    chooses(table, "strain")

    assert "The door swings open." in heard(table.gm)


def test_a_sub_system_of_unknown_purpose_is_named_once_it_is_reached():
    table = run(server(subsystems=[{"name": "Vault", "purpose": "unknown"}]))
    assert "Go there first" in refusal(table, "juno", "enact_command")

    does(table, "juno", "attempt_access", subsystem="unknown-1")

    assert can_command(table, "vault")


def test_a_secret_sub_system_cannot_be_named_until_the_gm_shows_it():
    table = run(server(subsystems=["Lights", {"name": "Vault", "purpose": "secret"}]))
    with pytest.raises(Impossible, match=r"choose from lights$"):
        does(table, "juno", "attempt_access", subsystem="vault")

    table.gm.edit("systems.server.subsystems.vault.purpose", "shown")

    assert can_command(table, "vault")


def test_one_runner_breaks_and_another_commands():
    table = run(server("ice-wall"), runner("battering-ram"), runner(name="Wren"))
    breaks(table, "1 success")
    next_turn(table, "wren")
    assert not can_command(table, who="wren")

    does(table, "wren", "access_system")
    rolls(table, "1 success")

    assert can_command(table, who="wren")


def test_a_runner_has_one_strain_total_and_a_body_that_can_be_shot():
    table = run(server("pop-up"), runner(), rival(weapons=["synap-pistol"], zone="Door"))
    breaks(table, "nothing")
    next_turn(table, "guard")

    attacks(table, "1 success", who="guard", target="juno")

    assert the(table, "juno").strain == 2 + 4


def test_a_runner_can_shoot_between_commands():
    table = run(server(), runner(), rival())

    does(table, "juno", "enact_command", subsystem="lights")
    attacks(table, "1 success", who="juno")

    assert (the(table, "guard").wounds, the_run(table).inside) == (5, True)


def test_burning_a_system_is_daunting_and_damages_it():
    table = run(server())
    assert pool_for(table, "juno", "burn_system") == pool("2p1a4d")

    does(table, "juno", "burn_system")
    rolls(table, "1 success")

    assert table.state.systems["server"].damage == 1


def test_a_system_with_major_damage_drops_its_runners():
    table = run(server(), house={"burn_steps": 3})

    does(table, "juno", "burn_system")
    rolls(table, "1 success")
    next_turn(table, "juno")

    assert "is down" in refusal(table, "juno", "access_system")


def test_after_the_encounter_the_ice_is_whole_and_the_runner_remembers_it():
    table = run_against("fire-wall", "corroder")
    breaks(table, "2s 2a 1tr", "corroder", "shutdown")

    table.gm.act("end_encounter")

    (layer,) = table.seat("juno").view.systems["server"].lanes[0].layers
    assert (layer.name, layer.strength, layer.active) == ("Fire Wall", 6, True)
    assert not the_run(table).inside


def test_the_gm_can_allow_a_break_out_of_turn():
    table = run(server("ice-wall"), runner("battering-ram"), rival())
    next_turn(table, "guard")

    table.gm.force("attempt_access", "juno", {"subsystem": "vault"})
    rolls(table, "1 success")
    next_turn(table, "juno")

    assert offer(table, "juno", "enact_command", subsystem="vault").refusal == ""
    does(table, "juno", "end_turn")
    assert the_ice(table).up
