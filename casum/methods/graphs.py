"""Scores that spread over a graph of sentences: LexRank, TextRank and manifold ranking."""

import numpy as np
from scipy.sparse import csr_array

DAMPING = 0.85
LEXRANK_THRESHOLD = 0.1
MANIFOLD_ALPHA = 0.6
SAME_DOCUMENT_WEIGHT = 0.3
DIVERSITY_PENALTY = 8


def lexrank(cosines: np.ndarray) -> np.ndarray:
    """PageRank over the pairs whose cosine passes a threshold (Erkan and Radev 2004)."""
    return _pagerank((cosines > LEXRANK_THRESHOLD).astype(float))


def textrank(counts: csr_array) -> np.ndarray:
    """PageRank over shared words, relative to the log lengths (Mihalcea and Tarau 2004)."""
    held = counts.sign()
    lengths = np.log(np.maximum(counts.sum(axis=1), 2))
    overlap = (held @ held.T).toarray() / np.add.outer(lengths, lengths)
    np.fill_diagonal(overlap, 0)
    return _pagerank(overlap)


def manifold_ranking(cosines: np.ndarray, documents: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """Each sentence's score, and their order under the diversity penalty (Wan et al. 2007).

    The last row and column of `cosines` are the topic's description, which the scores flow from.
    """
    edges = cosines.copy()
    edges[:-1, :-1][np.equal.outer(documents, documents)] *= SAME_DOCUMENT_WEIGHT
    np.fill_diagonal(edges, 0)
    degrees = np.maximum(edges.sum(axis=1), 1e-12)
    spread = edges / np.sqrt(np.outer(degrees, degrees))
    identity = np.eye(len(edges))
    scores = np.linalg.solve(identity - MANIFOLD_ALPHA * spread, identity[-1])[:-1]

    waiting, order = scores.copy(), []
    for _ in scores:
        order.append(best := int(waiting.argmax()))
        waiting -= DIVERSITY_PENALTY * scores[best] * edges[best, :-1] / degrees[:-1]
        waiting[best] = -np.inf
    return scores, order


def _pagerank(edges: np.ndarray) -> np.ndarray:
    steps = edges / np.maximum(edges.sum(axis=0), 1e-12)
    return np.linalg.solve(np.eye(len(edges)) - DAMPING * steps, np.ones(len(edges)))
