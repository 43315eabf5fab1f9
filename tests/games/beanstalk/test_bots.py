from collections import Counter
from copy import deepcopy
from random import Random

import pytest

import nightdeck
from nightdeck.engine import bots, playout
from nightdeck.engine.bots import Company
from nightdeck.games.beanstalk.editor.sketches import blank, sketch
from nightdeck.games.beanstalk.game import GAME
from tests.games.beanstalk.tables import (
    allowed,
    brawl,
    breaks,
    does,
    fight,
    heard,
    minions,
    nemesis,
    next_turn,
    pc,
    rival,
    run,
    runner,
    scene,
    server,
    sysop,
    the,
)

TEMPERS = "aggressive", "cautious"
VAULT = {"commands": ["Vault"]}


def next_move(table, bot="aggressive"):
    offer = Company(GAME, bot, bot).next_move(table.state, Random(0))
    return offer.name, *offer.targets.values()


def moves(table, count, bot="aggressive"):
    for _ in range(count):
        assert bots.move(table, Random(0), None, Company(GAME, bot, bot))


def duels_won(players, gm):
    """Of 30, between two with the same numbers and gear."""
    gear = {"weapons": ["stun-baton", "light-pistol", "rifle"], "painkillers": 2, "agility": 3}
    cast = pc(**gear), nemesis(**gear)
    start = scene(*cast, goal={"defeat_opposition": True, "rounds": 10}).state
    outcomes = Counter()
    for seed in range(30):
        state = deepcopy(start)
        playout.play(Company(GAME, players, gm), state, Random(seed), playout.Taken())
        outcomes["party"] += state.outcome == "won"
        outcomes["opposition"] += state.characters["kade"].down
    return outcomes


@pytest.mark.parametrize("bot", TEMPERS)
def test_each_beats_random_in_an_even_duel_from_either_seat(bot):
    as_party, as_gm = duels_won(bot, "random"), duels_won("random", bot)

    assert as_party["party"] > 2 * as_party["opposition"]
    assert as_gm["opposition"] > 2 * as_gm["party"]


@pytest.mark.parametrize(
    ("bot", "least", "most"), [*((b, 4, 8) for b in TEMPERS), ("random", 0, 2)]
)
def test_first_night_against_a_random_gm_takes_tactics_to_win(bot, least, most):
    start = nightdeck.load("beanstalk/first-night").state
    plays = [deepcopy(start) for _ in range(8)]
    for seed, state in enumerate(plays):
        playout.play(Company(GAME, bot, "random"), state, Random(seed), playout.Taken())

    assert least <= sum(state.outcome == "won" for state in plays) <= most


@pytest.mark.parametrize(("bot", "maneuver"), [("aggressive", "aim"), ("cautious", "take_cover")])
def test_the_tempers_differ_over_a_spare_maneuver(bot, maneuver):
    assert next_move(fight(pc(), rival()), bot) == (maneuver,)


def test_a_blade_pays_strain_to_close_and_strike_in_one_turn():
    table = fight(pc(weapons=["monoblade"]), rival())

    moves(table, 3)

    assert the(table, "kade").strain == 2
    assert next_move(table) == ("attack", "monoblade", "guard")


def test_it_draws_a_gun_that_reaches_rather_than_walk():
    table = fight(pc(weapons=["monoblade", "rifle"]), rival(zone="Stairs"))

    assert next_move(table) == ("draw", "rifle")


def test_it_shoots_at_the_armed_before_the_unarmed():
    table = fight(pc(), rival("Clerk", weapons=[]), rival())
    does(table, "kade", "aim")

    assert next_move(table) == ("attack", "pistol", "guard")


def test_advantage_fells_a_minion_before_it_buys_anything_else():
    table = fight(pc(), minions(members=3))
    does(table, "kade", "attack", weapon="pistol")
    table.gm.rolls("1 success, 3 advantage")  # 5 wounds, which one minion survives.

    moves(table, 1)

    assert the(table, "guard").members == 2


@pytest.mark.parametrize(("successes", "parries"), [(2, False), (3, True)])
def test_a_rival_parries_only_what_costs_more_than_the_parry(successes, parries):
    """Brass knuckles deal 3 and the successes, against soak 2. Parry 3 stops 5, for 3 wounds."""
    guard = rival(weapons=["monoblade"], talents={"parry": 3})
    table = brawl(pc(weapons=["brass-knuckles"]), guard)
    does(table, "kade", "attack", weapon="brass-knuckles")
    table.gm.rolls(f"{successes} success")

    moves(table, 1)

    assert ("uses Parry" in heard(table.gm)) == parries


@pytest.mark.parametrize(("wounds", "move"), [(14, ("move", "doc", "closer")), (24, ("aim",))])
def test_it_goes_to_a_fallen_ally_only_if_a_patch_can_wake_them(wounds, move):
    table = fight(pc(painkillers=1), pc("Doc"), rival())
    table.gm.edit("characters.doc.wounds", wounds)

    assert next_move(table) == move


def test_a_runner_takes_the_right_icebreaker_to_ice_that_it_has_met():
    table = run(server("fire-wall"), runner("garrote", "corroder", "battering-ram"), goal=VAULT)
    breaks(table, "1 failure")

    assert next_move(table) == ("activate_breaker", "battering-ram")


def test_a_runner_passes_an_open_subsystem_for_the_one_that_the_goal_needs():
    table = run(server("fire-wall"), runner("battering-ram"), goal=VAULT)
    assert next_move(table) == ("attempt_access", "server", "vault")

    breaks(table, "1 success")

    assert next_move(table) == ("enact_command", "server", "vault")


def test_a_runner_with_no_maneuver_to_study_enigma_does_not_try_for_ever():
    table = run(server("enigma"), runner("gordian-blade"), goal=VAULT)
    table.gm.edit("characters.juno.turn.maneuvers_taken", 2)

    moves(table, 1)

    assert not allowed(table, "juno", "attempt_access", subsystem="vault")
    assert next_move(table) == ("end_turn",)


@pytest.mark.parametrize(
    ("noticed", "traces", "action"),
    [(False, 4, "sweep"), (True, 0, "trace_user"), (True, 4, "lockout")],
)
def test_a_sysop_sweeps_then_traces_then_locks_out(noticed, traces, action):
    table = run(server(), runner(), sysop(), goal=VAULT)
    next_turn(table, "moth")
    table.gm.edit("systems.server.runs.juno.noticed", noticed)
    table.gm.edit("systems.server.runs.juno.traces", traces)

    assert next_move(table)[0] == action


def test_a_slot_goes_first_to_the_heaviest_weapon():
    table = fight(pc(), pc("Doc", weapons=[]), pc("Sable", weapons=["rifle"]), rival())
    does(table, "kade", "end_turn")

    assert list(GAME.playtest.up(table.state)) == ["sable", "doc"]


@pytest.mark.parametrize("bot", TEMPERS)
@pytest.mark.parametrize("level", range(6))
def test_a_sketch_with_a_round_limit_is_played_to_an_outcome(bot, level):
    state = blank()
    sketch(state, level, seed=level)
    state.goal.rounds = 12

    playout.play(Company(GAME, bot, bot), state, Random(level), playout.Taken())

    assert state.outcome


def test_a_scene_with_no_goal_stops_when_nothing_is_left_to_do():
    state = run(server(), runner()).gm.editable

    playout.play(Company(GAME), state, Random(0), playout.Taken())

    assert all(each.commanded for each in state.systems["server"].subsystems.values())
    assert (state.outcome, list(GAME.playtest.up(state))) == ("", [])
