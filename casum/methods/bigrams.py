"""ICSISumm: the whole sentences that cover the most bigrams, each worth its document frequency."""

import dataclasses

import numpy as np

from casum.analysis.terms import count_matrix
from casum.methods.method import Inputs
from casum.methods.pool import best_first, whole_pool
from casum.notices import Kind, Notice
from casum.salience.salience import Salience
from casum.selection.coverage import Offer, cover
from casum.selection.solver import OUT_OF_TIME

MOST_OFFERS = 500


def cover_bigrams(inputs: Inputs) -> Salience:
    topic = inputs.topic
    pool, held = whole_pool(topic), topic.concepts.held
    rows, columns = held.nonzero()
    by_document = count_matrix(topic.sources[rows], columns, topic.sources.max() + 1, held.shape[1])
    frequency = by_document.sign().sum(axis=0)
    # The usual pruning asks for three documents of ten. Of fewer, that would leave too little.
    least = min(3, 1 + by_document.shape[0] // 5)
    weights = np.where(frequency >= least, frequency, 0)

    held, lengths = held[pool.members], topic.lengths[pool.members]
    scores = held @ weights / lengths
    usable = (scores > 0) & (lengths <= inputs.settings.words)
    offers = [
        Offer(i, int(lengths[i]), frozenset(c for c in held[[i]].indices.tolist() if weights[c]))
        for i in best_first(scores)[usable[best_first(scores)]][:MOST_OFFERS].tolist()
    ]
    taken, in_time = (
        cover(offers, weights, inputs.settings.words, inputs.settings.solver_seconds)
        if offers
        else ([], True)
    )
    chosen = [offers[j].sentence for j in taken]
    # Whatever room is left goes to the sentences with the most that is still uncovered.
    uncovered = np.where(held[chosen].sum(axis=0) > 0, 0, frequency)
    salience = pool.salience(
        scores, dict.fromkeys([*chosen, *best_first(held @ uncovered / lengths)])
    )
    notices = () if in_time else (Notice(Kind.SOLVER, OUT_OF_TIME),)
    return dataclasses.replace(salience, notices=notices)
