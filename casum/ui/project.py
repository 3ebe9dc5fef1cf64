"""One open topic: its documents, what the user asks of them, and the runs made so far."""

import dataclasses
import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from casum.document import Document, Skipped
from casum.record import Request
from casum.result import Result
from casum.selection.summary import Choices, Place
from casum.selection.task import sentences_at
from casum.settings import OPTIONS, Settings
from casum.ui.jobs import Job, Run

MOST_RUNS = 12


@dataclass(frozen=True)
class Failure:
    """A request that failed or was stopped. It is not tried again until asked for."""

    request: Request
    message: str


@dataclass(eq=False)
class Project:
    name: str
    documents: tuple[Document, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    references: tuple[str, ...] = ()
    paths: tuple[str, ...] | None = ()
    """What the command line would be given to read the same documents, if anything would do."""
    folder_query: str = ""
    left_out: frozenset[str] = frozenset()
    settings: Settings = field(default_factory=Settings)
    choices: Choices = field(default_factory=Choices)
    """Including those in documents that are left out, which count again when they return."""
    opened: Place | None = None
    """The sentence that the pages show in its document."""
    runs: list[Run] = field(default_factory=list)
    shown: Run | None = None
    job: Job | None = None
    failure: Failure | None = None
    trials: dict[int, Job] = field(default_factory=dict)
    """The runs being compared, by side."""
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    # An interrupted page's thread can still be running when its successor starts.
    _lock: threading.RLock = field(default_factory=threading.RLock)

    @property
    def request(self) -> Request:
        """What the controls ask for now."""
        documents = tuple(d for d in self.documents if d.name not in self.left_out)
        # A note such as "the date of a.txt" would carry a left-out document into the exports.
        skipped = tuple(s for s in self.skipped if not any(n in str(s) for n in self.left_out))
        return Request(documents, skipped, self.settings, self.choices)

    @property
    def is_current(self) -> bool:
        return self.shown is not None and self.shown.request == self.request

    def change(self, **settings: Any) -> None:
        self.settings = self.settings.revise(**settings)

    def correct_date(self, name: str, date: str | None) -> None:
        self.documents = tuple(
            dataclasses.replace(d, date=date, date_source=None) if d.name == name else d
            for d in self.documents
        )
        self.paths = None

    def choose(self, kind: str, place: Place) -> None:
        """Add a place to one field of Choices, and drop the choices that contradict it."""
        opposed = ("pinned", "restored") if kind == "excluded" else ("excluded",)
        self.release(place, (kind, *opposed))
        places = (*getattr(self.choices, kind), place)
        self._set_choices(**{kind: places})

    def release(self, place: Place, kinds: Sequence[str]) -> None:
        kept = {
            k: tuple(p for p in getattr(self.choices, k) if not place.overlaps(p)) for k in kinds
        }
        self._set_choices(**kept)

    def _set_choices(self, **changes: tuple[Place, ...]) -> None:
        choices = dataclasses.replace(self.choices, **changes)
        self.choices = self.shown.result.with_shown_cuts(choices) if self.shown else choices

    def opened_sentence(self, result: Result) -> int:
        places = [self.opened] if self.opened else []
        first = result.summary[0].sentence if result.summary else 0
        return min(sentences_at(result.topic, places), default=first)

    def advance(self, patience: float) -> None:
        """Work towards the request, waiting for a job until it is `patience` seconds old.

        A running job is never displaced: a change made meanwhile is applied when it ends.
        """
        while True:
            with self._lock:
                if self.job and self.job.finished:
                    self._collect(self.job)
                if self.job is None:
                    self._begin()
                job = self.job
            if job is None:
                return
            job.wait(patience)
            if not job.finished:
                return

    def train(self) -> None:
        """Train afresh with the present settings, in place of any running job."""
        with self._lock:
            self._abandon()
            self.failure, self.job = None, self._start(self.request, retrain=True)

    def stop(self) -> None:
        """Stop the job, and put the training settings back so that the last result is usable."""
        with self._lock:
            if (job := self.job) is None:
                return
            self._abandon()
            if self.shown and not self.settings.trains_like(self.shown.request.settings):
                last = self.shown.request.settings
                kept = {
                    name: getattr(self.settings, name)
                    for name, option in OPTIONS.items()
                    if option.stage == "compose" and last.training == self.settings.training
                }
                self.settings = dataclasses.replace(last, **kept)
            is_quick = self.shown and self.request.trains_like(self.shown.request)
            if not self.is_current and (self.request == job.request or not is_quick):
                self.failure = Failure(self.request, "The run was stopped.")

    def undo(self) -> None:
        """Ask again for the result that is shown."""
        if self.shown:
            request = self.shown.request
            self.settings, self.choices = request.settings, request.choices
            used = {document.name for document in request.documents}
            self.left_out = frozenset(d.name for d in self.documents if d.name not in used)

    def trial(self, side: int, request: Request) -> Job:
        """A run to compare with, which leaves the project's own result alone."""
        with self._lock:
            job = self.trials.get(side)
            if job is None or job.request != request:
                if job:
                    job.stop()
                job = self.trials[side] = self._start(request)
            return job

    def close(self) -> None:
        self._abandon()
        for job in self.trials.values():
            job.stop()

    def show(self, run: Run) -> None:
        self.runs = [*(r for r in self.runs if r.request != run.request), run][-MOST_RUNS:]
        self.shown = run

    def _abandon(self) -> None:
        if self.job:
            self.job.stop()
        self.job = None

    def _start(self, request: Request, retrain: bool = False) -> Job:
        """From whichever earlier run leaves the least to do."""
        alike = [run for run in self.runs if run.request.analyses_like(request)]
        alike.sort(key=lambda run: (run.request.trains_like(request), run.request == request))
        return Job(request, alike[-1] if alike else None, retrain)

    def _collect(self, job: Job) -> None:
        self.job = None
        if job.run:
            self.show(job.run)
        else:
            self.failure = Failure(job.request, job.error or "")

    def _begin(self) -> None:
        request = self.request
        if self.failure and self.failure.request == request:
            return
        self.failure = None
        if self.is_current:
            return
        if request.documents:
            self.job = self._start(request)
        else:
            self.failure = Failure(request, "Every document is left out. Tick at least one.")
