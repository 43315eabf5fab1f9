"""Rolls that the table throws at once, and what a game does by itself between decisions."""

from dataclasses import replace

from nightdeck.engine.actions import Action
from nightdeck.engine.checks import DiceCheck
from nightdeck.engine.events import EVERYONE, GM_ONLY
from nightdeck.engine.requests import roll
from nightdeck.engine.table import Table
from tests.engine import caper


class Sneak(Action):
    """Ann rolls a d6, and then the guard rolls a d100 that hurts her."""

    def label(self, state):
        return "Sneak"

    async def perform(self, state):
        ann, guard = state.figures["ann"], state.figures["guard"]
        ann.dice = await roll(ann, DiceCheck("sneak", "Sneak", "1d6"), EVERYONE)
        ann.hurt = await roll(guard, DiceCheck("trap", "Trap", "1d100"), GM_ONLY, automatic=True)


async def weather(state):
    state.clock += 1
    wind = DiceCheck("wind", "Wind", "1d100")
    state.chill = await roll(state.figures["guard"], wind, GM_ONLY, automatic=True)


GAME = replace(caper.GAME, actions=(Sneak,), play_on=weather)


def sneaked():
    table = Table.start(GAME, caper.scene(), seed=1)
    table.seat("ann").act("sneak")
    table.seat("ann").rolls("4")
    return table


def thrown(table):
    return caper.hurt(table, "ann"), table.state.chill


def test_nobody_is_prompted_and_the_game_plays_on():
    table = sneaked()

    assert not table.gm.busy
    assert table.state.clock == 1
    trap, wind = thrown(table)
    assert caper.told(table.gm)[-2:] == [f"Guard, Trap: {trap}", f"Guard, Wind: {wind}"]
    assert caper.told(table.seat("ann")) == ["Ann, Sneak: 4"]


def test_an_edit_does_not_make_the_game_play_on():
    table = sneaked()
    table.gm.edit("luck", 5)

    assert table.state.clock == 1


def test_undoing_keeps_the_automatic_dice_unless_the_gm_asks_for_fresh_ones():
    table = sneaked()
    first = thrown(table)
    results = []
    for fresh in (False, True):
        table.gm.undo(fresh_dice=fresh)
        table.seat("ann").act("sneak")
        table.seat("ann").rolls("4")
        results.append(thrown(table))

    assert results[0] == first
    assert results[1] != first


def test_amending_an_earlier_roll_keeps_them_once_only():
    table = Table.start(GAME, caper.scene(), seed=1)
    table.seat("ann").act("sneak")
    table.seat("ann").rolls(d6=[4])
    first = thrown(table)

    table.gm.amend("ann/sneak/1", ones=1)
    assert (table.state.figures["ann"].dice, thrown(table)) == (5, first)
    assert table.timeline.save.kept_dice == []


def test_an_automatic_roll_can_itself_be_amended():
    table = sneaked()
    trap, wind = thrown(table)
    table.gm.amend("guard/trap/1", tens=1)

    assert thrown(table) == (trap + 10, wind)
