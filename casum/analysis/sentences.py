"""A topic's documents, put in order, counted once each and cut into body sentences."""

import dataclasses
import re
from collections.abc import Iterable

from casum import limits
from casum.analysis.body import find_body
from casum.analysis.copies import CopyFinder
from casum.analysis.quotations import in_quotation
from casum.document import Document, Sentence, Skipped
from casum.languages.language import Language
from casum.notices import Kind
from casum.reading.sources import nothing_usable

_NO_BODY = "it has no sentences, only headings, captions or page furniture. Give a file with prose."


def split(
    documents: Iterable[Document], language: Language
) -> tuple[tuple[Document, ...], tuple[Sentence, ...], tuple[Skipped, ...]]:
    """The documents kept, in order of date and name, their body sentences, and what was dropped.

    A near-copy keeps only the sentences that differ, under the source of its original.
    """
    kept: list[Document] = []
    sentences: list[Sentence] = []
    skipped: list[Skipped] = []
    copies = CopyFinder()
    for document in sorted(documents, key=_canonical):
        body = find_body(document, language)
        if not body.paragraphs:
            skipped.append(Skipped(document.name, _NO_BODY))
            continue
        places = [(span, number) for number, spans in enumerate(body.paragraphs) for span in spans]
        quoted = in_quotation(document.text, body, language.speech)
        provenance = copies.add(document.name, [document.text[a:b] for (a, b), _ in places], quoted)
        if not provenance.new:
            skipped.append(Skipped(document.name, f"a copy of {provenance.original}", Kind.COPY))
            continue
        if provenance.original:
            reason = f"a near-copy of {provenance.original}, with which it counts as one source"
            skipped.append(
                Skipped(f"the repeated sentences of {document.name}", reason, Kind.NEAR_COPY)
            )
        for position in provenance.new:
            span, paragraph = places[position]
            sentences.append(
                Sentence(len(kept), span, position, paragraph, quoted[position], provenance.source)
            )
        if len(sentences) > limits.SENTENCES:
            raise limits.TopicTooLarge(document.name, limits.SENTENCES, "sentences")
        kept.append(document)
        itemised = body.itemised
    if not kept:
        raise nothing_usable(skipped)
    if len(kept) == 1 and itemised:
        sentences = [dataclasses.replace(each, source=each.paragraph) for each in sentences]
    return tuple(kept), tuple(sentences), tuple(skipped)


def _canonical(document: Document) -> tuple[object, ...]:
    """By date, then by name with "2" before "10", and "a.txt" before "a (1).txt"."""
    name = re.sub(r"\.(?=[a-z]\w*\Z)", "\0", document.name.casefold())
    natural = re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)
    return document.date is None, document.date, natural, document.name, document.text
