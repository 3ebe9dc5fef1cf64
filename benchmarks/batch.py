"""Throughput of two jobs against one, and memory over many topics.

ROOT's topics are repeated under new names until there are enough. Every one is summarised afresh.
"""

import itertools
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from casum.batch.job import JobOptions
from casum.batch.run import run_batch
from casum.batch.topics import find_topics
from casum.batch.workers import local_workers


def finished(root: Path, topics: int, jobs: int) -> Iterator[int]:
    """Run a batch, and yield the number of topics done after each one."""
    with tempfile.TemporaryDirectory() as scratch, local_workers(jobs) as workers:
        output = Path(scratch, "out")
        links = [Path(scratch, f"{number:06}") for number in range(topics)]
        for link, folder in zip(links, itertools.cycle(find_topics(root, output)), strict=False):
            link.symlink_to(folder.resolve())
        for done, outcome in enumerate(run_batch(links, output, JobOptions({}), workers), 1):
            if outcome.state != "summarised":
                raise RuntimeError(f"Topic {done} was {outcome.state}: {outcome.messages}")
            yield done


def throughput(root: Path, jobs: int, topics: int = 200) -> float:
    """Topics a second, the workers' start included."""
    start = time.perf_counter()
    return max(finished(root, topics, jobs)) / (time.perf_counter() - start)


def memory(root: Path, topics: int = 1000, jobs: int = 2) -> dict[int, float]:
    """Resident MB of the batch and its workers, after a tenth and after all of the topics."""
    batch, sizes = psutil.Process(), {}
    for done in finished(root, topics, jobs):
        if done in (topics // 10, topics):
            sizes[done] = sum(p.memory_info().rss for p in (batch, *batch.children())) / 2**20
    return sizes
