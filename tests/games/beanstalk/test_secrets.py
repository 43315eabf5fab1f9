"""Two tables that differ only in a secret must look the same from a player's seat."""

import pytest

from tests.games.beanstalk.tables import (
    all_shown_to,
    attacks,
    breaks,
    does,
    fight,
    heard,
    ice,
    next_turn,
    pc,
    rival,
    rolls,
    run,
    runner,
    server,
    sysop,
)


def assert_alike(seat, *tables):
    first, *others = (all_shown_to(table.seat(seat)) for table in tables)
    assert others == [first] * len(others)


def test_unmet_ice_looks_the_same_whatever_it_is():
    kinds = ["pop-up", "janus", "heimdall", "enigma", ice("fire-wall", strength=1)]

    assert_alike("juno", *(run(server(kind), runner("corroder")) for kind in kinds))


def test_shared_ice_looks_like_two_pieces_until_it_is_met():
    shared = server(ice("great-wall", "Vault", "Lights"))

    assert_alike("juno", run(shared), run(server("sentinel", ice("archer", "Lights"))))


def test_a_secret_sub_system_and_its_ice_leave_no_gap():
    secret = {"name": "Lab", "purpose": "secret"}
    tables = [
        run(server("ice-wall")),
        run(server(ice("ice-wall", "Lab"), "ice-wall", subsystems=[secret, "Vault", "Lights"])),
    ]

    for table in tables:
        does(table, "juno", "attempt_access", subsystem="vault")
        table.gm.rolls("1 triumph")

    assert_alike("juno", *tables)


def test_a_sub_system_of_unknown_purpose_keeps_its_name_until_it_is_reached():
    tables = [
        run(server(ice("fire-wall", name), subsystems=[{"name": name, "purpose": "unknown"}]))
        for name in ("Self-destruct", "Payroll")
    ]

    for table in tables:
        breaks(table, "1 success", subsystem="unknown-1")

    assert_alike("juno", *tables)


def test_a_secret_system_is_not_offered():
    assert_alike("juno", fight(runner()), fight(runner(), systems=[server(secret=True)]))


@pytest.mark.parametrize("seat", ["juno", "kade"])
def test_a_sysop_at_work_looks_like_no_sysop(seat):
    system = server("hadrians-wall")
    empty, watched = run(system, runner(), pc()), run(system, runner(), pc(), sysop())

    does(watched, "moth", "reinforce")
    does(watched, "moth", "sweep")
    assert_alike(seat, empty, watched)
    rolls(watched, "1s 2a", "dynamic")
    for table in (empty, watched):
        next_turn(table, "juno")
    does(watched, "moth", "trace_user")
    rolls(watched, "1s 1t", "strain")

    assert_alike(seat, empty, watched)


def test_a_runners_spends_say_nothing_of_sysops_or_traces():
    empty, watched = run(server("ice-wall")), run(server("ice-wall"), runner(), sysop())
    watched.gm.edit("systems.server.runs.juno.noticed", True)
    watched.gm.edit("systems.server.runs.juno.traces", 3)

    for table in (empty, watched):
        does(table, "juno", "attempt_access", subsystem="vault")
        table.gm.rolls("6 advantage, 1 triumph")
        for spend in ("troll", "cover", "blur"):
            table.seat("juno").chooses(spend)

    assert_alike("juno", empty, watched)


@pytest.mark.parametrize("spend", ["recognized", "alert", "trace"])
def test_a_runner_is_not_told_of_the_gms_quiet_spends(spend):
    unspent, spent = run(server("ice-wall")), run(server("ice-wall"))

    breaks(unspent, "3 threat, 1 despair")
    breaks(spent, "3 threat, 1 despair", spend)

    assert_alike("juno", unspent, spent)


def test_what_a_sysop_does_to_a_runner_is_not_named_as_a_sysops():
    table = run(server("ice-wall"), runner(), sysop())
    does(table, "moth", "sweep")
    rolls(table, "1s 5a", "troll", "dynamic")

    does(table, "juno", "attempt_access", subsystem="vault")

    shown = all_shown_to(table.seat("juno"))
    assert not [word for word in ("Moth", "Trolling", "Dynamic Code") if word in shown]


def test_the_others_follow_a_run_with_no_spoilers():
    tables = [run(server(kind), runner("garrote"), pc()) for kind in ("sentinel", "hawks-eye")]

    for table, net in zip(tables, ["nothing", "2 successes"], strict=True):
        breaks(table, net)
        does(table, "juno", "enact_command", subsystem="vault")

    assert_alike("kade", *tables)
    assert "Juno fails against a piece of ice." in heard(tables[0].seat("kade"))
    assert "Vault" not in all_shown_to(tables[0].seat("kade"))


def test_an_adversarys_soak_and_threshold_stay_behind_the_screen():
    guards = [rival(), rival(wound_threshold=30, brawn=4, armor="light-body-armor")]
    tables = [fight(pc(), guard) for guard in guards]

    for table in tables:
        does(table, "kade", "attack", weapon="pistol")
    assert_alike("kade", *tables)
    for table in tables:
        table.gm.rolls("1s 3a")
    assert_alike("kade", *tables)


def test_a_lurker_in_the_room_changes_nothing_until_they_strike():
    empty = fight()
    ambush = fight(pc(), rival(), rival("Lurker", secret=True, zone="Door"))

    for table in (empty, ambush):
        attacks(table, "1 success")
        next_turn(table, "kade")
    does(ambush, "lurker", "aim")
    assert_alike("kade", empty, ambush)

    attacks(ambush, "nothing", who="lurker", target="kade")
    assert "lurker" in ambush.seat("kade").view.cards
