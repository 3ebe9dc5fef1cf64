"""The paper's dictionary (§3.2): unigrams and named entities."""

import numpy as np
from scipy.sparse import hstack

from casum.analysis.terms import Terms, count_matrix, count_terms
from casum.analysis.topic import Topic


def unigrams_and_entities(topic: Topic) -> Terms:
    """A name of several words is one more term: its stems, joined by spaces."""
    language, unigrams = topic.language, count_terms(topic.tokens, least_sentences=1)
    names: dict[str, int] = {}
    rows, columns = [], []
    for row, found in enumerate(language.names(topic.texts)):
        for name in found:
            stems = [stem for stem, _ in language.stem(language.word.findall(name))]
            if len(stems) > 1:
                rows.append(row)
                columns.append(names.setdefault(" ".join(stems), len(names)))
    counts = count_matrix(np.array(rows, int), np.array(columns, int), len(topic.texts), len(names))
    return Terms((*unigrams.names, *names), hstack([unigrams.counts, counts], format="csr"))
