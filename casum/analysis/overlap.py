"""Similarity by shared stems."""

import functools
import re
from collections.abc import Collection

import numpy as np

from casum.analysis.query import Query, match_query
from casum.analysis.similarity import Similarity
from casum.analysis.topic import Topic

_MOST_COMPARED = 200
_NAME_OR_WORD = re.compile(r"(?:[A-Z][\w-]* (?=[A-Z]))*\S+")
_CONFIRMED_SHARE = 0.7
_SAME_FACT = 0.6
_SAME_FACT_IF_LIKELY = 0.35
_RARE_NUMBER = 3  # sentences
# More undated reports than this may span months, and their openings share only the background.
_FEW_DOCUMENTS = 4


class StemOverlap(Similarity):
    def __init__(self, topic: Topic) -> None:
        super().__init__(topic)
        self._content = functools.cache(lambda sentence: topic.tokens.content(sentence))

    def said_elsewhere(self, sentence: int) -> list[int]:
        content, own = self._content(sentence), self._things(sentence)
        stems = self._shared(sentence, content)
        near = np.flatnonzero(stems >= max(2, len(content) / 4))
        closeness = stems[near] / np.sqrt(self.topic.lengths[near])
        likeness = {
            other: _likeness(own, self._things(other))
            for other in near[np.argsort(-closeness, kind="stable")[:_MOST_COMPARED]].tolist()
        }
        return sorted(filter(likeness.get, likeness), key=lambda other: -likeness[other])

    def confirms(self, sentence: int, wording: str) -> bool:
        index = self.topic.tokens.stems
        stems = {s: index[s] for s in self.topic.language.content_stems(wording) if s in index}
        numbers = [stems[stem] for stem in stems if stem[0].isdigit()]
        enough = self._shared(sentence, stems.values()) >= _CONFIRMED_SHARE * max(len(stems), 1)
        return bool((enough & (self._shared(sentence, numbers) == len(numbers))).any())

    def repeats(self, one: int, other: int, same_event: bool = False) -> bool:
        first, second, factual = (
            self._content(one),
            self._content(other),
            not self.topic.genre.subjective,
        )
        shared, smaller = len(first & second), min(len(first), len(second))
        retells = factual and same_event
        if shared == smaller > 1 or (shared >= 3 and (retells or shared >= _SAME_FACT * smaller)):
            return True
        is_near = factual and shared >= max(4, _SAME_FACT_IF_LIKELY * smaller)
        return is_near and _are_likely_one(self.topic, one, other)

    def match(self, query: str) -> Query:
        return match_query(self.topic, query)

    def _shared(self, sentence: int, stems: Collection[int]) -> np.ndarray:
        """How many of `stems` each sentence holds; 0 for those of the same source."""
        topic = self.topic
        shared = np.zeros(len(topic.sentences), int)
        for stem in stems:
            shared[topic.tokens.holders(stem)] += 1
        shared[topic.sources == topic.sources[sentence]] = 0
        return shared

    def _things(self, sentence: int) -> set[frozenset[str]]:
        """Each content word's stems. A name is one thing, or sharing it would pass for a fact."""
        text = self.topic.texts[sentence]
        parts = text.split() if text.isupper() else _NAME_OR_WORD.findall(text)
        return {frozenset(self.topic.language.content_stems(p)) for p in parts} - {frozenset()}


def _likeness(one: set[frozenset[str]], other: set[frozenset[str]]) -> float:
    """The share of their things that two sentences have in common, or 0 if it is too small."""
    pairs = [(a, b) for a in one for b in other if a & b]
    shared = min(len({a for a, _ in pairs}), len({b for _, b in pairs}))
    share = shared / max(len(one) * len(other), 1) ** 0.5
    # Long sentences can tell one fact in five shared words and still differ in most others.
    return share if shared >= 2 and share >= (0.28 if shared >= 5 else 0.4) else 0


def _are_likely_one(topic: Topic, one: int, other: int) -> bool:
    """Whether two reports open with them on the same day, or give the same rare number in them."""
    first, second = topic.sentences[one], topic.sentences[other]
    if first.document == second.document:
        return False
    days = {topic.documents[sentence.document].date for sentence in (first, second)}
    is_one_day = len(topic.documents) <= _FEW_DOCUMENTS if None in days else len(days) == 1
    if is_one_day and first.position == second.position == 0:
        return True
    tokens = topic.tokens
    return any(
        tokens.names[stem][0].isdigit() and len(tokens.holders(stem)) <= _RARE_NUMBER
        for stem in tokens.content(one) & tokens.content(other)
    )
