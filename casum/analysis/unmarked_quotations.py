"""Quotations without quotation marks: block quotations, and what follows "she wrote:"."""

import bisect
import re
from collections.abc import Iterator

from casum.analysis.body import Body
from casum.document import Block, BlockKind, Span
from casum.languages.language import Speech
from casum.reading.layout import could_be_heading

_COLON = re.compile(r":(?=\s)")
_REACH = 160
_SENTENCE_BREAK = re.compile(r"[a-z]{4}[.?!][\"”’]?\s+(?=[A-Z])|\n\s*\n")
_OPENING_MARK = re.compile(r"\s*[\"“«„‘'`]")


def unmarked_quotations(text: str, body: Body, speech: Speech) -> Iterator[Span]:
    """Their spans, each a little wider than its words so that it holds their sentences' edges."""
    blocks = body.blocks
    if any(block.depth for block in blocks):
        outer = _own_depth(text, blocks, speech)
        yield from ((block.start - 1, block.end + 1) for block in blocks if block.depth > outer)
    reached = 0
    for colon in _COLON.finditer(text, 0, blocks[-1].end):
        at = colon.end()
        if at >= reached and (span := _introduced(text, body, at, speech)):
            reached = span[1] - 1
            yield span


def _introduced(text: str, body: Body, at: int, speech: Speech) -> Span | None:
    """The words that the colon before `at` hands over to someone else, if it does."""
    blocks = body.blocks
    number = bisect.bisect_left(blocks, at, key=lambda block: block.start)
    if number and at < blocks[number - 1].end:  # they follow in the same paragraph
        unmarked = not _OPENING_MARK.match(text, at) and _lead_in(text, at, speech)
        return (at, blocks[number - 1].end + 1) if unmarked else None
    if body.itemised or not (lead_in := _lead_in(text, at, speech)):
        return None
    block = blocks[number]
    if number and at != blocks[number - 1].end:
        return None  # the colon is in a caption or a speaker's label
    if (
        not number
        and block.kind is not BlockKind.ITEM
        and any(map(str.isalnum, text[at : block.start]))
    ):
        return None  # it is further up, in the front matter
    if block.speaker != blocks[max(number - 1, 0)].speaker or (block.speaker and not number):
        return None
    if block.depth:  # only the lead-in: printed, it would introduce the wrong words
        return at - 1, at + 1
    if _OPENING_MARK.match(text, block.start):
        return None
    return at - 1, _end(text, blocks, number, bool(speech.in_full.search(lead_in)), speech) + 1


def _own_depth(text: str, blocks: list[Block], speech: Speech) -> int:
    """How deep the document's own words are: 1 for a forwarded message, and otherwise 0."""
    above = text[: blocks[0].start].rstrip("> \t\r\n")
    if above.endswith(":") and not speech.cover_note.fullmatch(above.rpartition("\n")[2]):
        return 0
    return min(
        block.depth
        for block in blocks
        if block.depth or not speech.cover_note.fullmatch(text, block.start, block.end)
    )


def _lead_in(text: str, end: int, speech: Speech) -> str:
    """The words up to a colon, if they hand over to someone else's."""
    words = _SENTENCE_BREAK.split(text[max(0, end - _REACH) : end])[-1]
    return words if speech.lead_in.search(words) else ""


def _end(text: str, blocks: list[Block], first: int, in_full: bool, speech: Speech) -> int:
    """Where introduced words stop: after a paragraph or a list, or when the writer takes over."""
    above = blocks[first]
    for number in range(first + 1, len(blocks)):
        block = blocks[number]
        words, words_above = text[block.start : block.end], text[above.start : above.end]
        greeted = number == first + 1 and len(words_above) < 80 and could_be_heading(words_above)
        listed = block.kind is BlockKind.ITEM and above.kind is BlockKind.ITEM
        narrated = speech.reported.search(words) or words.startswith(('"', "“"))
        same_speaker = (in_full or speech.first_person.search(words)) and not narrated
        if block.speaker != above.speaker:
            break
        if not (listed or same_speaker or words_above.endswith((",", ":")) or greeted):
            break
        above = block
    return above.end
