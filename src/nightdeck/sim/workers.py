"""Where plays are made: in this process, in others on this machine, or on a Dask cluster."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from multiprocessing import resource_tracker
from threading import Thread
from typing import Any, NamedTuple

from nightdeck.errors import BadInput, PlayFailed

MOST_WORKERS = 256
CONNECT_SECONDS = 3
_IDLE_SECONDS = 10
"""On Windows, which does not tell a worker that its parent was killed, it ends when idle."""


class Crew(NamedTuple):
    executor: Executor
    size: int
    check: Callable[[], object] = lambda: None
    """Raises if there is nobody left to wait for."""


class _Inline(Executor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


INLINE = Crew(_Inline(), 0)


def _start_worker(parent: int, yielding: bool) -> None:
    # Ctrl-C reaches every process, and it is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        Thread(target=_end_with, args=(parent,), daemon=True).start()
        os.nice(19 * yielding)


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Processes that start meanwhile are deaf to it from their first instruction."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # It lets Ctrl-C through again as it starts.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def processes(workers: int | None = None, *, yielding: bool = False) -> Iterator[Crew]:
    """By default, one for each core. `yielding` ones give way to everything else that runs."""
    # Unlike multiprocessing's, these need no guard in the caller's script, and take its own bots.
    from loky import ProcessPoolExecutor, cpu_count
    from loky.process_executor import ShutdownExecutorError  # type: ignore[import-untyped]

    spared = yielding and sys.platform == "win32"  # It has no `nice`, so it keeps a core free.
    size = workers or max(1, cpu_count() - spared)
    executor = ProcessPoolExecutor(
        size, timeout=_IDLE_SECONDS, initializer=_start_worker, initargs=(os.getpid(), yielding)
    )
    try:
        with _ctrl_c_held_back():
            executor.submit(int)  # The first task starts the processes.
        yield Crew(executor, size)
    except ShutdownExecutorError:
        raise PlayFailed("the program ended before the simulation did") from None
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

    def has_workers() -> bool:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            return False
        return True

    def check() -> None:
        if client.status != "running":
            raise PlayFailed(f"the Dask scheduler at {address!r} has gone")
        if not has_workers():
            raise PlayFailed(f"the Dask scheduler at {address!r} has lost all its workers")

    with client:
        if not has_workers():
            raise BadInput(f"the Dask scheduler at {address!r} has no workers")
        yield Crew(client.get_executor(pure=False), sum(client.nthreads().values()), check)
