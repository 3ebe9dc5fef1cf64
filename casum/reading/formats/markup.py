"""An HTML tree's text as passages. Web pages, Markdown, email and OpenDocument share this."""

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
from casum.reading.formats.notation import equation, superscript
from casum.reading.layout import has_inner_stop, is_finished
from casum.reading.passages import Passage
from casum.reading.plain import tidy

LeftOut = dict[HtmlElement, tuple[BlockKind, str | None]]
"""The elements whose text is not body, each with its kind and reason."""

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = word_set(
    """p div li ul ol dl dt dd blockquote section article main header footer nav aside figure td th
    tr table center address hr pre details summary form body"""
)
_NEVER_TEXT = (
    "script style noscript template svg iframe object video audio canvas button select "
    "textarea del s strike rt"
)
# lxml parses these, and then refuses to move any text that holds one.
_CONTROL = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#(?:0*(?:[12]?\d|3[01]|6553[45])(?!\d)|x0*(?:1?[\da-f]|fff[ef])(?![\da-f]));?",
    re.IGNORECASE,
)
_CLASS_RULE = re.compile(r"\.([\w-]{1,60}) ?\{([^{}]{0,600})\}")
_LOOKS = (
    (re.compile(r"text-decoration(?:-line)? ?:[^;]{0,40}line-through", re.IGNORECASE), "del"),
    (re.compile(r"vertical-align ?: ?super", re.IGNORECASE), "sup"),
)


def parse(markup: str) -> HtmlElement:
    """The tree of a page or a fragment. Nothing is fetched."""
    if markup.count("<") > limits.TAGS:
        raise InputError(f"it is over the limit of {limits.TAGS:,} tags a page. Split it up.")
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    tree = lxml.etree.fromstring(_CONTROL.sub(" ", markup).encode(errors="ignore"), parser)
    if any("depth" in error.message for error in parser.error_log):  # the rest would be lost
        raise InputError("its tags are nested too deeply to read. Save it as text or PDF.")
    return lxml.html.Element("html") if tree is None else tree


def strip_non_text(tree: HtmlElement) -> None:
    """Take out scripts, controls, struck-out words and note numbers, and spell out notation."""
    _rename_styled(tree)
    lxml.etree.strip_elements(tree, *_NEVER_TEXT.split(), with_tail=False)
    for formula in list(tree.iter("math")):
        _replace(formula, " ".join(equation(formula).split()))
        for wrapper in formula.xpath("parent::span[@style]"):  # hidden behind its picture
            del wrapper.attrib["style"]
    for mark in list(tree.iter("sup")):
        words = words_of(mark)
        previous = mark.getprevious()
        if previous is None:
            before = mark.getparent().text
        else:
            before = previous.tail or previous.text_content()
        if (shown := superscript(words, before or " ")) != words:
            _replace(mark, shown)
    for bold in tree.xpath("//p[count(*) = 1]/*[self::b or self::strong][contains(., '?')]"):
        if is_question_heading(words := words_of(bold)) and words == words_of(bold.getparent()):
            bold.tag = HEADINGS[-1]


def set_aside(tree: HtmlElement) -> LeftOut:
    """The captions, code listings and tables of figures."""
    found: LeftOut = dict.fromkeys(tree.iter("figcaption", "caption"), (BlockKind.CAPTION, None))
    for listing in tree.iter("pre"):
        words = words_of(listing)
        if listing.find(".//code") is not None or not (is_finished(words) or has_inner_stop(words)):
            found[listing] = (BlockKind.CODE, None)
    for table in tree.iter("table"):
        if table.find(".//table") is None:
            cells = [words_of(cell) for cell in table.iter("td", "th")]
            if holds_data(cells, table.find(".//th") is not None):
                found[table] = (BlockKind.TABLE, None)
    return found


def is_question_heading(bold: str) -> bool:
    """Whether a paragraph that is all in bold heads what follows, though it ends as a sentence."""
    return bold.endswith("?") and len(bold) < 200


def holds_data(cells: list[str], headed: bool) -> bool:
    """Whether a table's cells are figures and labels, rather than prose laid out in boxes."""
    prose = sum(len(cell) for cell in cells if is_finished(cell) and len(cell) > 40)
    longest = max(map(len, cells), default=0)
    return longest < 300 and (headed or prose < sum(map(len, cells)) / 2)


def words_of(element: HtmlElement) -> str:
    """All the text in an element, on one line."""
    return " ".join(tidy(element.text_content()).split())


def passages_of(tree: HtmlElement, left_out: LeftOut, keep_lines: bool = False) -> list[Passage]:
    """All the text in `tree`, cut at each block's edge."""
    return [passage for passage, _ in placed_passages(tree, left_out, keep_lines)]


