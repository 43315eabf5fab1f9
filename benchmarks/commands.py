"""Each command as a whole process, and whole games through the library."""

import statistics
import subprocess
import sys
import time
from random import Random

import nightdeck
from nightdeck.engine import bots

COMMANDS = [
    "--help",
    "check beanstalk 2a1p2d --odds",
    "scenarios",
    "catalog beanstalk",
    "play beanstalk/first-night --auto --seed 1",
]


def seconds(command):
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "nightdeck", *command.split()], capture_output=True, check=True
    )
    return time.perf_counter() - started


def main():
    for command in COMMANDS:
        median = statistics.median(seconds(command) for _ in range(7))
        print(f"nightdeck {command}: {1000 * median:.0f} ms")
    moves, started = 0, time.perf_counter()
    for seed in range(10):
        table, random = nightdeck.load("beanstalk/first-night", seed=seed), Random(seed)
        while not table.outcome and bots.move(table, random):
            moves += 1
    print(
        f"A bot's move through the library: {1000 * (time.perf_counter() - started) / moves:.2f} ms"
    )
