"""Word files, read as they would print with every tracked change accepted."""

import re
from collections.abc import Iterator
from typing import Any

from casum.document import BlockKind
from casum.reading.content import Content, Found
from casum.reading.formats.markup import holds_data, is_question_heading
from casum.reading.formats.notation import equation, from_symbol_font, superscript
from casum.reading.formats.office import creation_day, office_document, xml_part
from casum.reading.head import is_date_line
from casum.reading.passages import Passage
from casum.reading.plain import tidy

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STYLE_KINDS = (
    (re.compile(r"toc|table of"), BlockKind.TABLE, "a table of contents"),
    (re.compile(r"heading|title"), BlockKind.HEADING, None),
    (re.compile(r"caption"), BlockKind.CAPTION, None),
    (re.compile(r"byline|author"), BlockKind.FRONT_MATTER, None),
    (re.compile(r"bibliography"), BlockKind.NOTE, "an entry in a list of references"),
)
_OTHER_PARTS = (
    (re.compile(r"word/(?:foot|end)notes\.xml"), BlockKind.NOTE, "a footnote"),
    (re.compile(r"word/(?:header|footer)\d*\.xml"), BlockKind.FURNITURE, "a running header"),
)
_QUOTATION = re.compile(r"quot(?:e|ation)|block text")
_CHARACTERS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_UNSEEN = {f"{_W}del", f"{_W}moveFrom", f"{_W}pPr"}
_HIDING = {"vanish", "strike", "dstrike"}
_Marks = dict[str, str | None]
"""The formatting that is switched on, by name."""


def read(file: Content) -> Found:
    """The body, and then its notes and headers."""
    names = [part.filename for part in file.parts]
    main = min((n for n in names if re.fullmatch(r"word/document\d*\.xml", n)), default="")
    styles = _Styles(xml_part(file, "word/styles.xml") if "word/styles.xml" in names else None)
    passages = list(_passages(xml_part(file, main), styles))
    for pattern, kind, reason in _OTHER_PARTS:
        parts = (xml_part(file, name) for name in sorted(filter(pattern.fullmatch, names)))
        texts = dict.fromkeys(each.text for part in parts for each in _passages(part, styles))
        passages += (Passage(text, kind, reason=reason) for text in texts)
    return [office_document(file, passages, creation_day(file))]


class _Styles:
    """Each style's name with its parent's, as a house style is often based on a built-in one."""

    def __init__(self, part: Any) -> None:
        styles = {} if part is None else {s.get(f"{_W}styleId"): s for s in part.iter(f"{_W}style")}
        self.names = {
            key: f"{_value(style, 'name')} {_value(styles.get(_value(style, 'basedOn')), 'name')}"
            for key, style in styles.items()
        }
        self.marks = {key: _marks(style.find(f"{_W}rPr")) for key, style in styles.items()}


def _value(parent: Any, *path: str) -> str:
    found = None if parent is None else parent.find("/".join(_W + name for name in path))
    return "" if found is None else found.get(f"{_W}val", "")


def _marks(formatting: Any) -> _Marks:
    return {
        str(mark.tag).removeprefix(_W): mark.get(f"{_W}val") or mark.get(f"{_W}ascii")
        for mark in (() if formatting is None else formatting)
    }


def _passages(parent: Any, styles: _Styles) -> Iterator[Passage]:
    carried = ""
    for child in parent:
        if child.tag == f"{_W}p":
            carried += _seen_text(child, styles)
            if _runs_on(child) and child.getnext() is not None:
                continue
            if text := tidy(carried).strip():
                yield _passage(child, text, styles)
            carried = ""
            yield from _text_boxes(child, styles)
        elif child.tag == f"{_W}tbl" and (rows := _rows_of_data(child, styles)):
            yield from (Passage(row, BlockKind.TABLE) for row in rows)
        else:
            yield from _passages(child, styles)
    yield Passage(tidy(carried).strip())


