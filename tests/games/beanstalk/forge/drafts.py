"""Drafts to test on."""

import pytest

from nightdeck.engine.rulings import switched
from nightdeck.engine.table import Table
from nightdeck.errors import Objection
from nightdeck.games.beanstalk.game import GAME

SOLDIERLY = ("athletics", "coercion", "melee", "ranged-light")


def empty(rulings=()):
    state = GAME.empty_campaign("A test")
    state.rulings = switched(GAME.rulings, rulings)
    return Table.start(GAME, state, seed=1)


def draft(archetype="bioroid", career="soldier", picks=SOLDIERLY, table=None):
    """Ada, who unless a test says otherwise is ready to finalize, with 170 XP unspent."""
    table = table or empty()
    table.gm.act("add_character", name="Ada")
    if archetype:
        step(table, "choose_archetype", archetype=archetype)
    if career:
        step(table, "choose_career", career=career)
        for skill in picks:
            step(table, "pick_free_rank", skill=skill)
    return table


def finalized(xp=0, **choices):
    table = draft(**choices)
    step(table, "finalize")
    if xp:
        table.gm.act("award_xp", amount=xp)
    return table


def step(table, action, **arguments):
    table.seat("ada").act(action, **arguments)


def refused(table, action, **arguments):
    with pytest.raises(Objection) as objection:
        step(table, action, **arguments)
    return str(objection.value)


def buys(table, action, *ids):
    """What each purchase costs."""
    prices = []
    for id in ids:
        before = bench(table).left
        step(table, action, id=id)
        prices.append(before - bench(table).left)
    return prices


def takes(table, *talents):
    return buys(table, "take_talent", *talents)


def bench(table, who="ada"):
    return table.gm.view.forge.bench(who)


def ada(table):
    return table.state.characters["ada"]


def problems(table):
    return " ".join(problem.text for problem in bench(table).problems)
