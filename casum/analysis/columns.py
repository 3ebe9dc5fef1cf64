"""Filtering a table's rows by their other cells."""

import contextlib
import operator
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from casum.conditions import Condition, parse_condition
from casum.document import Document
from casum.errors import InputError
from casum.reading.dates import find_stamp

_NUMBER = re.compile(r"[$£€]?\s*([-+]?\d+(?:[.,]\d+)*)\s*(?:%|stars?|/ ?\d+|out of \d+.*)?")
_RATING = re.compile(r"rating|stars?\b|score|overall|\bnps\b", re.IGNORECASE)
_MOST_LISTED = 12
_COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def as_number(cell: str) -> float | None:
    """The number in "4", "4,5", "1,200", "4/5" or "4 stars"."""
    if found := _NUMBER.fullmatch(cell.strip()):
        digits = re.sub(r",(?=\d{3}\b)", "", found[1]).replace(",", ".")
        with contextlib.suppress(ValueError):
            return float(digits)
    return None


def column_names(documents: Sequence[Document]) -> list[str]:
    return list(dict.fromkeys(name for document in documents for name, _ in document.columns))


def ratings(documents: Sequence[Document]) -> np.ndarray | None:
    """Each row's rating as a share of the top one, or NaN. None if no column holds ratings."""
    for name in filter(_RATING.search, column_names(documents[:200])):
        cells = (as_number(dict(each.columns).get(name, "")) for each in documents)
        values = np.array([np.nan if cell is None else cell for cell in cells])
        if np.isfinite(values).mean() <= 0.5 or (top := np.nanmax(values)) > 10:
            continue
        if top > 2 or np.nanmin(values) >= 1:  # a filter may have left only the lowest
            return values / (5 if top <= 5 else 10)
    return None


def filtered(documents: Sequence[Document], where: Sequence[str]) -> Sequence[Document]:
    """The documents that meet every condition. One that lacks the column meets none."""
    every = documents
    for condition in map(parse_condition, where):
        column = _named(condition.column, column_names(every))
        cells = [dict(document.columns).get(column) for document in documents]
        is_ordered = condition.comparison not in ("=", "!=")
        is_numeric = any(cells) and all(as_number(cell) is not None for cell in cells if cell)
        if is_ordered and is_numeric and as_number(condition.value) is None:
            raise InputError(f"{column} holds numbers, so the filter {condition} needs a number.")
        documents = [d for d, cell in zip(documents, cells, strict=True) if _meets(cell, condition)]
        if not documents:
            common = Counter(filter(None, cells)).most_common(_MOST_LISTED)
            values = ", ".join(f"{cell[:40]} ({count:,})" for cell, count in sorted(common))
            raise InputError(f"No row is left by the filter {condition}. {column} holds: {values}.")
    return documents


def _named(wanted: str, names: list[str]) -> str:
    if not names:
        raise InputError("A filter (--where) needs a table with more columns than its text.")
    for name in sorted(names, key=lambda name: name != wanted):
        if name.casefold().split() == wanted.casefold().split():
            return name
    raise InputError(f"There is no column {wanted!r} to filter by. Use: {', '.join(names[:40])}.")


def _meets(cell: str | None, condition: Condition) -> bool:
    if cell is None:
        return False
    compare, ordered = _COMPARISONS[condition.comparison], condition.comparison not in ("=", "!=")
    own, wanted = as_number(cell), as_number(condition.value)
    if wanted is not None and (own is not None or ordered):
        return own is not None and compare(own, wanted)
    text = " ".join(cell.casefold().split())
    if re.fullmatch(r"\d{4}-\d\d(?:-\d\d)?", condition.value):
        day = find_stamp(cell) or ""
        return bool(day) and compare(day[: len(condition.value)], condition.value)
    return (bool(text) or not ordered) and compare(
        text, " ".join(condition.value.casefold().split())
    )
