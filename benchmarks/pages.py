"""How much of each saved page's article casum reads, beside trafilatura on its own.

    python -m benchmarks.pages FOLDER [--each]

FOLDER holds NAME.html.gz, and the article's text as NAME.txt. Scores are means over the pages, of
words matched as a bag. casum is scored twice: on all that it takes for the article, with the
headings, captions, tables, code and notes that the references and trafilatura hold too, and on its
body sentences alone.
"""

import argparse
import gzip
import re
import statistics
from collections import Counter
from pathlib import Path

import trafilatura

from casum import pipeline
from casum.analysis.body import find_body
from casum.document import BlockKind
from casum.errors import InputError
from casum.reading.sources import read

_AROUND = (BlockKind.FURNITURE, BlockKind.BOILERPLATE, BlockKind.FRONT_MATTER)


def article(page: Path) -> str:
    try:
        (document,) = read([page]).documents
    except InputError:
        return ""
    return " ".join(
        document.text[b.start : b.end] for b in document.blocks if b.kind not in _AROUND
    )


def body(page: Path) -> str:
    try:
        (document,) = read([page]).documents
    except InputError:
        return ""
    paragraphs = find_body(document, pipeline.LANGUAGE).paragraphs
    return " ".join(document.text[start:end] for spans in paragraphs for start, end in spans)


def by_trafilatura(page: Path) -> str:
    return trafilatura.extract(gzip.decompress(page.read_bytes()), include_comments=False) or ""


def score(found: str, wanted: str) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    ours, theirs = (Counter(re.findall(r"\w+", text.lower())) for text in (found, wanted))
    if not (shared := (ours & theirs).total()):
        return 0, 0, 0
    precision, recall = shared / ours.total(), shared / theirs.total()
    return precision, recall, statistics.harmonic_mean([precision, recall])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", action="store_true", help="also print each page's scores")
    options = parser.parse_args()
    pages = sorted(options.folder.glob("*.html.gz"))
    articles = [page.with_suffix("").with_suffix(".txt").read_text("utf-8") for page in pages]
    for name, reader in {"casum": article, "body": body, "trafilatura": by_trafilatura}.items():
        scores = [score(reader(page), text) for page, text in zip(pages, articles, strict=True)]
        for page, each in zip(pages, scores, strict=True) if options.each else ():
            print(name, page.name, *(f"{value:.3f}" for value in each))
        precision, recall, f1 = map(statistics.mean, zip(*scores, strict=True))
        lost = sum(each[1] < 0.5 for each in scores)
        print(f"{name}: P {precision:.3f}, R {recall:.3f}, F1 {f1:.3f}, {lost} stories lost")


if __name__ == "__main__":
    main()
