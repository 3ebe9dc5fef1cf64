"""Constituency trees from benepar's spaCy component."""

import contextlib
import functools
import os
import threading
import warnings
from collections.abc import Callable, Sequence

from spacy.tokens import Doc, Span

from casum.errors import InputError
from casum.languages.english.compression.constituents import Constituent
from casum.languages.english.compression.datelines import dateline

_DEFAULT_MODEL = "benepar_en3"
# The chart takes memory in the square of the length: over 1 GB at the published limit.
_MOST_TOKENS = 150

_lock = threading.Lock()  # app sessions share the model, and parsing switches its mode


def parse_trees(docs: Sequence[Doc], device: str) -> list[Constituent | None]:
    """A tree over each sentence's own tokens, or None for one that benepar can't take."""
    with _lock, warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=".*arg_constraints")  # torch-struct's, harmless
        component = _component(model_name(), _uses_cuda(device))
        return [_parse(component, doc) for doc in docs]


def model_name() -> str:
    return os.environ.get("CASUM_BENEPAR_MODEL") or _DEFAULT_MODEL


def _uses_cuda(device: str) -> bool:
    import torch

    on_cuda = device in ("auto", "cuda") and torch.cuda.is_available()
    if device == "cuda" and not on_cuda:
        raise InputError("The device cuda is not available for benepar. Use --device cpu or auto.")
    return on_cuda


@functools.lru_cache(1)
def _component(model: str, on_cuda: bool) -> Callable[[Doc], Doc]:
    from unittest import mock

    try:
        import benepar
        import torch
        from benepar.parse_chart import ChartParser
    except ImportError as error:
        raise InputError(
            f"--parser benepar needs the benepar extra ({error}). Install it with "
            "`pip install 'casum[benepar]'`, or use --parser spacy."
        ) from error
    # benepar takes no device, and calls `cuda` on its model whenever there is a GPU.
    held_back = contextlib.nullcontext() if on_cuda else mock.patch.object(ChartParser, "cuda")
    try:
        # Building its layers draws random numbers, which are the host program's.
        with torch.random.fork_rng(devices=[]), torch.device("cpu"), held_back:
            return benepar.BeneparComponent(model, disable_tagger=True)
    except Exception as error:  # nltk, transformers and torch each raise their own kinds
        cause = "was not found" if type(error) is LookupError else f"can't be loaded ({error})"
        raise InputError(
            f"The benepar model {model} {cause}. Fetch the published one with "
            f"`python -c \"import benepar; benepar.download('{_DEFAULT_MODEL}')\"`, or set "
            "CASUM_BENEPAR_MODEL to the name of another, or to the folder that holds its "
            "benepar_model.bin."
        ) from error


def _parse(component: Callable[[Doc], Doc], doc: Doc) -> Constituent | None:
    start = cut.span[1] if (cut := dateline(doc.text)) else 0
    story = [token for token in doc if token.idx >= start]
    if not 0 < len(story) <= _MOST_TOKENS:
        return None
    # A copy without dependencies, so that benepar sees one sentence wherever spaCy saw two.
    sentence = Doc(
        doc.vocab,
        words=[token.text for token in story],
        spaces=[bool(token.whitespace_) for token in story],
        tags=[token.tag_ for token in story],
        sent_starts=[token == story[0] for token in story],
    )
    try:
        return _tree(component(sentence)[:], story[0].idx)
    except (ValueError, StopIteration, AssertionError):
        return None  # too many sub-words, or a word of which its tokenizer keeps nothing


def _tree(span: Span, offset: int) -> Constituent:
    place = (offset + span.start_char, offset + span.end_char)
    if len(span) == 1:
        nodes: tuple[Constituent, ...] = (Constituent(span[0].tag_, place),)
    else:
        nodes = tuple(_tree(child, offset) for child in span._.children)
    for label in reversed(span._.labels):  # a chain of only children shares one span
        nodes = (Constituent(label, place, nodes),)
    return nodes[0] if len(nodes) == 1 else Constituent("TOP", place, nodes)
