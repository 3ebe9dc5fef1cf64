"""The CSV exports."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from casum.errors import InputError
from casum.views.wording import time_of

if TYPE_CHECKING:
    from casum.result import Result

CSV_COLUMNS = ("text", "document", "date", "salience", "original")
_NEGATIVE = re.compile(r"-[0-9]+(?:\.[0-9]+)?")
ROWS_COLUMNS = ("document", "date", "themes", "text")


def summary_table(result: "Result") -> str:
    """A row for each summary sentence. The further columns appear where any row has them."""
    rows, documents, sentences = [], result.documents, result.sentences
    sections = {i: result.heading(each) for each in result.sections for i in each.lines}
    for number, line in enumerate(result.summary):
        sentence = sentences[line.sentence]
        document = documents[sentence.document]
        cells = [line.text, document.name, document.date]
        cells += [
            f"{result.salience.sentences[line.sentence]:.6g}",
            result.topic.texts[line.sentence],
        ]
        further = {
            "section": sections.get(number),
            "speaker": sentence.speaker,
            "time": time_of(result, line.sentence),
            "page": document.page(sentence.span[0]),
        }
        rows.append(dict(zip(CSV_COLUMNS, cells, strict=True)) | further)
    return _written(
        [name for name in rows[0] if name in CSV_COLUMNS or any(r[name] for r in rows)], rows
    )


def rows_table(result: "Result") -> str:
    """A row for each document, with the themes that count it and its table's other cells."""
    if result.settings.by != "theme":
        raise InputError("The rows export gives each row its themes, so it needs --by theme.")
    themes = defaultdict(list)
    for section in result.sections:
        for document in section.documents if section.sentences else ():  # a pin is no theme
            themes[document].append(section.title + f" ({section.side})" * bool(section.side))
    rows = [
        {f"{name} (own)" if name in ROWS_COLUMNS else name: cell for name, cell in each.columns}
        | dict(
            zip(ROWS_COLUMNS, (each.name, each.date, "; ".join(themes[n]), each.text), strict=True)
        )
        for n, each in enumerate(result.documents)
    ]
    return _written(
        list(dict.fromkeys([*ROWS_COLUMNS, *(name for row in rows for name in row)])), rows
    )


def _written(names: Sequence[str], rows: Sequence[Mapping[str, object]]) -> str:
    def inert(value: object) -> str:
        """A spreadsheet runs a cell that starts like a formula, unless an apostrophe leads."""
        cell = "" if value is None else str(value)
        is_live = cell.lstrip().startswith(("=", "+", "-", "@")) and not _NEGATIVE.fullmatch(cell)
        return f"'{cell}" if is_live else cell

    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(map(inert, names))
    writer.writerows([inert(row.get(name)) for name in names] for row in rows)
    return table.getvalue()
