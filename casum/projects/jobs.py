"""A run of the pipeline in a thread of its own, which no rerun of a page can interrupt."""

import contextlib
import dataclasses
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from casum import models, pipeline
from casum.errors import Cancelled, InputError
from casum.projects import downloads
from casum.record import Record, Request
from casum.result import Result
from casum.salience.salience import Epoch


@dataclass(frozen=True, eq=False)
class Run:
    request: Request
    made: Result | bytes
    """The result, or its JSON, which is parsed only when it is needed."""
    seconds: float | None
    """How long the run that trained it took. Unknown for an imported result."""

    @cached_property
    def result(self) -> Result:
        result = self.made if isinstance(self.made, Result) else Result.from_json(self.made)
        # The JSON has the documents that were used, which are not all those that were given.
        request = dataclasses.replace(self.request, choices=result.choices)
        return result if result.request == request else dataclasses.replace(result, request=request)

    @cached_property
    def json(self) -> bytes:
        return self.made.to_json().encode() if isinstance(self.made, Result) else self.made

    @property
    def is_readable(self) -> bool:
        with contextlib.suppress(InputError):
            return self.result is not None
        return False


class Job:
    """Fills a request, reusing what it can of `earlier`, a run on the same documents.

    `then` is called when it ends, so that its result is saved even if no page is open.
    """

    def __init__(
        self,
        request: Request,
        earlier: Run | None,
        retrain: bool = False,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        self.request = request
        self.download: tuple[float, str] | None = None
        """While it waits for a model, the share that is done and what is being done."""
        self.trains = retrain or earlier is None or not request.trains_like(earlier.request)
        self.epochs: list[Epoch] = []
        self.run: Run | None = None
        self.error: str | None = None
        self._started = time.monotonic()
        self._stopped = False
        self._ended = threading.Event()
        # A daemon thread killed inside torch aborts the process, so this one ends itself at exit.
        threading.Thread(target=self._work, args=(earlier, then), daemon=False).start()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def finished(self) -> bool:
        return self._ended.is_set()

    def wait(self, until_age: float) -> None:
        self._ended.wait(max(0, until_age - self.seconds))

    def stop(self) -> None:
        self._stopped = True

    def _progress(self, epoch: Epoch) -> bool:
        self.epochs.append(epoch)
        return self._is_wanted

    @property
    def _is_wanted(self) -> bool:
        return not self._stopped and threading.main_thread().is_alive()

    def _work(self, earlier: Run | None, then: Callable[[], object]) -> None:
        try:
            record = self._summarise(earlier.result if earlier and earlier.is_readable else None)
            seconds = earlier.seconds if earlier and not self.trains else self.seconds
            self.run = Run(self.request, Result.of(record), seconds)
        except (Cancelled, InputError) as error:
            self.error = str(error)
        except Exception as error:  # such as running out of memory: the page must still be told
            logging.getLogger(__name__).exception("A run failed")
            self.error = f"The run failed ({type(error).__name__}: {error})."
        self._ended.set()
        then()

    def _summarise(self, earlier: Record | None) -> Record:
        request, settings = self.request, self.request.settings
        record = pipeline.run(request, earlier, self._progress, retrain=self.trains)
        if settings.by != "theme":
            return record
        # Only now is it known whether the topic is one that the models can serve.
        themes = record.analysis.themes(settings.themes, settings.device)
        if not themes.could_use_models:
            return record
        lacked = downloads.missing(models.FOR_THEMES)
        for step in downloads.fetching(models.FOR_THEMES):
            self.download = step
            if not self._is_wanted:
                raise Cancelled("The run was stopped.")
        self.download, lacks = None, downloads.missing(models.FOR_THEMES)
        is_unused = models.ENCODER not in lacks and models.ENCODER.label not in themes.models
        if lacks == lacked and not is_unused:
            return record
        self.epochs = []
        return pipeline.run(request, None, self._progress)  # the analysis holds the old themes
