"""casum fetch"""

import argparse
import sys

from casum import models
from casum.errors import InputError

HELP = "Download every model (about 820 MB), so that casum needs no network afterwards."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--again", action="store_true", help="Replace the copies that are here.")


def run(arguments: argparse.Namespace) -> int:
    from casum.languages.english.model import model_location

    model_location()
    failed = False
    for model in models.ALL:
        try:
            model.fetch(arguments.again)
            print(f"{model.label} is here.", file=sys.stderr)
        except InputError as error:
            print(error, file=sys.stderr)
            failed = True
    return int(failed)
