"""A topic's documents, put in order, counted once each and cut into body sentences."""

import dataclasses
import itertools
import re
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from casum import limits
from casum.analysis.body import find_body
from casum.analysis.copies import CopyFinder, shared_share
from casum.analysis.quotations import in_quotation
from casum.document import Document, Sentence, Skipped, Span
from casum.languages.language import Language
from casum.notices import Kind
from casum.reading.sources import nothing_usable

_NO_BODY = "it has no sentences, only headings, captions or page furniture. Give a file with prose."


_LONGEST_COINCIDENCE = 300  # characters

Split = tuple[tuple[Document, ...], tuple[Sentence, ...], tuple[Skipped, ...]]
"""The documents kept, their body sentences, and what was dropped."""


@dataclass(frozen=True)
class Prose:
    """One document's body sentences, not yet tied to a place in a topic."""

    document: Document
    sentences: list[Sentence]
    itemised: bool
    language: Language

    @property
    def texts(self) -> list[str]:
        return [self.document.text[slice(*sentence.span)] for sentence in self.sentences]


def find_sentences(
    documents: Iterable[tuple[Document, Language]],
) -> tuple[list[Prose], list[Skipped]]:
    """The documents that have a body, in order of date and name, and those that have none."""
    found, empty, count = [], [], 0
    for document, language in sorted(documents, key=lambda pair: _canonical(pair[0])):
        body = find_body(document, language)
        places = [(span, number) for number, spans in enumerate(body.paragraphs) for span in spans]
        if not places:
            empty.append(Skipped(document.name, _NO_BODY))
            continue
        if (count := count + len(places)) > 2 * limits.SENTENCES:  # even if half are copies
            raise limits.TopicTooLarge(document.name, limits.SENTENCES, "sentences")
        quoted = in_quotation(document.text, body, language.speech)
        sentences = [
            Sentence(0, span, position, paragraph, quoted[position], 0, _speaker(document, span))
            for position, (span, paragraph) in enumerate(places)
        ]
        found.append(Prose(document, sentences, body.itemised, language))
    if not found:
        raise nothing_usable(empty)
    return found, empty


def is_series(bodies: Sequence[Prose]) -> bool:
    """Whether each document is mostly the one before, changed, on a later day. A reprint with a
    correction is much the same, but comes once and soon."""
    days = sorted({body.document.day for body in bodies} - {0})
    if len(days) < max(2, 0.75 * len(bodies)) or (len(days) == 2 and days[1] - days[0] < 4):
        return False
    pairs = list(itertools.pairwise(body.texts for body in bodies[-12:]))
    changed = any(old != new for old, new in pairs)
    return changed and statistics.median(shared_share(old, new) for old, new in pairs) >= 0.5


def as_series(bodies: Sequence[Prose]) -> Split:
    """Every issue whole, since what it still says matters too. All have one source."""
    parts = [(body, range(len(body.sentences)), 0) for body in bodies]
    return *_joined(parts), ()


def as_votes(bodies: Sequence[Prose]) -> Split:
    """Two people who write the same words are two voices. Only a file given twice is a copy: its
    rows have the same numbers, or its lines are all the same."""
    parts: list[tuple[Prose, Sequence[int], int]] = []
    skipped, seen = [], dict[object, str]()
    for body in bodies:
        document = body.document
        row = document.name.rpartition(", row ")[2] if ", row " in document.name else None
        is_long = sum(map(len, body.texts)) > _LONGEST_COINCIDENCE
        key = (row, *body.texts) if row or is_long else document.name
        if key in seen:
            skipped.append(Skipped(document.name, f"a copy of {seen[key]}", Kind.COPY))
        else:
            seen[key] = document.name
            parts.append((body, range(len(body.sentences)), len(parts)))
    return *_joined(parts), tuple(skipped)


def without_copies(bodies: Sequence[Prose]) -> Split:
    """A near-copy keeps only the sentences that differ, under the source of its original."""
    parts, skipped, copies = [], [], CopyFinder()
    for body in bodies:
        name = body.document.name
        found = copies.add(name, body.texts, [sentence.quoted for sentence in body.sentences])
        if not found.new:
            skipped.append(Skipped(name, f"a copy of {found.original}", Kind.COPY))
            continue
        if found.original:
            reason = f"a near-copy of {found.original}, with which it counts as one source"
            skipped.append(Skipped(f"the repeated sentences of {name}", reason, Kind.NEAR_COPY))
        parts.append((body, found.new, found.source))
    return *_joined(parts), tuple(skipped)


def _joined(
    parts: Sequence[tuple[Prose, Sequence[int], int]],
) -> tuple[tuple[Document, ...], tuple[Sentence, ...]]:
    """From each document, the positions of the sentences to keep, and its source."""
    sentences: list[Sentence] = []
    for number, (body, positions, source) in enumerate(parts):
        kept = (body.sentences[position] for position in positions)
        sentences += (
            Sentence(number, s.span, s.position, s.paragraph, s.quoted, source, s.speaker)
            for s in kept
        )
        if len(sentences) > limits.SENTENCES:
            raise limits.TopicTooLarge(body.document.name, limits.SENTENCES, "sentences")
    if len(parts) == 1 and parts[0][0].itemised:
        sentences = [dataclasses.replace(each, source=each.paragraph) for each in sentences]
    elif len(parts) == 1 and any(each.speaker for each in sentences):
        speakers = {name: n for n, name in enumerate(dict.fromkeys(s.speaker for s in sentences))}
        sentences = [dataclasses.replace(each, source=speakers[each.speaker]) for each in sentences]
    return tuple(body.document for body, _, _ in parts), tuple(sentences)


def _speaker(document: Document, span: Span) -> str | None:
    return block.speaker if (block := document.block_at(span[0])) else None


def _canonical(document: Document) -> tuple[object, ...]:
    """By date, then by name with "2" before "10", and "a.txt" before "a (1).txt"."""
    name = re.sub(r"\.(?=[a-z]\w*\Z)", "\0", document.name.casefold())
    natural = re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)
    time = next((block.time for block in document.blocks if block.time), "")  # of a message
    return (
        document.date is None,
        document.date,
        time if document.date else "",
        natural,
        document.name,
        document.text,
    )
