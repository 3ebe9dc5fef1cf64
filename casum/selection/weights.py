"""What each concept is worth."""

import numpy as np

from casum.analysis.topic import Topic

_UNCONFIRMED = 0.25


def concept_weights(topic: Topic, salience: np.ndarray, relevance: np.ndarray) -> np.ndarray:
    """The sum, over the sources that use a concept, of their most salient sentence that holds it.

    What only one source says counts for less, unless it answers the query.
    """
    held = topic.concepts.held.tocoo()
    size, sources = held.shape[1], int(topic.sources.max()) + 1
    uses, use = np.unique(
        held.col * np.int64(sources) + topic.sources[held.row], return_inverse=True
    )
    best, answers = np.zeros(len(uses)), np.zeros(size)
    np.maximum.at(best, use, salience[held.row].astype(float) / salience.max())
    np.maximum.at(answers, held.col, relevance[held.row] ** 2)
    confirmed = np.bincount(uses // sources, minlength=size) > 1
    trust = np.where(confirmed, 1, _UNCONFIRMED + (1 - _UNCONFIRMED) * answers)
    return np.bincount(uses // sources, best, size) * trust
