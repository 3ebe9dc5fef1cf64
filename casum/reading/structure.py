"""A document's title, date and blocks: what its format marks, and what its layout shows."""

import dataclasses
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from casum import limits
from casum.document import Block, BlockKind, DateSource, Document
from casum.languages.english.speech import SPEECH
from casum.languages.language import Speech
from casum.reading.boilerplate import Origin, mark_boilerplate
from casum.reading.dates import DATE, find_date, find_stamp
from casum.reading.head import REACH, date_in_title, is_byline, is_date_line, read_head
from casum.reading.headings import mark_headings
from casum.reading.layout import LEADER, find_blocks, has_blank_line, is_finished
from casum.reading.letters import footer_start, signature
from casum.reading.transcripts import find_labels, turns

_LINE = re.compile(r"[^\s\ufeff](?:[^\r\n]*\S)?")
_ARTICLE = 1_000
"""A cell that is this long may be an article, with a head and headings of its own."""
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_WORD = re.compile(r"[^\W_]")
_TABLE_ROW = re.compile(r"\|.*\||\S.{0,60}?(?:(?:\t| {3,})\S{1,20}(?: \S{1,20})?){2,}(?<![.?!])")


def lay_out(document: Document, file_name: str = "", origin: Origin = Origin.UNKNOWN) -> Document:
    """The document with its blocks complete, and its title and date filled in from its head.

    The blocks that it comes with are those that its format marks. Plain text has none.
    """
    text = document.text
    limits.check_lines(document.name, text)
    marked = document.blocks or _plain_text(text, origin)
    prose = [block for block in marked if block.is_prose]
    others = [block for block in marked if not block.is_prose]
    title, date_line = document.title, ""
    if prose and all(block.speaker or block.time for block in prose):  # captions, or an email
        blocks = [_by_layout(text, block) for block in _found(document, prose)]
        blocks = blocks if origin is Origin.CELL else mark_headings(text, blocks, itemised=True)
    elif labels := find_labels(text, prose):
        blocks = list(_preface(text, prose, labels[0].start))
        front = [text[b.start : b.end] for b in blocks if b.kind is BlockKind.FRONT_MATTER]
        title = title or read_head("\n\n".join([*front, "It opens."])).title
        date_line = next(filter(DATE.search, front), "")
        blocks += turns(text, prose, labels)
    elif origin is Origin.CELL and len(text) < _ARTICLE:
        blocks = _found(document, prose)
    else:
        top = _top(text, others)
        head = read_head(top)
        title, date_line = title or head.title, head.date_line
        below = _found(document, _from(head.end, prose))
        spans = [line.span() for line in _LINE.finditer(top, 0, head.end)]
        if len(below) > 1 and text[below[0].start : below[0].end] == title:
            spans.append(below.pop(0).span)
        blocks = [Block(span, BlockKind.FRONT_MATTER) for span in spans]
        blocks += _classified(text, below, origin)
        date_line = date_line or _date_below_standfirst(text, blocks)
    blocks = sorted(blocks + others, key=lambda block: block.start)
    date, source = _date(document, date_line, title or "", file_name)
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
    if any(block.speaker for block in blocks):
        return False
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


def _plain_text(text: str, origin: Origin) -> list[Block]:
    """All of it as one stretch, but for the legal footer and signature of a saved email."""
    lines = text[-4000:].split("\n")
    if origin is Origin.CELL or len(lines) < 3:
        return [Block((0, len(text)))]
    footer = footer_start(lines)
    signed = signature(lines[:footer])
    starts = [len(text) - len("\n".join(lines[n:])) for n in (signed.start, signed.stop, footer)]
    kinds = (BlockKind.PARAGRAPH, BlockKind.SIGNATURE) * 2
    reasons = (None, None, None, "a legal footer")
    stretches = zip([0, *starts], [*starts, len(text)], kinds, reasons, strict=True)
    return [
        Block((end - len(words.lstrip()), start + len(words.rstrip())), kind, reason=reason)
        for start, end, kind, reason in stretches
        if (words := text[start:end]).strip()
    ]


