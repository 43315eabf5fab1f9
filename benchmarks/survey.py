"""Every feature in every game, at a table of the usual size and at one ten times as large.

Figures are processor time unless they say otherwise, and so leave out waiting for the disk.
Those of pages include a millisecond or two of the client's.
"""

import asyncio
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from html import unescape
from pathlib import Path
from random import Random
from statistics import median

import psutil
from starlette.testclient import TestClient

import nightdeck
from benchmarks import cyberspace, dive, hexes, table
from benchmarks.server import collecting_as_it_does
from nightdeck.content import scenarios
from nightdeck.content.shipped import shipped
from nightdeck.engine import bots, playout
from nightdeck.engine.state import GM, SCREEN
from nightdeck.engine.table import Table
from nightdeck.store.campaigns import Store
from nightdeck.web.addresses import Addresses
from nightdeck.web.server import create_app
from tests.web.crawl import crawl
from tests.web.process import Server
from tests.web.visitors import Visitor

LARGER, SLOW_MS, ROUNDS, MOVES = 10, 25, 3, 5
SIMULATED = 40
NOISE_MS = 5
"""Below this, a ratio tells nothing."""


def _chase(scale):
    chase = nightdeck.load("aetherfall/market-chase", seed=1)
    for n in range((scale - 1) * len(chase.gm.pieces)):
        chase.gm.act("add_npc", name=f"Lookout {n}")
    return chase


def _started(file):
    return Table.start(*scenarios.read("survey", file), seed=1)


TABLES = {
    "aetherfall": _chase,
    "beanstalk": lambda scale: _started(table.scenario(thugs=8 * (scale - 1))),
    "cyberdiving": lambda scale: dive.towers(scale, scale, alarmed=False),
    "cyberspace": lambda scale: _started(cyberspace.scenario(25 * scale, mapped=True)),
    "cybersteel": lambda scale: _started(hexes.scenario(int(15 * scale**0.5), 8 * scale)),
}
PAGES = {
    "The GM's page": "{gm}",
    "A player's page": "{player}",
    "Odds of a check": "{player}{check}",
    "Searching the rules": "{player}?rules=&q=at",
    "Printing": "{gm}?tab=print",
    "The recap": "{gm}/recap",
    "Export: the log": "{gm}/log.md",
    "Export: records": "{gm}/records",
    "Export: the scene": "{gm}/scenario",
    "Export: the campaign": "/saved/{id}/export",
    "The home page": "/",
}
CHECKS = {
    "aetherfall": "55",
    "beanstalk": "2a1p2d",
    "cyberdiving": "12",
    "cyberspace": "d8",
    "cybersteel": "skill 55",
}
COMMANDS = (
    "scenarios {game}",
    "rulings {game}",
    "catalog {game}",
    "check {game} {check} --odds",
    "lint {scenario}",
    "play {scenario} --auto --seed 1",
)


def milliseconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


class Client(TestClient):
    """It notes what each address took."""

    def __init__(self, app):
        super().__init__(app)
        self.took = {}

    def get(self, address, **options):
        started = time.process_time()
        response = super().get(address, **options)
        self.took[address] = time.process_time() - started
        return response


