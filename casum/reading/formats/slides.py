"""PowerPoint files, with a page for each slide."""

import dataclasses
import io
import itertools
from collections.abc import Iterator
from typing import Any

import pptx

from casum.document import BlockKind
from casum.reading.content import Content, Found
from casum.reading.files import damaged
from casum.reading.formats.markup import holds_data
from casum.reading.formats.notation import equation, superscript
from casum.reading.formats.office import check_size, creation_day, office_document
from casum.reading.passages import Passage
from casum.reading.plain import tidy

_KINDS = {
    **dict.fromkeys(("title", "ctrTitle", "subTitle"), BlockKind.HEADING),
    **dict.fromkeys(("dt", "ftr", "hdr", "sldNum"), BlockKind.FURNITURE),
}


def read(file: Content) -> Found:
    """Each slide's title, its other text and its speaker's notes."""
    check_size(file)
    try:
        slides = [_slide(each) for each in pptx.Presentation(io.BytesIO(file.data)).slides]
    except Exception as error:  # python-pptx passes on whatever its parsers raise
        raise damaged("PPTX file") from error
    document = office_document(file, [*itertools.chain(*slides)], creation_day(file))
    starts = [0, *(block.end + 2 for block in document.blocks)]
    pages = (0, *(starts[count] for count in itertools.accumulate(map(len, slides[:-1]))))
    return [dataclasses.replace(document, pages=pages)]


def _slide(slide: Any) -> list[Passage]:
    trees = [slide.element, *([slide.notes_slide.element] if slide.has_notes_slide else [])]
    found = [each for tree in trees for each in _passages(tree) if each.text]
    if slide.element.get("show") in ("0", "false"):
        return [Passage(each.text, BlockKind.NOTE, reason="a hidden slide") for each in found]
    return sorted(found, key=lambda each: each.kind is not BlockKind.HEADING)


def _passages(tree: Any) -> Iterator[Passage]:
    for shape in tree.iter("{*}sp", "{*}tbl"):
        rows = [[_text(cell) for cell in row.iter("{*}tc")] for row in shape.iter("{*}tr")]
        if rows and holds_data([*itertools.chain(*rows)], headed=False):
            yield from (Passage(" | ".join(row), BlockKind.TABLE) for row in rows if any(row))
        elif next(shape.iterancestors("{*}Fallback"), None) is None:
            role = next((each.get("type") for each in shape.iter("{*}ph")), None)
            kind = _KINDS.get(role or "", BlockKind.ITEM)
            yield from (Passage(_text(each), kind) for each in shape.iter("{*}p"))


def _text(parent: Any) -> str:
    text = ""
    for run in parent.iter("{*}r", "{*}fld", "{*}br", "{*}oMath"):
        looks = {key: value for each in run.iterfind("{*}rPr") for key, value in each.items()}
        words = equation(run) if run.tag.endswith("oMath") else run.findtext("{*}t", " ")
        if looks.get("strike", "noStrike") == "noStrike" and "/math}r" not in run.tag:
            raised = looks.get("baseline", "0")[:1] not in "0-"
            text += superscript(words, f" {text}") if raised else words
    return " ".join(tidy(text).split())
