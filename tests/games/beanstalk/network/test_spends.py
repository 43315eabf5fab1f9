import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    breaks,
    can_command,
    does,
    heard,
    ice,
    next_turn,
    options,
    pool_for,
    refusal,
    rival,
    rolls,
    run,
    runner,
    server,
    skill_pool,
    sysop,
    the,
    the_ice,
    the_run,
    waiting_pool,
)


def duel(**standing):
    """Any Success breaks the Vault's Ice Wall. The Lights have a Fire Wall."""
    system = server("ice-wall", ice("fire-wall", "Lights"))
    table = run(system, runner("battering-ram"), rival(), sysop())
    for name, value in standing.items():
        table.gm.edit(f"systems.server.runs.juno.{name}", value)
    return table


def sweeps(table, net, *choices):
    does(table, "moth", "sweep")
    rolls(table, net, *choices)


def priced(table, cost):
    table.gm.rolls("1s 3a 1tr" if cost.endswith(("Advantage", "Triumph")) else "1s 3t 1d")
    return {id for id, price in options(table.gm).items() if price == cost}


@pytest.mark.parametrize(
    ("cost", "spends"),
    [
        ("1 Advantage", "opportunity thorough"),
        ("2 Advantage", "quick cover maneuver"),
        ("3 Advantage", "troll back-door"),
        ("1 Triumph", "shutdown blur scout"),
        ("1 Threat", "disorganized distractions strain"),
        ("2 Threat", "limited recognized"),
        ("3 Threat", "alert"),
        ("1 Despair", "trace"),
    ],
)
def test_a_runners_table_has_these_prices(cost, spends):
    table = duel()

    does(table, "juno", "attempt_access", subsystem="vault")

    assert priced(table, cost) == set(spends.split())


@pytest.mark.parametrize(
    ("cost", "spends"),
    [
        ("1 Advantage", "opportunity"),
        ("2 Advantage", "dynamic maneuver"),
        ("3 Advantage", "troll trace"),
        ("1 Triumph", "backup"),
        ("1 Threat", "disorganized distractions strain"),
        ("2 Threat", "careless"),
        ("3 Threat", "back-door"),
        ("1 Despair", "wrong-person"),
    ],
)
def test_a_sysops_table_has_these_prices(cost, spends):
    table = duel(noticed=True)

    does(table, "moth", "sweep")

    assert priced(table, cost) == set(spends.split())


@pytest.mark.parametrize(
    ("net", "spend", "dice"),
    [("1 advantage", "opportunity", "2p1a2d1b"), ("1 threat", "disorganized", "2p1a2d1s")],
)
def test_a_die_for_the_next_computers_check_is_on_no_other(net, spend, dice):
    table = duel()

    breaks(table, net, spend)

    assert pool_for(table, "juno", "attempt_access") == pool(dice)
    assert attack_pool(table, "juno") == pool("2a2d")


def test_online_distractions_burden_other_checks_for_the_next_turn():
    table = duel()
    breaks(table, "1 threat", "distractions")
    assert skill_pool(table, "athletics", "juno").setback == 0

    next_turn(table, "juno")
    assert attack_pool(table, "juno").setback == 2
    assert pool_for(table, "juno", "attempt_access").setback == 0

    next_turn(table, "juno")
    assert attack_pool(table, "juno").setback == 0


@pytest.mark.parametrize(
    ("net", "spends", "turns_open"),
    [("1s", [], 1), ("1s 2a", ["thorough"] * 2, 3), ("1s 1tr", ["shutdown"], 4)],
)
def test_broken_ice_can_be_kept_down_longer(net, spends, turns_open):
    table = duel()
    breaks(table, net, *spends)

    open_on = []
    for _ in range(4):
        next_turn(table, "juno")
        open_on.append(can_command(table))

    assert open_on == [True] * turns_open + [False] * (4 - turns_open)


def test_no_sysop_can_raise_ice_after_a_hard_shutdown():
    table = duel()

    breaks(table, "1s 1tr", "shutdown")

    assert "rest of the encounter" in refusal(table, "moth", "activate_ice")


def test_ice_that_holds_cannot_be_kept_down():
    table = duel()
    does(table, "juno", "attempt_access", subsystem="vault")

    table.gm.rolls("1 advantage, 1 triumph")

    assert not {"thorough", "shutdown"} & options(table.gm).keys()


def test_quick_commands_is_a_command_that_takes_no_maneuver():
    table = duel()
    breaks(table, "1s 2a", "quick")

    does(table, "juno", "enact_command", subsystem="vault")

    turn = the(table, "juno").turn
    assert (turn.maneuvers_taken, turn.free_commands) == (0, 0)


