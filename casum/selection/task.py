"""Everything that a selection works from, with the user's choices matched to sentences."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from casum.analysis.analysis import Analysis
from casum.analysis.facts import Facts
from casum.analysis.query import Query
from casum.analysis.topic import Topic
from casum.document import Span
from casum.languages.wording import Cut, Wording
from casum.salience.salience import Salience
from casum.selection.summary import Choices, Place
from casum.settings import Settings

Picks = dict[int, Wording]
"""The chosen sentences, and how each is worded."""


@dataclass(frozen=True, eq=False)
class Task:
    analysis: Analysis
    salience: Salience
    settings: Settings
    choices: Choices

    @property
    def topic(self) -> Topic:
        return self.analysis.topic

    @cached_property
    def excluded(self) -> frozenset[int]:
        return sentences_at(self.topic, self.choices.excluded)

    @cached_property
    def pinned(self) -> frozenset[int]:
        places = (*self.choices.pinned, *self.choices.restored)
        return sentences_at(self.topic, places) - self.excluded

    @cached_property
    def query(self) -> Query:
        return self.analysis.similarity.match(self.settings.query)

    @cached_property
    def answers(self) -> list[int]:
        """The few sentences that match the query best."""
        relevance = self.query.relevance
        close = [i for i in np.flatnonzero(relevance >= 0.5).tolist() if i not in self.excluded]
        return sorted(close, key=lambda i: (-relevance[i], -self.salience.sentences[i]))[:5]

    @property
    def facts(self) -> Facts:
        return self.analysis.facts

    @cached_property
    def word_salience(self) -> dict[str, float]:
        return dict(zip(self.salience.terms, self.salience.words.tolist(), strict=True))

    def is_restored(self, sentence: int, cut: Cut) -> bool:
        if sentence not in self.pinned:
            return False
        name = self.topic.documents[self.topic.sentences[sentence].document].name
        span = self.topic.locate(sentence, cut.span)
        return any(p.document == name and _overlap(p.span, span) for p in self.choices.restored)


def place_of(topic: Topic, index: int) -> Place:
    sentence = topic.sentences[index]
    return Place(topic.documents[sentence.document].name, sentence.span)


def sentences_at(topic: Topic, places: Iterable[Place]) -> frozenset[int]:
    spans: dict[str, list[Span]] = {}
    for place in places:
        spans.setdefault(place.document, []).append(place.span)
    if not spans:
        return frozenset()
    return frozenset(
        index
        for index, sentence in enumerate(topic.sentences)
        for span in spans.get(topic.documents[sentence.document].name, ())
        if _overlap(span, sentence.span)
    )


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
