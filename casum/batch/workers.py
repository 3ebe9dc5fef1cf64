"""Where jobs run: the interface, and its implementation on this machine's processes."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any

_ATTEMPTS = 2


@dataclass(frozen=True)
class Workers:
    submit: Callable[[Callable[[], Any]], Future]
    capacity: Callable[[], int]
    """How many jobs to keep in flight at this moment: one running and one waiting a worker."""
    death_error: type[Exception]
    """What a job's future raises once too many workers have died while running it."""


@contextlib.contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    """Up to `count` processes, each fed by a thread. None of either outlasts the block.

    A ProcessPoolExecutor won't do: one death fails all its jobs, and its clean-up after a death
    runs in the background, where it races with the interpreter's exit.
    """
    stop_reader, stop_writer = multiprocessing.Pipe(duplex=False)
    started: list[_Worker] = []
    this_thread = threading.local()

    def run(job: Callable[[], Any], attempts: int = _ATTEMPTS) -> Any:
        if not hasattr(this_thread, "worker"):
            this_thread.worker = _Worker(stop_reader)
            started.append(this_thread.worker)
        try:
            return this_thread.worker.run(job)
        except ChildProcessError:
            del this_thread.worker
            if attempts == 1 or stop_writer.closed:
                raise
        return run(job, attempts - 1)

    threads = ThreadPoolExecutor(count)
    try:
        yield Workers(lambda job: threads.submit(run, job), lambda: 2 * count, ChildProcessError)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        stop_writer.close()
        threads.shutdown()
        for worker in started:
            worker.join()
        stop_reader.close()


class _Worker:
    """A process that runs one job at a time, until the other end of `stop` is closed.

    The system closes that end if the batch is killed, so no worker is ever orphaned.
    """

    def __init__(self, stop: Connection) -> None:
        self._pipe, their_end = multiprocessing.Pipe()
        context = multiprocessing.get_context("spawn")
        self._process = context.Process(target=_serve, args=(their_end, stop))
        if hasattr(signal, "pthread_sigmask"):
            # A terminal sends Ctrl-C to workers too. They inherit this thread's mask, which
            # shields them while they start, before they can ignore it themselves.
            resource_tracker.ensure_running()  # its first start would clear the mask
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        with their_end:
            self._process.start()

    def run(self, job: Callable[[], Any]) -> Any:
        """Return or raise what `job` does. Raises ChildProcessError if the process dies."""
        try:
            self._pipe.send(job)
            value, error = self._pipe.recv()
        except (EOFError, OSError):
            self.join()
            raise ChildProcessError("The worker died.") from None
        if error is not None:
            raise error
        return value

    def join(self) -> None:
        self._pipe.close()
        self._process.join()


def _serve(pipe: Connection, stop: Connection) -> None:
    def exit_when_stopped() -> None:
        with contextlib.suppress(OSError):  # how Windows reports a closed pipe
            stop.poll(None)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_when_stopped, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):  # the batch has gone
        while True:
            job = pipe.recv()
            reply: tuple[Any, Exception | None]
            try:
                reply = job(), None
            except Exception as error:
                reply = None, error
            pipe.send(reply)
