import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    breaker,
    breaks,
    can_command,
    derived,
    does,
    fight,
    next_turn,
    offers,
    options,
    pool_for,
    refusal,
    rival,
    rolls,
    run,
    run_against,
    runner,
    scene,
    server,
    skill_pool,
    sysop,
    the,
    the_ice,
    the_run,
)


def test_activating_one_icebreaker_is_a_maneuver_that_deactivates_the_rest():
    table = run_against("ice-wall", "torch", "battering-ram")

    does(table, "juno", "activate_breaker", breaker="battering-ram")
    breaks(table, "1 success")

    assert (breaker(table, "torch").active, the_ice(table).up) == (False, False)
    assert the(table, "juno").turn.maneuvers_taken == 1


def test_going_deep_needs_a_bmi():
    assert not offers(fight(runner()), "juno", "go_deep")


def deep():
    table = run(server(), runner("torch", "garrote", interface="bmi"), rival())
    does(table, "juno", "go_deep")
    next_turn(table, "juno")
    return table


def test_deep_gives_a_second_network_maneuver_for_no_strain_and_no_third():
    table = deep()

    does(table, "juno", "activate_breaker")
    does(table, "juno", "enact_command", subsystem="lights")

    assert (the(table, "juno").strain, table.gm.busy) == (0, False)
    assert not can_command(table)


def test_deep_bars_the_real_world_until_a_maneuver_goes_shallow():
    table = deep()
    for action in ("attack", "take_cover", "move"):
        assert "go shallow" in refusal(table, "juno", action)

    does(table, "juno", "go_shallow")
    assert allowed(table, "juno", "attack")

    does(table, "juno", "enact_command", subsystem="lights")
    assert "strain" in options(table.gm)


@pytest.mark.parametrize(
    ("interface", "rulings", "dice"),
    [
        (None, [], "3a2d"),
        ("bmi", [], "1p2a2d"),
        ("bmi", ["bmi-knowledge"], "3a2d"),
        ("skulljack", ["bmi-knowledge"], "1p2a2d"),
        ("spinal-modem", ["bmi-knowledge"], "1p2a2d"),
    ],
)
def test_bmi_knowledge_is_one_more_rank(interface, rulings, dice):
    table = scene(runner(interface=interface), rulings=rulings)

    assert skill_pool(table, "science", "juno") == pool(dice)
    assert skill_pool(table, "medicine", "juno") == pool("3a2d")


@pytest.mark.parametrize(
    ("interface", "threshold"), [("bmi", 12), ("skulljack", 11), ("spinal-modem", 11)]
)
def test_an_implant_costs_a_point_of_strain_threshold(interface, threshold):
    assert derived(scene(runner(interface=interface)), "juno", "strain_threshold") == threshold


@pytest.mark.parametrize(
    "thing", ["characters.juno.rig.breakers.corroder", "characters.juno.rig", "systems.server"]
)
@pytest.mark.parametrize(("damage", "dice"), [(1, "2p1a2d1s"), (2, "2p1a3d")])
def test_damage_to_a_program_a_rig_or_the_host_burdens_the_check(thing, damage, dice):
    table = run_against("ice-wall", "corroder")

    table.gm.edit(f"{thing}.damage", damage)

    assert pool_for(table, "juno", "attempt_access", subsystem="vault") == pool(dice)


def test_an_icebreaker_with_major_damage_adds_nothing_and_cannot_be_activated():
    table = run_against("ice-wall", "battering-ram", "corroder")
    for kind in ("battering-ram", "corroder"):
        table.gm.edit(f"characters.juno.rig.breakers.{kind}.damage", 3)

    breaks(table, "5 successes")

    assert the_ice(table).up
    assert "unusable" in refusal(table, "juno", "activate_breaker", breaker="corroder")


def test_a_rig_with_major_damage_ends_the_run_and_brings_the_runner_up():
    table = deep()

    table.gm.edit("characters.juno.rig.damage", 3)

    assert not the_run(table).inside
    assert allowed(table, "juno", "attack")


@pytest.mark.parametrize("damage", [1, 2, 3])
def test_repair_is_a_sysops_check_as_hard_as_the_damage(damage):
    table = scene(runner("corroder"))
    table.gm.edit("characters.juno.rig.breakers.corroder.damage", damage)
    assert pool_for(table, "juno", "repair") == pool(f"3a{damage}d")

    does(table, "juno", "repair")
    rolls(table, "nothing")
    assert breaker(table, "corroder").damage == damage
    does(table, "juno", "repair")
    rolls(table, "1 success")
    assert breaker(table, "corroder").damage == 0


def test_a_repair_in_the_thick_of_it_is_rushed_and_nothing_mends_the_destroyed():
    table = fight(runner("corroder"))
    table.gm.edit("characters.juno.rig.damage", 1)
    table.gm.edit("characters.juno.rig.breakers.corroder.damage", 4)

    assert pool_for(table, "juno", "repair", thing="rig") == pool("3a2d")
    assert not offers(table, "juno", "repair", thing="corroder")


def test_a_sysop_repairs_the_host_and_its_ice():
    table = run(server("ice-wall"), runner(), sysop())
    table.gm.edit("systems.server.damage", 1)
    table.gm.edit("systems.server.ice.ice-wall-1.damage", 3)

    for thing in ("server", "server/ice-wall-1"):
        next_turn(table, "moth")
        does(table, "moth", "repair", thing=thing)
        rolls(table, "1 success")

    assert (table.state.systems["server"].damage, the_ice(table).up) == (0, True)
