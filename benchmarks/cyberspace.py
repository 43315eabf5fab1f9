"""Savage Worlds cyberspace: a tap on a small network and a huge one, and plays a second."""

import asyncio
import statistics
import tempfile
import time
from functools import partial
from importlib.resources import files
from itertools import count, islice
from random import Random

import nightdeck
from benchmarks.dive import LOBBY, milliseconds
from benchmarks.server import collecting_as_it_does
from benchmarks.server import main as serve
from benchmarks.table import play
from nightdeck.content import scenarios
from nightdeck.engine import bots
from nightdeck.engine.table import Table
from nightdeck.pages.page import Page
from tests.web.process import Server
from tests.web.visitors import Visitor

TAPS, SEED, EXAMPLE_NODES = 200, 1, 15
DEPARTMENT = "xsbdd"
"""A gate, an s-Node behind it, and what that runs."""


def scenario(size, *, mapped=False):
    """The book's example network, with departments added behind its cameras' s-Node."""
    shipped = files("nightdeck.games.cyberspace") / "scenarios" / "example-network.toml"
    nodes, links = [], []
    for n in range(size - EXAMPLE_NODES):
        department, place = divmod(n, len(DEPARTMENT))
        parent = f"N{(department - 1) // 2 * len(DEPARTMENT) + 1}" if department else "S Cams"
        start = parent if place == 0 else f"N{n - place + (place > 1)}"
        known = f"mapped = {str(mapped).lower()}"
        nodes.append(f'{{ name = "N{n}", type = "{DEPARTMENT[place]}", {known} }},\n')
        links.append(f'{{ from = "{start}", to = "N{n}" }},\n')
    # With Bennies to spare, the bots last long enough to cross the network.
    text = shipped.read_text(encoding="utf-8").replace("[[hackers]]", "[[hackers]]\nbennies = 20")
    for key, more in ("links", links), ("nodes", nodes):
        end = text.index("\n]\n", text.index(f"\n{key} = [")) + 1
        text = text[:end] + "".join(more) + text[end:]
    return text.encode()


def taps(table):
    """What bots do at a table of their own, as the commands that people would send."""
    company, random = bots.Company(table.game, "aggressive", "aggressive"), Random(1)
    while not table.outcome:
        if table.timeline.pending:
            key, request = next(iter(table.timeline.pending.items()))
            seat, choice = company.choice(table.state, request, random) or (request.piece.seat, "")
            prompt = table.timeline.save.prompts[key][seat]
            if choice:
                table.seat(seat).chooses(choice, prompt=prompt)
                yield seat, {"do": "Choose", "prompt": prompt, "choice": choice}
            else:
                table.seat(seat).rolls(prompt=prompt)
                yield seat, {"do": "Roll", "prompt": prompt}
        else:
            offer = company.next_move(table.state, random)
            args = offer.targets | offer.inputs
            table.seat(offer.seat).attempt(offer.name, offer.who, args)
            yield offer.seat, {"do": "Act", "action": offer.name, "who": offer.who, "args": args}


def time_taps(size, *, mapped=False):
    file = scenario(size, mapped=mapped)
    table = Table.start(*scenarios.read("bench", file), seed=SEED)
    assert len(table.state.network.nodes) == size
    commands = list(islice(taps(table), TAPS))
    with tempfile.TemporaryDirectory() as data, Server(data, __name__) as server:
        upload = {"file": ("bench.toml", file)}
        gm = Visitor.start_table(server.client(), server.gm_link, files=upload)
        visitors = {"gm": gm} | {id: gm.invite(server.client(), id) for id in table.seats}
        waits = asyncio.run(play(visitors, commands))
    percentiles = statistics.quantiles((1000 * wait for wait in waits), n=100)
    print(
        f"An action on {size} nodes{', nearly all known to the players' * mapped}, "
        f"{len(visitors)} screens, {len(waits)} taps: median {percentiles[49]:.1f} ms, "
        f"95th percentile {percentiles[94]:.1f} ms"
    )


@collecting_as_it_does()
def time_changes_of_shape(size=500):
    """In the library, since the routes of a map's lines are what is being timed."""
    table = Table.start(*scenarios.read("bench", scenario(size, mapped=True)))
    gm, ids = table.gm, (f"N{n}" for n in count())

    def tap(change):
        change()
        Page(table.game, gm, {"tab": "map"}, LOBBY).board()
        for seat in table.seats:
            Page(table.game, table.seat(seat), {}).board()

    changes = {
        "Adding a node": lambda: gm.act("add_node", sheet="network", name=f"New {next(ids)}"),
        "Hiding one": lambda: gm.act("mark_secret", part=f"node/{next(ids).lower()}"),
    }
    for name, change in changes.items():
        took = milliseconds(partial(tap, change), times=5)
        print(f"{name} in the editor, {size} nodes, with every screen drawn: {took:.0f} ms")


def plays(runs=200):
    for name in "example-network", "night-ferry":
        started = time.perf_counter()
        results = nightdeck.simulate(f"cyberspace/{name}", runs, seed=1, workers=1)
        rate, won = runs / (time.perf_counter() - started), results.outcomes["won"].share
        print(f"{name}: {rate:,.0f} plays a second on one core, {won:.0%} won")


def main():
    time_taps(EXAMPLE_NODES)
    time_taps(500)
    time_taps(500, mapped=True)
    time_changes_of_shape()
    plays()


if __name__ == "__main__":
    # This is the server. The network rolls by itself, and must roll what the bots' table did.
    Table.start = partial(Table.start, seed=SEED)
    serve()
