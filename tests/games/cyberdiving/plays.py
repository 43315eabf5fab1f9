"""Seeded plays with no table, as a simulation makes them."""

from collections import Counter
from random import Random
from typing import NamedTuple

import nightdeck
from nightdeck.engine import playout
from nightdeck.engine.bots import Company
from nightdeck.games.cyberdiving.game import GAME


class Played(NamedTuple):
    outcomes: Counter
    taken: Counter
    tallies: list


def plays(table, bot="aggressive", count=1):
    """From the present position of a table, or from the start of a scenario that is named."""
    table = nightdeck.load(table) if isinstance(table, str) else table
    snapshot, company = table.timeline.save.snapshot, Company(GAME, bot)
    start, played = GAME.decode(snapshot), Played(Counter(), Counter(), [])
    for seed in range(count):
        state = GAME.decode(snapshot)
        playout.play(company, state, Random(seed), playout.Taken(played.taken))
        played.outcomes[state.outcome] += 1
        played.tallies.append(GAME.playtest.tally(start, state))
    return played
