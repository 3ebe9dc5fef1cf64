"""OpenDocument text, read by renaming its elements to HTML's."""

from typing import Any

import lxml.html

from casum.document import BlockKind
from casum.errors import InputError
from casum.reading.content import Content, Found
from casum.reading.formats.markup import passages_of, set_aside, strip_non_text
from casum.reading.formats.office import creation_day, office_document, xml_part
from casum.reading.passages import Passage

_TAGS = {
    "p": "p", "h": "h2", "list-item": "li", "line-break": "br", "table": "table",
    "table-row": "tr", "table-cell": "td", "table-of-content": "nav", "note-citation": "del",
    "tracked-changes": "del", "annotation": "del", "desc": "del", "title": "del",
}  # fmt: skip
_STYLES = {"title": "h1", "subtitle": "h3", "quotations": "blockquote", "caption": "figcaption"}
_ASIDES = {"note-body": "a footnote", "text-box": "a text box"}


def read(file: Content) -> Found:
    """The body, and then its notes and text boxes."""
    if any(_name(each) == "encryption-data" for each in xml_part(file, _MANIFEST).iter()):
        raise InputError("it is encrypted. Save a copy without its password.")
    content = xml_part(file, "content.xml")
    styles = {_attributes(each).get("name", ""): each for each in content.iter("{*}style")}
    tree = lxml.html.Element("div")
    asides: list[Passage] = []
    for body in content.iterfind("{*}body"):
        _copy(body, tree, styles, asides)
    strip_non_text(tree)
    left_out = set_aside(tree)
    left_out.update((each, (BlockKind.TABLE, "a table of contents")) for each in tree.iter("nav"))
    return [office_document(file, [*passages_of(tree, left_out), *asides], creation_day(file))]


_MANIFEST = "META-INF/manifest.xml"


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _attributes(*elements: Any) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for each in elements for key, value in each.items()}


def _copy(source: Any, parent: Any, styles: dict[str, Any], asides: list[Passage]) -> None:
    name = _name(source)
    copy = lxml.html.Element(_tag(source, styles))
    copy.text, copy.tail = " " if name in ("s", "tab") else source.text, source.tail
    parent.append(copy)
    for child in source:
        _copy(child, copy, styles, asides)
    if name in _ASIDES:
        found = passages_of(copy, {})
        asides += (Passage(each.text, BlockKind.NOTE, reason=_ASIDES[name]) for each in found)
        copy.clear(keep_tail=True)


def _tag(source: Any, styles: dict[str, Any]) -> str:
    style = _attributes(source).get("style-name", "")
    looks = _attributes(styles[style], *styles[style]) if style in styles else {}
    if looks.get("text-line-through-style", "none") != "none" or looks.get("display") == "none":
        return "del"
    height = looks.get("text-position", "0")[0]
    if _name(source) == "span" and height in "123456789s" and "sub" not in looks["text-position"]:
        return "sup"
    named = looks.get("parent-style-name", style).lower()
    if _name(source) == "p" and (named in _STYLES or named.startswith("heading")):
        return _STYLES.get(named, "h2")
    return _TAGS.get(_name(source), "span")
