"""One topic: its files, what the user asks of them, and the runs made so far."""

import contextlib
import dataclasses
import functools
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, TypeVar

from casum.document import BlockKind, Document, Skipped
from casum.evaluation.entry import Reference
from casum.projects.files import ProjectFile
from casum.projects.jobs import Job, Run
from casum.record import Request
from casum.result import Result
from casum.selection.summary import Choices, Place
from casum.selection.task import sentences_at
from casum.settings import OPTIONS, Settings

MOST_RUNS = 12
# What a new project starts with, so that each theme, date or document is heard.
_THEMES_OF_OPINIONS = 10
_WORDS_A_SECTION, _MOST_WORDS = 75, 600

_Arguments = ParamSpec("_Arguments")
_Returned = TypeVar("_Returned")


@dataclass(frozen=True)
class Failure:
    """A request that failed or was stopped. It is not tried again until asked for."""

    request: Request
    message: str


@dataclass(eq=False)
class Work:
    """What is saved of a project. A field is replaced, never changed in place."""

    name: str
    files: tuple[ProjectFile, ...] = ()
    left_out: frozenset[str] = frozenset()
    corrections: dict[str, dict[str, str | None]] = field(default_factory=dict)
    """By document, the "date" or "title" that the user gave it."""
    references: tuple[Reference, ...] = ()
    paths: tuple[str, ...] | None = ()
    """What the command line would be given to read the same documents, if anything would do."""
    sample: str = ""
    """The folder of the sample that it started from."""
    folder_query: str = ""
    settings: Settings = field(default_factory=Settings)
    fits_shape: bool = False
    """It is new, and has yet to take the shape that suits its genre."""
    choices: Choices = field(default_factory=Choices)
    """Including those in documents that are left out, which count again when they return."""
    questions: tuple[dict[str, Any], ...] = ()
    """Each question that was asked with its answer, oldest first, as anything that JSON holds."""
    runs: tuple[Run, ...] = ()
    shown: Run | None = None

    @property
    def documents(self) -> tuple[Document, ...]:
        pinned = {place.document for place in self.choices.pinned}
        documents = (self._corrected(d) for file in self.files for d in file.documents)
        return tuple(self._with_pinned_asides(d) if d.name in pinned else d for d in documents)

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        return tuple(note for file in self.files for note in file.skipped)

    @property
    def request(self) -> Request:
        """What the controls ask for now."""
        documents = tuple(d for d in self.documents if d.name not in self.left_out)
        skipped = tuple(note for file in self.files for note in file.notes(self.left_out))
        return Request(documents, skipped, self.settings, self.choices)

    def _with_pinned_asides(self, document: Document) -> Document:
        """A block that was left out of the body is a paragraph for as long as it is pinned."""
        blocks = tuple(
            dataclasses.replace(block, kind=BlockKind.PARAGRAPH, reason=None)
            if not block.is_prose
            and any(map(Place(document.name, block.span).overlaps, self.choices.pinned))
            else block
            for block in document.blocks
        )
        return (
            document if blocks == document.blocks else dataclasses.replace(document, blocks=blocks)
        )

    def _corrected(self, document: Document) -> Document:
        if not (changes := self.corrections.get(document.name)):
            return document
        return dataclasses.replace(
            document,
            title=changes.get("title", document.title),
            date=changes.get("date", document.date),
            date_source=None if "date" in changes else document.date_source,
        )


def _saved(
    method: Callable[Concatenate["Project", _Arguments], _Returned],
) -> Callable[Concatenate["Project", _Arguments], _Returned]:
    @functools.wraps(method)
    def saving(
        self: "Project", /, *given: _Arguments.args, **named: _Arguments.kwargs
    ) -> _Returned:
        with self.editing():
            return method(self, *given, **named)

    return saving


