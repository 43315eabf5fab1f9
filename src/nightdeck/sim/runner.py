"""Hands plays out in batches, and adds up what comes back."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Future, wait
from dataclasses import dataclass, field
from threading import Event

from nightdeck.errors import PlayFailed
from nightdeck.sim.totals import Totals
from nightdeck.sim.trial import Trial
from nightdeck.sim.workers import Crew

BATCH_SECONDS = 0.2
"""Long enough to be worth sending, and short enough for a stop to be prompt."""
_LOOK_UP_SECONDS = 0.1


def _timed(trial: Trial, plays: range) -> tuple[Totals, float]:
    started = time.perf_counter()
    return trial.run(plays), time.perf_counter() - started


@dataclass
class Runner:
    crew: Crew
    progress: Callable[[int], object] = lambda plays: None
    """Told of each batch's plays as they are done."""
    stop: Event = field(default_factory=Event)

    def run(self, trials: Sequence[Trial], runs: int) -> list[Totals]:
        """The trials advance together, so that a sweep which is stopped has some of each.

        Batches are added in order. What a stop leaves is then the first so many plays, and not
        those that happened to be quick.
        """
        totals = [Totals() for _ in trials]
        out: deque[tuple[Totals, int, Future[tuple[Totals, float]]]] = deque()
        handed, size, window = 0, 1, max(1, 2 * self.crew.size)
        try:
            while (out or handed < runs) and not self.stop.is_set():
                if handed < runs and len(out) < window:
                    # The last plays are shared out thinly, so that no worker is left with them all.
                    plays = range(handed, handed + min(size, -((handed - runs) // window)))
                    for trial, total in zip(trials, totals, strict=True):
                        out.append(
                            (total, len(plays), self.crew.executor.submit(_timed, trial, plays))
                        )
                    handed = plays.stop
                elif wait([out[0][2]], _LOOK_UP_SECONDS).done:
                    total, count, future = out.popleft()
                    batch, seconds = future.result()
                    total.add(batch)
                    self.progress(count)
                    size = max(1, min(8 * count, int(count * BATCH_SECONDS / max(seconds, 1e-6))))
        except BrokenExecutor as error:
            raise PlayFailed(f"a worker process died: {error}") from error
        finally:
            for _, _, future in out:
                future.cancel()
        return totals
