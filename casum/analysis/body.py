"""A document's body: its sentences, paragraph by paragraph, without headings or boilerplate."""

import itertools
import re
from dataclasses import dataclass

from casum import limits
from casum.analysis.boilerplate import (
    is_boilerplate_paragraph,
    is_boilerplate_sentence,
    label_length,
)
from casum.document import Document, Span
from casum.languages.language import Language, Speech
from casum.languages.punctuation import NOTE_MARK
from casum.reading.head import read_head
from casum.reading.layout import (
    Block,
    could_be_heading,
    find_blocks,
    has_inner_stop,
    is_finished,
    is_title_case,
)

_LETTER = re.compile(r"[^\W\d_]")
_STRAY_MARKS = re.compile(
    r"[\s,;:•]*(?:[(\[](?:Photo|Image|Credit)\b[^()\[\]:]{0,9}:[^()\[\]]+[)\]]\s+)?"
)
_END_NOTES = re.compile(rf"(?<=[.?!\"”’])(?:{NOTE_MARK}){{1,20}}\Z")
_NUMBERED = re.compile(r"\d[.)]?\s+\Z")
_TABLE_ROW = re.compile(r"\|.*\||\S.{0,60}?(?:(?:\t| {3,})\S{1,20}(?: \S{1,20})?){2,}(?<![.?!])")


@dataclass(frozen=True)
class Body:
    """The spans of each body paragraph's sentences."""

    paragraphs: list[list[Span]]
    itemised: bool
    """Its lines are separate remarks, such as reviews, rather than one piece of writing."""
    blocks: list[Block]
    """All below the head. A line such as "She wrote:" is no sentence, but says what follows."""


def find_body(document: Document, language: Language) -> Body:
    """All that is left once the head, the headings and the boilerplate are set aside."""
    text = document.text
    blocks = _blocks(document)
    itemised = _is_one_item_a_line(text, blocks[:200], language.speech)
    paragraphs, count = [], 0
    for block in _without_headings(text, blocks, itemised):
        spans = language.sentences(text, block.start, block.end)
        found = list(itertools.islice(spans, limits.SENTENCES + 1 - count))
        if (count := count + len(found)) > limits.SENTENCES:
            raise limits.TopicTooLarge(document.name, limits.SENTENCES, "sentences")
        if kept := _without_boilerplate(text, found):
            paragraphs.append(kept)
    return Body(paragraphs, itemised, blocks)


def _blocks(document: Document) -> list[Block]:
    text = document.text
    limits.check_lines(document.name, text)
    most = 2 * limits.SENTENCES  # too many even if half are headings
    blocks = list(itertools.islice(find_blocks(text, read_head(text).end), most + 1))
    if len(blocks) > most:
        raise limits.TopicTooLarge(document.name, limits.SENTENCES, "sentences")
    titled = len(blocks) > 1 and text[blocks[0].start : blocks[0].end] == document.title
    return blocks[titled:]


def _is_one_item_a_line(text: str, blocks: list[Block], speech: Speech) -> bool:
    if len(blocks) < 5 or sum(block.spaced for block in blocks[1:]) > len(blocks) / 10:
        return False
    lines = [text[block.start : min(block.end, block.start + 2000)] for block in blocks]
    length = sum(map(len, lines)) / len(lines)
    reported = {line for line in lines if line[:1] in '"“' or speech.reported.search(line)}
    if sum("\n" in line or line in reported for line in lines) > len(lines) / 10:
        return False
    finished = sum(map(is_finished, lines)) / len(lines)
    opinions = sum(bool(speech.opinion.search(line)) for line in lines) / len(lines)
    if length > 170:
        interview = sum(line.endswith("?") for line in lines) > len(lines) / 6
        return opinions > 0.7 and len(lines) >= 15 and not interview
    return finished < 0.3 or opinions > 0.3 or (len(lines) >= 50 and finished > 0.9)


def _without_headings(text: str, blocks: list[Block], itemised: bool) -> list[Block]:
    """The blocks that are neither headings, rows of a table nor wholly boilerplate."""
    kept, headings, prose = [], set(), 0
    for number, block in enumerate(blocks):
        words = text[block.start : block.end]
        if label := label_length(words):
            block, words = block._replace(start=block.start + label), words[label:]
        if len(words) < 200 and _TABLE_ROW.fullmatch(words):
            continue
        if not is_boilerplate_paragraph(words):
            kept.append(block)
            if could_be_heading(words) and (
                not block.bulleted or _is_label(words) or _opens_section(text, blocks, number)
            ):
                headings.add(block)
        if block not in headings:  # notes seldom have two sentences on a line
            prose += len(words) * (3 if has_inner_stop(words[:400]) else 1)
    if itemised or prose < 2 * sum(block.end - block.start for block in headings):
        # Notes and reviews do without full stops, so that alone makes no heading.
        headings = {block for block in headings if _is_label(text[block.start : block.end])}
        headings -= {blocks[-1]}
    elif 0 < len(blocks) <= 4 and not is_title_case(text[blocks[-1].start : blocks[-1].end]):
        headings -= {blocks[-1]}  # a short text's parting words head nothing
    return [block for block in kept if block not in headings]


def _opens_section(text: str, blocks: list[Block], number: int) -> bool:
    """Whether it is numbered and prose follows, though no list leads up to it."""

    def is_numbered(block: Block) -> bool:
        return block.bulleted and bool(_NUMBERED.search(text, block.start - 6, block.start))

    below = blocks[number + 1 : number + 2]
    if not below or is_numbered(below[0]) or not is_numbered(blocks[number]):
        return False
    return not number or not is_numbered(blocks[number - 1])


def _is_label(words: str) -> bool:
    short = len(words.split()) <= (4 if words.isupper() else 8)
    return words.endswith((":", " -")) or words.startswith("#") or (short and is_title_case(words))


def _without_boilerplate(text: str, spans: list[Span]) -> list[Span]:
    kept: list[Span] = []
    dropped, led = 0, False
    for start, end in spans:
        if not text[start].isalnum() and (marks := _STRAY_MARKS.match(text, start, end)):
            start = marks.end()
        if text[end - 1] == "]" and (notes := _END_NOTES.search(text, start, end)):
            end = notes.start()
        sentence = text[start:end]
        if is_boilerplate_sentence(sentence):
            dropped += end - start
            led = led or not kept
        elif _LETTER.search(sentence):
            kept.append((start, end))
    # What little shares a paragraph with a notice, and follows it, is the rest of the notice.
    if led and dropped > sum(end - start for start, end in kept):
        return []
    return kept
