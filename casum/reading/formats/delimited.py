"""CSV and TSV files."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from casum import limits
from casum.errors import InputError
from casum.reading.content import Content, Found
from casum.reading.formats.header import below_header
from casum.reading.formats.rows import Row, Table, read_rows

_NO_DELIMITER = "\x1f"


def read(file: Content) -> Found:
    """A document for each row that has text."""
    return read_rows(next(tables(file)), file.text_column)


def tables(file: Content) -> Iterator[Table]:
    """Its one table."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    delimiter = _delimiter(file.text[:100_000])
    header, rows = below_header(_parsed(file.text, delimiter))
    yield Table(file.name, header, _fitted(rows, len(header), delimiter))


def _delimiter(sample: str) -> str:
    """The mark that cuts the most rows into the same number of cells."""

    def evenness(mark: str) -> tuple[float, int]:
        rows = csv.reader(io.StringIO(sample), delimiter=mark, skipinitialspace=True)
        widths = [len(row) for row in itertools.islice(rows, 200) if any(row)]
        if not (common := Counter(width for width in widths if width > 1).most_common(1)):
            return 0, 0
        width, count = common[0]
        in_prose = sample.count(f"{mark} ") == sample.count(mark) and widths[0] != width
        split = sum(each > 1 for each in widths)
        return (0, 0) if in_prose or split < len(widths) / 3 else (count, width)

    best = max("\t;,|", key=evenness)
    return best if evenness(best)[0] else _NO_DELIMITER


def _parsed(text: str, delimiter: str) -> Iterator[Row]:
    # A cell that opens with a quotation is plain text where cells are not quoted as a rule.
    bare = delimiter in ("\t", _NO_DELIMITER) and re.search(
        r'(?:^|\t)"(?:[^"\t]|"")*+"[^\t\n]', text[:1_000_000], re.MULTILINE
    )
    reader = csv.reader(
        (line[0] for line in re.finditer(r".*\n|.+", text)),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        escapechar="\\" if re.search(r' \\"\w', text[:1_000_000]) else None,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error as error:
        raise InputError(
            f"row {number + 1} is malformed or truncated: its quotation marks don't pair up. "
            "Export the file again."
        ) from error


def _fitted(rows: Iterable[Row], width: int, delimiter: str) -> Iterator[Row]:
    """Rows whose last cell has unquoted commas, put together again rather than cut short."""
    for number, cells in rows:
        if width and any(cells[width:]):
            cells = [*cells[: width - 1], f"{delimiter} ".join(filter(None, cells[width - 1 :]))]
        yield number, cells
