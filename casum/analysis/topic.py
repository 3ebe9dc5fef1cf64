"""The analysed topic: its sentences, and what is counted in them when first asked for."""

import bisect
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from casum.analysis.genre import Genre
from casum.analysis.terms import Concepts, Terms, Tokens, count_terms, find_concepts, tokenize
from casum.document import Block, Document, Sentence, Skipped, Span
from casum.languages.language import Language


@dataclass(frozen=True, eq=False)
class Topic:
    documents: tuple[Document, ...]
    sentences: tuple[Sentence, ...]
    languages: tuple[Language, ...]
    """Each document's."""
    genre: Genre
    skipped: tuple[Skipped, ...] = ()

    def original(self, index: int) -> str:
        """A sentence exactly as its document has it."""
        sentence = self.sentences[index]
        return self.documents[sentence.document].text[slice(*sentence.span)]

    @cached_property
    def language(self) -> Language:
        """That of most sentences. Its words and stems are used for all, so that they compare."""
        return main_language(zip(self.languages, np.diff(self.starts).tolist(), strict=True))

    def language_of(self, index: int) -> Language:
        return self.languages[self.sentences[index].document]

    def document_of(self, index: int) -> Document:
        return self.documents[self.sentences[index].document]

    def block_of(self, index: int) -> Block | None:
        return self.document_of(index).block_at(self.sentences[index].span[0])

    def locate(self, index: int, span: Span) -> Span:
        """Where a span of `texts[index]` lies in its document."""
        gaps, shifts = [0], [self.sentences[index].span[0]]
        for gap in re.finditer(r"\s\s+", self.original(index)):
            shifts.append(shifts[-1] + len(gap[0]) - 1)
            gaps.append(gap.end() + shifts[0] - shifts[-1])
        start, end = (edge + shifts[bisect.bisect_right(gaps, edge) - 1] for edge in span)
        return start, end

    def is_common(self, stem: str) -> bool:
        """Whether half of the sources use a stem, so that it belongs to the topic as a whole."""
        if stem not in self.tokens.stems:
            return False
        users = np.unique(self.sources[self.tokens.holders(self.tokens.stems[stem])])
        return len(users) >= max(2, (self.sources.max() + 1) / 2)

    @cached_property
    def days(self) -> np.ndarray:
        """The day that each sentence was written, as a number, or 0 if that is unknown."""
        return np.array([document.day for document in self.documents])[self.document_indices]

    @cached_property
    def document_indices(self) -> np.ndarray:
        return np.array([sentence.document for sentence in self.sentences])

    @cached_property
    def starts(self) -> np.ndarray:
        """Each document's first sentence, and then the number of sentences."""
        return np.searchsorted(self.document_indices, np.arange(len(self.documents) + 1))

    def count_sources(self, sentences: list[int] | np.ndarray) -> int:
        """How many the sentences are from. They are given as indices or as a mask."""
        return len(set(self.sources[sentences].tolist()))

    def neighbours(self, index: int) -> range:
        """The sentences of its document."""
        document = self.sentences[index].document
        return range(*self.starts[document : document + 2].tolist())

    def is_later(self, one: int, other: int) -> bool:
        """Whether one sentence is known to have been written on a later day than the other."""
        return bool(self.days[one] > self.days[other] > 0)

    @cached_property
    def texts(self) -> tuple[str, ...]:
        """The sentences, with whitespace collapsed."""
        return tuple(" ".join(self.original(i).split()) for i in range(len(self.sentences)))

    @cached_property
    def lengths(self) -> np.ndarray:
        """Each sentence's words, as the budget counts them: with its speaker's name."""
        return np.array([text.count(" ") + 1 for text in self.texts]) + self.name_lengths

    @cached_property
    def name_lengths(self) -> np.ndarray:
        return np.array([len((sentence.speaker or "").split()) for sentence in self.sentences])

    @cached_property
    def positions(self) -> np.ndarray:
        return np.array([sentence.position for sentence in self.sentences])

    @cached_property
    def sources(self) -> np.ndarray:
        return np.array([sentence.source for sentence in self.sentences])

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(self.texts, self.language, list(dict.fromkeys(self.languages)))

    @cached_property
    def names(self) -> frozenset[str]:
        """The words that are capitalised in mid-sentence, and never written in lower case."""
        tokens = self.tokens
        inner = np.ones(len(tokens.ids) + 1, bool)
        inner[tokens.starts] = False
        words = (tokens.spellings[i] for i in np.unique(tokens.spelled[inner[:-1]]).tolist())
        known = set(tokens.spellings)
        return frozenset(word for word in words if word[0].isupper() and word.lower() not in known)

    @cached_property
    def terms(self) -> Terms:
        return count_terms(self.tokens, least_sentences=2)

    @cached_property
    def concepts(self) -> Concepts:
        return find_concepts(self.tokens)


def main_language(sizes: Iterable[tuple[Language, int]]) -> Language:
    totals: Counter[Language] = Counter()
    for language, size in sizes:
        totals[language] += size
    return totals.most_common(1)[0][0]
