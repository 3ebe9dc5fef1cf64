"""Word files, read as they would print with every tracked change accepted."""

import io
import re
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn

from casum import limits
from casum.document import BlockKind, DateSource, Document
from casum.reading.content import Content, Found
from casum.reading.files import damaged, too_big
from casum.reading.formats.markup import holds_data, is_question_heading, superscript
from casum.reading.head import is_date_line
from casum.reading.passages import Passage, join_passages
from casum.reading.plain import tidy

_NOT_BODY = re.compile(r"title|subtitle|heading|caption|toc|table of|byline|author|bibliography")
_HEADING = re.compile(r"(?<!toc )heading|title")
_QUOTATION = re.compile(r"quot(?:e|ation)|block text")
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_TEXT, _RUN, _PARAGRAPH, _TABLE = map(qn, ("w:t", "w:r", "w:p", "w:tbl"))
_UNSEEN = {qn("w:del"), qn("w:moveFrom"), qn("w:pPr")}
_HIDING = {qn("w:vanish"), qn("w:strike"), qn("w:dstrike")}
_FORMAT, _BOLD, _HEIGHT = map(qn, ("w:rPr", "w:b", "w:vertAlign"))
_VALUE = qn("w:val")
_DELETED_BREAK = "/".join(map(qn, ("w:pPr", "w:rPr", "w:del")))
_NUMBERING = "/".join(map(qn, ("w:pPr", "w:numPr")))
_TEMPLATE_DAY = "2013-12-23"
"""What python-docx stamps on every file that a program makes with it."""


def read(file: Content) -> Found:
    """The body, without captions, text boxes or tables of figures."""
    if sum(p.file_size for p in file.parts if p.filename.endswith(".xml")) > limits.FILE_BYTES:
        raise too_big()  # Word's XML is held in memory whole
    try:
        opened = docx.Document(io.BytesIO(file.data))
        styles = {style.style_id: _lineage(style) for style in opened.styles if style.type == 1}
        created = opened.core_properties.created
    except Exception as error:  # python-docx passes on whatever its parsers raise
        raise damaged("DOCX file") from error
    passages: list[Passage] = []
    title = None
    for paragraph, text in _texts(opened.element.body):
        style = styles.get(paragraph.style, "")
        if not (kind := _kind(paragraph, text, style)):
            continue
        at_top = not title and all(each.kind is BlockKind.HEADING for each in passages)
        if at_top and kind is BlockKind.HEADING and style.startswith(("title", "heading")):
            title = " ".join(text.split())
        passages.append(Passage(text, kind, depth=1 if _QUOTATION.search(style) else 0))
    text, blocks = join_passages(passages)
    day = created.date().isoformat() if created else None
    date = day if day != _TEMPLATE_DAY else None
    return [Document(file.name, text, title, date, (), blocks, DateSource.CREATED)]


def _texts(body: Any) -> Iterator[tuple[Any, str]]:
    """Each paragraph that has words. One whose break was deleted is joined to the next."""
    paragraphs, text = list(_paragraphs(body)), ""
    for paragraph in paragraphs:
        text += _seen_text(paragraph)
        if paragraph.find(_DELETED_BREAK) is None or paragraph is paragraphs[-1]:
            if words := tidy(text).strip():
                yield paragraph, words
            text = ""


def _kind(paragraph: Any, text: str, style: str) -> BlockKind | None:
    """None for what is neither prose nor a heading, such as a caption or a table of contents."""
    if _NOT_BODY.search(style) and not is_date_line(text):
        return BlockKind.HEADING if _HEADING.search(style) else None
    if is_question_heading(text) and _is_bold(paragraph):
        return BlockKind.HEADING
    listed = "list" in style or paragraph.find(_NUMBERING) is not None
    return BlockKind.ITEM if listed else BlockKind.PARAGRAPH


def _lineage(style: Any) -> str:
    """A style's name and its parent's, as a house style is often based on a built-in one."""
    return " ".join(
        each.name or "" for each in (style, style.base_style) if each is not None
    ).lower()


def _paragraphs(parent: Any) -> Iterator[Any]:
    for child in parent:
        if child.tag == _PARAGRAPH:
            yield child
        elif child.tag != _TABLE or not holds_data(_cells(child), headed=False):
            yield from _paragraphs(child)


def _cells(table: Any) -> list[str]:
    return [_seen_text(cell).strip() for cell in table.iter(qn("w:tc"))]


def _is_bold(paragraph: Any) -> bool:
    return all(_BOLD in marks for words, marks in _seen_runs(paragraph) if words.strip())


def _seen_text(parent: Any) -> str:
    pieces = [" "]
    for words, marks in _seen_runs(parent):
        if marks.get(_HEIGHT) == "superscript":
            raised = words.rstrip()
            words = superscript(raised, "".join(pieces[-4:])) + words[len(raised) :]
        pieces.append(words)
    return "".join(pieces[1:])


def _seen_runs(parent: Any) -> Iterator[tuple[str, dict[str, str]]]:
    """The words of each run that would print, and the formatting that is switched on for it."""
    for child in parent:
        if child.tag != _RUN:
            yield from () if child.tag in _UNSEEN else _seen_runs(child)
            continue
        words, marks = "", {}
        for part in child:
            if part.tag == _FORMAT:
                marks = {m.tag: on for m in part if (on := m.get(_VALUE)) not in ("0", "false")}
            else:
                words += (part.text or "") if part.tag == _TEXT else _CHARACTERS.get(part.tag, "")
        if _HIDING.isdisjoint(marks):
            yield words, marks
