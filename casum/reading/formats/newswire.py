"""Newswire SGML and XML, in the layouts of TREC, DUC, AQUAINT, Gigaword and NITF.

Much of it is not well-formed, so fields are found by their tags. That also means that no DTD or
external entity is ever fetched.
"""

import html
import re
from collections.abc import Iterator

from casum.document import DateSource, Document, Skipped
from casum.errors import InputError
from casum.reading.content import Content, Found
from casum.reading.dates import find_stamp, iso_date
from casum.reading.plain import tidy

_STORY_TAGS = ("doc", "document", "reuters", "newsitem", "article", "story", "item")
_TAG = re.compile(r"</?[A-Za-z!?][^<>]*>")
_BODY = "body.content text body content:encoded content description summary"
_NOT_BODY = (
    "figure table annotation graphic caption media byline dateline headline title hl1 ti h3 f"
)
_WIRE_CODES = re.compile(r"&(?:[UL]R|Q[LCR]|HT|TL);|<!\[CDATA\[|\]\]>")


def read(file: Content) -> Found:
    """A document for each <DOC>, or for the whole file if it has none."""
    name, text = file.name, file.text
    tags = ("entry",) if _opening("feed").search(text, 0, 4096) else _STORY_TAGS
    tag = next((tag for tag in tags if _opening(tag).search(text)), None)
    starts = [found.start() for found in _opening(tag).finditer(text)] if tag else [0]
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True), 1):
        story = text[start:end]
        code = _field(story, "docno", "docid") or _attribute(story, "id|docid|newid")
        own_name = f"{name}, {code or f'story {number}'}" if len(starts) > 1 else name
        if tag and end is None and f"</{tag}" not in story.lower():
            yield Skipped(own_name, "it is truncated: its closing tag is missing. Save it again.")
        elif body := _body(story):
            title = _field(story, "headline", "hl", "hl1", "head", "ti", "title")
            date = _date(story, code)
            yield Document(own_name, body, title or None, date, date_source=DateSource.FIELD)
        elif len(starts) > 1:
            yield Skipped(own_name, "it has no text in a <TEXT>, <BODY> or <P> element.")
        else:
            raise InputError("it has no text in a <TEXT>, <BODY> or <P> element. Save it as text.")


def _opening(tag: str) -> re.Pattern[str]:
    return re.compile(rf"<{re.escape(tag)}(?:\s[^<>]*)?(?<!/)>", re.IGNORECASE)


def _elements(markup: str, tag: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and content of each closed element."""
    opening, closing = _opening(tag), re.compile(rf"</{re.escape(tag)}\s*>", re.IGNORECASE)
    at = 0
    while (start := opening.search(markup, at)) and (end := closing.search(markup, start.end())):
        yield start.start(), (at := end.end()), markup[start.end() : end.start()]


def _contents(markup: str, *tags: str) -> list[str]:
    """The content of each element of the first of `tags` that has any."""
    lower = markup.lower()
    for tag in tags:
        if f"<{tag}" in lower and (found := [c for _, _, c in _elements(markup, tag) if c.strip()]):
            return found
    return []


def _field(markup: str, *tags: str) -> str:
    """The words in the first of `tags` that has any."""
    found = (_plain(content).split() for tag in tags for content in _contents(markup, tag))
    return " ".join(next(filter(None, found), []))


def _attribute(story: str, names: str) -> str:
    found = re.match(rf"<[^<>]*?\s(?:{names})=[\"']?([^\"'<>\s]+)", story, re.IGNORECASE)
    return found[1] if found else ""


def _plain(markup: str) -> str:
    return tidy(html.unescape(_TAG.sub("", _WIRE_CODES.sub("", markup)).replace("&MD;", "—")))


def _body(story: str) -> str:
    parts = _contents(story, "leadpara", "lp")
    parts += _contents(story, *_BODY.split()) or [
        f"<p>{paragraph}" for paragraph in _contents(story, "p", "para")
    ]
    markup = "\n\n".join(parts)
    if "<" not in markup and re.search(r"(?i)&lt;(?:/[a-z]|br\b|img )", markup):
        markup = html.unescape(markup)  # a feed holds its HTML escaped
    markup = "".join(_contents(markup, "body")) or markup
    for tag in _NOT_BODY.split():
        if f"<{tag}" in markup.lower():
            edges = [0, *(at for a, b, _ in _elements(markup, tag) for at in (a, b)), None]
            markup = "\n".join(markup[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    markup = re.sub(r"^[ \t]{0,40}\[Text\]", "", markup, flags=re.MULTILINE)
    paragraphs = re.split(r"(?i)</?(?:p|para|s|seg|li)(?:\s[^<>]*)?>|<br ?/?>", markup)
    if len(paragraphs) == 1:  # laid out as plain text is, perhaps with indented first lines
        text = _plain(markup).strip()
        if not re.search(r"\n[ \t]+\S", text) or re.search(r"\n[ \t]+[a-z]", text):
            return text
        paragraphs = re.split(r"\n\s+", markup)
    return "\n\n".join(filter(None, (" ".join(_plain(each).split()) for each in paragraphs)))


def _date(story: str, code: str) -> str | None:
    field = _field(story, "date_time", "pubdate", "date", "dd", "date1", "published", "dateline")
    issued = re.search(r'<date\.issue[^<>]*norm="(\d{8})', story)
    stated = (field, _attribute(story, "date"), issued[1] if issued else "", code)
    if date := next(filter(None, map(find_stamp, stated)), None):
        return date
    # TREC writes two-digit years, in a field or in the story's code: LA puts the year last.
    if short := re.match(r"LA(\d\d)(\d\d)(\d\d)-", code):
        return iso_date(*short.group(3, 1, 2))
    short = re.fullmatch(r"(\d\d)(\d\d)(\d\d)", field) or re.match(
        r"[A-Z]+(\d\d)(\d\d)(\d\d)-", code
    )
    return iso_date(*short.groups()) if short else None
