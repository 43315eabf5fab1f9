"""Where plays are made: in this process, in others on this machine, or on a Dask cluster."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, NamedTuple

from nightdeck.errors import BadInput

MOST_WORKERS = 256
CONNECT_SECONDS = 3
_IDLE_SECONDS = 10
"""A worker whose parent has been killed lasts no longer than this."""


class Crew(NamedTuple):
    executor: Executor
    size: int


class _Inline(Executor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


INLINE = Crew(_Inline(), 0)


def _start_worker(yielding: bool) -> None:
    # Ctrl-C reaches every process, and it is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if yielding and sys.platform != "win32":
        os.nice(19)


@contextmanager
def processes(workers: int | None = None, *, yielding: bool = False) -> Iterator[Crew]:
    """By default, one for each core. `yielding` ones give way to everything else that runs."""
    # Unlike multiprocessing's, these need no guard in the caller's script, and take its own bots.
    from loky import ProcessPoolExecutor, cpu_count

    spared = yielding and sys.platform == "win32"  # It has no `nice`, so it keeps a core free.
    size = workers or max(1, cpu_count() - spared)
    executor = ProcessPoolExecutor(
        size, timeout=_IDLE_SECONDS, initializer=_start_worker, initargs=(yielding,)
    )
    try:
        yield Crew(executor, size)
    finally:
        executor.shutdown(wait=False, kill_workers=True)


@contextmanager
def cluster(address: str) -> Iterator[Crew]:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise BadInput(
            "a scheduler needs Dask: install Nightdeck with its 'cluster' extra"
        ) from None
    try:
        get_address_host_port(address)  # A client that is given nonsense is slow to say so.
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"no Dask scheduler answers at {address!r}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise BadInput(f"the Dask scheduler at {address!r} has no workers") from None
        yield Crew(client.get_executor(pure=False), sum(client.nthreads().values()))
