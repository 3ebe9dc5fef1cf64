"""A Result as a file. The command line and the app give the same bytes."""

import re
from typing import TYPE_CHECKING

from casum.views.outline import Outline
from casum.views.tables import rows_table, summary_table
from casum.views.wording import day, needs_dates, printable

if TYPE_CHECKING:
    from casum.result import Result

EXTENSIONS = {
    "text": "txt",
    "json": "json",
    "markdown": "md",
    "html": "html",
    "csv": "csv",
    "docx": "docx",
    "rows": "rows.csv",
}

# Inline markup, the start of a list or a heading's underline, and what makes a bare address a link.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~$&@]|^[-+=]|(?<=\d)[.)](?= )|:(?!\d\d\b)(?=\S)|(?<=www)\.")


def export(result: "Result", format: str) -> bytes:
    if format == "docx":
        from casum.views.word import word_file

        return word_file(result)
    if format == "html":
        from casum.views.report import report

        text = report(result)
    elif format == "markdown":
        text = _markdown(result)
    elif format == "rows":
        text = rows_table(result)
    elif format == "csv":
        text = summary_table(result)
    else:
        text = (result.to_json() if format == "json" else result.text) + "\n"
    return text.encode(errors="replace")  # a file's name need not be valid Unicode


def literal(text: str) -> str:
    """Markdown that prints as `text` does."""
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def _markdown(result: "Result") -> str:
    outline, blocks = Outline(result), ["# Summary"]
    for title, lines in outline.sections:
        blocks += [f"## {literal(title)}"] * bool(title)
        for line in lines:
            place = f" *({literal(line.place)})*" if line.place else ""
            blocks.append(f"{literal(line.text)} {line.citation}{place}")
    for heading, items in outline.lists.items():
        blocks += [f"## {heading}", "\n".join(f"- {literal(item)}" for item in items)]
    sources = (f"{n}. {literal(source)}" for n, (_, source) in enumerate(outline.sources, 1))
    blocks += ["## Sources", "\n".join(sources), literal(outline.provenance)]
    return "\n\n".join(blocks) + "\n"


def for_terminal(result: "Result") -> str:
    """The text, with each sentence's date before it if the reader needs that."""
    if not needs_dates(result):
        return result.text + "\n"
    days = [day(result.topic.document_of(line.sentence)) for line in result.summary]
    width, spoken = max(map(len, days)), map(result.spoken, result.summary)
    lines = [f"{date:>{width}}  {text}" for date, text in zip(days, spoken, strict=True)]
    return result.laid_out(lines) + "\n"