def _runs_on(paragraph: Any) -> bool:
    """Whether its break was deleted, or it is the large first letter of the next."""
    frame = paragraph.find(f"{_W}pPr/{_W}framePr")
    dropped = frame is not None and frame.get(f"{_W}dropCap") in ("drop", "margin")
    return dropped or paragraph.find(f"{_W}pPr/{_W}rPr/{_W}del") is not None


def _passage(paragraph: Any, text: str, styles: _Styles) -> Passage:
    style = styles.names.get(_value(paragraph, "pPr", "pStyle"), "").lower()
    for pattern, kind, reason in _STYLE_KINDS:
        if pattern.search(style) and not is_date_line(text):
            return Passage(text, kind, reason=reason)
    runs = (marks for words, marks in _seen_runs(paragraph, styles) if words.strip())
    if is_question_heading(text) and all("b" in marks for marks in runs):
        return Passage(text, BlockKind.HEADING)
    listed = "list" in style or paragraph.find(f"{_W}pPr/{_W}numPr") is not None
    kind = BlockKind.ITEM if listed else BlockKind.PARAGRAPH
    return Passage(text, kind, 1 if _QUOTATION.search(style) else 0)


def _text_boxes(paragraph: Any, styles: _Styles) -> Iterator[Passage]:
    """Word writes each twice, once for older programs."""
    inner = (each for box in paragraph.iter(f"{_W}txbxContent") for each in box.iter(f"{_W}p"))
    for text in dict.fromkeys(tidy(_seen_text(each, styles)).strip() for each in inner):
        yield Passage(text, BlockKind.NOTE, reason="a text box")


def _rows_of_data(table: Any, styles: _Styles) -> list[str]:
    rows = [
        [tidy(_seen_text(cell, styles)).strip() for cell in row.iter(f"{_W}tc")]
        for row in table.iter(f"{_W}tr")
    ]
    data = holds_data([cell for row in rows for cell in row], headed=False)
    return [" | ".join(row) for row in rows if data and any(row)]


def _seen_text(parent: Any, styles: _Styles) -> str:
    pieces = [" "]
    raised = ""  # Word may cut one power into several runs
    for words, marks in [*_seen_runs(parent, styles), ("", {})]:
        if marks.get("vertAlign") == "superscript" or _is_raised(marks):
            raised += words
            continue
        shown = superscript(raised.rstrip(), "".join(pieces[-4:])) if raised else ""
        pieces.append(shown + raised[len(raised.rstrip()) :] + words)
        raised = ""
    return "".join(pieces[1:])


def _is_raised(marks: _Marks) -> bool:
    """LibreOffice writes a superscript as small type that is some half-points higher."""
    height = marks.get("position") or ""
    return "sz" in marks and height.isdecimal() and int(height) > 3


def _seen_runs(parent: Any, styles: _Styles) -> Iterator[tuple[str, _Marks]]:
    """The words of each run that would print, and its formatting."""
    for child in parent:
        if str(child.tag).endswith("}oMath"):
            yield equation(child), {}
        elif child.tag != f"{_W}r":
            yield from () if child.tag in _UNSEEN else _seen_runs(child, styles)
        else:
            own = _marks(child.find(f"{_W}rPr"))
            given = {**styles.marks.get(own.get("rStyle") or "", {}), **own}
            marks = {name: on for name, on in given.items() if on not in ("0", "false", "off")}
            words = "".join(_characters(part, marks) for part in child)
            if words and _HIDING.isdisjoint(marks):
                yield words, marks


def _characters(part: Any, marks: _Marks) -> str:
    if part.tag == f"{_W}sym" and re.fullmatch(r"[\dA-Fa-f]{2,4}", part.get(f"{_W}char", "")):
        words, font = chr(int(part.get(f"{_W}char"), 16)), part.get(f"{_W}font")
    elif part.tag == f"{_W}t":
        words, font = part.text or "", marks.get("rFonts")
    else:
        return _CHARACTERS.get(part.tag, "")
    return from_symbol_font(words) if font == "Symbol" else words
