"""Which side an opinion takes: by its row's rating where there is one, and by its words."""

from functools import cached_property

import numpy as np
from scipy.sparse import hstack

from casum.analysis.columns import ratings
from casum.analysis.similarity import SYNONYMS, Similarity
from casum.analysis.vectors import unit

_CONFLICT = 0.1
_REACH = 4  # words after a "not"
_FEWEST_RATED = 15  # documents on each side


class Sentiment:
    def __init__(self, similarity: Similarity) -> None:
        self._topic, self._similarity = similarity.topic, similarity

    @cached_property
    def rated(self) -> np.ndarray | None:
        """For each sentence, its row's rating: -1 if low, 1 if high, and otherwise 0."""
        if (share := ratings(self._topic.documents)) is None:
            return None
        return ((share >= 0.75).astype(int) - (share <= 0.5))[self._topic.document_indices]

    @cached_property
    def polarity(self) -> np.ndarray:
        """For each sentence, from about -1 for a complaint to about 1 for praise."""
        by_words = self.by_words
        if self.rated is None:
            return by_words
        starts = self.rated[self._topic.starts[:-1]]
        if min((starts < 0).sum(), (starts > 0).sum()) < _FEWEST_RATED:
            return by_words
        by_ratings = np.tanh(self._by_ratings(self.rated) / 3)
        # "The shape is flattering" is no complaint, whatever else unhappy buyers say of shapes.
        return (by_words + by_ratings) / 2 * (by_words * by_ratings > -_CONFLICT)

    @cached_property
    def by_words(self) -> np.ndarray:
        """`polarity` as a reader who can't see the ratings would judge it."""
        return np.tanh(self._by_word_vectors())

    @cached_property
    def is_verdict(self) -> np.ndarray:
        """For each word, whether it judges and describes nothing, as "great" does."""
        seeds = [word for side in self._topic.language.verdicts for word in side]
        if not seeds:
            return np.zeros(len(self._topic.tokens.spellings), bool)
        cosines = self._similarity.directions @ unit(self._similarity.embed(seeds)).T
        return cosines.max(axis=1) >= SYNONYMS + 0.1

    @cached_property
    def is_product(self) -> np.ndarray:
        """For each stem, whether it names the thing under review, as "this dress" shows."""
        tokens = self._topic.tokens
        is_pointer = np.array(
            [word.lower() in self._topic.language.pointers for word in tokens.spellings]
        )
        size = len(tokens.stems)
        pointed = np.bincount(tokens.ids[1:], is_pointer[tokens.spelled[:-1]], size)
        return pointed >= np.maximum(0.15 * np.bincount(tokens.ids, minlength=size), 5)

    def _by_word_vectors(self) -> np.ndarray:
        language, tokens = self._topic.language, self._topic.tokens
        if not all(language.verdicts):
            return np.zeros(len(self._topic.sentences))
        good, bad = (
            (self._similarity.directions @ unit(self._similarity.embed(words)).T).max(axis=1)
            for words in language.leanings
        )
        leaning = np.where(np.maximum(good, bad) > 0.3, good - bad, 0)[tokens.spelled]
        is_negation = np.array([language.is_negation(word) for word in tokens.spellings])
        negations, rows = is_negation[tokens.spelled], tokens.rows
        negated = np.zeros(len(rows), bool)
        for step in range(1, _REACH + 1):
            negated[step:] |= negations[:-step] & (rows[step:] == rows[:-step])
        # "Not bad" is faint praise, and a bare "doesn't" is more often a complaint than not.
        scores = np.where(negated, -np.maximum(leaning, leaning / 3), leaning) - 0.3 * negations
        return np.bincount(rows, scores, len(self._topic.sentences))

    def _by_ratings(self, rated: np.ndarray) -> np.ndarray:
        """Naive Bayes: what the topic's own high and low ratings say of its words and pairs."""
        held = hstack([self._topic.tokens.counts.sign(), self._topic.concepts.held], "csr")
        high, low = ((rated == side) @ held for side in (1, -1))
        prior = 2 * (high + low) / (high + low).sum()
        odds = np.log((high / high.sum() + prior / 8 + 1e-9) / (low / low.sum() + prior / 8 + 1e-9))
        return held @ (odds * np.minimum((high + low) / 8, 1))
