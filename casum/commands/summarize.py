"""casum summarize"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from casum import models
from casum.commands.options import add_settings, given_settings
from casum.commands.sources import add_paths, check_paths, heavy_imports, sources_of
from casum.errors import InputError
from casum.output import check_destination, write_atomically
from casum.views.exports import EXTENSIONS, export, for_terminal

if TYPE_CHECKING:
    from casum.result import Result

HELP = "Summarise one topic."


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument(
        "--format", choices=EXTENSIONS, help="Default: by the extension of -o, or else text."
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="Write to this file.")
    add_settings(parser)


def run(arguments: argparse.Namespace) -> int:
    options, output = given_settings(arguments), arguments.output
    paths = check_paths(arguments.paths)
    name = output.name.lower() if output else ""
    fitting = (format for format, end in reversed(EXTENSIONS.items()) if name.endswith(f".{end}"))
    format = arguments.format or next(fitting, "text")
    if output:
        check_destination(output, paths)
    elif format == "docx" and sys.stdout.isatty():
        raise InputError("A Word file can't be shown in a terminal. Add -o summary.docx.")

    if options.get("by") == "theme":
        for failure in models.fetch(models.FOR_THEMES):
            print(failure, file=sys.stderr)
    with heavy_imports():
        from casum.api import summarize

    sources = sources_of(arguments.paths)
    result = summarize(
        sources, text_column=arguments.text_column, ignore=[output] if output else [], **options
    )
    if output and _would_lose_a_document(output, paths, result):
        raise InputError(f"{output} is one of the inputs and would be lost. Give -o another name.")
    for notice in result.notices:
        print(notice, file=sys.stderr)
    if output:
        write_atomically(output, export(result, format))
    elif format == "text" and sys.stdout.isatty():
        sys.stdout.buffer.write(for_terminal(result).encode(errors="replace"))
    else:
        sys.stdout.buffer.write(export(result, format))
    return 0


def _would_lose_a_document(output: Path, paths: list[Path], result: "Result") -> bool:
    """In a folder being summarised, only an earlier summary may be replaced."""
    inside = any(output.resolve().is_relative_to(path.resolve()) for path in paths)
    if not (inside and output.is_file()):
        return False
    from casum.views.recognising import is_export

    return not is_export(output.read_bytes(), result)
