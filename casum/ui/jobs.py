"""A run of the pipeline in a thread of its own, which no rerun of a page can interrupt."""

import logging
import threading
import time
from dataclasses import dataclass

from casum import pipeline
from casum.errors import Cancelled, InputError
from casum.record import Request
from casum.result import Result
from casum.salience.salience import Epoch


@dataclass(frozen=True, eq=False)
class Run:
    request: Request
    result: Result
    seconds: float | None
    """How long the run that trained it took. Unknown for a saved result."""


class Job:
    """Fills a request, reusing what it can of `earlier`, a run on the same documents."""

    def __init__(self, request: Request, earlier: Run | None, retrain: bool = False) -> None:
        self.request = request
        self.trains = retrain or earlier is None or not request.trains_like(earlier.request)
        self.epochs: list[Epoch] = []
        self.run: Run | None = None
        self.error: str | None = None
        self._started = time.monotonic()
        self._stopped = False
        # A daemon thread killed inside torch aborts the process, so this one ends itself at exit.
        self._thread = threading.Thread(target=self._work, args=(earlier,), daemon=False)
        self._thread.start()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def finished(self) -> bool:
        return not self._thread.is_alive()

    def wait(self, until_age: float) -> None:
        self._thread.join(max(0, until_age - self.seconds))

    def stop(self) -> None:
        self._stopped = True

    def _progress(self, epoch: Epoch) -> bool:
        self.epochs.append(epoch)
        return not self._stopped and threading.main_thread().is_alive()

    def _work(self, earlier: Run | None) -> None:
        try:
            record = pipeline.run(
                self.request,
                earlier.result if earlier else None,
                self._progress,
                retrain=self.trains,
            )
            seconds = earlier.seconds if earlier and not self.trains else self.seconds
            self.run = Run(self.request, Result.of(record), seconds)
        except (Cancelled, InputError) as error:
            self.error = str(error)
        except Exception as error:  # such as running out of memory: the page must still be told
            logging.getLogger(__name__).exception("A run failed")
            self.error = f"The run failed ({type(error).__name__}: {error})."