def placed_passages(
    tree: HtmlElement, left_out: LeftOut, keep_lines: bool = False
) -> list[tuple[Passage, HtmlElement]]:
    """Each passage, with the block element that holds it."""
    collector = _Collector(tree, left_out, keep_lines)
    walk = lxml.etree.iterwalk(tree, events=("start", "end"))
    for event, element in walk:
        if element.tag == "title":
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
        for each in passages_of(tree, {})
    )


def _rename_styled(tree: HtmlElement) -> None:
    """Editors strike out and raise words with a style, their own or their class's, not a tag."""
    rules = dict(_CLASS_RULE.findall("".join(tree.xpath("//style/text()"))))
    for pattern, tag in _LOOKS:
        classes = {name for name, rule in rules.items() if pattern.search(rule)}
        for element in tree.iter("span", "font", *(("p", "li", "b", "i", "em") * (tag == "del"))):
            classed = not classes.isdisjoint(element.get("class", "").split())
            if classed or pattern.search(element.get("style", "")):
                element.tag = tag


def _replace(element: HtmlElement, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text


class _Collector:
    """Gathers the words of a tree that is walked in order, and cuts them at each block's edge."""

    def __init__(self, tree: HtmlElement, left_out: LeftOut, keep_lines: bool) -> None:
        self.passages: list[tuple[Passage, HtmlElement]] = []
        self._left_out = left_out
        self._aside: HtmlElement | None = None  # the outermost of those that the walk is inside
        self._holders = [tree]
        self._pieces: list[str] = []
        self._kind = BlockKind.PARAGRAPH
        self._linked = 0  # characters of this passage
        self._upright = False  # this passage has words that are not in italics
        self._begun = False  # the story's first sentence has gone by
        self._open = Counter({"pre": int(keep_lines)})  # the elements that the walk is inside

    def enter(self, element: HtmlElement) -> None:
        if self._edge(element, "“"):
            self._holders.append(element)
        if self._aside is None and element in self._left_out:
            self._aside = element
        self._open[element.tag] += 1
        if element.tag == "li":
            self._kind = BlockKind.ITEM
        elif element.tag == "br":
            self._pieces.append("\n")
        self._open["link"] += element.tag == "a" and bool(element.get("href"))
        self.add(element.text)

    def leave(self, element: HtmlElement) -> None:
        if self._edge(element, "”"):
            self._holders.pop()
        if element is self._aside:
            self._aside = None
        self._open[element.tag] -= 1
        self._open["link"] -= element.tag == "a" and bool(element.get("href"))
        if element.tag == "li":
            self._kind = BlockKind.PARAGRAPH

    def add(self, text: str | None) -> None:
        if text:
            self._pieces.append(text if self._open["pre"] else text.replace("\n", " "))
            self._linked += len(" ".join(text.split())) if self._open["link"] else 0
            self._upright |= not (self._open["i"] or self._open["em"] or text.isspace())

    def end_passage(self) -> None:
        lines = tidy("".join(self._pieces)).split("\n")
        if text := "\n".join(" ".join(line.split()) for line in lines).strip(" \n|"):
            kind, reason = self._kind_of(text)
            # Below the standfirst, whole paragraphs in italics are someone else's words.
            slanted = self._begun and not self._upright and is_finished(text)
            depth = self._open["blockquote"] or int(slanted and kind is BlockKind.PARAGRAPH)
            passage = Passage(text, kind, depth, reason=reason)
            self._begun |= passage.is_prose and self._upright and is_finished(text)
            self.passages.append((passage, self._holders[-1]))
            self._kind = BlockKind.PARAGRAPH  # as an item's later paragraphs have no bullet
        self._pieces, self._linked, self._upright = [], 0, False

    def _kind_of(self, text: str) -> tuple[BlockKind, str | None]:
        if self._aside is not None:
            return self._left_out[self._aside]
        if any(map(self._open.get, (*HEADINGS, "dt", "summary"))):
            return BlockKind.HEADING, None
        if self._linked > len(text) * (0.95 if is_finished(text) else 0.6):
            return BlockKind.FURNITURE, "links"
        return self._kind, None

    def _edge(self, element: HtmlElement, quotation_mark: str) -> bool:
        """Whether a block starts or ends here. A row of data is one block."""
        in_data = self._aside is not None and self._aside.tag == "table"
        if in_data and element.tag not in ("tr", "table", "caption"):
            self._pieces.append(" | " * (element.tag in ("td", "th") and quotation_mark == "”"))
        elif element.tag in _BLOCKS or element.tag in HEADINGS or element in self._left_out:
            self.end_passage()
            return True
        elif element.tag == "q" and not words_of(element).startswith(('"', "“")):
            self._pieces.append(quotation_mark)  # as a browser shows it
        return False
