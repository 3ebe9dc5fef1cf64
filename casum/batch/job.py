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
class Recipe:
    """What is asked of every topic."""

    options: dict[str, Any]
    format: str = "text"
    text_column: str | None = None

    @property
    def settings(self) -> Settings:
        return Settings().revise(**self.options)


@dataclass(frozen=True)
class Parcel:
    """A topic's files."""

    files: tuple[Upload, ...]
    unreadable: tuple[Skipped, ...]
    """These travel as empty files, so that the others are named as they would be on disk."""

    def explain(self, skipped: Skipped) -> Skipped:
        for file in self.unreadable:
            if f"/{file.name}".endswith(f"/{skipped.name}"):
                return Skipped(skipped.name, file.reason)
        return skipped


@dataclass(frozen=True)
class Written:
    data: bytes
    notices: tuple[str, ...]


@dataclass(frozen=True)
class Failed:
    cause: str


@dataclass(frozen=True)
class Job:
    recipe: Recipe
    parcel: Parcel
    version: str

    @functools.cached_property
    def fingerprint(self) -> str:
        """It changes whenever anything that decides the summary does."""
        recipe, settings = self.recipe, self.recipe.settings
        model = settings.parser == "benepar" and os.environ.get("CASUM_BENEPAR_MODEL")
        overrides_query = "query" in recipe.options  # even an empty one replaces query.txt
        files = [(file.name, hashlib.sha256(file.data).digest()) for file in self.parcel.files]
        asked = (self.version, settings, model, overrides_query, recipe.text_column)
        facts = (asked, files, self.parcel.unreadable)
        return hashlib.sha256(ascii(facts).encode()).hexdigest()

    def run(self) -> Written | Failed:
        """Raises InputError only for what would stop every topic, such as a missing model."""
        if self.version != casum.__version__:
            raise InputError(
                f"A worker has casum {casum.__version__}, and this is {self.version}. "
                "Install the same version on every machine."
            )
        _prepare_worker(self.recipe.settings.device, self.recipe.settings.parser)
        try:
            return self._summarise()
        except InputError as error:
            return Failed(str(error))
        except Exception as error:  # a fault of casum's on one topic must not cost the others
            return Failed(f"casum failed on it with {error!r}. Please report this.")

    def _summarise(self) -> Written:
        # Not casum.summarize, which would take a saved result among the files for a request to
        # revise it. In a folder it is only one more file.
        from casum import pipeline
        from casum.result import Result

        recipe, parcel = self.recipe, self.parcel
        request = pipeline.gather(parcel.files, recipe.options, text_column=recipe.text_column)
        request = dataclasses.replace(request, skipped=tuple(map(parcel.explain, request.skipped)))
        result = Result.of(pipeline.run(request))
        return Written(export(result, self.recipe.format), result.notices)


@functools.cache
def _prepare_worker(device: str, parser: str) -> None:
    import threadpoolctl
    import torch

    from casum.salience.devices import choose_device

    choose_device(device, sentences=0, hidden=0)
    casum.compressions("This loads the models.", parser)
    threadpoolctl.threadpool_limits(1)
    torch.set_num_threads(1)
