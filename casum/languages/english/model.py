"""spaCy's English model: found, or fetched once, and loaded once."""

import functools
import importlib.util
import os
import threading
from collections.abc import Iterable
from pathlib import Path

import platformdirs
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import NumpyOps
from threadpoolctl import ThreadpoolController

from casum.errors import InputError
from casum.languages.download import Archive, ensure_cached

_NAME = "en_core_web_sm"
_RELEASE = f"{_NAME}-3.8.0"
_ARCHIVE = Archive(
    channel="conda-forge",
    path=f"noarch/spacy-model-{_RELEASE}-pyhd8ed1ab_0.conda",
    size=12_733_133,
    sha256="27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    folder=f"site-packages/{_NAME}/{_RELEASE}",
    folder_crc=0xD678444F,
)
_COMPONENTS = {"tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"}

# A pipeline's vocabulary and tokenizer cache change as it reads, and app sessions share it.
_lock = threading.Lock()
_threadpools = functools.cache(ThreadpoolController)


def parse(texts: Iterable[str]) -> list[Doc]:
    """Fine tags (`tag_`) and dependencies for each text. There are no lemmas and no `pos_`."""
    return _run(texts, "tok2vec", "tagger", "parser")


def find_entities(texts: Iterable[str]) -> list[Doc]:
    """Each text with its named entities, and nothing else."""
    return _run(texts, "ner")


def _run(texts: Iterable[str], *components: str) -> list[Doc]:
    # The matrices are small: more threads gain little on an idle machine, and stall a busy one.
    with _lock, _threadpools().limit(limits=1, user_api="blas"):
        return list(_pipeline(*components).pipe(texts))


@functools.cache
def _pipeline(*components: str) -> Language:
    location = model_location()
    try:
        nlp = spacy.load(location, exclude=_COMPONENTS.difference(components))
    except (OSError, ValueError) as error:
        raise InputError(
            f"{location} is not a usable spaCy model ({error}). Set CASUM_SPACY_MODEL to the "
            f"folder of {_NAME} that holds config.cfg."
        ) from error
    # NumPy's matrix product is quicker than that of the BLIS which thinc bundles.
    ops = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        for layer in component.model.walk():  # type: ignore[attr-defined]
            layer.ops = ops
    return nlp


def model_location() -> str | Path:
    """The user's folder, the installed package, or the cached copy, fetched unless it is whole."""
    if folder := os.environ.get("CASUM_SPACY_MODEL"):
        return Path(folder)
    if importlib.util.find_spec(_NAME):
        return _NAME
    cached = platformdirs.user_cache_path("casum") / _RELEASE
    try:
        ensure_cached(_ARCHIVE, cached)
    except Exception as error:  # rattler's errors share no base class
        raise InputError(
            f"spaCy's English model {_NAME} is missing or damaged in {cached.parent}, and could "
            f"not be fetched ({error}). Connect to the internet once, or install the {_NAME} "
            "package, or copy the model to this machine and set CASUM_SPACY_MODEL to its folder."
        ) from error
    return cached
