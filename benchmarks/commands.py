"""The group that starts `casum` afresh for each piece of work."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import generated
from benchmarks.inputs import articles_of
from benchmarks.library import QUESTIONS, SHAPES
from benchmarks.timing import Bench, Row, medians, seconds

_IMPORTS = "import torch, spacy"


def commands(bench: Bench) -> Iterator[Row]:
    topic = bench.folders[0]
    plain = ("summarize", topic, "--query", "")  # a query.txt would bring in the optional models
    imports, cold, usage, refusal = medians(
        (
            seconds(_python, "-c", _IMPORTS),
            _casum(*plain),
            _casum("--help"),
            _casum("summarize", topic / "missing.txt", status=2),
        )
        for _ in bench.skips(5)
    )
    times = {
        "`casum summarize`, cold": cold,
        "`casum --help`": usage,
        "refusing a missing file": refusal,
        "`casum summarize --query`, cold": _casum("summarize", topic, "--query", QUESTIONS[0]),
        "`casum ask`, cold": _casum("ask", QUESTIONS[0], topic),
        "`casum evaluate`, cold, one topic": _casum("evaluate", topic),
    }
    for shape in SHAPES[1:]:
        times[f"`casum summarize --by {shape}`, cold"] = _casum(*plain, "--by", shape)
    articles = articles_of(bench.articles, 250)
    for name, uploads in {
        "a transcript": generated.transcript(articles),
        "an email thread": generated.emails(articles),
        "French": generated.french(articles),
        "1,000 rows": [generated.reviews(bench.articles, 1000)],
    }.items():
        with tempfile.TemporaryDirectory() as folder:
            for upload in uploads:
                Path(folder, upload.name).write_bytes(upload.data)
            times[f"`casum summarize`, cold, {name}"] = _casum("summarize", folder)
    for name, took in times.items():
        yield Row(name, took, f"`{_IMPORTS}`", imports)


def _casum(*arguments: object, status: int = 0) -> float:
    return seconds(_python, "-m", "casum", *arguments, status=status)


def _python(*arguments: object, status: int = 0) -> None:
    run = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True)
    if run.returncode != status:
        raise RuntimeError(run.stderr.decode())
