"""Running every system on every topic, and scoring what each wrote."""

import copy
import dataclasses
import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from casum import pipeline
from casum.api import summarize
from casum.document import Document
from casum.errors import InputError
from casum.evaluation.benchmark import Benchmark
from casum.evaluation.entry import Entry
from casum.evaluation.held_out import CrossValidation, split_method
from casum.evaluation.rouge import score
from casum.record import Record, Request
from casum.settings import Settings

FINISHED = "summaries"
"""The name under which finished summaries are scored."""

Systems = Mapping[str, Mapping[str, Any]]
"""By name, each system's options, as `casum.summarize` takes them."""

_WARM_UP = (
    "A storm closed the harbour at Dorvash on Monday. Engineers repaired the harbour wall.",
    "The harbour at Dorvash reopened after a storm. Ferries carried food to the island.",
)


@dataclass(frozen=True)
class Trial:
    """One system on one topic."""

    scores: dict[str, float]
    words: int
    seconds: float | None
    """None for a finished summary."""


@dataclass(frozen=True)
class Evaluation:
    words: int
    systems: Systems
    trials: dict[str, dict[str, Trial]]
    """By topic, then by system. Every topic here has every system, so that scores are paired."""
    without_references: dict[str, str]
    failed: dict[str, str]


@dataclass(frozen=True)
class _Draft:
    text: str
    seconds: float | None = None
    notices: tuple[str, ...] = ()


def evaluate(
    benchmark: Benchmark,
    systems: Systems,
    summaries: Mapping[str, str] | None = None,
    text_column: str | None = None,
    say: Callable[[str], object] = lambda line: None,
) -> Evaluation:
    """Score `systems`, and the finished `summaries` by topic. `say` gets progress and notices."""
    for name, reason in benchmark.left_out.items():
        say(f"Left out {name}: {reason}")
    for options in systems.values():
        _load_models(split_method(options)[1])
    read = functools.partial(_read, words=benchmark.words, text_column=text_column)
    folds = CrossValidation(benchmark, read)
    trials, failed = {}, {}
    for number, entry in enumerate(benchmark.entries, 1):
        say(f"[{number}/{len(benchmark.entries)}] {entry.name}")
        try:
            drafts = _attempt(entry, systems, read, folds) if systems else {}
        except InputError as error:
            failed[entry.name] = str(error)
            say(f"Left out {entry.name}: {error}")
            continue
        for notice in dict.fromkeys(n for draft in drafts.values() for n in draft.notices):
            noted = [name for name, draft in drafts.items() if notice in draft.notices]
            say(f"  {notice}" if len(noted) == len(drafts) else f"  {', '.join(noted)}: {notice}")
        if summaries is not None:
            drafts[FINISHED] = _Draft(summaries[entry.name])
        trials[entry.name] = {
            name: Trial(
                score(d.text, entry.references, benchmark.words), len(d.text.split()), d.seconds
            )
            for name, d in drafts.items()
        }
    if not trials:
        name, reason = next(iter(failed.items()))
        raise InputError(f"No topic could be scored. The first, {name}: {reason}")
    return Evaluation(benchmark.words, systems, trials, benchmark.left_out, failed)


def _load_models(options: Mapping[str, Any]) -> None:
    """Summarise a scrap, so that no topic's seconds include imports and the loading of models."""
    documents = [Document(f"{number}.txt", text) for number, text in enumerate(_WARM_UP)]
    brief = {"words": 30, "epochs": 1, "query": "", "solver_seconds": Settings.solver_seconds}
    summarize(documents, **{**options, **brief})


def _read(entry: Entry, words: int, text_column: str | None) -> Request:
    options = {"query": entry.query or None, "words": words}
    return pipeline.gather([entry.folder], options, text_column=text_column)


def _attempt(
    entry: Entry, systems: Systems, read: Callable[[Entry], Request], folds: CrossValidation
) -> dict[str, _Draft]:
    """Each system's summary of the topic's documents.

    Each is charged in full for what they share: the reading, and any training of a network.
    """
    start = perf_counter()
    plain = read(entry)
    reading = perf_counter() - start
    trained: list[tuple[Record, float]] = []

    @functools.cache
    def draft(only_scored: str | None, settings: Settings) -> _Draft:
        request, start = dataclasses.replace(plain, settings=settings), perf_counter()
        if only_scored:
            text, notices = folds.write(only_scored, entry, request)
            return _Draft(text, reading + perf_counter() - start, notices)
        result, seconds = _timed(request, trained)
        return _Draft(result.text, reading + seconds, result.notices)

    drafts = {}
    for name, options in systems.items():
        only_scored, others = split_method(options)
        try:
            drafts[name] = draft(only_scored, plain.settings.revise(**others))
        except InputError as error:
            raise InputError(f"{name} failed on it. {error}") from error
    return drafts


def _timed(request: Request, trained: list[tuple[Record, float]]) -> tuple[Record, float]:
    start = perf_counter()
    for earlier, training in trained:
        if request.trains_like(earlier.request):
            # A copy lacks the parses that another system made and paid for.
            unparsed = dataclasses.replace(earlier, analysis=copy.copy(earlier.analysis))
            return pipeline.run(request, unparsed), training + perf_counter() - start
    epochs: list[float] = []
    record = pipeline.run(request, progress=lambda _: epochs.append(perf_counter()))
    if epochs:
        trained.append((record, epochs[-1] - start))
    return record, perf_counter() - start
