"""The summarisers that casum is compared with. docs/methods.md lists their departures."""

import math
from collections import Counter

import numpy as np
from scipy.sparse import csr_array, hstack, vstack
from threadpoolctl import threadpool_limits

from casum.analysis.terms import Terms, count_terms
from casum.analysis.topic import Topic
from casum.methods import graphs, reconstruction
from casum.methods.method import Inputs, from_scores
from casum.methods.pool import (
    best_first,
    capped_pool,
    cosines_of,
    repeats_last,
    tf_isf,
    unit_rows,
    whole_pool,
)
from casum.salience.salience import Salience

LARGEST_ANNEALED_SUMMARY = 30
"""Sentences. Annealing slows with the square of this."""


def flat(inputs: Inputs) -> Salience:
    """The same salience for every sentence: what the selection achieves on its own."""
    return from_scores(inputs.topic, np.ones(len(inputs.topic.sentences)))


def random_order(inputs: Inputs) -> Salience:
    topic = inputs.topic
    pool = whole_pool(topic)
    # With the seed alone, every topic would draw the same positions.
    random = np.random.default_rng([inputs.settings.seed, topic.lengths.sum()])
    return pool.salience(random.random(len(pool.members)))


def lead(inputs: Inputs) -> Salience:
    topic = inputs.topic
    pool = whole_pool(topic)  # documents come in order of date, which therefore breaks ties
    return pool.salience(1 / (1 + topic.positions[pool.members]))


def lexrank(inputs: Inputs) -> Salience:
    topic = inputs.topic
    pool = capped_pool(topic)
    cosines = cosines_of(tf_isf(pool.terms.counts))
    scores = graphs.lexrank(cosines)
    return pool.salience(scores, repeats_last(best_first(scores), cosines))


def textrank(inputs: Inputs) -> Salience:
    topic = inputs.topic
    pool = capped_pool(topic)
    scores = graphs.textrank(pool.terms.counts)
    return pool.salience(
        scores, repeats_last(best_first(scores), cosines_of(tf_isf(pool.terms.counts)))
    )


def pkutm(inputs: Inputs) -> Salience:
    topic = inputs.topic
    pool = capped_pool(topic)
    titles = " ".join(document.title or "" for document in topic.documents)
    described = (
        _counted(pool.terms, topic.language.content_stems(text))
        for text in (inputs.settings.query, titles)
    )
    description = next(
        (counts for counts in described if counts.any()), pool.terms.counts.sum(axis=0)
    )
    cosines = cosines_of(tf_isf(vstack([pool.terms.counts, csr_array(description[None])], "csr")))
    return pool.salience(*graphs.manifold_ranking(cosines, topic.sources[pool.members]))


def dsdr(inputs: Inputs) -> Salience:
    topic = inputs.topic
    pool = capped_pool(topic)
    return pool.salience(reconstruction.dsdr(unit_rows(pool.terms.counts)))


def mds_sparse(inputs: Inputs) -> Salience:
    topic = inputs.topic
    pool = capped_pool(topic)
    cosines = cosines_of(unit_rows(pool.terms.counts))
    size = math.ceil(inputs.settings.words / topic.lengths[pool.members].mean())
    random = np.random.default_rng(inputs.settings.seed)
    # Thousands of small products: on a busy machine, waiting for other cores outlasts them.
    with threadpool_limits(1, "blas"):
        chosen = reconstruction.mds_sparse(cosines, min(size, LARGEST_ANNEALED_SUMMARY), random)
    scores = cosines.mean(axis=1)
    spare = repeats_last(dict.fromkeys([*chosen, *best_first(scores)]), cosines)
    return pool.salience(scores, dict.fromkeys([*chosen, *spare]))


def concept_weight(inputs: Inputs) -> Salience:
    topic = inputs.topic
    concepts = _unigrams_and_bigrams(topic)
    weights = concepts.T @ paragraph_weights(topic)
    return _unranked(topic, concepts @ weights / topic.lengths)


def paragraph_weights(topic: Topic) -> np.ndarray:
    """What one mention of a concept counts for in each sentence (Bing et al. 2015)."""
    return np.maximum(6 * 0.5 ** _paragraphs(topic), 1)


def sparse_coding(inputs: Inputs) -> Salience:
    topic = inputs.topic
    rows = unit_rows(_unigrams_and_bigrams(topic))
    weights = 0.8 ** np.minimum(_paragraphs(topic), 4)
    return _unranked(topic, reconstruction.sparse_coding(rows, weights))


def _unranked(topic: Topic, scores: np.ndarray) -> Salience:
    """Scores for the preset's selection. A sentence worth exactly 0 could never fill the budget."""
    return from_scores(topic, np.maximum(scores / max(scores.max(), 1e-30), 1e-3))


def _unigrams_and_bigrams(topic: Topic) -> csr_array:
    return hstack([count_terms(topic.tokens, least_sentences=1).counts, topic.concepts.held], "csr")


def _paragraphs(topic: Topic) -> np.ndarray:
    return np.array([sentence.paragraph for sentence in topic.sentences])


def _counted(terms: Terms, stems: list[str]) -> np.ndarray:
    counts = Counter(stems)
    return np.array([counts[name] for name in terms.names], float)
