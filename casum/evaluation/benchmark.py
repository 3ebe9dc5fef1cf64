"""A folder of topics with reference summaries."""

import csv
import re
from dataclasses import dataclass, field
from pathlib import Path

from casum.errors import InputError
from casum.evaluation.entry import Entry, read_text, read_texts
from casum.evaluation.nist import find_nist_topics
from casum.settings import Settings

_TAC_CATEGORY = re.compile(r'<topic\s+id\s*=\s*"(\w+)"\s+category\s*=\s*"(\w+)"')


@dataclass(frozen=True)
class Benchmark:
    entries: tuple[Entry, ...]
    left_out: dict[str, str]
    """The topics that have no references, each with what to tell the user."""
    words: int
    categories: dict[str, str] = field(default_factory=dict)
    """By topic, for those that the folder gives one."""


def find_benchmark(root: Path, words: int | None = None, ignore: Path | None = None) -> Benchmark:
    """`root` is a folder of topic folders, one such folder, or in one of NIST's layouts."""
    try:
        entries = [_entry(folder) for folder in _topic_folders(root, ignore)]
    except OSError as error:
        raise InputError(
            f"{error.filename}: {error.strerror}. Give a folder of topic folders."
        ) from None
    lack = "It has no references. Put them in its refs/ folder."
    categories = _listed_categories(root / "categories.csv")
    if not any(entry.references for entry in entries) and (nist := find_nist_topics(root, words)):
        entries, length = nist
        categories = _tac_categories(root) | categories
        words, lack = words or length, f"It has no model summaries of {length} words."
    if not (usable := tuple(entry for entry in entries if entry.references)):
        raise InputError(
            f"{root} holds no topic with references. Give each topic a folder with docs/ and "
            "refs/ in it, or give a folder that holds both NIST's documents and its models."
        )
    left_out = {entry.name: lack for entry in entries if not entry.references}
    return Benchmark(usable, left_out, words or Settings.words, categories)


def read_summaries(folder: Path, benchmark: Benchmark) -> dict[str, str]:
    """The finished summary of each topic, as `casum batch` names it."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give --summaries a folder of <topic>.txt.")
    files = {entry.name: folder / f"{entry.name}.txt" for entry in benchmark.entries}
    if missing := [file.name for file in files.values() if not file.is_file()]:
        more = f" and {len(missing) - 5} more" if len(missing) > 5 else ""
        raise InputError(
            f"{folder} lacks the summaries {', '.join(missing[:5])}{more}. Write them with casum "
            "batch --format text, or add empty files, which score 0."
        )
    return {name: read_text(file) for name, file in files.items()}


def _listed_categories(file: Path) -> dict[str, str]:
    """From rows of a topic's name and its category."""
    rows = (
        [row for row in csv.reader(read_text(file).splitlines()) if row] if file.is_file() else []
    )
    if any(len(row) != 2 for row in rows):
        raise InputError(f"{file} can't be read. Give each line a topic, a comma and a category.")
    return {name.strip(): category.strip() for name, category in rows}


def _tac_categories(root: Path) -> dict[str, str]:
    """TAC 2010 and 2011 give them in their topic statements."""
    statements = (read_text(file) for file in sorted(root.rglob("*[Tt]opic*.xml")))
    return {f"{id}-A": kind for text in statements for id, kind in _TAC_CATEGORY.findall(text)}


def _topic_folders(root: Path, ignore: Path | None) -> list[Path]:
    if (root / "refs").is_dir():
        return [root.resolve()]
    folders = sorted(p for p in root.iterdir() if p.is_dir() and not p.name.startswith("."))
    return [folder for folder in folders if not ignore or folder.resolve() != ignore.resolve()]


def _entry(folder: Path) -> Entry:
    texts = read_texts(folder / "refs") if (folder / "refs").is_dir() else []
    return Entry(folder, tuple(text for text in texts if text.strip()))
