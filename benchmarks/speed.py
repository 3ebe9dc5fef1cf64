"""casum's speed beside its yardsticks, in one run: python -m benchmarks.speed ROOT [PART...]

ROOT is a folder of topics. Prints a Markdown table. Each time is the median of several calls, made
in turn with those of its yardstick, and warm summaries are each of different text.
"""

import re
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

import casum
from benchmarks import batch
from benchmarks.inputs import Article, articles_of, as_documents, as_html, as_pdf, real_articles
from benchmarks.transcription import transcription_losses
from casum import pipeline
from casum.analysis.entities import unigrams_and_entities
from casum.methods.distil import distil
from casum.reading.sources import Upload, read
from casum.salience.training import train
from casum.views.exports import EXTENSIONS, export

Row = tuple[str, float, str, float]
"""The work and its seconds, then the yardstick and its seconds."""


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def medians(rounds: list[tuple[float, ...]]) -> list[float]:
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


class Words:
    """sumy's own tokenizer needs a download from NLTK. This one is quicker, which favours sumy."""

    to_words = re.compile(r"[^\W\d_][\w'-]*").findall


def lexrank(articles: list[Article]) -> None:
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    paragraphs = [Paragraph([Sentence(text, Words) for text in each]) for each in articles]
    summarizer(ObjectDocumentModel(paragraphs), 10)


def summaries(root: Path, real: list[Article]) -> Iterator[Row]:
    ours = {}
    for size in (250, 750):
        topics = [articles_of(real, size, skip) for skip in range(0, 70, 10)]
        rounds = [(seconds(casum.summarize, as_documents(t)), seconds(lexrank, t)) for t in topics]
        ours[size], theirs = medians(rounds)
        yield f"`summarize`, {size} sentences", ours[size], "sumy's LexRank", theirs
    for size in (7500, 75_000):
        took = seconds(casum.summarize, as_documents(articles_of(real, size)))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        peak >>= 20 if sys.platform == "darwin" else 10
        yield (
            f"`summarize`, {size:,} sentences ({peak:,} MB at peak)",
            took,
            "750 sentences",
            ours[750],
        )


def revisions(root: Path, real: list[Article]) -> Iterator[Row]:
    changes = {"ε": {"epsilon": 0.3}, "length": {"words": 200}, "a pin": {"pinned": [40]}}
    rounds = []
    for skip in range(5, 75, 10):
        documents, start = as_documents(articles_of(real, 250, skip)), time.perf_counter()
        result = casum.summarize(documents)
        full = time.perf_counter() - start
        rounds.append((full, *(seconds(result.revise, **change) for change in changes.values())))
    full, *times = medians(rounds)
    for name, took in zip(changes, times, strict=True):
        yield f"`revise` for {name}", took, "a full run", full


def training(root: Path, real: list[Article]) -> Iterator[Row]:
    analysis = pipeline.analysed(pipeline.gather(as_documents(articles_of(real, 250)), {}))
    topic = analysis.topic
    counts, paper = unigrams_and_entities(topic).counts, casum.Settings().revise(preset="paper")
    start = time.perf_counter()
    expected = transcription_losses(counts, "cpu")
    direct, name = (
        time.perf_counter() - start,
        f"the transcription, {torch.get_num_threads()} threads",
    )
    default = casum.Settings(device="cpu")
    took = statistics.median(seconds(distil, analysis, default) for _ in range(7))
    yield "default training, 250 sentences", took, name, direct
    start = time.perf_counter()
    _, epochs = train(counts, topic.positions, paper.revise(device="cpu"))
    took = time.perf_counter() - start
    gap = max(abs(epoch.loss / loss - 1) for epoch, loss in zip(epochs, expected, strict=True))
    yield f"`paper` training (every loss within {gap:.2%})", took, name, direct


def commands(root: Path, real: list[Article]) -> Iterator[Row]:
    def python(*arguments: object, status: int = 0) -> None:
        run = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True)
        if run.returncode != status:
            raise RuntimeError(run.stderr.decode())

    topic = min(path for path in root.iterdir() if path.is_dir())
    rounds = [
        (
            seconds(python, "-c", "import torch, spacy"),
            seconds(python, "-m", "casum", "summarize", topic),
            seconds(python, "-m", "casum", "--help"),
            seconds(python, "-m", "casum", "summarize", root / "missing.txt", status=2),
        )
        for _ in range(5)
    ]
    imports, *times = medians(rounds)
    names = ("`casum summarize`, cold", "`casum --help`", "refusing a missing file")
    for name, took in zip(names, times, strict=True):
        yield name, took, "`import torch, spacy`", imports
    took = seconds(python, "-m", "casum", "evaluate", root)
    yield "`casum evaluate`, cold, all the topics", took, "`import torch, spacy`", imports


def files_and_pages(root: Path, real: list[Article]) -> Iterator[Row]:
    from streamlit.testing.v1 import AppTest

    from casum.ui import session
    from casum.ui.locations import FRONTEND

    def warm(work: Callable[..., object], *arguments: object) -> float:
        return statistics.median(seconds(work, *arguments) for _ in range(3))

    for size in (250, 5000):
        articles = articles_of(real, size)
        documents, sentences = as_documents(articles), [text for each in articles for text in each]
        full = warm(casum.summarize, documents)
        times = {
            "reading a PDF": warm(read, [Upload("a.pdf", as_pdf(sentences))]),
            "reading a web page": warm(read, [Upload("a.html", as_html(sentences))]),
        }
        result = casum.summarize(documents)
        exports = {name: warm(export, result, name) for name in EXTENSIONS}
        times[f"the slowest export ({max(exports, key=exports.__getitem__)})"] = max(
            exports.values()
        )
        app = AppTest.from_file(FRONTEND / "app.py", default_timeout=120).run()
        workspace = session.store().get(app.session_state["workspace"])
        workspace.add([Upload("saved.json", export(result, "json"))])
        pages = {name: warm(app.switch_page(f"pages/{name}.py").run) for name in session.PAGES}
        times[f"the slowest page's rerun ({max(pages, key=pages.__getitem__)})"] = max(
            pages.values()
        )
        for name, took in times.items():
            yield f"{name}, {size:,} sentences", took, "`summarize`", full


def batches(root: Path, real: list[Article]) -> Iterator[Row]:
    one, two = (200 / batch.throughput(root, jobs, topics=200) for jobs in (1, 2))
    sizes = " and ".join(f"{mb:.0f} MB after {done:,}" for done, mb in batch.memory(root).items())
    yield f"`casum batch`, 200 topics, two jobs ({sizes})", two, "one job", one


# The pages go last: AppTest makes app.py the main module, which new workers would then run.
PARTS = {
    part.__name__: part
    for part in (summaries, revisions, training, commands, batches, files_and_pages)
}


def main(root: Path, parts: list[str]) -> None:
    real = real_articles(root)
    casum.summarize(as_documents(real[-1:]))  # loads the models
    print("| work | seconds | beside | seconds | ratio |\n|---|--:|---|--:|--:|")
    for part in parts or PARTS:
        for work, took, yardstick, against in PARTS[part](root, real):
            print(f"| {work} | {took:.3g} | {yardstick} | {against:.3g} | {took / against:.2g} |")
            sys.stdout.flush()


if __name__ == "__main__":
    if len(sys.argv) < 2 or not PARTS.keys() >= set(sys.argv[2:]):
        sys.exit(f"{__doc__}\nThe parts: {', '.join(PARTS)}")
    main(Path(sys.argv[1]), sys.argv[2:])
