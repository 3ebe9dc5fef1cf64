"""casum batch on real processes and a real Dask cluster, with kills at awkward moments."""

import contextlib
import functools
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest
from distributed import Client

import casum
from casum import models
from casum.batch.cluster import cluster_workers
from casum.batch.workers import local_workers
from casum.views.exports import export

SAMPLES = [
    Path(__file__).parent.parent / "sample_topics" / name
    for name in (
        "air-france-flight-447",
        "bali-climate-conference",
        "haiti-earthquake",
        "london-bombings",
    )
]
COPIES = 3
PATIENCE = 300  # seconds; only a hang comes near it


@pytest.fixture(scope="module")
def expected():
    summaries = {s.name: export(casum.summarize(s, words=60), "json") for s in SAMPLES}
    return {f"{n}-{name}.json": data for name, data in summaries.items() for n in range(COPIES)}


@pytest.fixture
def start(tmp_path):
    """Starts a Python module in a process group of its own, and ends that group afterwards."""
    started = []

    def start(*arguments, folder=tmp_path):
        log = tmp_path / f"{len(started)}.log"
        with log.open("w") as file:
            command = [sys.executable, "-m", *map(str, arguments)]
            process = subprocess.Popen(command, cwd=folder, stderr=file, start_new_session=True)
        process.log = log
        started.append(process)
        return process

    yield start
    for process in started:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.fixture
def batch(start, tmp_path):
    (tmp_path / "root").mkdir()
    for sample in SAMPLES:
        for copy in range(COPIES):
            (tmp_path / "root" / f"{copy}-{sample.name}").symlink_to(sample)
    flags = ("--words", 60, "--format", "json")
    return functools.partial(start, "casum", "batch", "root", "-o", "out", *flags)


