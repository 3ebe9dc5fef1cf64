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
from casum.reading.formats.rows import SAMPLE_ROWS, Table, read_rows

_MOST_FIELDS = 500


def read(file: Content) -> Found:
    """The records of a file that has one a line, or a list of them."""
    bad_lines: list[int] = []
    yield from read_rows(_table(file, bad_lines), file.text_column)
    if bad_lines:
        more = f" and {len(bad_lines) - 1:,} more" if bad_lines[1:] else ""
        place = f"{file.name}, row {bad_lines[0]}{more}"
        yield Skipped(place, "it is not valid JSON. Export it again.")


def tables(file: Content) -> Iterator[Table]:
    """Its one table."""
    yield _table(file, [])


def _table(file: Content, bad_lines: list[int]) -> Table:
    records = ((number, dict(_fields(each))) for number, each in _records(file.text, bad_lines))
    sample = list(itertools.islice(records, SAMPLE_ROWS))
    if not sample and bad_lines:
        raise damaged("JSON file")
    header = list(dict.fromkeys(key for _, fields in sample for key in fields))[:_MOST_FIELDS]
    rows = (
        (number, [fields.get(key, "") for key in header])
        for number, fields in itertools.chain(sample, records)
    )
    return Table(file.name, header, rows)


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
        whole = _unwrapped(whole, len(text))
    yield from enumerate(whole if isinstance(whole, list) else [whole], 1)


def _unwrapped(whole: dict[str, Any], size: int) -> list[Any]:
    """The records in one object, in any of the ways that pandas and web services write them."""
    values = list(whole.values())
    columns, data = whole.get("columns"), whole.get("data")
    if isinstance(columns, list) and isinstance(data, list) and _all(list, data):
        return [dict(zip(map(str, columns), row, strict=False)) for row in data]
    if _all(dict, values) and all(each.keys() == values[0].keys() for each in values):
        if not all(key[:1].isdigit() for key in values[0]):
            return values  # keyed by row
        return [{name: cells[row] for name, cells in whole.items()} for row in values[0]]
    if _all(list, values) and len({*map(len, values)}) == 1 and not _all(dict, values[0]):
        return [dict(zip(whole, row, strict=True)) for row in zip(*values, strict=True)]
    lists = [each for each in values if isinstance(each, list) and _all(dict, each)]
    own = sum(len(value) for _, value in _fields(whole))
    return max(lists, key=len) if lists and own < size / 4 else [whole]


def _all(kind: type, values: list[Any]) -> bool:
    return bool(values) and all(isinstance(each, kind) for each in values)


def _fields(value: Any, key: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    """A record's values as text, with nested ones named like "review.text"."""
    if isinstance(value, dict) and depth < 4:
        for inner, each in value.items():
            yield from _fields(each, f"{key}.{inner}" if key else inner, depth + 1)
    elif isinstance(value, list) and all(isinstance(each, str) for each in value):
        yield key or "text", "\n\n".join(value)
    elif isinstance(value, str):
        yield key or "text", value
    elif isinstance(value, int | float):
        seconds = value / 1000 if 1e11 < value < 1e13 else value
        if 1e8 < seconds < 5e9 and re.search(r"(?i)time|date|created", key):
            yield key, datetime.datetime.fromtimestamp(seconds, datetime.UTC).date().isoformat()
        else:
            yield key or "text", json.dumps(value)