class Sitting:
    """A table in a server of this process, with every screen drawn after each change."""

    def __init__(self, store, table):
        app = create_app(store, Addresses("127.0.0.1", 80))
        self.store, self.rooms, self.client = store, app.state.rooms, Client(app)
        self.client.get(f"/gm/{store.gm_key}")
        self.campaign = asyncio.run(self.rooms.find(store.create(table).id))
        self.table, self.random = self.campaign.table, Random(1)
        id, seat = self.campaign.id, next(iter(table.seats))
        self.names = {"id": id, "gm": f"/t/{id}/{GM}", "player": f"/t/{id}/{seat}"}
        sheet = self.get(f"{self.names['player']}?tab=sheet")
        self.names["check"] = unescape(re.search(r'href="(\?[^"]*who=[^"]*)"', sheet)[1])
        self.times = defaultdict(list)

    def time(self, feature, work, *arguments):
        self.times[feature].append(milliseconds(work, *arguments))

    def get(self, address):
        response = self.client.get(address)
        assert response.status_code == 200, f"{address}: {response.text}"
        return response.text

    def tap(self, change, tab=""):
        change()
        self.store.commit(self.campaign)
        self.rooms.page(self.campaign, GM, {"tab": tab}).board()
        for seat in self.table.seats:
            self.rooms.page(self.campaign, seat, {}).board()

    def play(self):
        gm, company = self.table.gm, bots.Company(self.table.game)
        for _ in range(MOVES):
            self.time("A tap", self.tap, lambda: bots.move(self.table, self.random, None, company))
        bots.finish_action(self.table, self.random, company)
        self.time("Undo", self.tap, gm.undo)
        self.time("Redo", self.tap, gm.redo)
        self.time("An edit", self.tap, lambda: gm.edit("title", f"Scene {gm.stamp}"))
        self.time("The television", self.rooms.page(self.campaign, SCREEN, {}).board)
        for feature, address in PAGES.items():
            self.time(feature, self.get, address.format(**self.names))

    def draw(self):
        gm, cartographer = self.table.gm, self.table.game.cartographer
        sheet = cartographer.sheets(gm.editable)[0]
        self.time("Map editor: opening", self.get, f"{self.names['gm']}?tab=map")
        add = {"sheet": sheet.id, "name": f"Annex {gm.stamp}"}
        self.time("Map editor: a change", self.tap, lambda: gm.act("add_node", **add), "map")

    def wander(self):
        """Every kind of screen that links lead to. Gives the slowest."""
        self.client.took.clear()
        for seat in "gm", "player":
            crawl(Visitor(self.client, self.names[seat]))
        # A first visit may have compiled a template.
        suspects = sorted(self.client.took, key=self.client.took.get)[-5:]
        times = {
            each: min(milliseconds(self.client.get, each) for _ in range(2)) for each in suspects
        }
        slowest = max(times, key=times.get)
        self.times["The slowest screen"].append(times[slowest])
        return slowest.rpartition(self.campaign.id)[2]

    def use_the_library(self):
        game, state = self.table.game, self.table.gm.editable
        _, text = scenarios.write(game, state)
        self.time("Library: loading", scenarios.read, "survey", text.encode())
        company = Tiring(game)
        took = milliseconds(playout.play, company, state, Random(1), playout.Taken())
        self.times["Simulating 10 actions"].append(10 * took / company.actions)


class Tiring(bots.Company):
    """It gives up early, since a play at a large table can take seconds."""

    actions = 0

    def next_move(self, *arguments):
        self.actions += 1
        return super().next_move(*arguments) if self.actions < SIMULATED else None


def survey(game, scale):
    with tempfile.TemporaryDirectory() as data, closing(Store(Path(data))) as store:
        sitting = Sitting(store, TABLES[game](scale))
        with sitting.client:
            for _ in range(ROUNDS):
                sitting.use_the_library()
            for _ in range(ROUNDS):
                sitting.play()
            for _ in range(ROUNDS if sitting.table.game.cartographer else 0):
                sitting.draw()
            slowest = sitting.wander() if scale == LARGER else ""
    return {feature: median(times) for feature, times in sitting.times.items()}, slowest


def figure(ms):
    return "-" if ms is None else f"{ms:.0f}{'*' * (ms > SLOW_MS)}"


def cell(small, large):
    is_steep = small and large > max(NOISE_MS, LARGER * small)
    return f"{figure(small)} / {figure(large)}{'!' * bool(is_steep)}"


def show(heading, cells):
    print(f"{heading:26}" + "".join(f"{each:>13}" for each in cells))


def at_a_table():
    small = [survey(game, 1)[0] for game in TABLES]
    large, slowest = zip(*(survey(game, LARGER) for game in TABLES), strict=True)
    show(f"ms, usual / {LARGER} times", TABLES)
    for feature in max(large, key=len):
        show(
            feature,
            (cell(a.get(feature), b.get(feature)) for a, b in zip(small, large, strict=True)),
        )
    print(f"* is over {SLOW_MS} ms, and ! grows faster than its table. A tap draws every screen.")
    print("The slowest screens:", *slowest)


def first_pages(game):
    """A new server's home page, and then its first table, with no compiled template kept."""
    with tempfile.TemporaryDirectory() as data, Server(data, env={"TMPDIR": data}) as server:
        spent, client = psutil.Process(server.process.pid).cpu_times, server.client()
        client.get(server.gm_link)
        home = sum(spent()[:2])
        client.post("/tables", data={"scenario": shipped(game)[0].id}).raise_for_status()
        return f"{1000 * home:.0f}", f"{1000 * (sum(spent()[:2]) - home):.0f}"


def command(words, game):
    words = words.format(game=game, check=CHECKS[game], scenario=shipped(game)[0].id).split()
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "nightdeck", *words], capture_output=True, check=True)
    return f"{1000 * (time.perf_counter() - started):.0f}"


def from_cold():
    show("ms, from a new process", TABLES)
    home, first = zip(*map(first_pages, TABLES), strict=True)
    show("To the home page", home)
    show("The very first table", first)
    for words in COMMANDS:
        show(f"{words.split()[0]}, by the clock", (command(words, game) for game in TABLES))


def main():
    with collecting_as_it_does():
        at_a_table()
    print()
    from_cold()
