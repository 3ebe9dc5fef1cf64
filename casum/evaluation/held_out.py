"""Running the methods that are only scored, each on a topic whose references it never sees."""

import pkgutil
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from casum import pipeline
from casum.analysis.topic import Topic
from casum.errors import InputError
from casum.evaluation.benchmark import Benchmark
from casum.evaluation.entry import Entry
from casum.methods.method import Example, HeldOut, Write
from casum.record import Request
from casum.registry import METHODS, OFFERED
from casum.selection.solver import OUT_OF_TIME
from casum.settings import Settings


def split_method(options: Mapping[str, Any]) -> tuple[str | None, dict[str, Any]]:
    """The method, if it is one that Settings refuses, and the options that Settings takes."""
    others = dict(options)
    return others.pop("method") if others.get(
        "method"
    ) in METHODS.keys() - OFFERED else None, others


class CrossValidation:
    """Leave one out: a supervised method learns from all the topics but the one at hand."""

    def __init__(self, benchmark: Benchmark, read: Callable[[Entry], Request]) -> None:
        self._entries, self._categories, self._read = benchmark.entries, benchmark.categories, read
        self._examples: dict[Entry, Example | None] = {}

    def write(self, name: str, entry: Entry, request: Request) -> tuple[str, tuple[str, ...]]:
        """The summary of `entry` by the method `name`, and its notices."""
        method, settings = METHODS[name], request.settings
        others = [other for other in self._entries if method.supervised and other != entry]
        examples = [found for other in others if (found := self._example(other, settings))]
        category = self._categories.get(entry.name, "")
        write: Write = pkgutil.resolve_name(f"casum.methods.{method.function}")
        text, in_time = write(HeldOut(pipeline.analysed(request), settings, category, examples))
        ignored = [f"The method {name} takes no account of a query."] if settings.query else []
        return text, (*ignored, *([] if in_time else [OUT_OF_TIME]))

    def _example(self, entry: Entry, settings: Settings) -> Example | None:
        if entry not in self._examples:
            try:
                topic = pipeline.analysed(replace(self._read(entry), settings=settings)).topic
                category = self._categories.get(entry.name, "")
                self._examples[entry] = Example(topic, category, _targets(topic, entry))
            except InputError:
                self._examples[entry] = None  # its own turn reports the cause
        return self._examples[entry]


def _targets(topic: Topic, entry: Entry) -> np.ndarray:
    """For each sentence, how often the references hold its pairs of stems, per stem."""
    stems = topic.language.content_stems
    wanted = Counter(pair for text in entry.references for pair in pairwise(stems(text)))
    sentences = map(stems, topic.texts)
    return np.array([sum(wanted[p] for p in set(pairwise(s))) / (len(s) or 1) for s in sentences])
