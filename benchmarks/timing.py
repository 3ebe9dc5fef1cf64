"""What every group of benchmarks shares: its inputs, its clock and its rows."""

import multiprocessing
import resource
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from benchmarks.inputs import Article, articles_of, as_documents
from casum import Document

T = TypeVar("T")


class Row(NamedTuple):
    work: str
    seconds: float
    yardstick: str
    yardstick_seconds: float


@dataclass(frozen=True)
class Bench:
    folders: list[Path]
    """The topics of English news."""
    articles: list[Article]
    quick: bool = False

    def large(self, size: int) -> int:
        return size // 10 if self.quick else size

    def skips(self, rounds: int) -> range:
        """The article that each round starts from, so that each has a different text."""
        return range(0, 7 * (1 if self.quick else rounds), 7)

    def news(self, sentences: int, skip: int = 0) -> list[Document]:
        return as_documents(articles_of(self.articles, sentences, skip))


def seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    return timed(work, *arguments, **options)[1]


def timed(work: Callable[..., T], *arguments: object, **options: object) -> tuple[T, float]:
    start = time.perf_counter()
    value = work(*arguments, **options)
    return value, time.perf_counter() - start


def medians(rounds: Iterable[Iterable[float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def in_new_process(work: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def peak_megabytes() -> int:
    if sys.platform == "linux":  # where getrusage would count the parent's memory too
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) >> 10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 20
