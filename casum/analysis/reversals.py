"""What takes a statement back or settles it: a denial, a decision, or a later report."""

from functools import cache

import numpy as np

from casum.analysis.similarity import RELATED, Similarity, closest
from casum.languages.language import Denial

_SAME_MATTER = 0.5
_SAME_EXCHANGE = 8  # sentences


class Reversals:
    def __init__(self, similarity: Similarity) -> None:
        self.topic, self._similarity = similarity.topic, similarity
        self._denial, self.denials = cache(self._find_denial), cache(self._denials)

    def _denials(self, sentence: int) -> list[int]:
        """Sentences that take this one back: further on in its document, or in a later one."""
        topic = self.topic
        document, cosines = topic.neighbours(sentence), self._similarity.cosines(sentence)
        later = (topic.days > topic.days[sentence]) & (topic.days[sentence] > 0)
        later[sentence + 1 : document.stop] = True
        cosines[sentence + 1 : min(sentence + 2, document.stop)] = 1
        others = np.flatnonzero(later)
        return [i for i in closest(others, cosines, 8) if self._denies(i, sentence)]

    def last_word(self, sentence: int) -> tuple[int, ...]:
        """Where a conversation comes back to the same matter, as a decision does to a proposal."""
        coverage, later = self._similarity.coverage, np.arange(len(self.topic.sentences)) > sentence
        # Further on in one meeting, like words are mostly another matter.
        later[sentence + _SAME_EXCHANGE : self.topic.neighbours(sentence).stop] = False
        return tuple(
            other
            for other in self._similarity.nearest(sentence, later, 3)
            if self._similarity.cosine(sentence, other) >= _SAME_MATTER
            and min(coverage(sentence, other), coverage(other, sentence)) >= RELATED
        )

    def sequel(self, sentence: int) -> int | None:
        """The later document that is most likely to say what came of it."""
        topic = self.topic
        openings = topic.starts[:-1]
        later = openings[(topic.days[openings] > topic.days[sentence]) & (topic.days[sentence] > 0)]
        cosines = self._similarity.vectors[later] @ self._similarity.vectors[sentence]
        if cosines.max(initial=0) < RELATED:
            return None
        return topic.sentences[later[cosines.argmax()]].document

    def are_opposite(self, one: int, other: int) -> bool:
        """Whether one says with a "not" what the other says without."""
        first, second = self._denial(one), self._denial(other)
        if not (denial := first or second) or (first and second):
            return False
        words = self.topic.language.content_words(denial.words)
        return len(words) > 1 and self._similarity.coverage(words, other if first else one) >= 0.9

    def _denies(self, denier: int, claim: int) -> bool:
        topic, language = self.topic, self.topic.language
        denial = None if topic.sentences[denier].quoted else self._denial(denier)
        if not denial or self._denial(claim):
            # "The vendor has signed" takes back "The vendor has not signed".
            return not denial and topic.is_later(denier, claim) and self.are_opposite(denier, claim)
        is_own = denier in topic.neighbours(claim)
        if denial.outright and is_own and denier == claim + 1:
            return True
        # The topic's own names and words are in every other sentence, so they are no evidence.
        words = language.content_words(denial.words)
        telling = [word for word in words if not self._is_everywhere(word)]
        are_headlines = topic.positions[claim] < 2 and topic.positions[denier] < 3
        if are_headlines and not is_own:
            # A headline that has no other words denies the very heart of the story.
            share = self._similarity.coverage(telling or words, claim)
            return share >= (0.2 if denial.outright and telling else 0.45)
        share = self._similarity.coverage(telling, claim)
        return len(telling) > 1 and share >= (0.5 if denial.outright else 0.8)

    def _find_denial(self, sentence: int) -> Denial | None:
        return self.topic.language.denial(self.topic.texts[sentence])

    def _is_everywhere(self, word: str) -> bool:
        tokens = self.topic.tokens
        stem = tokens.stems.get(self.topic.language.stem([word])[0][0])
        return stem is None or len(tokens.holders(stem)) > max(3, len(self.topic.sentences) / 20)
