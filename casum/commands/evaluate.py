"""casum evaluate"""

import argparse
from pathlib import Path

from casum import models
from casum.commands.measures import check_output, print_measures, say
from casum.commands.options import add_settings, given_settings
from casum.commands.scoring import add_scoring_arguments, score_and_print
from casum.registry import METHODS
from casum.settings import Settings

HELP = "Score methods, or finished summaries, against each topic's references with ROUGE."


def configure(parser: argparse.ArgumentParser) -> None:
    add_scoring_arguments(parser)
    parser.add_argument(
        "--method",
        action="append",
        dest="methods",
        choices=METHODS,
        help="A method to score. Repeat it to test others against the first. "
        f"Default: {Settings.method}, unless --summaries is given.",
    )
    parser.add_argument(
        "--summaries",
        type=Path,
        metavar="OUT",
        help="Score the finished summaries OUT/<topic>.txt, as casum batch writes them.",
    )
    parser.add_argument(
        "--questions",
        type=Path,
        metavar="PATH",
        help="Score answers instead, to the questions in a file, or a folder of <topic>.jsonl.",
    )
    add_settings(parser, without=("method",))


def _labels(root: Path) -> list[Path]:
    """Topics that have these are scored on their themes."""
    return sorted([*root.glob("refs/labels.jsonl"), *root.glob("*/refs/labels.jsonl")])


def run(arguments: argparse.Namespace) -> int:
    options = given_settings(arguments)
    if arguments.questions:
        from casum.evaluation.questions import score_questions

        check_output(arguments)
        for failure in models.fetch(models.FOR_QUESTIONS):
            say(failure)
        measures = score_questions(arguments.root, arguments.questions, options, say)
        return print_measures(arguments, measures, "questions")
    if not arguments.methods and not arguments.summaries and any(_labels(arguments.root)):
        from casum.evaluation.themes import score_themes

        check_output(arguments)
        for failure in models.fetch(models.FOR_THEMES):
            say(failure)
        topics = [file.parents[1] for file in _labels(arguments.root)]
        return print_measures(arguments, score_themes(topics, options, say), "topics")
    methods = arguments.methods or ([] if arguments.summaries else [Settings.method])
    systems = {method: options | {"method": method} for method in methods}
    return score_and_print(arguments, options, systems, summaries=arguments.summaries)