def test_cover_tracks_is_a_setback_on_the_next_trace_only():
    table = duel(noticed=True)
    breaks(table, "2 advantage", "cover")

    does(table, "moth", "trace_user")
    assert waiting_pool(table).setback == 1
    rolls(table, "nothing")

    assert pool_for(table, "moth", "trace_user").setback == 0


def test_trolling_is_three_strain_either_way():
    table = duel(noticed=True)

    breaks(table, "3 advantage", "troll")
    sweeps(table, "3 advantage", "troll")

    assert (the(table, "moth").wounds, the(table, "juno").strain) == (3, 3)


def access_difficulty(table):
    table.gm.edit("systems.server.runs.juno.inside", False)
    return pool_for(table, "juno", "access_system").difficulty


def test_a_back_door_makes_access_easy_in_later_encounters_too():
    table = duel()

    breaks(table, "3 advantage", "back-door")
    table.gm.act("end_encounter")

    assert access_difficulty(table) == 1


def test_a_sysops_threat_leaves_a_back_door_and_a_triumph_closes_it():
    table = duel()

    sweeps(table, "3 threat", "back-door")
    assert access_difficulty(table) == 1

    next_turn(table, "moth")
    sweeps(table, "1 triumph", "exploit")
    assert access_difficulty(table) == 2


@pytest.mark.parametrize(("traces", "left"), [(2, 1), (0, 0)])
def test_blurred_sig_cancels_a_trace(traces, left):
    table = duel(traces=traces)

    breaks(table, "1 triumph", "blur")

    assert the_run(table).traces == left


def test_scouting_ahead_identifies_ice_that_has_not_been_met():
    table = duel()

    breaks(table, "1 triumph", "scout")

    assert "Fire Wall: a barrier of strength 6" in heard(table.seat("juno"))


def limited():
    table = duel()
    breaks(table, "1s 2t", "limited")
    assert can_command(table)
    next_turn(table, "juno")
    return table


def test_limited_access_allows_no_maneuver_after_the_action_for_one_turn():
    table = limited()

    breaks(table, "1 success", subsystem="lights")
    assert "Limited Access" in refusal(table, "juno", "enact_command", subsystem="lights")

    next_turn(table, "juno")
    breaks(table, "nothing")
    assert can_command(table, "lights")


def test_limited_access_allows_nothing_after_one_maneuver():
    table = limited()

    does(table, "juno", "enact_command", subsystem="vault")

    assert not allowed(table, "juno", "attempt_access", subsystem="lights")
    assert not can_command(table)


def test_i_know_you_waits_for_the_next_successful_trace():
    table = duel(noticed=True)
    breaks(table, "2 threat", "recognized")

    traces = []
    for net in ("nothing", "1 success", "1 success"):
        next_turn(table, "moth")
        does(table, "moth", "trace_user")
        rolls(table, net)
        traces.append(the_run(table).traces)

    assert traces == [0, 2, 3]


def test_a_major_alert_does_the_work_of_a_sweep():
    table = duel()

    breaks(table, "3 threat", "alert")

    assert allowed(table, "moth", "trace_user")


def test_a_successful_trace_comes_of_a_runners_despair_or_a_sysops_advantage():
    table = duel(noticed=True)

    breaks(table, "1 despair", "trace")
    sweeps(table, "3 advantage", "trace")

    assert the_run(table).traces == 2


def test_wrong_person_leaves_the_trace_standing():
    table = duel(noticed=True)

    does(table, "moth", "trace_user")
    rolls(table, "1 success, 1 despair", "wrong-person")

    assert (the_run(table).traces, the_run(table).wrong_person) == (1, True)


def test_dynamic_code_is_a_setback_on_the_next_attempt_at_that_ice():
    table = duel()
    sweeps(table, "2 advantage", "dynamic", "ice-wall-1")

    setbacks = []
    for _ in range(2):
        does(table, "juno", "attempt_access", subsystem="vault")
        setbacks.append(waiting_pool(table).setback)
        rolls(table, "nothing")
        next_turn(table, "juno")

    assert setbacks == [1, 0]


def test_careless_protocols_weaken_one_piece_of_ice():
    table = duel()

    sweeps(table, "2 threat", "careless", "fire-wall-1")
    breaks(table, "nothing", subsystem="lights")

    assert "Fire Wall: a barrier of strength 5" in heard(table.seat("juno"))


def test_backup_ice_adds_an_ice_wall():
    table = duel()

    sweeps(table, "1 triumph", "backup", "lights")

    backup = the_ice(table, 2)
    assert (backup.kind, backup.strength, backup.protects) == ("ice-wall", 5, ["lights"])
