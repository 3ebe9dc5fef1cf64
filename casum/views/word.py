"""The summary as a Word file, with numbered sources."""

import io
import unicodedata
import zipfile
from collections import Counter

import docx
from docx.oxml import OxmlElement
from docx.text.paragraph import Paragraph

from casum.result import Result
from casum.views.outline import Outline
from casum.views.wording import printable


def word_file(result: Result) -> bytes:
    file = docx.Document()
    file.core_properties.title, file.core_properties.author = "Summary", "casum"
    file.core_properties.comments = ""
    outline = Outline(result)

    file.add_heading("Summary", 1)
    for title, lines in outline.sections:
        if title:
            file.add_heading(printable(title), 2)
        for line in lines:
            paragraph = file.add_paragraph(printable(line.text))
            paragraph.add_run(f" {line.citation}").font.superscript = True
            if line.place:
                paragraph.add_run(f" ({printable(line.place)})").italic = True
    for heading, items in outline.lists.items():
        file.add_heading(heading, 2)
        for item in items:
            file.add_paragraph(printable(item), "List Bullet")
    file.add_heading("Sources", 2)
    for citation, source in outline.sources:
        file.add_paragraph(printable(f"{citation} {source}"))
    file.add_paragraph().add_run(printable(outline.provenance)).italic = True

    for each in file.paragraphs:
        _set_direction(each)
    stamped = io.BytesIO()
    file.save(stamped)
    return _without_times(stamped)


def _set_direction(paragraph: Paragraph) -> None:
    """Word does not work out from the letters that a paragraph runs from the right."""
    kinds = Counter(map(unicodedata.bidirectional, paragraph.text))
    if kinds["R"] + kinds["AL"] > kinds["L"]:
        paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
        for run in paragraph.runs:
            run.font.rtl = (
                any(unicodedata.bidirectional(c) in ("R", "AL") for c in run.text) or None
            )


def _without_times(stamped: io.BytesIO) -> bytes:
    """The same zip with fixed dates, so that the same Result gives the same bytes."""
    plain = io.BytesIO()
    with zipfile.ZipFile(stamped) as source, zipfile.ZipFile(plain, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return plain.getvalue()
