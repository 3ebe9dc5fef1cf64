"""Markdown, read as the page that it would render to."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from casum import limits
from casum.document import DateSource, Document
from casum.reading.content import Content, Found
from casum.reading.dates import find_stamp
from casum.reading.formats.markup import (
    HEADINGS,
    drop,
    parse,
    passages_of,
    strip_non_text,
    words_of,
)
from casum.reading.passages import join_passages

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(\w+ ?[:=].{0,10000}?\n)(?:\1|\.\.\.) *\n", re.S)
_RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin)


def read(file: Content) -> Found:
    """The prose, with the title and date from the front matter or the first heading."""
    text = file.text
    limits.check_lines(file.name, text)
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        pairs = re.findall(r"^(\w+) ?[:=] *[\"']?(.*?)[\"']? *$", front[2], re.MULTILINE)
        fields = {key.lower(): value for key, value in pairs}
        text = text[front.end() :]
    tree = parse(_RENDERER.render(text))
    strip_non_text(tree)
    for notes in tree.find_class("footnotes"):
        drop(notes)
    title = fields.get("title") or next(map(words_of, tree.iter(*HEADINGS[:2])), None)
    date = find_stamp(fields.get("date") or fields.get("published") or "")
    text, blocks = join_passages(passages_of(tree, keep_lines=True))
    return [Document(file.name, text, title or None, date, (), blocks, DateSource.FIELD)]
