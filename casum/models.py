"""The optional pretrained models: which they are, where they are kept, and fetching them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from casum.errors import InputError

STATIC = "wordllama/l2_supercat_256"
"""The vectors that are always there."""
_FILES = ("config.json", "model.safetensors", "tokenizer.json")


@dataclass(frozen=True)
class Model:
    name: str
    revision: str
    variable: str
    """The environment variable that names a folder to use in its place."""

    def folder(self) -> Path | None:
        """Where it is on this machine, if it is. The network is never asked."""
        if chosen := os.environ.get(self.variable):
            if missing := [file for file in _FILES if not Path(chosen, file).is_file()]:
                raise InputError(
                    f"{self.variable} names a folder that lacks {missing[0]}. Give it a copy of "
                    f"{self.name}, or unset it."
                )
            return Path(chosen)
        from huggingface_hub import try_to_load_from_cache

        paths = [try_to_load_from_cache(self.name, file, revision=self.revision) for file in _FILES]
        is_whole = all(isinstance(path, str) and Path(path).stat().st_size for path in paths)
        return Path(str(paths[0])).parent if is_whole else None

    @property
    def label(self) -> str:
        """What a result records of it. A folder's path is the user's own business."""
        return f"{self.name}@{'own copy' if os.environ.get(self.variable) else self.revision[:7]}"

    def fetch(self, again: bool = False) -> None:
        """Download it, with a progress bar, unless it is here already."""
        if self.folder() and not again:
            return
        from huggingface_hub import hf_hub_download

        try:
            for file in _FILES:
                path = hf_hub_download(
                    self.name, file, revision=self.revision, force_download=again
                )
                if not Path(path).stat().st_size:
                    hf_hub_download(self.name, file, revision=self.revision, force_download=True)
        except Exception as error:  # the hub's, its HTTP client's and the disk's
            raise InputError(
                f"{self.name} could not be fetched ({type(error).__name__}). Run casum fetch when "
                f"there is a network, or copy the model here and set {self.variable} to its folder."
            ) from error


ENCODER = Model(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "CASUM_ENCODER_MODEL",
)
RANKER = Model(
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "CASUM_RANKER_MODEL",
)
READER = Model(
    "deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf", "CASUM_READER_MODEL"
)
JUDGE = Model(
    "cross-encoder/nli-MiniLM2-L6-H768",
    "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    "CASUM_JUDGE_MODEL",
)
FOR_QUESTIONS = (ENCODER, RANKER, READER)
FOR_THEMES = (ENCODER, JUDGE)
ALL = (ENCODER, RANKER, READER, JUDGE)


def fetch(models: Iterable[Model]) -> list[str]:
    """Fetch those that are missing, and say why for each that can't be had."""
    failures = []
    for model in models:
        try:
            model.fetch()
        except InputError as error:
            failures.append(str(error))
    return failures
