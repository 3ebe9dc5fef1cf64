"""A document's body: its sentences, paragraph by paragraph, without headings or boilerplate."""

import itertools
import re
from dataclasses import dataclass

from casum import limits
from casum.document import Block, BlockKind, Document, Span
from casum.languages.language import Language
from casum.languages.punctuation import BARE_NOTE, NOTE_MARK
from casum.reading.structure import is_one_item_a_line, laid_out

_LETTER = re.compile(r"[^\W\d_]")
_STRAY_MARKS = re.compile(
    r"[\s,;:•]*(?:[(\[](?:Photo|Image|Credit)\b[^()\[\]:]{0,9}:[^()\[\]]+[)\]]\s+)?"
)
_END_NOTES = re.compile(rf"(?<=[.?!\"”’])(?:{NOTE_MARK}){{1,20}}\Z|{BARE_NOTE}\Z")
_IN_FLOW = (BlockKind.HEADING, BlockKind.BOILERPLATE)


@dataclass(frozen=True)
class Body:
    """The spans of each body paragraph's sentences."""

    paragraphs: list[list[Span]]
    itemised: bool
    """Its lines are separate remarks, such as reviews, rather than one piece of writing."""
    blocks: list[Block]
    """Those in the flow of the text. "She wrote:" is no sentence, but says what follows."""


def find_body(document: Document, language: Language) -> Body:
    """The sentences of the paragraphs and list items."""
    text = document.text
    blocks = [b for b in laid_out(document).blocks if b.is_prose or b.kind in _IN_FLOW]
    paragraphs, count = [], 0
    for block in (each for each in blocks if each.is_prose):
        spans = language.sentences(text, block.start, block.end)
        found = list(itertools.islice(spans, limits.SENTENCES + 1 - count))
        if (count := count + len(found)) > limits.SENTENCES:
            raise limits.TopicTooLarge(document.name, limits.SENTENCES, "sentences")
        if kept := _trimmed(text, found):
            paragraphs.append(kept)
    return Body(paragraphs, is_one_item_a_line(text, blocks, language.speech), blocks)


def _trimmed(text: str, spans: list[Span]) -> list[Span]:
    """The sentences that have words, without the credits and note marks between them."""
    kept: list[Span] = []
    for start, end in spans:
        if not text[start].isalnum() and (marks := _STRAY_MARKS.match(text, start, end)):
            start = marks.end()
        if text[end - 1] in "]0123456789" and (notes := _END_NOTES.search(text, start, end)):
            end = notes.start()
        if _LETTER.search(text, start, end):
            kept.append((start, end))
    return kept
