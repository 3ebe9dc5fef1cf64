"""casum batch"""

import argparse
import os
import sys
from collections import Counter
from pathlib import Path

from casum import models
from casum.commands.options import add_settings, given_settings
from casum.errors import InputError
from casum.views.exports import EXTENSIONS

HELP = "Summarise each topic folder in a folder. A rerun does only what is missing or changed."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("root", type=Path, metavar="ROOT", help="A folder of topic folders.")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help="The folder for the summaries, one file a topic.",
    )
    parser.add_argument("--format", choices=EXTENSIONS, default="text", help="Default: text.")
    parser.add_argument(
        "--jobs",
        type=int,
        metavar="N",
        help="How many topics to work on at once, on one core each. Default: as many as the "
        "cores and memory allow.",
    )
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="Work on the Dask cluster with this scheduler."
    )
    add_settings(parser)


def run(arguments: argparse.Namespace) -> int:
    settings, jobs = given_settings(arguments), arguments.jobs
    if jobs is not None and jobs < 1:
        raise InputError(f"--jobs can't be {jobs}. Give a whole number from 1 up.")
    by_theme = settings.get("by") == "theme"
    if arguments.format == "rows" and not by_theme:
        raise InputError("The rows export gives each row its themes, so it needs --by theme.")

    from tqdm import tqdm

    from casum.batch.cluster import cluster_workers
    from casum.batch.job import JobOptions
    from casum.batch.resources import default_jobs
    from casum.batch.run import run_batch
    from casum.batch.topics import find_topics
    from casum.batch.workers import local_workers

    topics = find_topics(arguments.root, arguments.output)
    options = JobOptions(settings, arguments.format, arguments.text_column)
    for failure in models.fetch(models.FOR_THEMES if by_theme else ()):
        print(failure, file=sys.stderr)
    if arguments.scheduler:
        pool = cluster_workers(arguments.scheduler, jobs)
    else:
        has_query = any(os.path.isfile(topic / "query.txt") for topic in topics)  # noqa: PTH113
        pool = local_workers(jobs or default_jobs(bool(options.models(has_query))))
    counts = Counter({"summarised": 0, "unchanged": 0, "failed": 0})
    pause = 0.1 if sys.stderr.isatty() else 10  # a log needs no more than a line now and then
    with pool as workers, tqdm(total=len(topics), unit="topic", mininterval=pause) as bar:
        for outcome in run_batch(topics, arguments.output, options, workers):
            counts[outcome.state] += 1
            label = f"{outcome.topic} failed" if outcome.state == "failed" else outcome.topic
            for message in outcome.messages:
                bar.write(f"{label}: {message}", sys.stderr)
            bar.update()
    print(", ".join(f"{n:,} {state}" for state, n in counts.items()) + ".", file=sys.stderr)
    return 1 if counts["failed"] else 0
