"""The PATH arguments of the commands that read one topic."""

import argparse
import contextlib
import gc
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from casum.errors import InputError

if TYPE_CHECKING:
    from casum.pipeline import Source


def add_paths(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="A file, a folder, a zip, a saved JSON result, or - for standard input.",
    )


def check_paths(given: list[str]) -> list[Path]:
    """Those on disk, which must exist."""
    paths = [Path(path) for path in given if path != "-"]
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder. Check the path.")
    return paths


def sources_of(given: list[str]) -> list["Source"]:
    from casum.reading.sources import Upload

    sources: list[Source] = [*check_paths(given)]
    if "-" in given:
        sources.append(Upload("standard input", sys.stdin.buffer.read() if sys.stdin else b""))
    return sources


@contextlib.contextmanager
def heavy_imports() -> Iterator[None]:
    """The imports make millions of lasting objects, and collecting among them frees nothing."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
