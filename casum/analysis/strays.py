"""Documents that came with a story and are no part of it, such as a page's banner or forecast."""

import numpy as np

from casum.analysis.similarity import Similarity
from casum.analysis.vectors import unit

_LONGEST = 120  # words
_UNRELATED = 0.2


def find_strays(similarity: Similarity) -> frozenset[int]:
    """Those that are far shorter than the reports, and share neither meaning nor a name with any.
    Where most documents are like that, they are separate items and not strays."""
    topic = similarity.topic
    if not topic.genre.is_story or not topic.language.has_models:
        return frozenset()
    lengths = np.add.reduceat(topic.lengths, topic.starts[:-1])
    is_short = lengths <= min(_LONGEST, lengths.max() / 4)
    if not is_short.any() or lengths[is_short].sum() > lengths.sum() / 4:
        return frozenset()
    vectors = unit(np.add.reduceat(similarity.vectors, topic.starts[:-1]))
    is_far = (vectors[is_short] @ vectors[~is_short].T).max(axis=1) < _UNRELATED
    tokens = topic.tokens
    is_name = np.array([word in topic.names for word in tokens.spellings])
    owners = topic.document_indices[tokens.rows]
    is_known = is_name & (np.bincount(tokens.spelled, ~is_short[owners], len(is_name)) > 1)
    linked = set(owners[is_known[tokens.spelled]].tolist())
    return frozenset(
        document
        for document in np.flatnonzero(is_short)[is_far].tolist()
        if document not in linked and topic.languages[document] is topic.language
    )
