"""XLSX, XLS and ODS files."""

import contextlib
import datetime
import io
import itertools
import warnings
from collections.abc import Iterable, Iterator

from casum import limits
from casum.document import Document, Skipped
from casum.errors import InputError
from casum.notices import Kind
from casum.reading.content import Content, Found
from casum.reading.files import damaged
from casum.reading.formats.header import below_header, names_text
from casum.reading.formats.rows import NoTextColumn, Table, read_rows

_Sheets = list[tuple[str, bool, Iterable[Iterable[object]]]]
"""Each sheet's name, whether it is visible, and its rows of values."""


def read(file: Content) -> Found:
    """The rows of each visible sheet that holds text."""
    sheets: dict[str, list[Document | Skipped]] = {}
    notes: dict[str, list[Document | Skipped]] = {}
    refusal: InputError = InputError("it is empty. Give a file with text in it.")
    for table in tables(file):
        try:
            found = read_rows(table, file.text_column)
            items = list(itertools.islice(found, limits.DOCUMENTS + 100))
        except NoTextColumn as error:
            refusal = error
        else:
            (notes if _is_notes(table) else sheets)[table.name] = items
    if not sheets and not notes:
        raise refusal
    reason = "it looks like notes on the workbook. Save it as a file of its own to have it read."
    left_out = [Skipped(place, reason, Kind.NOT_CHOSEN) for place in notes if sheets]
    return [*itertools.chain.from_iterable((sheets or notes).values()), *left_out]


def tables(file: Content) -> Iterator[Table]:
    """A table for each visible sheet."""
    with _as_damage():
        sheets = _xlsx(file.data) if file.has_folder("xl") else _xls_or_ods(file.data)
    for name, visible, values in sheets:
        if visible:
            place = file.name if len(sheets) == 1 else f"{file.name}, {name}"
            yield Table(place, *below_header(enumerate(_cells(values), 1)))


def _is_notes(table: Table) -> bool:
    """A lone column is notes on the workbook, unless it is headed "Comment" or the like."""
    names = [name for name in table.header if name.strip()]
    return len(names) < 2 and not any(names_text(n) and "note" not in n.lower() for n in names)


def _xlsx(data: bytes) -> _Sheets:
    """Streamed, since one stray cell can give a sheet billions of empty ones."""
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows short
    return [(s.title, s.sheet_state == "visible", s.values) for s in book.worksheets]


def _xls_or_ods(data: bytes) -> _Sheets:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [
        (
            sheet.name,
            sheet.visible == SheetVisibleEnum.Visible,
            book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False),
        )
        for sheet in book.sheets_metadata
    ]


def _cells(rows: Iterable[Iterable[object]]) -> Iterator[list[str]]:
    remaining = iter(rows)
    while True:
        with _as_damage():
            batch = [list(map(_shown, row)) for row in itertools.islice(remaining, 500)]
        if not batch:
            return
        yield from batch


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return "" if value is None else str(value).replace("_x000D_", "")


@contextlib.contextmanager
def _as_damage() -> Iterator[None]:
    """Both libraries pass on whatever their parsers raise, and Rust's panics are no Exception."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which don't matter here
            yield
    except BaseException as error:
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        if "password" in str(error).lower():
            raise InputError("it is encrypted. Save a copy without its password.") from error
        raise damaged("spreadsheet") from error
