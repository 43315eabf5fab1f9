"""Cybersteel: taps and range bands on a small hex map and a large one, and plays a second."""

import asyncio
import statistics
import tempfile
from random import Random

import nightdeck
from benchmarks.simulation import timed
from benchmarks.table import play, taps
from nightdeck.content import scenarios
from nightdeck.engine.table import Table
from nightdeck.games.cybersteel.board.hexes import at_offset, name_of
from nightdeck.pages.page import Page
from tests.web.process import Server
from tests.web.visitors import Visitor

CREW = ("brawler", "gunslinger", "assassin", "shepard")
TERRAIN = "." * 17 + "#o,"


def scenario(side, tokens):
    """Everybody starts within a pistol's range or so of the middle, and is hard to fell."""
    random, middle = Random(1), side // 2
    rows = [[random.choice(TERRAIN) for _ in range(side)] for _ in range(side)]
    near = range(max(0, middle - 12), min(side, middle + 12))
    free = [name_of(at_offset(x, y)) for y in near for x in near if rows[y][x] == "."]
    places = random.sample(free, tokens)
    crew = "".join(f'[[crew]]\nlike = "{like}"\ndurability = 900\n' for like in CREW)
    drawn = "\n".join(map("".join, rows))
    return f'''game = "cybersteel"
title = "A firefight"
{crew}
[[scenes]]
name = "The yard"
map = {{ entry = {places[: len(CREW)]}, rows = """{drawn}""" }}
opposition = [{{ like = "ganger", durability = 900, at = "{" ".join(places[len(CREW) :])}" }}]
'''.encode()


def time_taps(side, tokens):
    file = scenario(side, tokens)
    commands = list(taps(file, "aggressive"))
    game, state = scenarios.read("bench", file)
    with tempfile.TemporaryDirectory() as data, Server(data, "benchmarks.server") as server:
        upload = {"file": ("bench.toml", file)}
        gm = Visitor.start_table(server.client(), server.gm_link, files=upload)
        visitors = {"gm": gm} | {id: gm.invite(server.client(), id) for id in game.seats(state)}
        waits = asyncio.run(play(visitors, commands))

    action, by_action = "", {"move": [], "attack": [], "take_turn": []}
    for (_, command), wait in zip(commands, waits, strict=True):
        action = command.get("action", action)
        by_action.get(action, []).append(1000 * wait)
    where = f"{side} x {side} hexes, {tokens} tokens, {len(visitors)} screens"
    for action, times in by_action.items():
        report(f"{action.replace('_', ' ').capitalize()}, {where}", times)


def time_bands(side, tokens, size):
    """A rifle that reaches the whole map, from a new hex each time, so that none is cached."""
    table = Table.start(*scenarios.read("bench", scenario(side, tokens)), seed=1)
    id = next(c.id for c in table.state.operators() if "bolt-rifle" in c.weapons)
    table.gm.edit(f"characters.{id}.size", size)
    Page(table.game, table.seat(id), {}).board()  # Templates are compiled at their first use.
    times = []
    for n in range(side):
        table.gm.act("place", character=id, to=name_of(at_offset(n, n)))
        _, took = timed(Page(table.game, table.seat(id), {"power": "bolt-rifle"}).board)
        times.append(1000 * took)
    report(f"Range bands, {size} token, {side} x {side} hexes, {tokens} tokens, 1 screen", times)


def report(title, times):
    percentiles = statistics.quantiles(times, n=100, method="inclusive")
    print(
        f"{title}, {len(times)} taps: median {percentiles[49]:.1f} ms, "
        f"95th percentile {percentiles[94]:.1f} ms"
    )


def main():
    time_taps(20, 10)
    time_taps(60, 100)
    time_bands(20, 10, "medium")
    for size in ("medium", "large", "massive"):
        time_bands(60, 100, size)
    for scenario in ("cybersteel/skirmish", "cybersteel/first-operation"):
        runs = 150
        _, took = timed(lambda: nightdeck.simulate(scenario, runs, seed=1, workers=1))
        print(f"{scenario}, one core: {runs / took:.0f} plays a second")
