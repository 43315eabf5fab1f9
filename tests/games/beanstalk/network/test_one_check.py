import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    all_shown_to,
    chooses,
    does,
    fight,
    heard,
    ice,
    offers,
    options,
    pc,
    refusal,
    rolls,
    runner,
    scene,
    server,
    sysop,
    the,
    the_run,
    waiting_pool,
)


def quick(system, *cast, start=fight, **scenario):
    if any(entry["name"] == "Moth" for entry in cast):
        system = system | {"sysops": ["Moth"]}
    table = start(*cast or [runner()], systems=[system], **scenario)
    table.gm.edit("systems.server.one_check", True)
    return table


def commits(table):
    does(table, "juno", "one_check_run")
    chooses(table, "said")


@pytest.mark.parametrize(
    ("layers", "breakers", "watchers", "dice"),
    [
        ([], [], [], "2p1a2d"),
        (["ice-wall", "sentinel"], ["torch", "garrote", "corroder"], [], "2p1a2d2s3b"),
        (["ice-wall", ice("enigma", active=False)], [], [], "2p1a2d1s"),
        ([], [], [sysop()], "2p1a1c1d"),
        ([], [], [sysop(skills={"sysops": 3})], "2p1a2c"),
    ],
)
def test_ice_is_setback_icebreakers_are_boost_and_a_sysop_upgrades(
    layers, breakers, watchers, dice
):
    table = quick(server(*layers), runner(*breakers), *watchers)

    commits(table)

    assert waiting_pool(table) == pool(dice)


def test_it_takes_the_maneuver_and_the_action_and_a_pass_does_the_job():
    vault = {"name": "Vault", "result": "The vault swings open.", "commands_needed": 2}
    table = quick(server("fire-wall", subsystems=[vault]), goal={"commands": ["Vault"]})

    commits(table)
    rolls(table, "1 success", "vault")

    turn = the(table, "juno").turn
    assert (turn.action_used, turn.maneuvers_taken, table.outcome) == (True, 1, "won")
    assert "The vault swings open." in heard(table.seat("juno"))
    assert not the_run(table).inside


def test_a_failure_does_nothing_and_a_despair_can_give_the_runner_away_unseen():
    table = quick(server(), start=scene)

    commits(table)
    rolls(table, "1 despair", "found-out")

    assert not table.state.systems["server"].subsystems["vault"].commanded
    assert (the_run(table).noticed, the_run(table).traces) == (True, 4)
    assert "who and where" not in heard(table.seat("juno"))


def test_a_drawn_system_is_run_in_full_unless_the_gm_says_otherwise():
    table = fight(runner(), systems=[server()])

    assert "unless the GM allows" in refusal(table, "juno", "one_check_run")


def test_the_runner_sees_neither_ice_nor_sysop_until_it_is_too_late_to_withdraw():
    tables = [quick(server()), quick(server("janus", "archer"), runner(), sysop())]
    for table in tables:
        does(table, "juno", "one_check_run")
    assert all_shown_to(tables[0].seat("juno")) == all_shown_to(tables[1].seat("juno"))

    chooses(tables[1], "said")

    assert not tables[1].seat("juno").can_retract
    assert "Moth" not in all_shown_to(tables[1].seat("juno"))


def test_the_gm_describes_a_system_that_was_never_drawn_in_three_taps():
    table = scene(runner("torch"))

    does(table, "juno", "quick_run")
    table.seat("juno").chooses("task", "kill the lobby camera")
    assert list(options(table.gm).values())[:2] == ["Simple", "Easy"]
    chooses(table, "hard", "2", "1")
    assert waiting_pool(table) == pool("2p1a1c2d2s1b")
    rolls(table, "1 success")

    assert "kill the lobby camera" in heard(table.gm)
    assert "Juno gets the job done." in heard(table.gm)


def test_a_quick_run_needs_a_computer():
    assert not offers(scene(pc()), "kade", "quick_run")


@pytest.mark.parametrize(
    ("difficulty", "pieces", "sysops"),
    [(0, 0, 0), (1, 1, 0), (2, 2, 0), (3, 3, 0), (4, 5, 1), (5, 7, 1)],
)
def test_the_gm_adds_a_whole_server_in_the_middle_of_a_fight(difficulty, pieces, sysops):
    table = fight(runner())

    table.gm.act("add_server", difficulty=difficulty, seed=7)

    (system,) = table.state.systems.values()
    assert (system.difficulty, len(system.ice), len(system.sysops)) == (difficulty, pieces, sysops)
    assert not refusal(table, "juno", "access_system")
    assert not table.state.goal.commands
    assert "Sysop" not in heard(table.seat("juno"))
