"""A document's body: its sentences, paragraph by paragraph, without headings or boilerplate."""

import itertools
import re
from dataclasses import dataclass

from casum import limits
from casum.document import Block, BlockKind, Document, Span
from casum.languages.language import Language
from casum.languages.punctuation import NOTE_MARK
from casum.reading.boilerplate import is_boilerplate_sentence
from casum.reading.structure import is_one_item_a_line, laid_out

_LETTER = re.compile(r"[^\W\d_]")
_STRAY_MARKS = re.compile(
    r"[\s,;:•]*(?:[(\[](?:Photo|Image|Credit)\b[^()\[\]:]{0,9}:[^()\[\]]+[)\]]\s+)?"
)
_END_NOTES = re.compile(rf"(?<=[.?!\"”’])(?:{NOTE_MARK}){{1,20}}\Z")


@dataclass(frozen=True)
class Body:
    """The spans of each body paragraph's sentences."""

    paragraphs: list[list[Span]]
    itemised: bool
    """Its lines are separate remarks, such as reviews, rather than one piece of writing."""
    blocks: list[Block]
    """All but the front matter. "She wrote:" is no sentence, but says what follows."""


def find_body(document: Document, language: Language) -> Body:
    """The sentences of the paragraphs and list items, less those that are boilerplate."""
    text = document.text
    blocks = [b for b in laid_out(document).blocks if b.kind is not BlockKind.FRONT_MATTER]
    paragraphs, count = [], 0
    for block in (each for each in blocks if each.is_prose):
        spans = language.sentences(text, block.start, block.end)
        found = list(itertools.islice(spans, limits.SENTENCES + 1 - count))
        if (count := count + len(found)) > limits.SENTENCES:
            raise limits.TopicTooLarge(document.name, limits.SENTENCES, "sentences")
        if kept := _without_boilerplate(text, found):
            paragraphs.append(kept)
    return Body(paragraphs, is_one_item_a_line(text, blocks, language.speech), blocks)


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
