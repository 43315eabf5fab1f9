"""Hands plays out in batches, and adds up what comes back."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future, wait
from dataclasses import dataclass, field
from math import ceil
from pickle import PicklingError
from threading import Event
from typing import NamedTuple

from nightdeck.errors import BadInput, PlayFailed
from nightdeck.sim.totals import Totals
from nightdeck.sim.trial import Trial
from nightdeck.sim.workers import Crew

BATCH_SECONDS = 0.2
"""Long enough to be worth sending, and short enough for a stop to be prompt."""
_LOOK_UP_SECONDS = 0.1


class Batch(NamedTuple):
    plays: range
    totals: Totals
    seconds: float


def _timed(trial: Trial, plays: range) -> Batch:
    started = time.perf_counter()
    return Batch(plays, trial.run(plays), time.perf_counter() - started)


@dataclass
class Runner:
    crew: Crew
    progress: Callable[[Totals], object] = lambda batch: None
    """Told of each batch as it is done."""
    stop: Event = field(default_factory=Event)

    def run(self, trials: Sequence[Trial], runs: int) -> list[Totals]:
        """The trials advance together, a round of batches at a time, and in order.

        What a stop leaves is then the same first plays of each, not those that were quick.
        """
        totals, size = [Totals() for _ in trials], 1

        def batches() -> Iterator[tuple[Trial, range]]:
            plays = range(0)
            while left := runs - plays.stop:
                # The last plays are shared out thinly, so that no worker is left with them all.
                thin = ceil(left * len(trials) / self._window)
                plays = range(plays.stop, plays.stop + min(size, thin, left))
                yield from ((trial, plays) for trial in trials)

        this_round: list[Batch] = []
        for batch in self._in_order(batches()):
            this_round.append(batch)
            self.progress(batch.totals)
            if len(this_round) == len(trials):
                for total, each in zip(totals, this_round, strict=True):
                    total.add(each.totals)
                slowest = max(1e-6, *(each.seconds for each in this_round))
                size = min(batch.plays.stop, ceil(len(batch.plays) * BATCH_SECONDS / slowest))
                this_round.clear()
        return totals

    @property
    def _window(self) -> int:
        """How many batches are out at once, and so the most that a stop can leave behind."""
        return max(1, 2 * self.crew.size)

    def _in_order(self, batches: Iterator[tuple[Trial, range]]) -> Iterator[Batch]:
        out: deque[Future[Batch]] = deque()
        try:
            while not self.stop.is_set():
                if len(out) < self._window and (batch := next(batches, None)):
                    out.append(self.crew.executor.submit(_timed, *batch))
                elif not out:
                    return
                elif wait([out[0]], _LOOK_UP_SECONDS).done:
                    yield out.popleft().result()
                else:
                    self.crew.check()
            wait(out, 3 * BATCH_SECONDS)  # Dask logs an error if it is closed as a result arrives.
        except PicklingError as error:
            raise BadInput(
                "a bot that cannot be pickled cannot be sent to workers; give workers=1"
            ) from error
        except (BrokenExecutor, CancelledError) as error:
            if not self.stop.is_set():  # On Windows, Ctrl-C kills a worker that is still starting.
                self.crew.check()
                raise PlayFailed(f"a worker process died: {error}") from error
