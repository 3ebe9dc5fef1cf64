"""The summary as a Word file, with numbered sources."""

import io
import zipfile

import docx
from docx.oxml import OxmlElement
from docx.text.paragraph import Paragraph

from casum.result import Result
from casum.views.outline import Outline
from casum.views.wording import printable, runs_from_right

# Unseen marks that keep "(3 Jan 2005)" in one piece in a paragraph that runs from the right.
_OPENS_ISLAND, _ENDS_ISLAND = "\u200f\u200e", "\u200e"


def word_file(result: Result) -> bytes:
    file = docx.Document()
    file.core_properties.title, file.core_properties.author = "Summary", "casum"
    file.core_properties.comments = ""
    outline = Outline(result)

    file.add_heading("Summary", 1)
    for title, lines in outline.sections:
        if title:
            _set_direction(file.add_heading(printable(title), 2))
        for line in lines:
            paragraph = file.add_paragraph(printable(line.text))
            is_turned = _set_direction(paragraph)
            paragraph.add_run(f" {line.citation}").font.superscript = True
            if line.place:
                place = f"({printable(line.place)})"
                place = f"{_OPENS_ISLAND}{place}{_ENDS_ISLAND}" if is_turned else place
                paragraph.add_run(f" {place}").italic = True
    for heading, items in outline.lists.items():
        file.add_heading(heading, 2)
        for item in items:
            _set_direction(file.add_paragraph(printable(item), "List Bullet"))
    file.add_heading("Sources", 2)
    for citation, source in outline.sources:
        file.add_paragraph(printable(f"{citation} {source}"))
    file.add_paragraph().add_run(printable(outline.provenance)).italic = True

    stamped = io.BytesIO()
    file.save(stamped)
    return _without_times(stamped)


def _set_direction(paragraph: Paragraph) -> bool:
    """Whether it runs from the right, which Word does not work out from the letters."""
    if not runs_from_right(paragraph.text):
        return False
    # The schema puts w:bidi after w:pStyle, which is the only other property set here.
    paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
    for run in paragraph.runs:
        run.font.rtl = True
    return True


def _without_times(stamped: io.BytesIO) -> bytes:
    """The same zip with fixed dates, so that the same Result gives the same bytes."""
    plain = io.BytesIO()
    with zipfile.ZipFile(stamped) as source, zipfile.ZipFile(plain, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return plain.getvalue()
