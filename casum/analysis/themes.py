"""Themes with counts that can be repeated: a key sentence, and only those that make its point.

Clustering everything gives counts that are half wrong. So the sentence with the most close
neighbours becomes a key, those neighbours are its theme, and what is left is searched again.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.sparse import csr_array, vstack

from casum.analysis.encoders import Encoders
from casum.analysis.sentiment import Sentiment
from casum.analysis.similarity import Similarity
from casum.analysis.vectors import unit
from casum.models import ENCODER, JUDGE, STATIC, Model

Side = Literal["praise", "complaint"]

_MOST_KEYS = 1200
_MOST_ENCODED = 600
"""Sentences. With more, the models would take minutes."""
_MOST_JUDGED = 40  # of a theme's sentences
_KEY_WORDS = (4, 35)
# The cosine with a key from which a sentence makes its point: by static vectors, with the
# encoder's too, and where a judge will then confirm it.
_CLOSE, _CLOSE_ENCODED, _CLOSE_JUDGED = 0.4, 0.32, 0.25
_FACTUAL_MARGIN = 0.05
_CONTRADICTED = 0.4
_DECIDED = 0.1
"""The polarity from which a sentence or a theme takes a side."""
_COMPLAINTS_SHARE = 0.4
_EVERYWHERE = 0.25  # of the sentences
_ENCODER_SHARE = 0.6


@dataclass(frozen=True)
class Theme:
    sentences: tuple[int, ...]
    """Its key, and then the others from the closest down."""
    support: int
    """How many sources they are from."""
    side: Side | None = None


@dataclass(frozen=True)
class Themes:
    themes: tuple[Theme, ...]
    """In order of support."""
    models: tuple[str, ...]
    could_use_models: bool
    """The topic is small enough for them, whether or not they are on this machine."""


class ThemeFinder:
    def __init__(
        self,
        similarity: Similarity,
        sentiment: Sentiment,
        can_be_key: Callable[[int], bool],
        encoders: Encoders | None,
    ) -> None:
        """Without `encoders`, it uses static vectors alone."""
        self._topic, self._similarity, self._sentiment = similarity.topic, similarity, sentiment
        self._can_be_key, self._encoders = can_be_key, encoders
        self._is_small = (
            len(self._topic.sentences) <= _MOST_ENCODED and self._topic.language.has_models
        )
        self._used = [model for model in (ENCODER, JUDGE) if self._may_use(model)]

    def find(self, count: int) -> Themes:
        free = self._telling > 0
        found: list[Theme] = []
        for side in self._sides(count):
            if theme := self._next(free, side) or (side and self._next(free, None)):
                free[list(theme.sentences)] = False
                found.append(theme)
        found.sort(key=lambda theme: -theme.support)
        return Themes(
            tuple(found), (STATIC, *(model.label for model in self._used)), self._is_small
        )

    def _may_use(self, model: Model) -> bool:
        topic = self._topic
        is_needed = model is ENCODER or (topic.genre.subjective and self._sentiment.rated is None)
        return bool(self._encoders and self._is_small and is_needed and self._encoders.has(model))

    def _sides(self, count: int) -> Iterator[int]:
        """The side that each theme in turn must take, or 0. Complaints are heard however few."""
        if self._topic.genre.subjective and self._sentiment.rated is not None:
            complaints = int(_COMPLAINTS_SHARE * count + 0.5)
            yield from [-1] * complaints + [0] * (count - complaints)
        else:
            yield from [0] * count

    @cached_property
    def _weights(self) -> np.ndarray:
        """For each word in the topic: 0 if it is a stop word, a bare verdict, or everywhere, as
        the product's name is."""
        topic, tokens = self._topic, self._topic.tokens
        telling = ~tokens.is_stop[tokens.ids]
        if topic.genre.subjective:
            spread = np.bincount(tokens.counts.indices, minlength=len(tokens.stems))
            is_everywhere = spread > max(_EVERYWHERE * len(topic.sentences), 8)
            is_empty = is_everywhere | self._sentiment.is_product
            telling &= ~self._sentiment.is_verdict[tokens.spelled] & ~is_empty[tokens.ids]
        return telling.astype(np.float32)

    @cached_property
    def _telling(self) -> np.ndarray:
        """How many words of each sentence say something."""
        return np.bincount(self._topic.tokens.rows, self._weights, len(self._topic.sentences))

    @cached_property
    def _vectors(self) -> np.ndarray:
        tokens = self._topic.tokens
        shape = (len(self._topic.sentences), len(tokens.spellings))
        counts = csr_array((self._weights, tokens.spelled, tokens.starts), shape)
        vectors = _centred(unit(counts @ self._similarity.embedded))
        if self._encoders and ENCODER in self._used:
            encoded = _centred(self._encoders.embed(self._topic.texts))
            return np.hstack([vectors * (1 - _ENCODER_SHARE) ** 0.5, encoded * _ENCODER_SHARE**0.5])
        return vectors

    @cached_property
    def _stances(self) -> np.ndarray:
        """Each sentence's side, or 0. A kind word in an angry review takes neither."""
        if not self._topic.genre.subjective:
            return np.zeros(len(self._topic.sentences), int)
        polarity, rated = self._sentiment.polarity, self._sentiment.rated
        own = np.sign(polarity).astype(int) * (abs(polarity) >= _DECIDED)
        if rated is None:
            return own
        # A rating is a verdict on the whole review, so on its only sentence if it has one.
        is_whole = (np.diff(self._topic.starts) == 1)[self._topic.document_indices] & (rated != 0)
        return np.where(is_whole, rated, own * (own * rated >= 0))

    @cached_property
    def _keys(self) -> np.ndarray:
        """The sentences that might be keys: an even sample of each side, if there are many."""
        topic, (fewest, most) = self._topic, _KEY_WORDS
        fit = (self._telling >= 2) & (topic.lengths <= most + 15 * topic.genre.has_lead)
        fit &= (topic.lengths >= fewest) | topic.genre.fragments
        # Exports cut long reviews off in mid-sentence.
        is_finished = np.array([not text[-1].isalnum() for text in topic.texts])
        fit &= is_finished | (is_finished.mean() < 0.85)
        sides = (np.flatnonzero(fit & ((self._stances < 0) == each)) for each in (True, False))
        return np.sort(np.concatenate([s[:: 1 + 2 * len(s) // _MOST_KEYS] for s in sides]))

    @cached_property
    def _neighbours(self) -> csr_array:
        """[keys, sentences]: the cosines that are high enough, between sentences of one side."""
        factual = not self._topic.genre.subjective
        close = _CLOSE_ENCODED if ENCODER in self._used else _CLOSE
        close = _CLOSE_JUDGED if JUDGE in self._used else close + _FACTUAL_MARGIN * factual
        rows = [csr_array((0, len(self._vectors)), dtype=np.float32)]
        for start in range(0, len(self._keys), 100):
            keys = self._keys[start : start + 100]
            cosines = self._vectors[keys] @ self._vectors.T
            if self._sentiment.rated is not None and not factual:
                cosines *= self._stances[keys, None] * self._stances > 0
            elif JUDGE not in self._used:
                cosines *= self._stances[keys, None] * self._stances >= 0
            rows.append(csr_array(np.where(cosines >= close, cosines, 0)))
        return vstack(rows, "csr")

    def _next(self, free: np.ndarray, side: int | None) -> Theme | None:
        keys, sources = self._keys, self._topic.sources
        worth = (self._neighbours @ free.astype(np.float32)) * free[keys]
        worth *= (self._stances[keys] == side) if side else 1
        if self._sentiment.rated is not None:  # a key says plainly which side it takes
            worth *= np.sqrt(abs(self._sentiment.polarity[keys]) + 0.01)
        for row in np.argsort(-worth, kind="stable")[:60].tolist():
            if worth[row] <= 0 or not self._can_be_key(key := int(keys[row])):
                continue
            near = self._neighbours[[row]]
            others = near.indices[np.argsort(-near.data, kind="stable")]
            members = self._agreeing(key, [i for i in others.tolist() if free[i] and i != key])
            support = self._topic.count_sources(members)
            if support > 1 or sources.max() < 3:
                return Theme(tuple(members), support, self._side_of(members))
        return None

    def _agreeing(self, key: int, others: list[int]) -> list[int]:
        """The key, and those that don't contradict it."""
        if not (self._encoders and JUDGE in self._used and others):
            return [key, *others]
        texts, others = self._topic.texts, others[:_MOST_JUDGED]
        chances = self._encoders.entail([(texts[i], texts[key]) for i in others])
        closeness = self._vectors[others] @ self._vectors[key] + 0.3 * chances[:, 1]
        agree = (chances[:, 0] < _CONTRADICTED) & (closeness >= _CLOSE_ENCODED)
        return [key, *np.array(others)[agree].tolist()]

    def _side_of(self, members: list[int]) -> Side | None:
        stances = self._stances[members]
        if abs(stances.mean()) < 0.5 or stances[0] * stances.mean() <= 0:
            return None
        # That happy buyers say "it runs large" does not make it praise.
        worded = np.median(self._sentiment.by_words[members])
        if self._sentiment.rated is not None and stances[0] > 0 and worded < _DECIDED:
            return None
        return "praise" if stances[0] > 0 else "complaint"


def _centred(vectors: np.ndarray) -> np.ndarray:
    """Without what all have in common, or every theme would be the topic's name."""
    mean = unit(vectors.mean(axis=0))
    share = min(len(vectors) / 40, 1)  # of a few, the mean is each one's own meaning
    return unit(vectors - share * np.outer(vectors @ mean, mean))
