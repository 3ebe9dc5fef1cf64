"""casum evaluate, for questions and for themes: a table of measures in place of ROUGE."""

import argparse
import json
import sys
from collections.abc import Mapping

from casum.output import check_destination, write_atomically


def check_output(arguments: argparse.Namespace) -> None:
    if arguments.output:
        check_destination(arguments.output, filter(None, [arguments.questions]))


def print_measures(
    arguments: argparse.Namespace, measures: Mapping[str, tuple[float, int]], over: str
) -> int:
    """Each measure has its value from 0 to 1, and how many of `over` it is the mean of."""
    output = arguments.output
    format = arguments.format or (output.suffix.lower()[1:] if output else "")
    if format == "json":
        text = json.dumps({name: {"value": v, over: n} for name, (v, n) in measures.items()})
    elif format == "csv":
        text = "\n".join(
            [f"measure,value,{over}", *(f"{k},{v},{n}" for k, (v, n) in measures.items())]
        )
    else:
        rows = (f"| {name} | {value:.2f} | {n} |" for name, (value, n) in measures.items())
        text = "\n".join([f"| measure | share | {over} |", "|---|--:|--:|", *rows])
    if output:
        write_atomically(output, f"{text}\n".encode())
    else:
        print(text)
    return 0


def say(line: str) -> None:
    print(line, file=sys.stderr)
