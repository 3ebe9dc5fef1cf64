"""casum ask"""

import argparse
import sys

from casum import models
from casum.commands.options import add_settings, given_settings
from casum.commands.sources import add_paths, check_paths, heavy_imports, sources_of
from casum.questions import checked_question
from casum.settings import OPTIONS

HELP = "Find the passages that answer a question."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", metavar="QUESTION", help="In your own words.")
    add_paths(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text", help="Default: text.")
    later = {name for name, option in OPTIONS.items() if option.stage != "analyse"}
    add_settings(parser, without=later - {"device"})


def run(arguments: argparse.Namespace) -> int:
    question, options = checked_question(arguments.question), given_settings(arguments)
    check_paths(arguments.paths)
    for failure in models.fetch(models.FOR_QUESTIONS):
        print(failure, file=sys.stderr)
    with heavy_imports():
        from casum.api import ask
        from casum.views import replies

    sources = sources_of(arguments.paths)
    reply = ask(question, sources, text_column=arguments.text_column, **options)
    as_text = arguments.format == "text"
    for notice in reply.notices[as_text and not reply.answered :]:
        print(notice, file=sys.stderr)
    text = replies.as_text(reply, sys.stdout.isatty()) if as_text else replies.as_json(reply)
    sys.stdout.buffer.write(text.encode(errors="replace"))
    return 0
