"""Aetherfall: one action, ten game hours with devices running, and plays a second."""

import time

import nightdeck
from benchmarks.dive import LOBBY, milliseconds
from nightdeck.engine.state import GM
from nightdeck.pages.page import Page

TEN_HOURS = 600


def an_action():
    """The last declaration of a count, which runs the track on to the next."""
    table = nightdeck.load("aetherfall/market-chase", changes={"house.complication_every": 0})
    table.gm.act("sprint", "finch")

    def sprint_and_undo():
        table.seat("kael").act("sprint")
        table.gm.undo()

    print(f"A Sprint that resolves a count, and its undo: {milliseconds(sprint_and_undo):.1f} ms")
    for seat, lobby in ("kael", None), (GM, LOBBY):
        took = milliseconds(lambda: Page(table.game, table.seat(seat), {}, lobby).board())
        print(f"The page of {seat}: {took:.1f} ms")


def a_long_wait():
    for devices in (1, 10, 30):
        table = nightdeck.load("aetherfall/haunted-house", seed=1)
        for n in range(devices):
            design = {"name": f"Generator {n}", "reliability": 200, "sustained": True}
            table.gm.act("build_device", owner="kael", **design)
            table.gm.act("activate", "kael", device=f"generator-{n}")
            table.gm.rolls()
        took = milliseconds(lambda: table.gm.act("pass_time", minutes=TEN_HOURS), times=5)
        print(f"Ten game hours with {devices} running: {took:.1f} ms")


def plays():
    for scenario, runs in {"market-chase": 3000, "haunted-house": 1000}.items():
        started = time.perf_counter()
        results = nightdeck.simulate(f"aetherfall/{scenario}", runs, seed=1, workers=1)
        rate, won = runs / (time.perf_counter() - started), results.outcomes["won"].share
        print(f"{scenario}: {rate:,.0f} plays a second on one core, {won:.0%} won")


def main():
    an_action()
    a_long_wait()
    plays()
