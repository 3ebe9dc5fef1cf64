"""casum reproduce"""

import argparse
import sys

from casum.commands.options import add_settings, given_settings
from casum.commands.scoring import add_scoring_arguments, score_and_print
from casum.evaluation.paper_tables import VARIED, paper_tables

HELP = "Print the ablations and the system comparison of Li et al. 2017 for a folder of topics."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Here --preset chooses the recipe that Table 1 varies, and defaults to paper."
    add_scoring_arguments(parser)
    add_settings(parser, without=VARIED)


def run(arguments: argparse.Namespace) -> int:
    from casum.evaluation.benchmark import find_benchmark

    options = given_settings(arguments)
    supervised = len(find_benchmark(arguments.root, options.get("words")).entries) > 1
    if not supervised:
        print("Left out SWING: it needs other topics to learn from.", file=sys.stderr)
    tables = paper_tables(options, supervised)
    systems = {name: row for rows in tables.values() for name, row in rows.items()}
    names = {title: list(rows) for title, rows in tables.items()}
    return score_and_print(arguments, options, systems, tables=names)
