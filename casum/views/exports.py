"""A Result as a file. The command line and the app give the same bytes."""

import csv
import io
import re
from typing import TYPE_CHECKING

from casum.views.outline import Outline
from casum.views.wording import day, printable, spans_days

if TYPE_CHECKING:
    from casum.result import Result

EXTENSIONS = {
    "text": "txt",
    "json": "json",
    "markdown": "md",
    "html": "html",
    "csv": "csv",
    "docx": "docx",
}
CSV_COLUMNS = ("text", "document", "date", "salience", "original")

# Inline markup, the start of a list or a heading's underline, and what makes a bare address a link.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~$&@]|^[-+=]|(?<=\d)[.)](?= )|:(?=\S)|(?<=www)\.")


def export(result: "Result", format: str) -> bytes:
    if format == "docx":
        from casum.views.word import word_file

        return word_file(result)
    if format == "html":
        from casum.views.report import report

        text = report(result)
    elif format == "markdown":
        text = _markdown(result)
    elif format == "csv":
        text = _csv(result)
    else:
        text = (result.to_json() if format == "json" else result.text) + "\n"
    return text.encode(errors="replace")  # a file's name need not be valid Unicode


def literal(text: str) -> str:
    """Markdown that prints as `text` does."""
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def _markdown(result: "Result") -> str:
    outline, blocks = Outline(result), ["# Summary"]
    for line in outline.lines:
        place = f" *({literal(line.place)})*" if line.place else ""
        blocks.append(f"{literal(line.text)} {line.citation}{place}")
    for heading, items in outline.lists.items():
        blocks += [f"## {heading}", "\n".join(f"- {literal(item)}" for item in items)]
    sources = (f"{n}. {literal(source)}" for n, (_, source) in enumerate(outline.sources, 1))
    blocks += ["## Sources", "\n".join(sources), literal(outline.provenance)]
    return "\n\n".join(blocks) + "\n"


def for_terminal(result: "Result") -> str:
    """The text, with each sentence's date before it if the documents span more than a day."""
    if not spans_days(result):
        return result.text + "\n"
    days = [day(result.topic.document_of(line.sentence)) for line in result.summary]
    width = max(map(len, days))
    return "".join(
        f"{d:>{width}}  {line.text}\n" for d, line in zip(days, result.summary, strict=True)
    )


def _csv(result: "Result") -> str:
    def inert(cell: str) -> str:
        """A spreadsheet runs a cell that starts like a formula, unless an apostrophe leads."""
        return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell

    table = io.StringIO()
    writer = csv.writer(table)
    paged = any(len(document.pages) > 1 for document in result.documents)
    writer.writerow([*CSV_COLUMNS, *["page"] * paged])
    for line in result.summary:
        document = result.documents[result.sentences[line.sentence].document]
        salience = f"{result.salience.sentences[line.sentence]:.6g}"
        original = inert(result.topic.texts[line.sentence])
        page = [document.page(result.sentences[line.sentence].span[0])] * paged
        row = [inert(line.text), inert(document.name), document.date, salience, original]
        writer.writerow([*row, *page])
    return table.getvalue()
