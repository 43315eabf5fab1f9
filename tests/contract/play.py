"""Seeded games, played by bots."""

from copy import copy, deepcopy
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random

import msgspec

import nightdeck
from nightdeck.content.games import find_game, playable_ids
from nightdeck.content.shipped import shipped
from nightdeck.engine import bots
from nightdeck.engine.rulings import switched
from nightdeck.engine.state import snapshot_of
from nightdeck.engine.table import Table
from nightdeck.engine.tape import Save

SHIPPED = [listing.id for listing in shipped()]
_FIXTURES = {file.stem: file for file in (Path(__file__).parent / "scenarios").glob("*.toml")}
SCENARIOS = [f"{id}/fixture" if id in _FIXTURES else shipped(id)[0].id for id in playable_ids()]
"""The one scenario of each game that is tried in depth: a fixture that packs in more of the game
than a shipped one does, or else the first that it ships."""


GENERATORS = {
    file.stem: import_module(f"tests.contract.generated.{file.stem}")
    for file in (Path(__file__).parent / "generated").glob("*.py")
}
GENERATED = [f"{id}/random-{name}" for id, module in GENERATORS.items() for name in module.SCENES]
"""Scenes whose characters are built at random. `generated/<game id>.py` names them in `SCENES`,
its `states()` makes them, and its `filled_in_offers(table, random)` gives offers of the actions
that need input."""


@cache
def generated(game):
    return GENERATORS[game].states()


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


def _frozen(table):
    """Makes a copy of the table as it now stands, at next to no cost until it is called."""
    timeline = table.timeline
    save, history = msgspec.json.encode(timeline.save), list(timeline.history)
    log, random = list(map(copy, timeline.log.entries)), copy(timeline.random)

    def thaw():
        twin = Table(table.game, msgspec.json.decode(save, type=Save), history, log)
        twin.timeline.random = random
        return twin

    return thaw


@cache
def positions(scenario, seed, count, *, busy=False):
    """Copies from the first to the last of a game, between actions or in the middle of them."""
    fitting = [_frozen(table) for table in game(scenario, seed) if table.gm.busy == busy]
    wanted = {n * (len(fitting) - 1) // (count - 1) for n in range(count)}
    return [fitting[n]() for n in sorted(wanted)]


def without_undo(table, *, state=None, seed=0):
    """A copy, or one with another `state` beneath its open action, that keeps only its last step.

    It is far quicker to make than one with a snapshot for every step. Its dice to come do not
    depend on what has been rolled.
    """
    timeline = table.timeline
    save = msgspec.json.decode(msgspec.json.encode(timeline.save), type=Save)
    if state:
        save.snapshot = snapshot_of(state)
    return Table(table.game, save, timeline.history[-1:], map(copy, timeline.log.entries), seed)


def without_past(table, seed=0):
    """The same state at a new table, which is far quicker to make than a copy."""
    return Table(table.game, Save(table.timeline.save.snapshot), seed=seed)


def finish_action(table, random):
    for _ in range(200):
        if not table.gm.busy:
            return
        move(table, random)
    raise AssertionError(f"{table.gm.last_action} never ends")
