import nightdeck
from nightdeck.games.beanstalk.playtest import PLAYTEST
from tests.games.beanstalk.tables import (
    attacks,
    breaks,
    fight,
    next_turn,
    pc,
    rival,
    run,
    runner,
    server,
)


def shot_down():
    """Doc takes 6 + 9 - 2 = 13 wounds against a threshold of 12, and a harmless injury."""
    table = fight(pc(painkillers=1, engaged_with="Doc"), pc("Doc"), rival())
    start = table.gm.editable
    next_turn(table, "guard")
    table.gm.act("attack", "guard", weapon="pistol", target="doc")
    table.gm.rolls("9 successes")
    table.gm.rolls("21")
    return start, table


def test_one_who_is_woken_still_went_down_and_to_whom():
    start, table = shot_down()
    next_turn(table, "kade")
    table.seat("kade").act("painkiller", patient="doc")

    tally = PLAYTEST.tally(start, table.state)

    assert tally.downs == [("Doc", "Guard")]
    assert tally.measures == {
        "rounds": 2,
        "wounds": 13 - 5,
        "strain": 0,
        "critical_injuries": 1,
        "party_down": 1,
        "slap_patches": 1,
        "foes_standing": 1,
    }


def test_what_happened_before_the_start_is_not_counted():
    _, table = shot_down()

    tally = PLAYTEST.tally(table.state, table.state)

    assert (tally.downs, tally.measures["wounds"]) == ([], 0)


def test_the_round_in_which_time_runs_out_is_not_counted():
    table = fight(pc(), rival(), goal={"defeat_opposition": True, "rounds": 1})
    start = table.gm.editable
    attacks(table, "1 failure")
    next_turn(table, "kade")

    tally = PLAYTEST.tally(start, table.state)

    assert (tally.measures["rounds"], tally.failure) == (1, "The opposition still stands")


def test_a_run_fails_at_the_innermost_ice_that_held_though_outer_ice_is_back():
    system = server("sentinel", "fire-wall")
    table = run(system, runner("garrote"), goal={"commands": ["Vault"]})
    for net in ("2 successes", "1 failure"):
        breaks(table, net)
        next_turn(table, "juno")

    assert PLAYTEST.tally(table.state, table.state).failure == "Fire Wall at Vault"


def test_first_night_names_what_is_left_out_and_what_can_be_turned():
    state = nightdeck.load("beanstalk/first-night").state

    assert {"Doc Ferro's Deep Pockets", "Bringing in Night Patrol"} <= {*PLAYTEST.left_out(state)}
    assert {
        "characters.guard-squad.members",
        "characters.sergeant-okafor.wound_threshold",
        "systems.security-server.ice.great-wall-1.strength",
        "goal.rounds",
    } <= PLAYTEST.dials(state).keys()
