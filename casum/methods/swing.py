"""SWING (Ng et al. 2012): sentences scored by support vector regression, and chosen by MMR."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from casum.analysis.terms import count_matrix
from casum.analysis.topic import Topic
from casum.errors import InputError
from casum.methods.method import HeldOut
from casum.methods.pool import whole_pool

UNIGRAM_SHARE = 0.3
LONG_SENTENCE = 10
TUBE = 0.1
"""The regression's ε, in standard deviations of the targets."""
COST = 1.0


def swing(held_out: HeldOut) -> tuple[str, bool]:
    topic, examples = held_out.analysis.topic, held_out.examples
    if not examples:
        raise InputError(
            "It learns from other topics' references. Give a folder of two or more topics."
        )
    topics = [topic, *(example.topic for example in examples)]
    categories = [held_out.category, *(example.category for example in examples)]
    tables = [generic_features(each) for each in topics]
    if all(categories):
        tables = list(
            map(np.hstack, zip(tables, category_features(topics, categories), strict=True))
        )
    scores = regress(
        np.vstack(tables[1:]), np.concatenate([e.targets for e in examples]), tables[0]
    )
    if not (chosen := _mmr(topic, scores, held_out.settings.words)):
        raise InputError(f"No sentence fits in a length of {held_out.settings.words}.")
    return "\n".join(topic.texts[i] for i in sorted(chosen)), True


def generic_features(topic: Topic) -> np.ndarray:
    """For each sentence: its words' and pairs' document frequency, its position, and its length."""
    unigrams, bigrams = _content_counts(topic), topic.concepts.held
    frequency = UNIGRAM_SHARE * (unigrams @ _documents_with(topic, unigrams))
    frequency += (1 - UNIGRAM_SHARE) * (bigrams @ _documents_with(topic, bigrams))
    position = 1 - topic.positions / np.diff(topic.starts)[topic.document_indices]
    per_word = frequency / topic.lengths / len(topic.documents)
    return np.column_stack([per_word, position, topic.lengths >= LONG_SENTENCE])


def category_features(topics: Sequence[Topic], categories: Sequence[str]) -> list[np.ndarray]:
    """For each topic's sentences: how usual their words are in its category (CRS), and how much
    more so than in the other categories (CKLD). Both come from documents, not references."""
    counts = [_content_counts(topic) for topic in topics]

    def totals(members: list[int], by_topic: list[np.ndarray], stems: list[str]) -> np.ndarray:
        total: Counter[str] = Counter()
        for i in members:
            total.update(dict(zip(topics[i].tokens.names, by_topic[i].tolist(), strict=True)))
        return np.array([total[stem] for stem in stems], float)

    uses = [each.sum(axis=0) for each in counts]
    documents = list(map(_documents_with, topics, counts))
    features = []
    for topic, category, own in zip(topics, categories, counts, strict=True):
        inside = [i for i, other in enumerate(categories) if other == category]
        outside = [i for i, other in enumerate(categories) if other != category]
        stems = topic.tokens.names
        in_topics = totals(inside, [np.sign(each) for each in uses], stems) / len(inside)
        in_documents = totals(inside, documents, stems) / sum(
            len(topics[i].documents) for i in inside
        )
        here, elsewhere = (
            (totals(members, uses, stems) + 1) / (sum(uses[i].sum() for i in members) + len(stems))
            for members in (inside, outside)
        )
        by_word = np.column_stack(
            [0.7 * in_topics + 0.3 * in_documents, here * np.log(here / elsewhere)]
        )
        features.append(own @ by_word / topic.lengths[:, None])
    return features


def regress(features: np.ndarray, targets: np.ndarray, unseen: np.ndarray) -> np.ndarray:
    """Predictions for `unseen`, by linear support vector regression with a squared loss:

    min ½‖w‖² + C·Σ max(0, |y − w·x − b| − ε)², on standardised features and targets.
    """
    centre, spread, unit = features.mean(axis=0), features.std(axis=0), targets.std() or 1
    spread[spread < 1e-12] = 1
    x, y = (features - centre) / spread, targets / unit

    def cost(weights: np.ndarray) -> tuple[float, np.ndarray]:
        w, error = weights[:-1], x @ weights[:-1] + weights[-1] - y
        excess = error - error.clip(-TUBE, TUBE)
        slope = np.append(w + 2 * COST * x.T @ excess, 2 * COST * excess.sum())
        return w @ w / 2 + COST * excess @ excess, slope

    best = minimize(cost, np.zeros(x.shape[1] + 1), jac=True, method="L-BFGS-B").x
    return ((unseen - centre) / spread @ best[:-1] + best[-1]) * unit


def _mmr(topic: Topic, scores: np.ndarray, budget: int) -> list[int]:
    """In turn, the best score less the share of a sentence's pairs of words already printed."""
    held, chosen = topic.concepts.held, []
    waiting, printed = whole_pool(topic).members, np.zeros(held.shape[1])
    while len(waiting := waiting[topic.lengths[waiting] <= budget]):
        marginal = scores - held @ printed / topic.lengths
        chosen.append(best := int(waiting[marginal[waiting].argmax()]))
        printed[held[[best]].indices] = 1
        waiting, budget = waiting[waiting != best], budget - topic.lengths[best]
    return chosen


def _content_counts(topic: Topic) -> csr_array:
    return csr_array(topic.tokens.counts * ~topic.tokens.is_stop)


def _documents_with(topic: Topic, counts: csr_array) -> np.ndarray:
    """How many documents hold each column's term."""
    rows, columns = counts.nonzero()
    size = len(topic.documents), counts.shape[1]
    return count_matrix(topic.document_indices[rows], columns, *size).sign().sum(axis=0)
