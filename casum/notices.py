"""What casum tells the user beside a summary."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

_MOST_LISTED = 3


class Kind(StrEnum):
    UNUSABLE = "unusable"
    """A file, or a part of one, that could not be read."""
    NOT_CHOSEN = "not chosen"
    """Readable text that was passed over for other text: a column, a sheet, a stray file."""
    LANGUAGE = "language"
    COPY = "copy"
    NEAR_COPY = "near-copy"
    DOUBTFUL_DATE = "doubtful date"
    QUERY = "query"
    METHOD = "method"
    SOLVER = "solver"
    RELATIVE_DATE = "relative date"
    SHAPE = "shape"
    RECOGNISED = "recognised text"
    SPEAKERS = "speakers"
    OTHER = "other"
    """From a file that was saved before notices had kinds."""


@dataclass(frozen=True)
class Notice:
    kind: Kind
    text: str


# Kinds that say nothing new when they repeat. An unusable file is always named.
_TOTALS = {
    Kind.COPY: "Skipped {:,} documents that are copies of others.",
    Kind.NEAR_COPY: "{:,} documents are near-copies, and count as one source with their originals.",
    Kind.DOUBTFUL_DATE: "The dates of {:,} files can be read two ways. Write them as YYYY-MM-DD.",
}


def as_lines(notices: Iterable[Notice]) -> tuple[str, ...]:
    """A line for each notice, except that many of one repetitive kind share a line."""
    listed = list(notices)
    counts = Counter(notice.kind for notice in listed)
    totals = {k: line.format(counts[k]) for k, line in _TOTALS.items() if counts[k] > _MOST_LISTED}
    return tuple(dict.fromkeys(totals.get(notice.kind, notice.text) for notice in listed))
