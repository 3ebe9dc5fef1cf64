"""An HTML tree's text as passages. Web pages and Markdown share this."""

import re
import textwrap
from collections import Counter

import lxml.etree
import lxml.html
from lxml.html import HtmlElement

from casum import limits
from casum.document import BlockKind
from casum.errors import InputError
from casum.languages.english.words import word_set
from casum.reading.layout import is_finished
from casum.reading.passages import Passage
from casum.reading.plain import tidy

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = word_set(
    """p div li ul ol dl dd blockquote section article main header td tr table center address hr pre
    details"""
)
_NEVER_TEXT = (
    "script style noscript template svg math iframe object video audio canvas button select "
    "textarea label figcaption caption del s strike rt"
)
# lxml parses these, and then refuses to move any text that holds one.
_CONTROL = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#(?:0*(?:[12]?\d|3[01]|6553[45])(?!\d)|x0*(?:1?[\da-f]|fff[ef])(?![\da-f]));?",
    re.IGNORECASE,
)
_NOTE_MARK = re.compile(r"\[.{1,20}\]|[\d,–*†]{1,5}")
_ANNOTATED = re.compile(r"(?:[a-z]{4}|[.,;:?!”’\" ])\Z")
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


def parse(markup: str) -> HtmlElement:
    """The tree of a page or a fragment, less what is never prose. Nothing is fetched."""
    if markup.count("<") > limits.TAGS:
        raise InputError(f"it is over the limit of {limits.TAGS:,} tags a page. Split it up.")
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    tree = lxml.etree.fromstring(_CONTROL.sub(" ", markup).encode(errors="ignore"), parser)
    if any("depth" in error.message for error in parser.error_log):  # the rest would be lost
        raise InputError("its tags are nested too deeply to read. Save it as text or PDF.")
    return lxml.html.Element("html") if tree is None else tree


def strip_non_text(tree: HtmlElement) -> None:
    """Take out scripts, controls, captions, note numbers and tables of figures."""
    lxml.etree.strip_elements(tree, *_NEVER_TEXT.split(), with_tail=False)
    for mark in list(tree.iter("sup")):
        words = words_of(mark)
        previous = mark.getprevious()
        before = (mark.getparent().text if previous is None else previous.tail) or " "
        if (shown := superscript(words, before)) != words:
            drop(mark)
            mark.text = shown
    for bold in tree.xpath("//p[count(*) = 1]/*[self::b or self::strong][contains(., '?')]"):
        if is_question_heading(words := words_of(bold)) and words == words_of(bold.getparent()):
            bold.tag = HEADINGS[-1]
    for table in list(tree.iter("table")):
        cells = [words_of(cell) for cell in table.iter("td", "th")]
        if table.find(".//table") is None and holds_data(cells, table.find(".//th") is not None):
            drop(table)


def superscript(words: str, before: str) -> str:
    """Raised words as plain text: nothing for a note's number, and raised digits for a power."""
    if _NOTE_MARK.fullmatch(words) and (words[0] == "[" or _ANNOTATED.search(before[-4:])):
        return ""
    # Otherwise a million would read as 106.
    return words.translate(_RAISED) if words.lstrip("-−").isdigit() else words


def is_question_heading(bold: str) -> bool:
    """Whether a paragraph that is all in bold heads what follows, though it ends as a sentence."""
    return bold.endswith("?") and len(bold) < 200


def holds_data(cells: list[str], headed: bool) -> bool:
    """Whether a table's cells are figures and labels, rather than prose laid out in boxes."""
    prose = sum(len(cell) for cell in cells if is_finished(cell) and len(cell) > 40)
    longest = max(map(len, cells), default=0)
    return longest < 300 and (headed or prose < sum(map(len, cells)) / 2)


def drop(element: HtmlElement) -> None:
    """Empty an element. A block stays as a break between its neighbours."""
    element.clear(keep_tail=True)


def words_of(element: HtmlElement) -> str:
    """All the text in an element, on one line."""
    return " ".join(tidy(element.text_content()).split())


def passages_of(tree: HtmlElement, keep_lines: bool = False) -> list[Passage]:
    """The headings, paragraphs and list items, without code listings or lists of links."""
    collector = _Collector(keep_lines)
    walk = lxml.etree.iterwalk(tree, events=("start", "end"))
    for event, element in walk:
        if _is_left_out(element):
            collector.end_passage()
            if event == "start":
                walk.skip_subtree()
        elif event == "start":
            collector.enter(element)
        else:
            collector.leave(element)
        if event == "end" and element is not tree:
            collector.add(element.tail)
    collector.end_passage()
    return collector.passages


def as_plain_text(markup: str) -> str:
    """An email's HTML as plain text, with ">" before each line of a block quotation."""
    tree = parse(markup)
    strip_non_text(tree)
    return "\n\n".join(
        textwrap.indent("- " * (each.kind is BlockKind.ITEM) + each.text, "> " * each.depth)
        for each in passages_of(tree)
    )


def _is_left_out(element: HtmlElement) -> bool:
    listing = element.tag == "pre" and element.find(".//code") is not None
    return listing or element.tag in ("head", "dt", "summary")


class _Collector:
    """Gathers the words of a tree that is walked in order, and cuts them at each block's edge."""

    def __init__(self, keep_lines: bool) -> None:
        self.passages: list[Passage] = []
        self._pieces: list[str] = []
        self._kind = BlockKind.PARAGRAPH
        self._linked = 0  # characters of this passage
        self._open = Counter({"pre": int(keep_lines)})  # the elements that the walk is inside

    def enter(self, element: HtmlElement) -> None:
        self._edge(element, "“")
        self._open[element.tag] += 1
        if element.tag == "li":
            self._kind = BlockKind.ITEM
        elif element.tag == "br":
            self._pieces.append("\n")
        elif element.tag == "a" and element.get("href"):
            self._linked += len(words_of(element))
        self.add(element.text)

    def leave(self, element: HtmlElement) -> None:
        self._edge(element, "”")
        self._open[element.tag] -= 1
        if element.tag == "li":
            self._kind = BlockKind.PARAGRAPH

    def add(self, text: str | None) -> None:
        if text:
            self._pieces.append(text if self._open["pre"] else text.replace("\n", " "))

    def end_passage(self) -> None:
        lines = tidy("".join(self._pieces)).split("\n")
        if text := "\n".join(" ".join(line.split()) for line in lines).strip():
            if not _is_link(text, self._linked):
                kind = BlockKind.HEADING if any(map(self._open.get, HEADINGS)) else self._kind
                self.passages.append(Passage(text, kind, self._open["blockquote"]))
            self._kind = BlockKind.PARAGRAPH  # as an item's later paragraphs have no bullet
        self._pieces, self._linked = [], 0

    def _edge(self, element: HtmlElement, quotation_mark: str) -> None:
        if element.tag in _BLOCKS or element.tag in HEADINGS:
            self.end_passage()
        elif element.tag == "q" and not words_of(element).startswith(('"', "“")):
            self._pieces.append(quotation_mark)  # as a browser shows it


def _is_link(text: str, linked: int) -> bool:
    return linked > len(text) * (0.95 if is_finished(text) else 0.6)
