"""Exact odds beside icepool and dyce: from the text to integer weights, with every cache cold."""

import gc
import signal
import statistics
import time
import warnings
from collections import Counter
from fractions import Fraction
from functools import cache, partial
from math import inf

import icepool
from dyce import H, P, expand, explode_n
from icepool import Die, Vector, d, highest
from icepool.evaluator.multiset_evaluator_base import MultisetEvaluatorBase

from nightdeck import odds
from nightdeck.games import beanstalk
from nightdeck.games.beanstalk.dice import Result

PATIENCE = 6
"""Seconds, after which dyce is stopped. icepool, which the targets name, has five times as long."""
DEPTH = 9
"""icepool's default number of explosions. Results are compared below where it cuts them off."""


def icepool_symbols(text):
    dice = [
        Die([Vector(Result.of(Counter(face.split()))) for face in die.faces])
        for die in beanstalk.pool(text).dice()
    ]
    return sum(dice[1:], dice[0])


def dyce_acing(sides):
    return explode_n(H(sides), n=DEPTH)


def dyce_rerolling_ones(sides):
    return expand(lambda roll: roll.h if roll.outcome == 1 else roll.outcome, H(sides))


def acing(sides):
    return d(sides).explode(depth=DEPTH)


# Each is the text, icepool's way, dyce's way, and for open-ended dice where the peers' cut begins.
EXPRESSIONS = [
    ("2d10+3", lambda: 2 @ d(10) + 3, lambda: 2 @ H(10) + 3),
    ("4d6kh3", lambda: d(6).highest(4, 3), lambda: (4 @ P(6)).at(slice(-3, None))),
    ("10d10kh3", lambda: d(10).highest(10, 3), lambda: (10 @ P(10)).at(slice(-3, None))),
    ("30d20kh10", lambda: d(20).highest(30, 10), lambda: (30 @ P(20)).at(slice(-10, None))),
    ("12d10>=8", lambda: 12 @ (d(10) >= 8), lambda: 12 @ H(10).ge(8)),
    ("6d6!", lambda: 6 @ acing(6), lambda: 6 @ dyce_acing(6), 60),
    ("8d6ro1", lambda: 8 @ d(6).reroll([1], depth=1), lambda: 8 @ dyce_rerolling_ones(6)),
    ("s8", lambda: highest(acing(8), acing(6)), lambda: P(*map(dyce_acing, (8, 6))).at(-1), 60),
    ("d12", lambda: d(12), lambda: H(12)),
    ("d20>=11", lambda: d(20) >= 11, lambda: H(20).ge(11)),
    ("100d6", lambda: 100 @ d(6), lambda: 100 @ H(6)),
    ("500d20", lambda: 500 @ d(20), lambda: 500 @ H(20)),
    ("2d20kl1+5", lambda: d(20).lowest(2) + 5, lambda: (2 @ P(20)).at(0) + 5),
    (
        "8d6+4d8+2d12",
        lambda: 8 @ d(6) + 4 @ d(8) + 2 @ d(12),
        lambda: 8 @ H(6) + 4 @ H(8) + 2 @ H(12),
    ),
    (
        "3s8",
        lambda: highest(*[acing(8)] * 3, acing(6), keep=3),
        lambda: P(*map(dyce_acing, (8, 8, 8, 6))).at(slice(1, None)),
        60,
    ),
    (
        "10d10!!kh3",
        lambda: acing(10).highest(10, 3),
        lambda: (10 @ P(dyce_acing(10))).at(slice(-3, None)),
        100,
    ),
    (
        "(2d4)d8",
        lambda: (2 @ d(4)) @ d(8),
        lambda: expand(lambda roll: roll.outcome @ H(8), 2 @ H(4)),
    ),
    (
        "(d6!)d6",
        lambda: acing(6) @ d(6),
        lambda: expand(
            lambda roll: roll.outcome @ H(6), dyce_acing(6), min_path_probability=Fraction(0)
        ),
        60,
    ),
    (
        "(d4)d6kh2",
        lambda: d(4).map(lambda count: d(6).highest(count, 2)),
        lambda: expand(lambda roll: (roll.outcome @ P(6)).at(slice(-2, None)), H(4)),
    ),
    ("40d6dl1", lambda: d(6).highest(40, 39), lambda: (40 @ P(6)).at(slice(1, None))),
    ("7d12dl2dh2", lambda: d(12).middle(7, 3), lambda: (7 @ P(12)).at(slice(2, 5))),
    (
        "4d6rr1kh3",
        lambda: d(6).reroll([1], depth="inf").highest(4, 3),
        lambda: (4 @ P(H(range(2, 7)))).at(slice(1, None)),
    ),
    ("20d8min3", lambda: 20 @ d(8).clip(3), lambda: 20 @ H(8).apply(lambda n: max(n, 3))),
    ("d100*d20", lambda: d(100) * d(20), lambda: H(100) * H(20)),
    ("(10d6)>(8d8)", lambda: 10 @ d(6) > 8 @ d(8), lambda: (10 @ H(6)).gt(8 @ H(8))),
    (
        "{d4,d6,d8,d10,d12}kh2",
        lambda: highest(*map(d, (4, 6, 8, 10, 12)), keep=2),
        lambda: P(4, 6, 8, 10, 12).at(-1, -2),
    ),
]
POOLS = ["2a1p2d", "3p2a2b2c3d1s", "4p4a2b4c4d2s"]


