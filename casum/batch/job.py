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


@dataclass(frozen=True)
class TopicFiles:
    """The names and bytes of a topic's files, so that a worker needs no access to the disk."""

    files: tuple[Upload, ...]
    unreadable: tuple[Skipped, ...]
    """These travel as empty files, so that the others are named as they would be on disk."""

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
    """One topic to summarise. `version` is the casum version of the process that sent it."""

    options: JobOptions
    topic: TopicFiles
    version: str

    @functools.cached_property
    def fingerprint(self) -> str:
        """It changes whenever anything that decides the summary does."""
        options, settings = self.options, self.options.settings
        model = settings.parser == "benepar" and os.environ.get("CASUM_BENEPAR_MODEL")
        overrides_query = "query" in options.settings_given  # even an empty one replaces query.txt
        files = [(file.name, hashlib.sha256(file.data).digest()) for file in self.topic.files]
        asked = (self.version, settings, model, overrides_query, options.text_column)
        facts = (asked, files, self.topic.unreadable)
        return hashlib.sha256(ascii(facts).encode()).hexdigest()

    def run(self) -> Success | Failure:
        """Raises InputError only for what would stop every topic, such as a missing model."""
        if self.version != casum.__version__:
            raise InputError(
                f"A worker has casum {casum.__version__}, and this is {self.version}. "
                "Install the same version on every machine."
            )
        _prepare_worker(self.options.settings.device, self.options.settings.parser)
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


@functools.cache
def _prepare_worker(device: str, parser: str) -> None:
    """Check the device and load the models, then keep the worker to one core."""
    import threadpoolctl
    import torch

    from casum.salience.devices import choose_device

    choose_device(device, sentences=0, hidden=0)
    casum.compressions("This loads the models.", parser)
    threadpoolctl.threadpool_limits(1)
    torch.set_num_threads(1)
