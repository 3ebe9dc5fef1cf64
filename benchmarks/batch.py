"""The group for `casum batch`: two jobs against one, and whether memory grows.

The topics are repeated under new names until there are enough. Every one is summarised afresh.
"""

import itertools
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.timing import Bench, Row, timed
from casum.batch.job import JobOptions
from casum.batch.run import run_batch
from casum.batch.workers import local_workers


def batches(bench: Bench) -> Iterator[Row]:
    topics = bench.large(200)
    (_, one), (sizes, two) = (timed(_batch, bench.folders, topics, jobs) for jobs in (1, 2))
    memory = ", ".join(f"{size:,} MB after {done}" for done, size in sizes.items())
    yield Row(f"`casum batch`, {topics} topics, two jobs ({memory})", two, "one job", one)


def _batch(folders: list[Path], topics: int, jobs: int) -> dict[int, int]:
    """Resident MB of the workers, after a quarter and after all of the topics."""
    sizes = {}
    with tempfile.TemporaryDirectory() as scratch, local_workers(jobs) as workers:
        links = [Path(scratch, f"{number:06}") for number in range(topics)]
        for link, folder in zip(links, itertools.cycle(folders), strict=False):
            link.symlink_to(folder.resolve())
        outcomes = run_batch(links, Path(scratch, "out"), JobOptions({"query": ""}), workers)
        for done, outcome in enumerate(outcomes, 1):
            if outcome.state != "summarised":
                raise RuntimeError(f"Topic {done} was {outcome.state}: {outcome.messages}")
            if done in (topics // 4, topics):
                sizes[done] = sum(p.memory_info().rss for p in psutil.Process().children()) >> 20
    return sizes
