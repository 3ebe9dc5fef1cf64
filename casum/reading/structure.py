"""A document's title, date and blocks: what its format marks, and what its layout shows."""

import dataclasses
import itertools
import re
from collections.abc import Iterator, Sequence

from casum import limits
from casum.document import Block, BlockKind, DateSource, Document
from casum.languages.english.speech import SPEECH
from casum.languages.language import Speech
from casum.reading.boilerplate import is_boilerplate_paragraph, label_length
from casum.reading.dates import find_date, find_stamp
from casum.reading.head import REACH, read_head
from casum.reading.headings import mark_headings
from casum.reading.layout import find_blocks, has_blank_line, is_finished

_LINE = re.compile(r"[^\s\ufeff](?:[^\r\n]*\S)?")
_WORD = re.compile(r"[^\W_]")
_TABLE_ROW = re.compile(r"\|.*\||\S.{0,60}?(?:(?:\t| {3,})\S{1,20}(?: \S{1,20})?){2,}(?<![.?!])")


def lay_out(document: Document, file_name: str = "") -> Document:
    """The document with its blocks complete, and its title and date filled in from its head.

    The blocks that it comes with are those that its format marks. Plain text has none.
    """
    text = document.text
    limits.check_lines(document.name, text)
    marked = document.blocks or [Block((0, len(text)))]
    headings = [block for block in marked if block.kind is BlockKind.HEADING]
    marked = [block for block in marked if block.kind is not BlockKind.HEADING]
    top = _top(text, headings)
    head = read_head(top)
    title = document.title or head.title
    most = 2 * limits.SENTENCES  # too many even if half are headings
    below = list(itertools.islice(find_blocks(text, _from(head.end, marked)), most + 1))
    if len(below) > most:
        raise limits.TopicTooLarge(document.name, limits.SENTENCES, "sentences")
    front = [line.span() for line in _LINE.finditer(top, 0, head.end)]
    if len(below) > 1 and text[below[0].start : below[0].end] == title:
        front.append(below.pop(0).span)
    blocks = [Block(span, BlockKind.FRONT_MATTER) for span in front] + _classified(text, below)
    blocks = sorted(blocks + headings, key=lambda block: block.start)
    date, source = _date(document, head.date_line, file_name)
    return dataclasses.replace(
        document, title=title, date=date, date_source=source, blocks=tuple(blocks)
    )


def laid_out(document: Document, file_name: str = "") -> Document:
    """A document that has been read before as it is, and any other laid out as plain text."""
    if _blocks_fit(document.text, document.blocks):
        return document
    return lay_out(dataclasses.replace(document, blocks=()), file_name)


def is_one_item_a_line(text: str, blocks: Sequence[Block], speech: Speech) -> bool:
    """Whether its lines are separate remarks, such as reviews, rather than one piece of writing."""
    blocks = blocks[:200]
    gaps = (text[above.end : block.start] for above, block in itertools.pairwise(blocks))
    if len(blocks) < 5 or sum(map(has_blank_line, gaps)) > len(blocks) / 10:
        return False
    lines = [text[block.start : min(block.end, block.start + 2000)] for block in blocks]
    reported = {line for line in lines if line[:1] in '"“' or speech.reported.search(line)}
    if sum("\n" in line or line in reported for line in lines) > len(lines) / 10:
        return False
    finished = sum(map(is_finished, lines)) / len(lines)
    opinions = sum(bool(speech.opinion.search(line)) for line in lines) / len(lines)
    if sum(map(len, lines)) / len(lines) > 170:
        interview = sum(line.endswith("?") for line in lines) > len(lines) / 6
        return opinions > 0.7 and len(lines) >= 15 and not interview
    return finished < 0.3 or opinions > 0.3 or (len(lines) >= 50 and finished > 0.9)


def _blocks_fit(text: str, blocks: Sequence[Block]) -> bool:
    """False if there are none, or if they were left over when a caller replaced the text."""
    edges = [0, *(edge for block in blocks for edge in block.span), len(text)]
    if not blocks or edges != sorted(edges) or _WORD.search(text, blocks[-1].end):
        return False
    return all(
        a < b and text[a].strip() and text[b - 1].strip() for a, b in (x.span for x in blocks)
    )


def _top(text: str, headings: Sequence[Block]) -> str:
    """The start of the text, blank where it has a declared heading, which is no byline or date."""
    top = text[:REACH]
    for start, end in (heading.span for heading in headings if heading.start < REACH):
        line = top.rfind("\n", 0, start) + 1
        top = top[:line] + "\n" * (end - line) + top[end:]
    return top


def _from(start: int, blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, less whatever of them comes before `start`."""
    for block in blocks:
        if block.start >= start:
            yield block
        elif block.end > start:
            yield Block((start, block.end), depth=block.depth)


def _classified(text: str, blocks: list[Block]) -> list[Block]:
    """The blocks, with those that are not prose given their own kinds."""
    itemised = is_one_item_a_line(text, blocks, SPEECH)
    return mark_headings(text, [_by_wording(text, block) for block in blocks], itemised)


def _by_wording(text: str, block: Block) -> Block:
    """The block less any stray label, as a table's row or as boilerplate if it reads like one."""
    start = block.start + label_length(text[block.start : block.end])
    words, kind = text[start : block.end], block.kind
    if len(words) < 200 and _TABLE_ROW.fullmatch(words):
        kind = BlockKind.TABLE
    elif is_boilerplate_paragraph(words):
        kind = BlockKind.BOILERPLATE
    return Block((start, block.end), kind, block.depth)


def _date(
    document: Document, date_line: str, file_name: str
) -> tuple[str | None, DateSource | None]:
    """The most trustworthy date on offer. The day that a file was made is the last resort."""
    if document.date_source in (None, DateSource.CREATED):
        if date := find_date(date_line):
            return date, DateSource.TEXT
        if date := find_stamp(file_name):
            return date, DateSource.FILE_NAME
    return document.date, document.date_source
