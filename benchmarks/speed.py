"""casum's speed beside its yardsticks, in one run, as a Markdown table."""

import argparse
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import casum
from benchmarks import app, batch, commands, library
from benchmarks.inputs import english_news
from benchmarks.timing import Bench

GROUPS = {
    group.__name__: group
    for group in (
        library.summaries,
        library.revisions,
        library.briefings,
        library.questions,
        library.kinds,
        library.scale,
        library.tables,
        library.files,
        library.training,
        commands.commands,
        batch.batches,
        app.projects,
        app.pages,
    )
}


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="a folder of topics, some of them English news")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"from: {', '.join(GROUPS)}")
    parser.add_argument("--quick", action="store_true", help="one round, at a tenth of the size")
    arguments = parser.parse_intermixed_args(argv)
    if unknown := [name for name in arguments.groups if name not in GROUPS]:
        parser.error(f"There is no group {unknown[0]}. Use: {', '.join(GROUPS)}.")
    bench = Bench(*english_news(arguments.root), arguments.quick)
    casum.summarize(bench.news(100, skip=-1))  # loads the models
    print("| work | seconds | beside | seconds | ratio |\n|---|--:|---|--:|--:|")
    start = time.perf_counter()
    for name in arguments.groups or GROUPS:
        for work, took, yardstick, against in GROUPS[name](bench):
            ratio = f"{float(f'{took / against:.2g}'):g}"
            print(f"| {work} | {took:.3g} | {yardstick} | {against:.3g} | {ratio} |", flush=True)
    print(f"\nThis took {time.perf_counter() - start:.0f} s.", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except casum.InputError as error:
        sys.exit(str(error))
