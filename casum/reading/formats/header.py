"""A spreadsheet's header row, found below whatever titles and notes its maker put above it."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from casum.reading.dates import DATE
from casum.reading.formats.rows import TEXT_NAMES, Row

_NUMBER = re.compile(r"[-+$£€]?\d[\d.,: ]*%?")


def below_header(rows: Iterable[Row]) -> tuple[Sequence[str], Iterator[Row]]:
    """The header, if there is one, and the rows of data."""
    filled = (row for row in rows if any(map(str.strip, row[1])))
    top = list(itertools.islice(filled, 50))
    widths = [sum(bool(each.strip()) for each in cells) for _, cells in top]
    widest = max(widths, default=0)
    # Titles and notes above the table fill fewer cells than its header does.
    first = next((n for n, width in enumerate(widths) if width > 0.7 * widest), 0)
    candidates = [n for n in range(min(first + 6, len(top) - 1)) if _is_header(top[n][1])]
    named = [n for n in candidates if any(names_text(each) for each in top[n][1])]
    wide = [n for n in named if widths[n] > widest / 2] or [n for n in candidates if n == first]
    if not wide:
        return [], itertools.chain(top, filled)
    below = top[wide[0] + 1 :]
    return top[wide[0]][1], itertools.chain(below[_more_header_rows(below) :], filled)


def _more_header_rows(rows: list[Row]) -> int:
    """Survey tools put each question's wording, and a row of codes, under the header.

    The wording gives itself away by having words above columns of numbers and dates.
    """
    for count, (_, cells) in enumerate(rows[:2], 1):
        if all(each.startswith('{"') for each in cells if each):
            return count
    if len(rows) < 3:
        return 0
    wording, *data = (cells for _, cells in rows)
    columns = itertools.zip_longest(*data, fillvalue="")
    above_values = [
        words
        for words, cells in zip(wording, columns, strict=False)
        if any(cells) and all(_is_value(each) for each in cells if each)
    ]
    worded = all(len(words) > 4 and not _is_value(words) for words in above_values)
    return int(worded and len(above_values) + any(each.endswith("?") for each in wording) > 1)


def _is_value(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or DATE.match(cell))


def names_text(cell: str) -> bool:
    """Whether it is a name such as "Comment" or "review_text"."""
    words = re.split(r"[ _]", cell.strip())
    return len(words) <= 3 and bool(TEXT_NAMES.search(words[-1]))


def _is_header(cells: Sequence[str]) -> bool:
    names = [each.strip() for each in cells if each.strip()]
    if len(names) == 1:
        return names[0].endswith(("?", ":")) or (
            len(names[0].split()) <= 3 and names[0][-1] not in ".!"
        )
    values = sum(map(_is_value, names))
    sentences = sum(name.endswith((".", "!")) and len(name.split()) > 2 for name in names)
    asked = any("?" in name or name.startswith(("Please", "Tell", "Describe")) for name in names)
    return not values and (not sentences or asked)
