"""Simulating a scene: as it is, over a sweep of values, or in search of a fair one."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from secrets import randbelow
from threading import Event
from typing import Any

from nightdeck.engine.table import Table
from nightdeck.engine.tactics import Bot
from nightdeck.errors import BadInput
from nightdeck.sim import variants
from nightdeck.sim.results import Results
from nightdeck.sim.runner import Runner
from nightdeck.sim.statistics import Share
from nightdeck.sim.totals import WON, Totals
from nightdeck.sim.trial import Position, Trial
from nightdeck.sim.workers import INLINE, MOST_WORKERS, Crew, cluster, processes

Scene = str | PathLike[str] | Table[Any] | Position
USUAL_RUNS, MOST_RUNS = 1_000, 10_000_000


@dataclass(frozen=True)
class Fairest:
    path: str
    chance: float
    best: Results
    """The value tried whose share of wins is nearest to the chance."""
    tried: list[Results]
    partial: bool
    """The search was stopped early, so a value that was not tried may be nearer."""

    @property
    def value(self) -> int:
        return int(self.best.varied[self.path])

    @property
    def within_reach(self) -> bool:
        """False if every value tried wins clearly more often than wanted, or clearly less."""
        wins = [results.outcomes[WON] for results in self.tried]
        return min(won.low for won in wins) <= self.chance <= max(won.high for won in wins)


@dataclass(kw_only=True)
class Simulation:
    """How to simulate. Every variant is played on the same seeds."""

    runs: int = USUAL_RUNS
    seed: int | None = None
    bots: Bot | str | None = None
    opposition: Bot | str | None = None
    rulings: Iterable[str] = ()
    workers: int | None = None
    scheduler: str | None = None
    executor: Executor | None = None
    in_background: bool = False
    """It leaves this process alone, and gives way to whatever else the machine is doing."""
    progress: Callable[[int, int], object] = lambda done, total: None
    wins_so_far: Callable[[Share], object] = lambda wins: None
    """Told as the plays come in, unless several variants are being played."""
    stop: Event = field(default_factory=Event)
    """Setting it ends the simulation early, with the plays made so far."""

    def __post_init__(self) -> None:
        if not (isinstance(self.runs, int) and 1 <= self.runs <= MOST_RUNS):
            raise BadInput(f"the number of runs is from 1 to {MOST_RUNS:,}")
        if self.workers is not None and not 1 <= self.workers <= MOST_WORKERS:
            raise BadInput(f"the number of workers is from 1 to {MOST_WORKERS}")
        self._seed = randbelow(10**6) if self.seed is None else self.seed
        self._rulings = [self.rulings] if isinstance(self.rulings, str) else list(self.rulings)

    def sweep(self, scene: Scene, vary: Mapping[str, Sequence[object]]) -> list[Results]:
        """A path with no values takes all that its dial or its ruling has."""
        source = _source(scene)
        if any(isinstance(each, str) or not isinstance(each, Sized) for each in vary.values()):
            raise BadInput("give each path a list of values, such as [2, 4]")
        filled = {
            path: values or variants.thinned(variants.every_value(source, path))
            for path, values in vary.items()
        }
        combinations = variants.combinations(filled)
        trials = [self._trial(source, varied) for varied in combinations]
        with self._runner(len(trials)) as runner:
            totals = runner.run(trials, self.runs)
        each = zip(trials, totals, combinations, strict=True)
        return [Results.of(trial, total, self.runs, varied) for trial, total, varied in each]

    def fairest(self, scene: Scene, path: str, chance: float, values: Sequence[object]) -> Fairest:
        """By halving, which takes it that the chance moves only one way as the value rises."""
        if not 0 <= chance <= 1:
            raise BadInput("the chance is from 0 to 1, or a percentage such as 60%")
        source = _source(scene)
        numbers = _whole_numbers(values or variants.every_value(source, path))
        low, high = 0, len(numbers) - 1
        tried: dict[int, Results] = {}
        ends = {at: self._trial(source, {path: str(numbers[at])}) for at in (low, high)}

        def excess(at: int) -> float:
            if at not in tried:
                varied = {path: str(numbers[at])}
                trial = ends.get(at) or self._trial(source, varied)
                tried[at] = Results.of(trial, runner.run([trial], self.runs)[0], self.runs, varied)
            return tried[at].outcomes[WON].share - chance

        with self._runner(len(ends) + max(0, high - 1).bit_length()) as runner:
            while excess(low) * excess(high) < 0 and high - low > 1 and not self.stop.is_set():
                middle = (low + high) // 2
                low, high = (middle, high) if excess(low) * excess(middle) > 0 else (low, middle)
        played = sorted(at for at, results in tried.items() if results.runs) or [0]
        # Of those that are equally near, the one beside the crossing is the fairest.
        best = min(played, key=lambda at: (abs(excess(at)), at not in (low, high)))
        return Fairest(path, chance, tried[best], [tried[at] for at in played], self.stop.is_set())

    def _trial(self, source: variants.Source, varied: Mapping[str, str]) -> Trial:
        position = Position.of(variants.start(source, self._rulings, varied))
        trial = Trial(position, self._seed, self.bots, self.opposition)
        trial.company()  # An unknown bot is refused before any worker is started.
        return trial

    @contextmanager
    def _runner(self, trials: int) -> Iterator[Runner]:
        outcomes: Counter[str] = Counter()

        def count(batch: Totals) -> None:
            outcomes.update(batch.outcomes)
            self.progress(outcomes.total(), trials * self.runs)
            if trials == 1:
                self.wins_so_far(Share.of(outcomes[WON], outcomes.total()))

        with self._crew() as crew:
            yield Runner(crew, count, self.stop)

    @contextmanager
    def _crew(self) -> Iterator[Crew]:
        if self.executor:
            yield Crew(self.executor, self.workers or os.cpu_count() or 1)
        elif self.scheduler:
            with cluster(self.scheduler) as crew:
                yield crew
        elif self.workers == 1 and not self.in_background:
            yield INLINE
        else:
            with processes(self.workers, yielding=self.in_background) as crew:
                yield crew


def _source(scene: Scene) -> variants.Source:
    return Position.of(scene) if isinstance(scene, Table) else scene


def _whole_numbers(values: Sequence[object]) -> Sequence[int]:
    if isinstance(values, range):
        return values if values.step > 0 else values[::-1]
    if not all(re.fullmatch(r"-?[0-9]{1,9}", str(value)) for value in values):
        raise BadInput("only a whole number can be made fair; give a range such as 1..10")
    return sorted({int(str(value)) for value in values})


def simulate(scene: Scene, runs: int = USUAL_RUNS, **options: Any) -> Results:
    """Play a scenario, or a table from where it stands. The options are `Simulation`'s."""
    return Simulation(runs=runs, **options).sweep(scene, {})[0]


def sweep(
    scene: Scene, vary: Mapping[str, Sequence[object]], runs: int = USUAL_RUNS, **options: Any
) -> list[Results]:
    """Simulate each combination of the values."""
    return Simulation(runs=runs, **options).sweep(scene, vary)


def make_fair(
    scene: Scene,
    path: str,
    chance: float = 0.5,
    values: Sequence[int] = (),
    runs: int = USUAL_RUNS,
    **options: Any,
) -> Fairest:
    """Find the whole number at a path that comes closest to a chance of winning."""
    return Simulation(runs=runs, **options).fairest(scene, path, chance, values)