def written(tmp_path):
    return {path.name: path.read_bytes() for path in (tmp_path / "out").glob("[!.]*")}


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def workers_of(process):
    children = psutil.Process(process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_kills_lose_nothing_and_leave_nothing_behind(batch, expected, tmp_path):
    done = {}
    for stop, status in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
        process = batch("--jobs", 1)
        until(lambda before=done: len(written(tmp_path)) > len(before) + 1)
        [worker] = workers_of(process)
        # A terminal sends Ctrl-C to the whole group. A kill reaches the batch alone.
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        assert process.wait(PATIENCE) == status
        until(functools.partial(has_ended, worker))
        assert "Traceback" not in process.log.read_text()
        done = written(tmp_path)
        assert done.items() < expected.items()

    first = tmp_path / "out" / min(done)
    stamp = first.stat().st_mtime_ns
    process = batch("--jobs", 2)
    until(lambda: len(written(tmp_path)) > len(done))
    workers_of(process)[0].kill()
    assert process.wait(PATIENCE) == 0
    assert written(tmp_path) == expected
    assert first.stat().st_mtime_ns == stamp


def test_a_job_that_always_kills_its_worker_fails_alone():
    with local_workers(2) as workers:
        fatal = workers.submit(functools.partial(os._exit, 1))
        others = [workers.submit(functools.partial(pow, 2, n)) for n in range(6)]
        assert isinstance(fatal.exception(PATIENCE), workers.death_error)
        assert [future.result(PATIENCE) for future in others] == [1, 2, 4, 8, 16, 32]


def test_ctrl_c_leaves_no_thread_or_process_to_race_with_the_exit():
    threads, children = set(threading.enumerate()), set(multiprocessing.active_children())
    with pytest.raises(KeyboardInterrupt), local_workers(3) as workers:
        workers.submit(os.getpid).result(PATIENCE)
        busy = [workers.submit(functools.partial(time.sleep, 2 * PATIENCE)) for _ in range(2)]
        until(lambda: all(future.running() for future in busy))
        workers.submit(os.getpid).result(PATIENCE)  # and the third is idle
        raise KeyboardInterrupt
    assert set(threading.enumerate()) <= threads
    assert set(multiprocessing.active_children()) <= children


def test_ctrl_c_does_not_disturb_a_worker_that_is_still_starting(capfd):
    children = set(multiprocessing.active_children())
    with local_workers(1) as workers:
        answer = workers.submit(os.getpid)
        [worker] = until(lambda: set(multiprocessing.active_children()) - children)
        until(lambda: os.kill(worker.pid, signal.SIGINT) or answer.done())
        assert answer.result() == worker.pid
    assert "KeyboardInterrupt" not in capfd.readouterr().err


def test_a_job_that_raises_keeps_its_worker():
    with local_workers(1) as workers:
        before = workers.submit(os.getpid).result(PATIENCE)
        failed = workers.submit(functools.partial(os.stat, ""))
        assert isinstance(failed.exception(PATIENCE), FileNotFoundError)
        assert workers.submit(os.getpid).result(PATIENCE) == before


@pytest.fixture
def scheduler(start, tmp_path):
    card = tmp_path / "scheduler.json"
    process = start("dask", "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", card)
    process.address = json.loads(until(lambda: card.exists() and card.read_text()))["address"]
    return process


# With the dashboard off, Dask still serves a few plain HTTP routes, so those go on loopback too.
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def test_a_cluster_finishes_though_a_worker_is_killed(batch, start, scheduler, expected, tmp_path):
    elsewhere = tmp_path / "elsewhere"  # where the relative paths of the batch mean nothing
    elsewhere.mkdir()
    flags = (scheduler.address, *LOOPBACK, "--nthreads", 1, "--no-nanny", "--local-directory", ".")
    workers = {n: start("dask", "worker", *flags, "--name", n, folder=elsewhere) for n in "ab"}
    with Client(scheduler.address, set_as_default=False) as client:
        client.wait_for_workers(2, PATIENCE)
        known = client.scheduler_info()["workers"]
        [doomed] = [address for address in known if known[address]["name"] == "a"]
        process = batch("--scheduler", scheduler.address)
        until(lambda: written(tmp_path) and client.processing()[doomed])
        workers["a"].kill()
        assert len(written(tmp_path)) < len(expected)
        assert process.wait(PATIENCE) == 0
        assert len(client.nthreads()) == 1
    assert written(tmp_path) == expected


def test_a_cluster_writes_briefings_with_the_senders_models(start, scheduler, tmp_path):
    if models.fetch(models.FOR_THEMES):
        pytest.skip("The models for themes can't be fetched.")
    (tmp_path / "root").mkdir()
    (topic := tmp_path / "root" / "haiti").symlink_to(SAMPLES[0].with_name("haiti-earthquake"))
    flags = (scheduler.address, *LOOPBACK, "--nthreads", 1, "--no-nanny", "--local-directory", ".")
    start("dask", "worker", *flags)
    options = {"by": "theme", "query": "aid", "genre": "news", "language": "en", "format": "rows"}
    given = [part for name, value in options.items() for part in (f"--{name}", value)]
    process = start("casum", "batch", "root", "-o", "out", "--scheduler", scheduler.address, *given)
    assert process.wait(PATIENCE) == 0
    format = options.pop("format")
    assert written(tmp_path) == {
        "haiti.rows.csv": export(casum.summarize(topic, **options), format)
    }


def test_a_lost_scheduler_gets_one_message(batch, scheduler):
    process = batch("--scheduler", scheduler.address)
    until(lambda: "topic/s" in process.log.read_text())
    assert "Waiting for a worker" in process.log.read_text()
    scheduler.terminate()
    assert process.wait(PATIENCE) == 2
    assert "was lost" in process.log.read_text()
    assert "Traceback" not in process.log.read_text()


def test_a_bad_address_or_a_missing_extra_says_what_to_do(monkeypatch):
    with pytest.raises(casum.InputError, match="dask scheduler"):
        cluster_workers("nonsense://127.0.0.1", None).__enter__()
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(casum.InputError, match=r"casum\[dask\]"):
        cluster_workers("nonsense://127.0.0.1", None).__enter__()
