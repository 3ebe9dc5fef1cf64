"""The groups that call the library, with the models loaded."""

from collections.abc import Iterator
from typing import Any

import casum
from benchmarks import generated
from benchmarks.inputs import articles_of, as_documents, as_html, as_pdf
from benchmarks.lexrank import lexrank
from benchmarks.timing import Bench, Row, in_new_process, medians, peak_megabytes, seconds, timed
from benchmarks.transcription import transcription_losses
from casum import models, pipeline
from casum.analysis.encoders import Encoders
from casum.analysis.entities import unigrams_and_entities
from casum.methods.distil import distil
from casum.reading.sources import Upload, read
from casum.salience.training import train
from casum.settings import OPTIONS
from casum.views.exports import EXTENSIONS, export

SHAPES = OPTIONS["by"].choices
QUESTIONS = (
    "How many people were killed?",
    "What did the government promise?",
    "Who is leading the investigation?",
    "When did the talks end?",
)


def summaries(bench: Bench) -> Iterator[Row]:
    for size, rounds in ((250, 7), (750, 3)):
        topics = (articles_of(bench.articles, size, skip) for skip in bench.skips(rounds))
        ours, theirs = medians(
            (seconds(casum.summarize, as_documents(each)), seconds(lexrank, each))
            for each in topics
        )
        yield Row(f"`summarize`, {size} sentences", ours, "sumy's LexRank", theirs)
    documents = bench.news(250)
    sparse = seconds(casum.summarize, documents, words=1000, method="mds-sparse")
    default = seconds(casum.summarize, documents)
    yield Row("`mds-sparse`, 1,000 words", sparse, "a default summary", default)


def revisions(bench: Bench) -> Iterator[Row]:
    changes: dict[str, dict[str, Any]] = {
        "for ε": {"epsilon": 0.3},
        "for length": {"words": 200},
        "for a pin": {"pinned": [40]},
    } | {f"to `by={shape}`": {"by": shape} for shape in SHAPES[1:]}
    casum.summarize(bench.news(50), by="theme")
    for name, change in changes.items():
        rounds = []
        for skip in bench.skips(3):
            documents = bench.news(250, skip)
            result, full = timed(casum.summarize, documents)
            if "by" in change:
                full = seconds(casum.summarize, documents, **change)
            rounds.append((seconds(result.revise, **change), full))
        took, full = medians(rounds)
        yield Row(f"`revise` {name}", took, "a full run" + " by that" * ("by" in change), full)


def briefings(bench: Bench) -> Iterator[Row]:
    asked: dict[str, dict[str, Any]] = {f"`by={shape}`": {"by": shape} for shape in SHAPES[1:]}
    asked |= {"`since`": {"since": "2024-01-06"}, "`query`": {"query": QUESTIONS[0]}}
    for name, options in asked.items():
        casum.summarize(bench.news(250, 3), **options)
        took, plain = medians(
            (seconds(casum.summarize, each, **options), seconds(casum.summarize, each))
            for each in (bench.news(250, skip) for skip in bench.skips(3))
        )
        yield Row(f"{name}, 250 sentences", took, "a default summary", plain)


def scale(bench: Bench) -> Iterator[Row]:
    small, large = 750, bench.large(75_000)
    inputs = bench.news(250, 7), bench.news(small), bench.news(large)
    for shape in SHAPES:
        before, took, peak, _ = in_new_process(_grown, shape, *inputs)
        work = f"`by={shape}`, {large:,} sentences ({peak:,} MB at peak)"
        yield Row(work, took, f"{small} sentences", before)


def tables(bench: Bench) -> Iterator[Row]:
    small, large = bench.large(1000), bench.large(20_000)
    inputs = [generated.reviews(bench.articles, rows) for rows in (50, small, large)]
    for shape in SHAPES:
        before, took, peak, html = in_new_process(_grown, shape, *inputs)
        work = f"`by={shape}`, {large:,} rows ({peak:,} MB at peak)"
        yield Row(work, took, f"{small:,} rows", before)
        if shape == "list":
            yield Row(f"the HTML export, {large:,} rows", html, "a default summary", took)


