"""How alike words and sentences are in meaning."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from casum.analysis.topic import Topic
from casum.analysis.vectors import hashed_vectors, unit, word_vectors
from casum.languages.language import Language

SYNONYMS = 0.4
"""The cosine from which one word can stand for another, as "blaze" can for "fire"."""
RELATED = 0.3
"""The cosine under which two sentences have nothing to do with each other."""
# Sentences on one subject share its names whatever they say.
_NAME_WEIGHT = 0.35


class Similarity(ABC):
    """All of it follows from a vector for each word, which is what a subclass supplies."""

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self._content: dict[int, np.ndarray] = {}

    @abstractmethod
    def embed(self, words: Sequence[str]) -> np.ndarray:
        """A vector for each word, the longer the more the word says."""

    @cached_property
    def vectors(self) -> np.ndarray:
        """A unit vector for each sentence."""
        tokens = self.topic.tokens
        weights = (~tokens.is_stop[tokens.ids]).astype(np.float32)
        shape = (len(self.topic.sentences), len(tokens.spellings))
        return unit(csr_array((weights, tokens.spelled, tokens.starts), shape) @ self.embedded)

    def cosine(self, one: int, other: int) -> float:
        return float(self.vectors[one] @ self.vectors[other])

    def cosines(self, sentence: int) -> np.ndarray:
        """With every sentence of the topic."""
        return self.vectors @ self.vectors[sentence]

    def nearest(self, sentence: int, among: np.ndarray, most: int | None) -> list[int]:
        """Those of the marked sentences that are related to it, the closest first."""
        cosines = self.cosines(sentence) * among
        return closest(np.flatnonzero(cosines >= RELATED), cosines, most)

    def vector(self, words: Sequence[str]) -> np.ndarray:
        """The unit vector of some of the topic's words together."""
        return unit(self.embedded[self._known(words)].sum(axis=0))

    def between(self, one: Sequence[str], other: Sequence[str]) -> float:
        """The cosine of the closest pair from two lists of the topic's words."""
        first, second = (self.directions[self._known(words)] for words in (one, other))
        return float((first @ second.T).max(initial=0))

    def coverage(self, said: int | Sequence[str], by: int) -> float:
        """The share of a sentence, or of some words, that sentence `by` has in any wording."""
        own = self._words_of(said) if isinstance(said, int) else np.array(self._known(said), int)
        cosines = self.directions[own] @ self.directions[self._words_of(by)].T
        best, weights = cosines.max(axis=1, initial=0), self._weights[own]
        found = np.where(best >= SYNONYMS, np.minimum(best / 0.7, 1), 0)
        return float(found @ weights / max(weights.sum(), 1e-9))

    def word_matches(self, words: Sequence[str], embedded: np.ndarray) -> np.ndarray:
        """[words, sentences]: the cosine of each word with a sentence's closest. Another form of
        the same word counts as 1. `embedded` are the words' vectors."""
        tokens = self.topic.tokens
        cosines = unit(embedded) @ self.directions.T
        stems = [tokens.stems.get(stem, -1) for stem, _ in self.topic.language.stem(words)]
        telling, matches = ~tokens.is_stop[tokens.ids], []
        for row, stem in zip(cosines, stems, strict=True):
            each = np.where(tokens.ids == stem, 1, row[tokens.spelled] * telling)
            matches.append(np.maximum.reduceat(np.append(each, 0), tokens.starts[:-1]))
        return np.array(matches)

    @cached_property
    def embedded(self) -> np.ndarray:
        """A vector for each of the topic's words, as written."""
        return self.embed(self.topic.tokens.spellings)

    @cached_property
    def directions(self) -> np.ndarray:
        return unit(self.embedded)

    @cached_property
    def _weights(self) -> np.ndarray:
        named = [word in self.topic.names for word in self._index]
        return np.sqrt(np.linalg.norm(self.embedded, axis=1)) * np.where(named, _NAME_WEIGHT, 1)

    @cached_property
    def _index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.topic.tokens.spellings)}

    def _known(self, words: Sequence[str]) -> list[int]:
        return [self._index[word] for word in words if word in self._index]

    def _words_of(self, sentence: int) -> np.ndarray:
        if sentence not in self._content:
            tokens = self.topic.tokens
            spelled = tokens.spelled[tokens.starts[sentence] : tokens.starts[sentence + 1]]
            self._content[sentence] = spelled[~tokens.is_stop[tokens.of(sentence)]]
        return self._content[sentence]


class StaticVectors(Similarity):
    def embed(self, words: Sequence[str]) -> np.ndarray:
        return word_vectors(words)


class SharedStems(Similarity):
    """For a language that the vectors don't know: forms of one word are alike, and no others."""

    def embed(self, words: Sequence[str]) -> np.ndarray:
        return hashed_vectors([stem for stem, _ in self.topic.language.stem(words)])


def closest(sentences: np.ndarray, cosines: np.ndarray, most: int | None) -> list[int]:
    if most and len(sentences) > most:  # sorting them all is most of a large topic's time
        own = cosines[sentences]
        sentences = sentences[own >= np.partition(own, -most)[-most]]
    return sentences[np.argsort(-cosines[sentences], kind="stable")[:most]].tolist()


def similarity_for(language: Language) -> type[Similarity]:
    return StaticVectors if language.has_models else SharedStems
