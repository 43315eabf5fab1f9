"""What simulation relies on, in every game."""

from random import Random

import pytest

from nightdeck.content import scenarios
from nightdeck.content.games import find_game, playable_ids
from nightdeck.engine import bots, playout
from nightdeck.engine.bots import Company
from nightdeck.engine.table import Table
from tests.contract.play import SCENARIOS, SHIPPED, load

PLAYS = [
    (scenario, bot)
    for scenario in sorted({*SCENARIOS, *SHIPPED})
    for bot in find_game(scenario.partition("/")[0]).playtest.tactics
    if scenario in SCENARIOS or bot != "random"
]


@pytest.mark.parametrize("game", playable_ids())
def test_every_game_has_the_three_tactics(game):
    assert list(find_game(game).playtest.tactics)[:1] == ["aggressive"]
    assert {"cautious", "random"} <= find_game(game).playtest.tactics.keys()


@pytest.mark.parametrize(("scenario", "bot"), PLAYS)
def test_a_play_with_no_table_ends_as_it_does_at_one(scenario, bot):
    table = load(scenario, seed=7)
    company, start, state = Company(table.game, bot), table.gm.editable, table.gm.editable

    playout.play(company, state, Random(7), playout.Taken())
    bots.play_out(table, table.timeline.random, company)

    assert state.outcome
    assert table.game.decode(table.timeline.save.snapshot) == state
    length, harm, *_ = table.game.playtest.tally(start, state).measures.values()
    assert length > 0
    assert harm >= 0


@pytest.mark.parametrize("opposition", ["aggressive", "random"])
@pytest.mark.parametrize("scenario", SHIPPED)
def test_a_scene_that_is_over_is_saved_as_one_that_can_be_played(scenario, opposition):
    table = load(scenario)
    state = table.gm.editable
    playout.play(Company(table.game, gm=opposition), state, Random(1), playout.Taken())

    _, again = scenarios.read("saved", scenarios.write(table.game, state)[1].encode())

    assert state.outcome
    assert not Table.start(table.game, again).outcome


@pytest.mark.parametrize("scenario", SHIPPED)
def test_every_dial_turns_through_its_whole_range(scenario):
    table = load(scenario)
    dials = table.game.playtest.dials(table.state)
    assert dials
    for path, dial in dials.items():
        for value in (dial.low, dial.high):
            table.gm.edit(path, value)