def _grown(shape: str, warm_up: Any, small: Any, large: Any) -> tuple[float, float, int, float]:
    """Seconds for the small and the large input, the peak memory, and seconds for an export."""
    export(casum.summarize(warm_up, by=shape), "html")
    before = seconds(casum.summarize, small, by=shape)
    result, took = timed(casum.summarize, large, by=shape)
    return before, took, peak_megabytes(), seconds(export, result, "html")


def questions(bench: Bench) -> Iterator[Row]:
    if not all(model.folder() for model in models.FOR_QUESTIONS):
        raise casum.InputError("The group `questions` needs the models. Run casum fetch.")
    casum.ask(QUESTIONS[0], bench.news(50))

    def asked(result: casum.Result) -> tuple[float, float]:
        first, *later = (seconds(result.ask, question) for question in QUESTIONS)
        return first, sum(later) / len(later)

    results = (casum.summarize(bench.news(250, skip)) for skip in bench.skips(3))
    first, later, encoding = medians(
        (*asked(each), seconds(Encoders().embed, each.topic.texts)) for each in results
    )
    yield Row("a first question, 250 sentences", first, "encoding them with MiniLM", encoding)
    yield Row("a later question, 250 sentences", later, "encoding them with MiniLM", encoding)
    size = bench.large(7500)
    large = asked(casum.summarize(bench.news(size)))
    for name, took, small in zip(("first", "later"), large, (first, later), strict=True):
        yield Row(f"a {name} question, {size:,} sentences", took, "250 sentences", small)


def kinds(bench: Bench) -> Iterator[Row]:
    makers = {
        "a transcript": (generated.transcript, "conversation", "en"),
        "an email thread": (generated.emails, None, "en"),
        "French": (generated.french, None, "fr"),
    }
    for name, (make, genre, language) in makers.items():
        topic = casum.summarize(make(articles_of(bench.articles, 100))).topic
        if topic.language.code != language or genre not in (None, topic.genre.name):
            raise RuntimeError(f"What was generated as {name} is not read as that.")
        for size, rounds in ((250, 3), (bench.large(5000), 1)):
            topics = (articles_of(bench.articles, size, skip) for skip in bench.skips(rounds))
            took, news = medians(
                (seconds(casum.summarize, make(each)), seconds(casum.summarize, as_documents(each)))
                for each in topics
            )
            yield Row(f"{name}, {size:,} sentences", took, "as much English news", news)


def files(bench: Bench) -> Iterator[Row]:
    def warm(*call: Any) -> float:
        seconds(*call)
        return seconds(*call)

    for size in (250, bench.large(5000)):
        articles = articles_of(bench.articles, size)
        sentences = [text for each in articles for text in each]
        result, full = timed(casum.summarize, as_documents(articles))
        themed = result.revise(by="theme")
        exports = {f: warm(export, themed if f == "rows" else result, f) for f in EXTENSIONS}
        slowest = max(exports, key=exports.__getitem__)
        times = {
            "reading a PDF": warm(read, [Upload("a.pdf", as_pdf(sentences))]),
            "reading a web page": warm(read, [Upload("a.html", as_html(sentences))]),
            f"the slowest export ({slowest})": exports[slowest],
        }
        for name, took in times.items():
            yield Row(f"{name}, {size:,} sentences", took, "a default summary", full)


def training(bench: Bench) -> Iterator[Row]:
    analysis = pipeline.analysed(pipeline.gather(bench.news(250), {}))
    counts = unigrams_and_entities(analysis.topic).counts
    paper = casum.Settings().revise(preset="paper", device="cpu", epochs=bench.large(200))
    expected, direct = timed(transcription_losses, counts, "cpu", paper.epochs)
    [took] = medians([seconds(distil, analysis, casum.Settings(device="cpu"))] for _ in range(7))
    yield Row("default training, 250 sentences", took, "the transcription", direct)
    (_, epochs), took = timed(train, counts, analysis.topic.positions, paper)
    gap = max(abs(epoch.loss / loss - 1) for epoch, loss in zip(epochs, expected, strict=True))
    yield Row(f"`paper` training (every loss within {gap:.2%})", took, "the transcription", direct)
