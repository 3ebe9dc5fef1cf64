"""What a query asks of a summary."""

from dataclasses import dataclass

import numpy as np

from casum.analysis.encoders import Encoders
from casum.analysis.figures import Figures
from casum.analysis.search import Confidence, Found, Hit, Search
from casum.spans import overlap

_MOST_PARTS = 8
_ANSWERS = 3
_BROAD = 0.1
"""A brief mostly names what the topic is about anyway, so it steers attention only a little."""


@dataclass(frozen=True, eq=False)
class Query:
    relevance: np.ndarray
    """How well each sentence matches, from 0 to 1."""
    answers: tuple[int, ...] = ()
    """To a narrow question, the best first."""
    parts: tuple[tuple[int, ...], ...] = ()
    """For each part of a broad brief, the sentences that speak to it, the best first."""
    unmatched: tuple[str, ...] = ()
    """The parts that none does."""
    confidence: Confidence = Confidence.NONE
    models: tuple[str, ...] = ()


def match_query(text: str, search: Search, figures: Figures, encoders: Encoders) -> Query:
    topic = figures.topic
    relevance = np.zeros(len(topic.sentences))
    parts = topic.language.query_parts(text)[:_MOST_PARTS] or [text]
    if len(parts) == 1:
        found = search.find(parts[0], encoders)
        hits = latest_first(found, figures) if found.confidence else ()
        ranked = [hit.sentence for hit in hits]
        relevance[ranked] = 1 / np.arange(1, len(ranked) + 1)
        answers = tuple(ranked[:_ANSWERS])
        return Query(relevance, answers, confidence=found.confidence, models=found.models)
    each = {part: search.find(part, encoders, read=False) for part in parts}
    matched = [tuple(hit.sentence for hit in f.hits) for f in each.values() if f.confidence]
    for sentences in matched:
        relevance[list(sentences)] = _BROAD
    return Query(
        relevance,
        parts=tuple(matched),
        unmatched=tuple(part for part, found in each.items() if not found.confidence),
        confidence=Confidence.SURE if matched else Confidence.NONE,
        models=each[parts[0]].models,
    )


def latest_first(found: Found, figures: Figures) -> tuple[Hit, ...]:
    """If the best answer is a figure that was revised: the latest, and then the earlier ones."""
    best, history = found.hits[0], []
    for mention in figures.mentions(best.sentence):
        if best.answer is None or overlap(best.answer, mention.quantity.span):
            latest = next(iter(figures.updates(mention)), mention)
            earlier = [m for m in figures.differing(latest) if latest in figures.updates(m)]
            if earlier:
                history = [
                    Hit(m.sentence, best.confidence, m.quantity.span)
                    for m in (latest, *earlier[:2])
                ]
                break
    merged = {hit.sentence: hit for hit in reversed((*history, *found.hits))}
    return tuple(merged[i] for i in dict.fromkeys(hit.sentence for hit in (*history, *found.hits)))
