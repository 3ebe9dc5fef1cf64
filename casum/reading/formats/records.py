"""JSON Lines and JSON files with a document in each record."""

import datetime
import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from casum.document import Skipped
from casum.errors import InputError
from casum.reading.content import Content, Found
from casum.reading.files import damaged
from casum.reading.formats.rows import SAMPLE_ROWS, read_rows

_MOST_FIELDS = 500


def read(file: Content) -> Found:
    """The records of a file that has one a line, or a list of them."""
    name, text = file.name, file.text
    bad_lines: list[int] = []
    records = ((number, dict(_fields(each))) for number, each in _records(text, bad_lines))
    sample = list(itertools.islice(records, SAMPLE_ROWS))
    if not sample and bad_lines:
        raise damaged("JSON file")
    header = list(dict.fromkeys(key for _, fields in sample for key in fields))[:_MOST_FIELDS]
    rows = (
        (number, [fields.get(key, "") for key in header])
        for number, fields in itertools.chain(sample, records)
    )
    yield from read_rows(name, header, rows, file.text_column)
    if bad_lines:
        more = f" and {len(bad_lines) - 1:,} more" if bad_lines[1:] else ""
        yield Skipped(f"{name}, row {bad_lines[0]}{more}", "it is not valid JSON. Export it again.")


def _records(text: str, bad_lines: list[int]) -> Iterator[tuple[int, Any]]:
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        if re.match(r"\s*(?:\[|\{\s*\n)", text):
            raise damaged("JSON file") from None
        for number, line in enumerate(re.finditer(r".*\n|.+", text), 1):
            try:
                yield from [(number, json.loads(line[0].rstrip(", \n")))] if line[0].strip() else []
            except (ValueError, RecursionError):
                bad_lines.append(number)
        return
    if isinstance(whole, dict):
        if {"format", "settings", "documents", "summary"} <= whole.keys():
            raise InputError("it is a saved casum result. Give it on its own to open it.")
        lists = [v for v in whole.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        own = sum(len(value) for _, value in _fields(whole))
        whole = max(lists, key=len) if lists and own < len(text) / 4 else [whole]
    yield from enumerate(whole if isinstance(whole, list) else [whole], 1)


def _fields(value: Any, key: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    """A record's values as text, with nested ones named like "review.text"."""
    if isinstance(value, dict) and depth < 4:
        for inner, each in value.items():
            yield from _fields(each, f"{key}.{inner}" if key else inner, depth + 1)
    elif isinstance(value, list) and all(isinstance(each, str) for each in value):
        yield key or "text", "\n\n".join(value)
    elif isinstance(value, str):
        yield key or "text", value
    elif isinstance(value, int | float) and re.search(r"(?i)time|date|created", key):
        seconds = value / 1000 if 1e11 < value < 1e13 else value
        if 1e8 < seconds < 5e9:
            yield key, datetime.datetime.fromtimestamp(seconds, datetime.UTC).date().isoformat()
