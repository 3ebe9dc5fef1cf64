"""A query, matched to a topic's words."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from casum.analysis.topic import Topic
from casum.languages.english.stems import content_stems

# These say how to answer, not what about.
_INSTRUCTIONS = frozenset(
    content_stems(
        "describe discuss explain identify include list happen occur proceed note provide "
        "summarise summarize outline mention"
    )
)
# What stemming can't join, and questions often turn on.
_ALIKE = [
    frozenset(content_stems(words))
    for words in (
        "die dead death kill toll fatalities",
        "injure injury wound hurt",
        "child children",
        "man men",
        "woman women",
    )
]


@dataclass(frozen=True)
class Keyword:
    stems: frozenset[str]
    weight: float
    is_rare: bool
    """Not a word of the topic as a whole, so that it is what the query asks about."""


@dataclass(frozen=True, eq=False)
class Query:
    keywords: tuple[Keyword, ...]
    """Only those that the topic holds."""
    relevance: np.ndarray
    """How well each sentence matches, from 0 to 1."""
    answered: float
    """The share of it that the best sentence holds: little, if it asks about many things."""

    def match(self, stems: Collection[str]) -> float:
        return sum(k.weight for k in self.keywords if not k.stems.isdisjoint(stems))


def match_query(topic: Topic, text: str) -> Query:
    tokens, size = topic.tokens, len(topic.sentences)
    asked = sorted({_unaccented(stem) for stem in content_stems(text)})
    asked = [stem for stem in asked if stem not in _INSTRUCTIONS] or asked
    spellings: dict[str, set[str]] = {}
    for stem in tokens.stems if asked else ():
        spellings.setdefault(_unaccented(stem), set()).add(stem)
    groups = dict.fromkeys(next((g for g in _ALIKE if s in g), frozenset([s])) for s in asked)
    keywords, relevance = [], np.zeros(size)
    for group in groups:
        if stems := frozenset(stem for plain in group for stem in spellings.get(plain, ())):
            holders = np.unique(np.concatenate([tokens.holders(tokens.stems[s]) for s in stems]))
            is_rare = not any(map(topic.is_common, stems))
            # Or "after the Haiti earthquake" would outvote "was there cholera".
            weight = float(np.log1p(size / len(holders))) * (1 if is_rare else 0.3)
            keywords.append(Keyword(stems, weight, is_rare))
            relevance[holders] += weight
    best, whole = float(relevance.max()), sum(keyword.weight for keyword in keywords)
    return Query(tuple(keywords), relevance / (best or 1), best / (whole or 1))


def _unaccented(stem: str) -> str:
    if stem.isascii():
        return stem
    return "".join(c for c in unicodedata.normalize("NFD", stem) if not unicodedata.combining(c))
