"""One topic's work, which carries all that it needs to whichever process or machine does it."""

import dataclasses
import functools
import hashlib
import os
from dataclasses import dataclass
from typing import Any

import casum
from casum.document import Skipped
from casum.errors import InputError
from casum.models import FOR_QUESTIONS, FOR_THEMES, Model
from casum.reading.sources import Upload
from casum.settings import Settings
from casum.views.exports import export


@dataclass(frozen=True)
class JobOptions:
    """What is asked of every topic."""

    settings_given: dict[str, Any]
    """Only those that the user gave, by name."""
    format: str = "text"
    text_column: str | None = None

    @property
    def settings(self) -> Settings:
        return Settings().revise(**self.settings_given)

    def models(self, has_query_file: bool) -> tuple[Model, ...]:
        """The optional models that a topic's summary uses, on a machine that has them."""
        has_query = self.settings.query if "query" in self.settings_given else has_query_file
        for_themes = FOR_THEMES if self.settings.by == "theme" else ()
        return tuple(dict.fromkeys(for_themes + (FOR_QUESTIONS if has_query else ())))


@dataclass(frozen=True)
class TopicFiles:
    """The names and bytes of a topic's files, so that a worker needs no access to the disk."""

    files: tuple[Upload, ...]
    unreadable: tuple[Skipped, ...]
    """These travel as empty files, so that the others are named as they would be on disk."""
    may_have_query: bool = False
    """There is a query.txt, or a zip that could hold one."""

    def with_true_reason(self, skipped: Skipped) -> Skipped:
        """Say why an unreadable file was skipped, where the worker saw only an empty one."""
        for file in self.unreadable:
            if f"/{file.name}".endswith(f"/{skipped.name}"):
                return Skipped(skipped.name, file.reason)
        return skipped


@dataclass(frozen=True)
class Success:
    """The exported summary, and its notices."""

    data: bytes
    notices: tuple[str, ...]


@dataclass(frozen=True)
class Failure:
    cause: str


@dataclass(frozen=True)
class Job:
    """One topic to summarise, with what the process that sent it has: a worker must match that."""

    options: JobOptions
    topic: TopicFiles
    version: str
    models: dict[Model, str | None]
    """For each model that the job may use, the label of the sender's copy, if it has one."""

    @classmethod
    def of(cls, options: JobOptions, topic: TopicFiles) -> "Job":
        models = {model: _copy_here(model) for model in options.models(topic.may_have_query)}
        return cls(options, topic, casum.__version__, models)

    @functools.cached_property
    def fingerprint(self) -> str:
        """It changes whenever anything that decides the summary does."""
        options, settings = self.options, self.options.settings
        model = settings.parser == "benepar" and os.environ.get("CASUM_BENEPAR_MODEL")
        overrides_query = "query" in options.settings_given  # even an empty one replaces query.txt
        files = [(file.name, hashlib.sha256(file.data).digest()) for file in self.topic.files]
        copies = [(label, os.environ.get(each.variable)) for each, label in self.models.items()]
        asked = (settings, overrides_query, options.text_column, options.format)
        facts = (self.version, asked, model, copies, files, self.topic.unreadable)
        return hashlib.sha256(ascii(facts).encode()).hexdigest()

    def run(self) -> Success | Failure:
        """Raises InputError only for what would stop every topic, such as a missing model."""
        if self.version != casum.__version__:
            raise InputError(
                f"A worker has casum {casum.__version__}, and this is {self.version}. "
                "Install the same version on every machine."
            )
        for model, label in self.models.items():
            _match_model(model, label)
        settings = self.options.settings
        _prepare_worker(settings.device, settings.parser, settings.language)
        try:
            return self._summarise()
        except InputError as error:
            return Failure(str(error))
        except Exception as error:  # a fault of casum's on one topic must not cost the others
            return Failure(f"casum failed on it with {error!r}. Please report this.")

    def _summarise(self) -> Success:
        # Not casum.summarize, which would take a saved result among the files for a request to
        # revise it. In a folder it is only one more file.
        from casum import pipeline
        from casum.result import Result

        options, topic = self.options, self.topic
        request = pipeline.gather(
            topic.files, options.settings_given, text_column=options.text_column
        )
        skipped = tuple(map(topic.with_true_reason, request.skipped))
        request = dataclasses.replace(request, skipped=skipped)
        result = Result.of(pipeline.run(request))
        return Success(export(result, self.options.format), result.notices)


def _copy_here(model: Model) -> str | None:
    return model.label if model.folder() else None


def _match_model(model: Model, wanted: str | None) -> None:
    """Have the sender's copy of a model, or stop: a summary must not depend on who made it."""
    if wanted == model.label:
        try:
            model.fetch()
        except InputError as error:
            raise InputError(f"A worker lacks a model that this machine has. {error}") from None
    if (found := _copy_here(model)) != wanted:
        raise InputError(
            f"A worker has {found or f'no {model.name}'}, and this machine has {wanted or 'none'}, "
            f"so their summaries would differ. Run casum fetch on every machine, and set "
            f"{model.variable} on all of them or on none."
        )


@functools.cache
def _prepare_worker(device: str, parser: str, language: str) -> None:
    """Check the device and language and load the models, then keep the worker to one core."""
    import threadpoolctl
    import torch

    from casum.languages.choice import language_of
    from casum.salience.devices import choose_device

    choose_device(device, sentences=0, hidden=0)
    if language != "auto":
        language_of(language)
    casum.compressions("This loads the models.", parser)
    threadpoolctl.threadpool_limits(1)
    torch.set_num_threads(1)
