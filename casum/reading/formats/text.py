"""Plain text, rid of what a printer or a mail program put in its margins."""

import itertools
import re

from casum.document import Document
from casum.reading.content import Content, Found
from casum.reading.hyphens import mend_hyphens
from casum.reading.passages import Passage, join_passages
from casum.reading.plain import tidy

_PAGE_NUMBER = re.compile(r"(?im)^ {0,99}(?:page |- )?\d{1,4}(?: of \d+| -)?\s{0,9}\f")
_MARKED = re.compile(r"^ {0,3}>", re.MULTILINE)
_MARKS = re.compile(r" {0,3}>++(?: >++(?![\d=]))*+ ?")
_MORE_THAN = re.compile(r" {0,3}> ?[\d=]")


def read(file: Content) -> Found:
    """One document. It has no blocks yet, since only its layout can show them."""
    text = _PAGE_NUMBER.sub("", file.text) if "\f" in file.text else file.text
    return [Document(file.name, mend_hyphens(_unwrap_email_quotes(tidy(text))))]


def _unwrap_email_quotes(text: str) -> str:
    """The text with no ">" of an email's margin inside a sentence."""
    if not _MARKED.search(text):
        return text
    lines: list[tuple[int, str]] = []
    for _, group in itertools.groupby(text.split("\n"), lambda line: bool(_MARKED.match(line))):
        run = list(group)
        figures = all(map(_MORE_THAN.match, run))
        for line in run:
            marks = None if figures else _MARKS.match(line)
            lines.append((marks[0].count(">"), line[marks.end() :]) if marks else (0, line))
    return join_passages(
        Passage("\n".join(line for _, line in run).strip("\n"), depth=depth)
        for depth, run in itertools.groupby(lines, lambda line: line[0])
    )[0]
