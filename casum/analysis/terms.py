"""Words to stems, and stems to the sparse matrices of terms and concepts."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from casum.languages.language import Language


@dataclass(frozen=True, eq=False)
class Tokens:
    """Every word of every sentence, as an index into `stems`."""

    stems: dict[str, int]
    is_stop: np.ndarray  # [stems]
    ids: np.ndarray  # [words]
    starts: np.ndarray  # [sentences + 1], into ids
    spellings: list[str]
    """The distinct words, as written."""
    spelled: np.ndarray  # [words], into spellings

    @property
    def rows(self) -> np.ndarray:
        """The sentence of each word."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    @cached_property
    def names(self) -> list[str]:
        """The stems, by index."""
        return list(self.stems)

    @cached_property
    def counts(self) -> csr_array:
        """[sentences, stems]"""
        return count_matrix(self.rows, self.ids, len(self.starts) - 1, len(self.stems))

    @cached_property
    def _by_stem(self) -> csr_array:
        return self.counts.T.tocsr()

    def holders(self, stem: int) -> np.ndarray:
        """The sentences that hold a stem."""
        return self._by_stem.indices[self._by_stem.indptr[stem] : self._by_stem.indptr[stem + 1]]

    def content(self, sentence: int) -> frozenset[int]:
        """A sentence's stems, stop words apart."""
        ids = self.of(sentence)
        return frozenset(ids[~self.is_stop[ids]].tolist())

    def of(self, sentence: int) -> np.ndarray:
        return self.ids[self.starts[sentence] : self.starts[sentence + 1]]


@dataclass(frozen=True, eq=False)
class Terms:
    """The paper's X, as counts."""

    names: tuple[str, ...]
    counts: csr_array  # [sentences, terms]


@dataclass(frozen=True, eq=False)
class Concepts:
    """Pairs of adjacent stems, not both stop words."""

    held: csr_array  # [sentences, concepts], 1 where the sentence holds the concept
    starting_at: np.ndarray  # [words]: the concept that each word starts, or -1


def tokenize(texts: Sequence[str], language: Language, others: Sequence[Language] = ()) -> Tokens:
    """Of the `others` only the stop words count."""
    sentences = [language.word.findall(text) for text in texts]
    words = list(itertools.chain.from_iterable(sentences))
    distinct = {word: number for number, word in enumerate(dict.fromkeys(words))}
    stems: dict[str, int] = {}
    stop: dict[int, bool] = {}
    stem_of = []
    foreign = [other.stem(distinct) for other in others if other is not language]
    for (stem, is_stop), *theirs in zip(language.stem(distinct), *foreign, strict=True):
        # Only short ones, since a long stop word of one language may be a telling word of another.
        is_stop = is_stop or any(stops and len(word) < 4 for word, stops in theirs)
        stem_of.append(index := stems.setdefault(stem, len(stems)))
        stop[index] = is_stop or stop.get(index, False)
    spelled = np.fromiter(map(distinct.__getitem__, words), np.int64, len(words))
    return Tokens(
        stems,
        np.fromiter(stop.values(), bool, len(stop)),
        np.array(stem_of, np.int64)[spelled],
        np.cumsum([0, *map(len, sentences)]),
        list(distinct),
        spelled,
    )


def count_terms(tokens: Tokens, least_sentences: int) -> Terms:
    """The stems, stop words apart, that `least_sentences` hold; all of them if too few do."""
    spread = np.bincount(tokens.counts.indices, minlength=len(tokens.stems))
    wanted = ~tokens.is_stop & (spread >= least_sentences)
    if wanted.sum() < 10:
        wanted = ~tokens.is_stop if (~tokens.is_stop).any() else spread > 0
    return Terms(tuple(itertools.compress(tokens.stems, wanted)), tokens.counts[:, wanted])


def find_concepts(tokens: Tokens) -> Concepts:
    ids, rows = tokens.ids, tokens.rows
    stop = tokens.is_stop[ids]
    first = np.flatnonzero((rows[:-1] == rows[1:]) & ~(stop[:-1] & stop[1:]))
    pairs, concept = np.unique(ids[first] * len(tokens.stems) + ids[first + 1], return_inverse=True)
    starting_at = np.full(len(ids), -1)
    starting_at[first] = concept
    held = count_matrix(rows[first], concept, len(tokens.starts) - 1, len(pairs))
    held.data[:] = 1
    return Concepts(held, starting_at)


def count_matrix(rows: np.ndarray, columns: np.ndarray, height: int, width: int) -> csr_array:
    """How often each (row, column) occurs."""
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(height, width))