def _found(document: Document, marked: Iterable[Block]) -> list[Block]:
    most = 2 * limits.SENTENCES  # too many even if half are headings
    blocks = list(itertools.islice(find_blocks(document.text, marked), most + 1))
    if len(blocks) > most:
        raise limits.TopicTooLarge(document.name, limits.SENTENCES, "sentences")
    return blocks


def _preface(text: str, marked: Sequence[Block], end: int) -> Iterator[Block]:
    """What stands above a transcript's first turn: its title and date, or an introduction."""
    above = [
        dataclasses.replace(block, span=(block.start, min(block.end, end)))
        for block in marked
        if block.start < end
    ]
    for block in find_blocks(text, above):
        if is_finished(text[block.start : block.end]):
            yield block
        else:
            lines = _LINE.finditer(text, *block.span)
            yield from (Block(line.span(), BlockKind.FRONT_MATTER) for line in lines)


def _top(text: str, others: Sequence[Block]) -> str:
    """The start of the text, blank where its format has marked it as something other than prose."""
    top = text[:REACH]
    for start, end in (block.span for block in others if block.start < REACH):
        line = top.rfind("\n", 0, start) + 1
        top = top[:line] + "\n" * (min(end, REACH) - line) + top[end:]
    return top


def _from(start: int, blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, less whatever of them comes before `start`."""
    for block in blocks:
        if block.start >= start:
            yield block
        elif block.end > start:
            yield dataclasses.replace(block, span=(start, block.end), kind=BlockKind.PARAGRAPH)


def _classified(text: str, blocks: list[Block], origin: Origin) -> list[Block]:
    """The blocks, with those that are not prose given their own kinds."""
    itemised = is_one_item_a_line(text, blocks, SPEECH)
    blocks = mark_boilerplate(text, [_by_layout(text, block) for block in blocks], origin)
    return mark_headings(text, blocks if itemised else _with_insets(text, blocks), itemised)


def _with_insets(text: str, blocks: list[Block]) -> list[Block]:
    """A paragraph that is set in from all the rest, on every line, is a block quotation."""
    indented = {n for n, b in enumerate(blocks) if text.endswith(("    ", "\t"), 0, b.start)}
    if len(indented) > len(blocks) / 3:
        return blocks
    for number in indented - {0}:
        above, block = blocks[number - 1], blocks[number]
        words = text[block.start : block.end]
        spaced = above.kind is not BlockKind.ITEM and has_blank_line(text[above.end : block.start])
        flush = re.search(r"\n(?! {4}|\t)", words)
        if spaced and not flush and block.kind is BlockKind.PARAGRAPH and is_finished(words):
            blocks[number] = dataclasses.replace(block, depth=block.depth or 1)
    return blocks


def _by_layout(text: str, block: Block) -> Block:
    """The block as a table's row, or as a table of contents, if it is laid out like one."""
    words = text[block.start : block.end]
    if len(words) < 200 and _TABLE_ROW.fullmatch(words):
        return dataclasses.replace(block, kind=BlockKind.TABLE)
    if LEADER.search(words[-40:]):
        return dataclasses.replace(block, kind=BlockKind.TABLE, reason="a table of contents")
    return block


def _date_below_standfirst(text: str, blocks: Sequence[Block]) -> str:
    """A byline or date line that has no more than a short summary of the story above it."""
    above = 0
    for block in blocks[:12]:
        words = text[block.start : block.end]
        if len(words) < 160 and DATE.search(words) and (is_byline(words) or is_date_line(words)):
            return words
        if (above := above + len(words) * block.is_prose) > 400:
            break
    return ""


def _date(
    document: Document, date_line: str, title: str, file_name: str
) -> tuple[str | None, DateSource | None]:
    """The most trustworthy date on offer. The day that a file was made is the last resort."""
    if document.date_source in (None, DateSource.CREATED):
        if date := find_date(date_line) or date_in_title(title):
            return date, DateSource.TEXT
        if date := find_stamp(file_name):
            return date, DateSource.FILE_NAME
        # An old paper that was scanned, or an old report saved again, knows of no recent year.
        years = _YEAR.findall(document.text) if document.date else []
        if years and int(max(years)) < int(str(document.date)[:4]) - 5:
            return None, None
    return document.date, document.date_source
