"""The batch loop: send the topics that need work, and store what comes back."""

from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from casum.batch.job import Failure, Job, JobOptions, Success
from casum.batch.output_folder import OutputFolder
from casum.batch.topics import load_topic
from casum.batch.workers import Workers
from casum.errors import InputError
from casum.views.exports import EXTENSIONS

_DIED = "Its worker died each time it was tried, perhaps for lack of memory. Split the topic."


@dataclass(frozen=True)
class Outcome:
    topic: str
    state: Literal["summarised", "unchanged", "failed"]
    messages: tuple[str, ...] = ()


def run_batch(
    topics: Iterable[Path], output: Path, options: JobOptions, workers: Workers
) -> Iterator[Outcome]:
    """Summarise the `topics` whose summary in `output` is missing or out of date."""
    summaries = OutputFolder(output, EXTENSIONS[options.format])
    running: dict[Future, tuple[str, str]] = {}  # the topic and its fingerprint

    def collect(timeout: float | None = None) -> Iterator[Outcome]:
        for future in wait(running, timeout, FIRST_COMPLETED).done:
            yield _store(summaries, *running.pop(future), _reply(future, workers))

    for folder in topics:
        try:
            files = load_topic(folder, output)
        except InputError as error:
            yield _fail(summaries, folder.name, str(error))
            continue
        job = Job.of(options, files)
        if summaries.is_current(folder.name, job.fingerprint):
            yield Outcome(folder.name, "unchanged")
        else:
            running[workers.submit(job.run)] = folder.name, job.fingerprint
        yield from collect(timeout=0)
        while running and len(running) >= workers.capacity():
            yield from collect()
    while running:
        yield from collect()


def _reply(future: Future, workers: Workers) -> Success | Failure:
    try:
        return future.result()
    except workers.death_error:
        return Failure(_DIED)


def _store(
    summaries: OutputFolder, topic: str, fingerprint: str, reply: Success | Failure
) -> Outcome:
    if isinstance(reply, Failure):
        return _fail(summaries, topic, reply.cause)
    try:
        summaries.put(topic, fingerprint, reply.data)
    except InputError as error:
        return _fail(summaries, topic, str(error))
    return Outcome(topic, "summarised", reply.notices)


def _fail(summaries: OutputFolder, topic: str, cause: str) -> Outcome:
    summaries.remove(topic)
    return Outcome(topic, "failed", (cause,))