@dataclass(eq=False)
class Project(Work):
    """Work that is open. Its methods save what they change."""

    id: str = field(default_factory=lambda: secrets.token_hex(6))
    keeper: Callable[["Project"], contextlib.AbstractContextManager[Any]] = contextlib.nullcontext
    unsaved: str | None = None
    """Why the last save failed, if it did."""
    opened: Place | None = None
    """The sentence that the pages show in its document."""
    job: Job | None = None
    failure: Failure | None = None
    trials: dict[int, Job] = field(default_factory=dict)
    """The runs being compared, by side."""

    def editing(self) -> contextlib.AbstractContextManager[Any]:
        """Set fields inside `with project.editing():`. Other threads and servers wait meanwhile,
        and the changes are saved together at its end."""
        return self.keeper(self)

    def become(self, work: Work) -> None:
        vars(self).update(
            {each.name: getattr(work, each.name) for each in dataclasses.fields(Work)}
        )

    @property
    def is_current(self) -> bool:
        return self.shown is not None and self.shown.request == self.request

    @_saved
    def change(self, **settings: Any) -> None:
        self.settings = self.settings.revise(**settings)
        self.fits_shape &= "by" not in settings

    @_saved
    def use(self, name: str, used: bool) -> None:
        """Take a document in, or leave it out."""
        self.left_out = self.left_out - {name} if used else self.left_out | {name}

    @_saved
    def correct(self, name: str, **changes: str | None) -> None:
        """Give a document another `date` or `title`."""
        self.corrections = self.corrections | {name: self.corrections.get(name, {}) | changes}
        self.paths = None

    @_saved
    def add_question(self, question: dict[str, Any]) -> None:
        self.questions += (question,)

    @_saved
    def forget_question(self, question: str) -> None:
        self.questions = tuple(q for q in self.questions if q.get("question") != question)

    @_saved
    def choose(self, kind: str, place: Place) -> None:
        """Add a place to one field of Choices, and drop the choices that contradict it."""
        opposed = ("pinned", "restored") if kind == "excluded" else ("excluded",)
        kept = self._without(place, (kind, *opposed))
        self._set_choices(**kept | {kind: (*kept[kind], place)})

    @_saved
    def take_back(self, sentence: Place) -> None:
        """Undo one choice about a sentence: its last restored cut, or else its pin or exclusion."""
        if restored := [place for place in self.choices.restored if sentence.overlaps(place)]:
            self._set_choices(**self._without(restored[-1], ["restored"]))
        else:
            self._set_choices(**self._without(sentence, ["pinned", "excluded"]))

    def _without(self, place: Place, kinds: Sequence[str]) -> dict[str, tuple[Place, ...]]:
        return {
            k: tuple(p for p in getattr(self.choices, k) if not place.overlaps(p)) for k in kinds
        }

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
            with self.editing():
                self._collect()
                if self.job is None:
                    self._begin()
                job = self.job
            if job is None:
                return
            job.wait(patience)
            if not job.finished:
                return

    @_saved
    def train(self) -> None:
        """Train afresh with the present settings, in place of any running job."""
        self._abandon()
        self.failure, self.job = None, self._start(self.request, retrain=True)

    @_saved
    def stop(self) -> None:
        """Stop the job, and put the training settings back so that the last result is usable."""
        if (job := self.job) is None:
            return
        self._abandon()
        self.fits_shape &= self.shown is None
        if self.shown and not self.settings.trains_like(self.shown.request.settings):
            self.settings = _trained_like(self.shown.request.settings, self.settings)
        is_quick = self.shown and self.request.trains_like(self.shown.request)
        if not self.is_current and (self.request == job.request or not is_quick):
            self.failure = Failure(self.request, "The run was stopped.")

    @_saved
    def undo(self) -> None:
        """Ask again for the result that is shown."""
        if self.shown:
            request = self.shown.request
            self.settings, self.choices = request.settings, request.choices
            used = {document.name for document in request.documents}
            self.left_out = frozenset(d.name for d in self.documents if d.name not in used)

    @_saved
    def trial(self, side: int, request: Request) -> Job:
        """A run to compare with, which leaves the project's own result alone."""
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

    def _abandon(self) -> None:
        if self.job:
            self.job.stop()
        self.job = None

    def _start(self, request: Request, retrain: bool = False) -> Job:
        """From whichever earlier run leaves the least to do."""
        alike = [run for run in self.runs if run.request.analyses_like(request)]
        alike.sort(key=lambda run: (run.request.trains_like(request), run.request == request))
        return Job(request, alike[-1] if alike else None, retrain, then=self._collect)

    @_saved
    def _collect(self) -> None:
        if (job := self.job) is None or not job.finished:
            return
        self.job = None
        if job.run is None and self.fits_shape and self.shown:  # such as opinions with no theme
            last = self.shown.request.settings
            self.change(by=last.by, themes=last.themes, words=last.words)
            return
        if job.run is None:
            self.failure = Failure(job.request, job.error or "")
            return
        if self.fits_shape:
            self._fit_shape(job.run.result)
        # A run holds its documents' text, which must not outlast their removal.
        names = {document.name for document in self.documents}
        earlier = (
            run
            for run in self.runs
            if run.request != job.request and all(d.name in names for d in run.request.documents)
        )
        self.runs, self.shown = (*earlier, job.run)[-MOST_RUNS:], job.run

    def _fit_shape(self, result: Result) -> None:
        """The list comes first: it tells the genre, and can be read while themes are found."""
        shape = result.topic.genre.shape
        if shape == self.settings.by or (shape != "theme" and len(result.documents) == 1):
            self.fits_shape = False
            return
        room = min(max(_WORDS_A_SECTION * len(result.documents), Settings.words), _MOST_WORDS)
        name, value = ("themes", _THEMES_OF_OPINIONS) if shape == "theme" else ("words", room)
        is_untouched = getattr(self.settings, name) == getattr(Settings, name)
        self.settings = self.settings.revise(by=shape, **({name: value} if is_untouched else {}))

    def _begin(self) -> None:
        request = self.request
        if self.failure and self.failure.request == request:
            return
        self.failure = None
        if self.is_current:
            return
        if request.documents:
            self.job = self._start(request)
        elif self.documents:
            self.failure = Failure(request, "Every document is left out. Tick at least one.")
        else:
            self.runs, self.shown = (), None
            self.failure = Failure(request, "There are no documents to summarise yet.")


def _trained_like(last: Settings, now: Settings) -> Settings:
    """`last`, with the changes in `now` that need no training, unless a preset brought them."""
    before, after = (Settings().revise(preset=s.preset, training=s.training) for s in (last, now))
    kept = {
        name: getattr(now, name)
        for name, option in OPTIONS.items()
        if option.stage == "compose" and getattr(before, name) == getattr(after, name)
    }
    revised = dataclasses.replace(last, **kept)
    return revised if revised.trains_like(last) else dataclasses.replace(revised, by=last.by)
