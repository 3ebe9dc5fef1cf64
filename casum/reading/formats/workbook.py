"""XLSX files."""

import io
import itertools
import warnings
from collections.abc import Iterator
from typing import Any

import openpyxl

from casum import limits
from casum.document import Document, Skipped
from casum.errors import InputError
from casum.notices import Kind
from casum.reading.content import Content, Found
from casum.reading.files import damaged
from casum.reading.formats.header import below_header
from casum.reading.formats.rows import NoTextColumn, Row, read_rows


def read(file: Content) -> Found:
    """The rows of each visible sheet that holds text."""
    name = file.name
    sheets: dict[str, list[Document | Skipped]] = {}
    notes: dict[str, list[Document | Skipped]] = {}
    refusal: InputError = InputError("it is empty. Give a file with text in it.")
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which don't matter here
            book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                if sheet.sheet_state != "visible":
                    continue
                header, rows = below_header(_sheet_rows(sheet))
                place = name if len(book.worksheets) == 1 else f"{name}, {sheet.title}"
                try:
                    found = read_rows(place, header, rows, file.text_column)
                    items = list(itertools.islice(found, limits.DOCUMENTS + 100))
                except NoTextColumn as error:
                    refusal = error
                else:
                    (sheets if len(header) > 1 else notes)[place] = items
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise damaged("XLSX file") from error
    if not sheets and not notes:
        raise refusal
    reason = "it looks like notes on the workbook. Save it as a file of its own to have it read."
    left_out = [Skipped(place, reason, Kind.NOT_CHOSEN) for place in notes if sheets]
    return [*itertools.chain.from_iterable((sheets or notes).values()), *left_out]


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut the rows short
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        yield (
            number,
            ["" if value is None else str(value).replace("_x000D_", "") for value in values],
        )
