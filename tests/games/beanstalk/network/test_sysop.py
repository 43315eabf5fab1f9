import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    can_command,
    does,
    heard,
    ice,
    next_turn,
    offer,
    pool_for,
    refusal,
    rolls,
    run,
    runner,
    server,
    sysop,
    the,
    the_run,
)


def watched(*, traces=0, interface=None, **scenario):
    table = run(server(), runner(interface=interface), sysop(), **scenario)
    table.gm.edit("systems.server.runs.juno.noticed", True)
    table.gm.edit("systems.server.runs.juno.traces", traces)
    return table


def moth(table, action, net):
    does(table, "moth", action)
    rolls(table, net)


@pytest.mark.parametrize(("net", "found"), [("nothing", False), ("1 success", True)])
def test_a_runner_must_be_found_by_a_sweep_before_anything_is_done_about_them(net, found):
    table = run(server(), runner(), sysop())
    for action in ("trace_user", "lockout", "burn_runner"):
        assert "Sweep first" in refusal(table, "moth", action)

    moth(table, "sweep", net)
    next_turn(table, "moth")

    assert allowed(table, "moth", "trace_user") == found


@pytest.mark.parametrize(("house", "dice"), [({}, "1p2a2d"), ({"sweep_difficulty": 4}, "1p2a4d")])
def test_sweeps_difficulty_is_labelled_as_ours_and_can_be_changed(house, dice):
    table = run(server(), runner(), sysop(), house=house)

    assert pool_for(table, "moth", "sweep") == pool(dice)
    assert "Nightdeck's own" in str(offer(table, "moth", "sweep").check.parts)


def test_a_trace_is_opposed_by_the_runners_hacking():
    assert pool_for(watched(), "moth", "trace_user") == pool("1p2a2c1d")


@pytest.mark.parametrize(
    ("before", "net", "after", "located"),
    [
        (0, "nothing", 0, "nothing yet"),
        (0, "3 successes", 1, "the country"),
        (1, "1 success", 2, "the region"),
        (2, "1 success", 3, "the city"),
        (4, "1 success", 4, "the address"),
    ],
)
def test_trace_count_is_one_a_passed_check_up_to_four(before, net, after, located):
    table = watched(traces=before)

    moth(table, "trace_user", net)

    (seen,) = table.gm.view.systems["server"].runs
    assert (seen.traces, seen.located) == (after, located)


@pytest.mark.parametrize(("traces", "difficulty"), [(0, 5), (1, 4), (4, 1)])
def test_lockout_is_formidable_less_one_a_trace(traces, difficulty):
    assert pool_for(watched(traces=traces), "moth", "lockout") == pool(f"1p2a{difficulty}d")


def test_lockout_return_is_two_steps_harder_unless_disguised_and_the_traces_stay():
    table = watched(traces=3)

    moth(table, "lockout", "1 success")
    assert not can_command(table, "lights")
    assert (pool_for(table, "juno", "access_system").difficulty, the_run(table).traces) == (4, 3)

    table.gm.edit("systems.server.runs.juno.disguised", True)
    table.gm.act("end_encounter")
    assert pool_for(table, "juno", "access_system").difficulty == 2


@pytest.mark.parametrize(("interface", "in_reach"), [("skulljack", False), ("spinal-modem", True)])
def test_only_a_spinal_modem_can_be_traced_from_outside_the_system(interface, in_reach):
    table = watched(interface=interface)

    moth(table, "lockout", "1 success")
    next_turn(table, "moth")

    assert allowed(table, "moth", "trace_user") == in_reach


def test_burn_needs_a_trace_and_is_a_daunting_hacking_check():
    assert "needs a trace" in refusal(watched(), "moth", "burn_runner")
    assert pool_for(watched(traces=1), "moth", "burn_runner") == pool("3a4d")


@pytest.mark.parametrize(
    ("interface", "house", "harm"),
    [(None, {}, (1, 0)), ("bmi", {}, (1, 2)), ("bmi", {"burn_steps": 2, "burn_wounds": 5}, (2, 5))],
)
def test_burn_damages_the_rig_and_through_a_bmi_the_runner(interface, house, harm):
    table = watched(traces=1, interface=interface, house=house)

    moth(table, "burn_runner", "1 success")

    assert (the(table, "juno").rig.damage, the(table, "juno").wounds) == harm


def test_damage_to_the_host_burdens_its_sysop_too():
    table = watched()

    table.gm.edit("systems.server.damage", 1)

    assert pool_for(table, "moth", "trace_user").setback == 1
    assert pool_for(table, "moth", "lockout").setback == 1


def test_a_sysops_maneuver_raises_dormant_ice_without_naming_it():
    table = run(server(ice("fire-wall", active=False)), runner(), sysop())
    assert can_command(table)

    does(table, "moth", "activate_ice")

    assert not can_command(table)
    assert the(table, "moth").turn.maneuvers_taken == 1
    assert "Fire Wall" not in heard(table.seat("juno"))
