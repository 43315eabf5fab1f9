"""Seeded games, played by bots."""

from copy import deepcopy
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from random import Random

import nightdeck
from nightdeck.content.games import find_game, playable_ids
from nightdeck.content.scenarios import shipped
from nightdeck.engine import bots
from nightdeck.engine.rulings import switched
from nightdeck.engine.table import Table
from nightdeck.engine.tape import Save

SHIPPED = [listing.id for listing in shipped()]
_FIXTURES = {file.stem: file for file in (Path(__file__).parent / "scenarios").glob("*.toml")}
SCENARIOS = [f"{id}/fixture" if id in _FIXTURES else shipped(id)[0].id for id in playable_ids()]
"""The one scenario of each game that is tried in depth: a fixture that packs in more of the game
than a shipped one does, or else the first that it ships."""


_GENERATORS = {
    file.stem: import_module(f"tests.contract.generated.{file.stem}")
    for file in (Path(__file__).parent / "generated").glob("*.py")
}
GENERATED = [f"{id}/random-{name}" for id, module in _GENERATORS.items() for name in module.SCENES]
"""Scenes whose characters are built at random. `generated/<game id>.py` names them in `SCENES`,
and its `states()` makes them."""


@cache
def generated(game):
    return _GENERATORS[game].states()


def load(scenario, *, seed=None, rulings=()):
    id, _, name = scenario.partition("/")
    if scenario not in GENERATED:
        source = _FIXTURES[id] if name == "fixture" else scenario
        return nightdeck.load(source, seed=seed, rulings=rulings)
    game, state = find_game(id), deepcopy(generated(id)[name.removeprefix("random-")])
    state.rulings |= switched(game.rulings, rulings)
    return Table.start(game, state, seed)


def move(table, random):
    """A bot's move. Unlike a plain bot, it sometimes strays from its game's tactics, or takes an
    option before a roll."""
    prompts = [prompt for prompt in table.gm.prompts if prompt.can_roll and prompt.options]
    if prompts and random.random() < 0.1:
        table.gm.chooses(random.choice(prompts[0].options).id, prompt=prompts[0].id)
        return True
    strays = random.random() < 0.3 and bots.move(table, random, None, _at_random(table.game.id))
    return strays or bots.move(table, random)


@cache
def _at_random(game):
    return bots.Company(find_game(game), "random", "random")


def game(scenario, seed):
    """The one live table, at the start and after each move."""
    table, random = load(scenario, seed=seed), Random(seed)
    yield table
    for _ in range(bots.MOST_MOVES):
        if (table.outcome and not table.gm.busy) or not move(table, random):
            return
        yield table


@cache
def positions(scenario, seed, count, *, busy=False):
    """Copies from the first to the last of a game, between actions or in the middle of them."""
    fitting = [n for n, table in enumerate(game(scenario, seed)) if table.gm.busy == busy]
    wanted = {fitting[n * (len(fitting) - 1) // (count - 1)] for n in range(count)}
    tables = islice(game(scenario, seed), max(wanted) + 1)
    return [table.copy() for n, table in enumerate(tables) if n in wanted]


def without_past(table, seed=0):
    """The same state at a new table, which is far quicker to make than a copy."""
    return Table(table.game, Save(table.timeline.save.snapshot), seed=seed)


def reseeded(table, seed=0):
    """A copy whose dice to come do not depend on what has been rolled."""
    timeline = table.copy().timeline
    return Table(table.game, timeline.save, timeline.history, timeline.log.entries, seed)


def finish_action(table, random):
    for _ in range(200):
        if not table.gm.busy:
            return
        move(table, random)
    raise AssertionError(f"{table.gm.last_action} never ends")
