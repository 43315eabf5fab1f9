"""Simulating a scene: as it is, over a sweep of values, or in search of a fair one."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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
from nightdeck.sim.totals import WON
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
        filled = {
            path: values or variants.every_value(source, path) for path, values in vary.items()
        }
        combinations = variants.combinations(filled)
        trials = [self._trial(scene, varied) for varied in combinations]
        with self._runner(len(trials)) as runner:
            totals = runner.run(trials, self.runs)
        each = zip(trials, totals, combinations, strict=True)
        return [Results.of(trial, total, self.runs, varied) for trial, total, varied in each]

    def fairest(self, scene: Scene, path: str, chance: float, values: range | None) -> Fairest:
        """By halving, which takes it that the chance moves only one way as the value rises."""
        if not 0 <= chance <= 1:
            raise BadInput("the chance is from 0 to 1, or a percentage such as 60%")
        span = values or variants.every_value(_source(scene), path)
        if not isinstance(span, range):
            raise BadInput("only a whole number can be made fair; give a range such as 1..10")
        low, high = sorted((span[0], span[-1]))
        tried: dict[int, Results] = {}
        ends = {value: self._trial(scene, {path: str(value)}) for value in (low, high)}

        def excess(value: int) -> float:
            if value not in tried:
                varied = {path: str(value)}
                trial = ends.get(value) or self._trial(scene, varied)
                tried[value] = Results.of(
                    trial, runner.run([trial], self.runs)[0], self.runs, varied
                )
            return tried[value].outcomes[WON].share - chance

        with self._runner(len(ends) + max(0, high - low - 1).bit_length()) as runner:
            while excess(low) * excess(high) < 0 and high - low > 1 and not self.stop.is_set():
                middle = (low + high) // 2
                low, high = (middle, high) if excess(low) * excess(middle) > 0 else (low, middle)
        played = sorted(value for value, results in tried.items() if results.runs) or [low]
        best = min(played, key=lambda value: abs(excess(value)))
        return Fairest(path, chance, tried[best], [tried[value] for value in played])

    def _trial(self, scene: Scene, varied: Mapping[str, str]) -> Trial:
        position = Position.of(variants.start(_source(scene), self._rulings, varied))
        trial = Trial(position, self._seed, self.bots, self.opposition)
        trial.company()  # An unknown bot is refused before any worker is started.
        return trial

    @contextmanager
    def _runner(self, trials: int) -> Iterator[Runner]:
        done = 0

        def count(plays: int) -> None:
            nonlocal done
            done += plays
            self.progress(done, trials * self.runs)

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
    values: range | None = None,
    runs: int = USUAL_RUNS,
    **options: Any,
) -> Fairest:
    """Find the whole number at a path that comes closest to a chance of winning."""
    return Simulation(runs=runs, **options).fairest(scene, path, chance, values)