class OutOfPatience(Exception):
    pass


def _give_up(*_):
    raise OutOfPatience


@cache
def _caches():
    """Ours and the peers' alike: cached functions, and icepool's evaluators and binomials."""
    everything = gc.get_objects()
    functions = [each for each in everything if type(each) is type(_caches) and each is not _caches]
    evaluators = [each for each in everything if MultisetEvaluatorBase in type(each).__mro__]
    return [
        *(function.cache_clear for function in functions),
        *(partial(vars(evaluator).pop, "_cache", None) for evaluator in evaluators),
        icepool.math.comb_row_cache.clear,
    ]


def timed(work, patience):
    """The median seconds and the result, or infinity and nothing."""
    times = []
    while len(times) < 41 and sum(times) < 0.5:
        for clear in _caches():
            clear()
        result = None
        signal.setitimer(signal.ITIMER_REAL, patience)
        try:
            started = time.process_time()
            result = work()
            times.append(time.process_time() - started)
        except OutOfPatience:
            return inf, None
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    return statistics.median(times), result


def assert_equal(ours, theirs, below):
    weights = {tuple(n) if isinstance(n, Vector) else n: ways for n, ways in theirs.items() if ways}
    total, outcomes = sum(weights.values()), weights.keys() | ours.weights.keys()
    if below is not None:
        outcomes = [n for n in outcomes if n < below and n <= max(ours.weights)]
    assert outcomes
    assert all(ours.weights.get(n, 0) * total == weights.get(n, 0) * ours.total for n in outcomes)


def row(name, ours, by_icepool, by_dyce=None, below=None):
    seconds, result = timed(ours, PATIENCE)
    cells = []
    for work, patience in ((by_icepool, 5 * PATIENCE), (by_dyce, PATIENCE)):
        if not work:
            continue
        theirs, their_result = timed(work, patience)
        if their_result is None:
            cells.append(f"{f'>{1000 * patience}':>11}{f'>{patience / seconds:.0f}':>8}x")
        else:
            assert_equal(result, their_result, below)
            cells.append(f"{1000 * theirs:11.2f}{theirs / seconds:8.1f}x")
    print(f"{name:24}{1000 * seconds:9.3f}{''.join(cells)}", flush=True)


def main():
    signal.signal(signal.SIGALRM, _give_up)
    warnings.simplefilter("ignore")
    print(f"{'Odds, in ms':24}{'Nightdeck':>9}{'icepool':>11}{'':9}{'dyce':>11}")
    for text, *peers in EXPRESSIONS:
        row(text, partial(odds, text), *peers)
    for text in POOLS:
        name = f"{text} ({sum(beanstalk.pool(text))} dice)"
        row(name, lambda: beanstalk.pool(text).odds(), partial(icepool_symbols, text))
