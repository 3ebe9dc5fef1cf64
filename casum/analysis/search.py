"""The sentences that answer a question: static vectors first, then better and slower models."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from casum.analysis.encoders import Encoders
from casum.analysis.similarity import SYNONYMS, Similarity
from casum.analysis.vectors import unit
from casum.document import Span
from casum.languages.language import Language, QueryForm
from casum.models import ENCODER, FOR_QUESTIONS, RANKER, READER, STATIC

_ENCODED, _RANKED, _READ = 48, 16, 5
"""How many sentences each model sees."""
_CONTEXT = 200  # characters of the sentence before, for the reader
# The reader's margin over "no answer", and failing that, the share of the question's words found.
_MARGINS = (-6.0, 1.0)
_SHARES = (0.35, 0.7)


class Confidence(IntEnum):
    NONE = 0
    DOUBTFUL = 1
    SURE = 2


@dataclass(frozen=True)
class Hit:
    sentence: int
    confidence: Confidence
    answer: Span | None = None
    """The words that answer, as offsets into the sentence, if a model pointed at some."""


@dataclass(frozen=True)
class Found:
    hits: tuple[Hit, ...]
    """The best first."""
    models: tuple[str, ...]

    @property
    def confidence(self) -> Confidence:
        return max(hit.confidence for hit in self.hits[:3])


class Search:
    def __init__(self, similarity: Similarity) -> None:
        self._topic, self._similarity = similarity.topic, similarity
        self._encoded: dict[int, np.ndarray] = {}

    def find(self, question: str, encoders: Encoders, read: bool = True) -> Found:
        """`read` is for a question that a few words can answer."""
        language = self._topic.language
        form = language.query_form(question)
        wanted = FOR_QUESTIONS if read else [ENCODER]
        used = [model for model in wanted if language.has_models and encoders.has(model)]
        shares, key, first_scores = self._by_vectors(question)
        best = self._without_repeats(_top(np.arange(len(shares)), first_scores, _ENCODED))
        # In "Was there cholera after the quake?" the models would settle for the quake.
        scores = 8.0 * (key > 0.9) * (form is QueryForm.YES_OR_NO) * ((key > 0.9).sum() <= _READ)
        if ENCODER in used:
            scores[best] += 10 * self._encode(best, encoders) @ encoders.embed([question])[0]
            best = _top(best, _z(scores[best]) + 0.35 * _z(first_scores[best]), _RANKED)
        best = best[:_RANKED]
        if RANKER in used:
            scores[best] += encoders.rank(question, [self._topic.texts[i] for i in best])
            best = _top(best, scores[best], _RANKED)
        hits = [Hit(i, _level(shares[i], _SHARES)) for i in best.tolist()]
        if READER in used:
            hits[:_READ] = (
                replace(
                    hit, confidence=_weighed(hit, form, shares[hit.sentence], key[hit.sentence])
                )
                for hit in self._read(question, best[:_READ], scores, encoders)
            )
        return Found(tuple(hits), (STATIC, *(model.label for model in used)))

    def _by_vectors(self, question: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each sentence: the share of the question's words that it has, its match to the most
        telling of them, and its score."""
        topic, vectors = self._topic, self._similarity.vectors
        words = topic.language.content_words(question) or topic.language.word.findall(question)
        if not words:
            return np.zeros(len(vectors)), np.zeros(len(vectors)), np.zeros(len(vectors))
        embedded = self._similarity.embed(words)
        found = self._similarity.word_matches(words, embedded)  # words × sentences
        rarity = np.log1p(len(vectors) / (1 + (found >= 0.6).sum(axis=1)))
        weights = rarity * np.sqrt(np.linalg.norm(embedded, axis=1))
        shares = weights @ np.clip((found - 0.15) / 0.85, 0, 1) / max(weights.sum(), 1e-9)
        # What all of a topic's sentences have in common tells none of them apart.
        mean, asked = unit(vectors.mean(axis=0)), unit(embedded.sum(axis=0))
        scores = _z(vectors @ (asked - 0.7 * (asked @ mean) * mean)) + _z(shares)
        # An answer often leaves its subject to the sentence before.
        scores += 0.25 * np.maximum(np.roll(scores, 1), 0) * (topic.positions > 0)
        return shares, found[weights >= 0.8 * weights.max()].max(axis=0), scores

    def _without_repeats(self, sentences: np.ndarray) -> np.ndarray:
        """Each text once, in its latest place."""
        latest: dict[str, int] = {}
        for sentence in sentences.tolist():
            text = self._topic.texts[sentence]
            latest[text] = max(sentence, latest.get(text, 0))
        return np.array(list(latest.values()))

    def _encode(self, sentences: np.ndarray, encoders: Encoders) -> np.ndarray:
        if new := [i for i in sentences.tolist() if i not in self._encoded]:
            vectors = encoders.embed([self._topic.texts[i] for i in new])
            self._encoded.update(zip(new, vectors, strict=True))
        return np.array([self._encoded[i] for i in sentences.tolist()])

    def _read(
        self, question: str, sentences: np.ndarray, scores: np.ndarray, encoders: Encoders
    ) -> list[Hit]:
        """The sentences in a new order, with their answers."""
        texts, positions = self._topic.texts, self._topic.positions
        passages = [
            (f"{texts[i - 1][-_CONTEXT:]} " if positions[i] and i else "", texts[i])
            for i in sentences
        ]
        margins, spans = zip(*encoders.read(question, passages), strict=True)
        order = np.argsort(-(scores[sentences] + 0.5 * np.array(margins)), kind="stable").tolist()
        levels = [_level(margin, _MARGINS) for margin in margins]
        return [
            Hit(int(sentences[at]), levels[at], spans[at] if levels[at] else None) for at in order
        ]


def advice(language: Language, models: Sequence[str]) -> list[str]:
    """What to tell the user if a search had only its first step."""
    if len(models) > 1:
        return []
    if not language.has_models:
        return ["In this language, matching goes by shared stems, and can miss other wordings."]
    return ["Matching went by static word vectors alone. Run casum fetch once for better answers."]


def _weighed(hit: Hit, form: QueryForm, share: float, key: float) -> Confidence:
    """The reader's confidence, for the forms of question that it was not trained on."""
    if form is QueryForm.KEYWORDS:  # finding them is enough
        return max(hit.confidence, _level(share, _SHARES))
    if form is QueryForm.YES_OR_NO:  # it answers "Was there cholera?" from anything
        return max(hit.confidence, Confidence.DOUBTFUL) if key >= SYNONYMS else Confidence.NONE
    return hit.confidence


def _top(sentences: np.ndarray, scores: np.ndarray, most: int) -> np.ndarray:
    return sentences[np.argsort(-scores, kind="stable")[:most]]


def _z(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / (values.std() + 1e-9)


def _level(value: float, thresholds: tuple[float, float]) -> Confidence:
    return Confidence(sum(value > threshold for threshold in thresholds))
