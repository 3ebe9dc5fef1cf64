"""Markdown, read as the page that it would render to."""

import itertools
import re

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from casum import limits
from casum.document import BlockKind, DateSource, Document
from casum.reading.content import Content, Found
from casum.reading.dates import find_stamp
from casum.reading.formats.markup import (
    HEADINGS,
    parse,
    passages_of,
    set_aside,
    strip_non_text,
    words_of,
)
from casum.reading.head import is_release_line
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
    left_out = set_aside(tree)
    left_out.update((each, (BlockKind.NOTE, "a footnote")) for each in tree.find_class("footnotes"))
    headings = itertools.filterfalse(is_release_line, map(words_of, tree.iter(*HEADINGS[:2])))
    title = fields.get("title") or next(headings, None)
    date = find_stamp(fields.get("date") or fields.get("published") or "")
    text, blocks = join_passages(passages_of(tree, left_out, keep_lines=True))
    return [Document(file.name, text, title or None, date, (), blocks, DateSource.FIELD)]
