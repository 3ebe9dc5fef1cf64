"""Facts: the sentences that say one thing, its support, and its latest telling."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

import numpy as np

from casum.analysis.figures import Figures
from casum.analysis.reversals import Reversals
from casum.analysis.similarity import RELATED, Similarity
from casum.languages.language import Language

_MOST_COMPARED = 30
_VERSION = 0.8
"""The cosine from which one source's two sentences are versions of one."""
# How much of one sentence another must cover.
_REPEATED, _REPEATED_IF_LIKELY, _RETOLD, _CONFIRMED = 0.65, 0.4, 0.8, 0.75
_FEW = 4


class Facts:
    def __init__(self, similarity: Similarity) -> None:
        self.topic, self.figures = similarity.topic, Figures(similarity)
        self._similarity, self.reversals = similarity, Reversals(similarity)
        # Each sentence is compared with dozens of others.
        self._values, self._numbers = cache(self._find_values), cache(self._find_numbers)
        self.repeats, self.is_retold_since = cache(self._repeats), cache(self._is_retold_since)

    def said_elsewhere(self, sentence: int) -> list[int]:
        """The sentences of other sources that say much the same, the closest first."""
        coverage = self._similarity.coverage
        shares = {
            other: min(coverage(sentence, other), coverage(other, sentence))
            for other in self._elsewhere(sentence)
        }
        close = (other for other, share in shares.items() if share >= _REPEATED_IF_LIKELY)
        return sorted(close, key=lambda other: -shares[other])

    def confirms(self, sentence: int, wording: str) -> bool:
        """Whether another source says all that this wording does, with the same numbers."""
        words = self.topic.language.content_words(wording)
        numbers = {stem for stem in self.topic.language.content_stems(wording) if stem[0].isdigit()}
        return any(
            self._similarity.coverage(words, other) >= _CONFIRMED
            and numbers <= self._numbers(other)
            for other in self._elsewhere(sentence)
        )

    def retellings(self, sentence: int) -> list[int]:
        """The other sentences that repeat it, whatever their source."""
        others = np.arange(len(self.topic.sentences)) != sentence
        nearest = self._similarity.nearest(sentence, others, most=None)
        return [other for other in nearest if self.repeats(sentence, other)]

    def _is_retold_since(self, sentence: int, day: int) -> bool:
        nearest = self._similarity.nearest(sentence, self.topic.days >= day, _FEW * 2)
        return any(self.repeats(sentence, other) for other in nearest)

    def was_told(self, sentence: int, before: int) -> bool:
        """Whether a document dated before that day says all that it does, numbers included. In a
        series, where one changed word is news, it must have the very same words."""
        topic = self.topic
        if not before:
            return False
        numbers = self._numbers(sentence)
        earlier = (topic.days > 0) & (topic.days < before)
        if topic.genre.in_issues:
            last = earlier & (topic.days == topic.days[earlier].max(initial=0))
            said = topic.tokens.of(sentence).tolist()
            return any(
                topic.tokens.of(i).tolist() == said
                for i in self._similarity.nearest(sentence, last, 3)
            )
        return any(
            self._similarity.coverage(sentence, other) >= _CONFIRMED
            and numbers <= self._numbers(other)
            and not self.reversals.are_opposite(sentence, other)
            for other in self._similarity.nearest(sentence, earlier, 8)
        )

    def related_pairs(self, sentences: Sequence[int]) -> Iterator[tuple[int, int]]:
        """The only pairs among `sentences` for which `repeats` can hold."""
        vectors = self._similarity.vectors[list(sentences)]
        for one, other in np.argwhere(np.triu(vectors @ vectors.T >= RELATED, 1)).tolist():
            yield sentences[one], sentences[other]

    def _repeats(self, one: int, other: int, same_event: bool = False) -> bool:
        """Whether a reader of one would learn little from the other. `same_event` says that they
        have the same subject and verb."""
        if self._similarity.cosine(one, other) < RELATED or self._count_differently(one, other):
            return False
        topic, coverage = self.topic, self._similarity.coverage
        if self.reversals.are_opposite(one, other):
            return False
        if topic.positions[one] == topic.positions[other] == 0 and self._retell(one, other):
            return True
        share = max(coverage(one, other), coverage(other, one))
        if share >= RELATED and self._share_a_figure(one, other):
            return True
        if share < _REPEATED_IF_LIKELY or topic.genre.subjective:
            return share >= _RETOLD  # a few words more may be another point of view
        # A later day's news recalls the story so far, and is no repeat for that.
        least = _REPEATED if topic.days[one] == topic.days[other] else _RETOLD
        return (
            share >= least
            or same_event
            or (share >= 0.5 and bool(self._values(one) & self._values(other)))
        )

    def is_same_story(self, one: int, other: int) -> bool:
        """Whether the documents of two sentences report one happening, so that either's opening
        can introduce both."""
        topic = self.topic
        if topic.sources[one] == topic.sources[other]:
            return True
        if topic.genre.own_subjects or topic.is_later(one, other) or topic.is_later(other, one):
            return False
        first, second = topic.neighbours(one), topic.neighbours(other)
        if self._similarity.cosine(first[0], second[0]) >= RELATED:
            return True
        # A story may open with an anecdote, but then so much else is the same.
        vectors = self._similarity.vectors
        a, b = (vectors[each.start : each.stop][:20].sum(axis=0) for each in (first, second))
        return bool(a @ b >= 0.7 * np.linalg.norm(a) * np.linalg.norm(b))

    def same_story(self, document: int) -> list[int]:
        """The other documents that report what this one does, the closest first."""
        topic, first = self.topic, int(self.topic.starts[document])
        openings = topic.starts[:-1][topic.positions[topic.starts[:-1]] == 0]
        cosines = self._similarity.vectors[openings] @ self._similarity.vectors[first]
        return [
            topic.sentences[other].document
            for other in openings[np.argsort(-cosines, kind="stable")[:_MOST_COMPARED]].tolist()
            if other != first and (self.is_same_story(first, other) or self.repeats(first, other))
        ]

    def full_names(self, name: str, sentence: int) -> tuple[int, ...]:
        """The earlier sentences that give in full a name that stands alone in this one: those of
        its own document, or if that has not used it yet, those of others. A name whose first use
        is bare, as "Haiti" is, has none."""
        topic, tokens = self.topic, self.topic.tokens
        [(stem, _)] = topic.language.stem([name])
        holders = tokens.holders(tokens.stems[stem]).tolist() if stem in tokens.stems else []
        users = [i for i in holders if i != sentence and name in topic.texts[i]]
        document = topic.neighbours(sentence)
        own = [i for i in users if document[0] <= i < sentence]
        users = own or [i for i in users if i not in document and not topic.is_later(i, sentence)]
        full = [i for i in users[:50] if _gives_in_full(topic.texts[i], name, topic.language)]
        return tuple(full) if full[:1] == users[:1] else ()

    @cached_property
    def is_one_story(self) -> bool:
        return all(self.is_same_story(0, start) for start in self.topic.starts[1:-1][:200].tolist())

    def versions(self, sentence: int) -> list[int]:
        """The sentence as its source's other documents have it: reprints, or a series' issues."""
        topic = self.topic
        if topic.sources.max() + 1 >= len(topic.documents):
            return []
        own = topic.document_indices == topic.document_indices[sentence]
        reprinted = np.flatnonzero((topic.sources == topic.sources[sentence]) & ~own)
        cosines = self._similarity.vectors[reprinted] @ self._similarity.vectors[sentence]
        best: dict[int, int] = {}
        for at in np.argsort(cosines, kind="stable")[np.sort(cosines) >= _VERSION].tolist():
            best[topic.sentences[reprinted[at]].document] = int(reprinted[at])
        return sorted(best.values())

    def is_superseded(self, sentence: int) -> bool:
        """Whether its own source has since put it differently."""
        content = self.topic.tokens.content
        return any(
            self.topic.is_later(version, sentence)
            and (self.topic.genre.in_issues or content(sentence) - content(version))
            and (self.topic.genre.in_issues or content(version) - content(sentence))
            for version in self.versions(sentence)
        )

    def changes(self, sentence: int) -> int:
        """How often its source has reworded it. A change of figure counts three times."""
        tellings = [sentence, *self.versions(sentence)]
        figures = {tuple(m.quantity.value for m in self.figures.mentions(i)) for i in tellings}
        return len(set(map(self.topic.tokens.content, tellings))) - 1 + 2 * (len(figures) - 1)

    def _elsewhere(self, sentence: int) -> list[int]:
        sources = self.topic.sources
        return self._similarity.nearest(sentence, sources != sources[sentence], _MOST_COMPARED)

    def _retell(self, one: int, other: int) -> bool:
        """Whether two openings give the same news. Of many undated documents, those may span
        months and share only the background."""
        few = len(self.topic.documents) <= _FEW
        least = (RELATED if few else 0.5) if self.topic.days[one] else (0.6 if few else 0.7)
        close = self._similarity.cosine(one, other) >= least
        return close and self.topic.genre.has_lead and self.is_same_story(one, other)

    def _count_differently(self, one: int, other: int) -> bool:
        """Whether each has a figure that the other lacks, as two prices for two products."""
        first, second = self._values(one), self._values(other)
        if self.topic.days[one] != self.topic.days[other]:  # "stage 13" and "stage 15" too
            a, b = self._numbers(one), self._numbers(other)
            if a - b and b - a and (not first & second or (first - second and second - first)):
                return True
        return bool(first and second) and first.isdisjoint(second)

    def _share_a_figure(self, one: int, other: int) -> bool:
        """Whether two documents give in them a number that hardly any other sentence has."""
        tokens = self.topic.tokens
        if one in self.topic.neighbours(other) or not self._values(one) & self._values(other):
            return False
        shared = self._numbers(one) & self._numbers(other)
        return any(len(tokens.holders(tokens.stems[number])) <= _FEW for number in shared)

    def _find_values(self, sentence: int) -> set[float]:
        return {mention.quantity.value for mention in self.figures.mentions(sentence)}

    def _find_numbers(self, sentence: int) -> set[str]:
        stems = (self.topic.tokens.names[stem] for stem in self.topic.tokens.content(sentence))
        return {stem for stem in stems if stem[0].isdigit()}


def _gives_in_full(text: str, name: str, language: Language) -> bool:
    """Whether a given name comes just before the name, and no more of a name after it."""
    before, _, after = text.partition(f" {name}")
    given = before.rpartition(" ")[2].removesuffix(".")
    runs_on = after[:1] == " " and after[1:2].isupper()
    is_given = given[:1].isupper() and given.replace("-", "").isalpha() and before != text
    return is_given and not runs_on and (len(given) == 1 or bool(language.content_words(given)))
