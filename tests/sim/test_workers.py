"""The same results, whoever makes the plays."""

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

import pytest

import nightdeck
from nightdeck import BadInput, PlayFailed
from nightdeck.sim.workers import processes
from tests.sim.scenes import DUEL, Doomed, Faulty, Idle

UNGUARDED_SCRIPT = """
import nightdeck

class Mine(nightdeck.Bot):
    def act(self, seat, who):
        return None

print(nightdeck.simulate("cyberdiving/duel", 6, bots=Mine(), workers=2).capped)
"""

INTERRUPTED_AT_ONCE = """
import os, signal
from nightdeck.sim import workers

workers._IDLE_SECONDS = None
signal.signal(signal.SIGINT, lambda number, frame: None)
with workers.processes(2) as crew:
    os.killpg(0, signal.SIGINT)
    print(crew.executor.submit(abs, -1).result(), flush=True)
    os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.mark.parametrize("scenario", [DUEL, "beanstalk/first-night"])
def test_one_process_two_and_an_executor_of_ones_own_agree(scenario):
    alone = nightdeck.simulate(scenario, 12, seed=5, workers=1)
    assert nightdeck.simulate(scenario, 12, seed=5, workers=2) == alone
    with ThreadPoolExecutor(3) as threads:
        assert nightdeck.simulate(scenario, 12, seed=5, executor=threads) == alone


def test_a_script_with_its_own_bot_needs_no_main_guard(tmp_path):
    (tmp_path / "mine.py").write_text(UNGUARDED_SCRIPT, encoding="utf-8")
    ran = subprocess.run([sys.executable, tmp_path / "mine.py"], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("6\n", "")


@pytest.mark.parametrize(("bot", "message"), [(Faulty(), "of seed 9 failed"), (Doomed(), "died")])
def test_trouble_in_a_worker_fails_the_run(one_shot, bot, message):
    with pytest.raises(PlayFailed, match=message):
        nightdeck.simulate(one_shot, 500, seed=9, bots=bot, workers=2)


def test_workers_outlive_ctrl_c_as_they_start_but_not_their_parent():
    command = [sys.executable, "-c", INTERRUPTED_AT_ONCE]
    ran = subprocess.run(command, capture_output=True, start_new_session=True)
    # The workers share the pipes, so these close only when every one has ended.
    assert ran.stdout == b"1\n"
    assert b"KeyboardInterrupt" not in ran.stderr


def test_a_pool_that_the_program_closes_on_its_way_out_fails_the_run_quietly():
    def submit_too_late():
        with processes(1) as crew:
            crew.executor.shutdown(wait=False, kill_workers=True)
            crew.executor.submit(int)

    with pytest.raises(PlayFailed, match="the program ended"):
        submit_too_late()


def test_a_bot_that_cannot_be_sent_to_workers_is_refused():
    bot = Idle()
    bot.lock = Lock()
    with pytest.raises(BadInput, match="give workers=1"):
        nightdeck.simulate(DUEL, 4, bots=bot, workers=2)


@pytest.fixture
def dask(tmp_path):
    """Starts `dask scheduler` or `dask worker` on loopback."""
    started = []

    def start(kind, *options):
        shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        shared += ["--scheduler-file", tmp_path / "scheduler.json"]
        command = [sys.executable, "-m", "dask", kind, *shared, *options]
        started.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_a_dask_cluster_gives_the_same_results_until_it_loses_its_last_worker(dask, tmp_path):
    from distributed import Client

    dask("scheduler", "--port", "0")
    workers = [dask("worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
    with Client(scheduler_file=tmp_path / "scheduler.json", timeout=60) as client:
        client.wait_for_workers(2, timeout=60)
        address = client.scheduler.address

    def kill_one_midway(done, total):
        if done > total // 4:
            workers[0].kill()

    there = nightdeck.simulate(DUEL, 600, seed=5, scheduler=address, progress=kill_one_midway)
    assert workers[0].wait(10) != 0
    assert there == nightdeck.simulate(DUEL, 600, seed=5, workers=1)

    with pytest.raises(PlayFailed, match="has lost all its workers"):
        nightdeck.simulate(DUEL, 10**6, scheduler=address, progress=lambda *_: workers[1].kill())


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr("nightdeck.sim.workers.CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(BadInput, match=f"no Dask scheduler answers at '{address}'"):
            nightdeck.simulate(DUEL, scheduler=address)
