"""casum beside other tools on real data, in CPU seconds on one thread, as a Markdown table.

python -m benchmarks.comparisons themes REVIEWS.csv    needs BERTopic, which casum does not
python -m benchmarks.comparisons languages ROOT        ROOT/french/TOPIC/{docs,refs}, and so on
"""

import argparse
import itertools
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import threadpoolctl
import torch

import casum
from benchmarks.lexrank import lexrank
from casum import models
from casum.evaluation.rouge import score
from casum.reading.sources import read

T = TypeVar("T")
_WORDS = 250


def cpu_timed(work: Callable[..., T], *arguments: object, **options: object) -> tuple[T, float]:
    threadpoolctl.threadpool_limits(1)  # again, for any library that has been loaded since
    torch.set_num_threads(1)
    start = time.process_time()
    value = work(*arguments, **options)
    return value, time.process_time() - start


def themes(table: Path) -> None:
    """Ten themes from each. The first run of each also loads models and compiles code."""
    try:
        from bertopic import BERTopic
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        sys.exit(f"This needs BERTopic ({error}). docs/speed.md says how to install it.")
    if failures := models.fetch(models.FOR_THEMES):
        sys.exit(failures[0])
    texts = [document.text for document in read([table]).documents]
    encoder = SentenceTransformer(str(models.ENCODER.folder()), device="cpu")
    encoder.max_seq_length = 256  # as its own settings have it, which casum does not fetch
    print(f"| {len(texts):,} rows | casum | BERTopic | ratio |\n|---|--:|--:|--:|")
    for name in ("first run", "second run"):
        _, ours = cpu_timed(casum.summarize, table, by="theme", themes=10, device="cpu")
        _, theirs = cpu_timed(BERTopic(embedding_model=encoder, nr_topics=10).fit, texts)
        print(f"| {name} | {ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} |", flush=True)


def languages(root: Path) -> None:
    """Means over each language's topics. LexRank is given casum's sentences."""
    print("| language | casum R-2 | LexRank R-2 | casum seconds | LexRank seconds |")
    print("|---|--:|--:|--:|--:|")
    for language in _folders(root):
        casum.summarize(_folders(language)[0])  # loads the language
        rows = [_beside_lexrank(topic, language.name) for topic in _folders(language)]
        means = " | ".join(f"{statistics.mean(each):.2f}" for each in zip(*rows, strict=True))
        print(f"| {language.name.title()} | {means} |", flush=True)


def _beside_lexrank(folder: Path, language: str) -> tuple[float, ...]:
    result, ours = cpu_timed(casum.summarize, folder, words=_WORDS)
    numbered = zip(result.topic.sentences, result.topic.texts, strict=True)
    by_document = itertools.groupby(numbered, lambda pair: pair[0].document)
    articles = [[text for _, text in group] for _, group in by_document]
    summary, theirs = cpu_timed(lexrank, articles, language, _WORDS)
    references = [path.read_text("utf-8") for path in (folder / "refs").iterdir()]
    scores = (score(text, references, _WORDS)["rouge2"] for text in (result.text, summary))
    return (*scores, ours, theirs)


def _folders(root: Path) -> list[Path]:
    return sorted(path for path in root.iterdir() if path.is_dir())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("comparison", choices=("themes", "languages"))
    parser.add_argument("path", type=Path)
    arguments = parser.parse_args()
    os.environ |= {"NUMBA_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
    {"themes": themes, "languages": languages}[arguments.comparison](arguments.path)
