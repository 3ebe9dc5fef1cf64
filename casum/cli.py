"""The command line."""

import argparse
import contextlib
import sys
from collections.abc import Sequence
from typing import NoReturn

from casum import __version__
from casum.commands import app, ask, batch, evaluate, fetch, reproduce, summarize
from casum.errors import InputError

COMMANDS = {
    "summarize": summarize,
    "ask": ask,
    "batch": batch,
    "app": app,
    "fetch": fetch,
    "evaluate": evaluate,
    "reproduce": reproduce,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def main(argv: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="casum", description="Summaries in which every word has a source.")
    parser.add_argument("--version", action="version", version=f"casum {__version__}")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, command in COMMANDS.items():
        command.configure(subparsers.add_parser(name, help=command.HELP, description=command.HELP))
    try:
        arguments = parser.parse_args(argv)
        status = int(COMMANDS[arguments.command].run(arguments))
        sys.stdout.flush()
        return status
    except InputError as error:
        print(f"casum: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        with contextlib.suppress(OSError):  # so that Python doesn't fail again on its way out
            sys.stdout.close()
        if isinstance(error, BrokenPipeError):  # as with `| head`
            return 141
        place = str(error.filename or "the output")[:200]
        print(f"casum: {place} can't be used: {error.strerror or error}.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
