"""The sentences that an extractive method chooses from."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from casum.analysis.terms import Terms, count_terms
from casum.analysis.topic import Topic
from casum.methods.method import from_scores
from casum.notices import Kind, Notice
from casum.salience.salience import Salience

SHORTEST = 5
LARGEST_POOL = 2000
"""For the methods that compare every pair of sentences."""
REPEAT_COSINE = 0.5


@dataclass(frozen=True, eq=False)
class Pool:
    topic: Topic
    members: np.ndarray
    """Indices into the topic's sentences, rising."""
    notices: tuple[Notice, ...] = ()

    @cached_property
    def terms(self) -> Terms:
        """Rare stems too: without them, a sentence looks more like the others than it is."""
        terms = count_terms(self.topic.tokens, least_sentences=1)
        return Terms(terms.names, terms.counts[self.members])

    def salience(self, scores: np.ndarray, order: Iterable[int] | None = None) -> Salience:
        """From the members' scores, and their order where the scores don't give it."""
        spread = np.zeros(len(self.topic.sentences))
        spread[self.members] = scores / scores.max() if scores.max() > 0 else 1
        ranking = self.members[best_first(scores) if order is None else list(order)]
        return from_scores(self.topic, spread, tuple(ranking.tolist()), self.notices)


def whole_pool(topic: Topic) -> Pool:
    """Each distinct sentence once, without scraps that would only pad the budget."""
    shortest = min(SHORTEST, np.median(topic.lengths))
    first: dict[str, int] = {}
    for index in np.flatnonzero(topic.lengths >= shortest).tolist():
        first.setdefault(topic.texts[index].casefold(), index)
    return Pool(topic, np.array(list(first.values())))


def capped_pool(topic: Topic) -> Pool:
    pool = whole_pool(topic)
    if len(pool.members) <= LARGEST_POOL:
        return pool
    rows = unit_rows(pool.terms.counts)
    nearest = best_first(rows @ rows.sum(axis=0))[:LARGEST_POOL]
    notice = (
        "This method compares every pair of sentences, so it was given only the "
        f"{LARGEST_POOL:,} that are nearest to the topic's centre."
    )
    return Pool(topic, pool.members[np.sort(nearest)], (Notice(Kind.METHOD, notice),))


def best_first(scores: np.ndarray) -> np.ndarray:
    return np.argsort(-scores, kind="stable")


def repeats_last(order: Iterable[int], cosines: np.ndarray) -> list[int]:
    """`order`, with each sentence that is too like a better one moved to the end."""
    fresh: list[int] = []
    repeats: list[int] = []
    for index in order:
        (repeats if (cosines[index, fresh] > REPEAT_COSINE).any() else fresh).append(index)
    return fresh + repeats


def unit_rows(counts: csr_array) -> csr_array:
    rows = counts.astype(float)
    norms = np.sqrt(rows.power(2).sum(axis=1))
    rows.data /= np.repeat(norms, np.diff(rows.indptr))
    return rows


def tf_isf(counts: csr_array) -> csr_array:
    """Unit rows of counts × (1 + log(sentences / sentences that hold the term))."""
    spread = np.maximum(counts.sign().sum(axis=0), 1)
    return unit_rows(csr_array(counts * (1 + np.log(counts.shape[0] / spread))))


def cosines_of(rows: csr_array) -> np.ndarray:
    return (rows @ rows.T).toarray()
