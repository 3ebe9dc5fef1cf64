"""What word processors' and slide programs' files have in common."""

import re
from collections.abc import Sequence
from typing import Any

import lxml.etree

from casum import limits
from casum.document import BlockKind, DateSource, Document
from casum.reading.content import Content
from casum.reading.dates import find_stamp
from casum.reading.files import damaged, open_zip, too_big
from casum.reading.head import is_release_line
from casum.reading.layout import is_finished
from casum.reading.passages import Passage, join_passages

_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_TEMPLATE_DAYS = ("2013-12-23", "2013-01-27")
"""What python-docx and python-pptx stamp on every file that a program makes with them."""


def check_size(file: Content) -> None:
    """A document's XML is held in memory whole."""
    if sum(p.file_size for p in file.parts if p.filename.endswith(".xml")) > limits.FILE_BYTES:
        raise too_big()


def xml_part(file: Content, name: str) -> Any:
    """The tree of a part. Strict Open XML is the usual kind under other namespaces."""
    check_size(file)
    parser = lxml.etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        data = open_zip(file.data).read(name)
        return lxml.etree.fromstring(
            _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", data), parser
        )
    except Exception as error:  # zipfile, zlib and lxml each have their own
        raise damaged("Office file") from error


def creation_day(file: Content) -> str | None:
    """The day that the file was made, if it records that."""
    for part in file.parts:
        if part.filename in ("docProps/core.xml", "meta.xml"):
            stamps = xml_part(file, part.filename).iter("{*}created", "{*}creation-date")
            day = find_stamp("".join(stamp.text or "" for stamp in stamps))
            return day if day not in _TEMPLATE_DAYS else None
    return None


def office_document(file: Content, passages: Sequence[Passage], created: str | None) -> Document:
    """Its title is the first heading above its first sentence."""
    passages = [each for each in passages if each.text.strip()]
    if not any(each.is_prose for each in passages):  # a leaflet is nothing but text boxes
        passages = [Passage(e.text) if e.reason == "a text box" else e for e in passages]
    title = None
    for each in passages[:12]:
        if each.is_prose and is_finished(each.text) and len(each.text.split()) > 5:
            break
        if each.kind is BlockKind.HEADING and not is_release_line(each.text):
            title = " ".join(each.text.split())
            break
    text, blocks = join_passages(passages)
    return Document(file.name, text, title, created, (), blocks, DateSource.CREATED)
