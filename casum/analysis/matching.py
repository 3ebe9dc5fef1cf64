"""Whether two figures are for the same thing."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from casum.analysis.similarity import SYNONYMS, Similarity
from casum.languages.quantity import SCALE, Quantity
from casum.languages.wording import Wording

_DAYS_RETOLD = 3
"""For so long, "a quake struck" is taken for another report of the same one."""
_SAME_VERB = 0.55
"""Verbs in the same place must be closer than other words: "destroyed" is not "damaged"."""
_HEADLINE = 3
"""A document's main figures are among this many first sentences."""


@dataclass(frozen=True, eq=False)
class Mention:
    """A quantity, and where it is given."""

    sentence: int
    quantity: Quantity

    def is_in(self, wording: Wording) -> bool:
        return any(start <= self.quantity.span[0] < end for start, end in wording.kept)


class Match(IntEnum):
    NO = 0
    MAYBE = 1
    """Enough to keep the earlier figure from standing alone, but not to tell the reader so."""
    YES = 2


class Matcher:
    def __init__(self, similarity: Similarity, mentions: Callable[[int], list[Mention]]) -> None:
        self._topic, self._similarity, self._mentions = similarity.topic, similarity, mentions

    def match(self, one: Mention, other: Mention) -> Match:
        """They have the same unit, and are in different sentences."""
        one, other = sorted((one, other), key=lambda mention: mention.sentence)
        a, b = one.quantity, other.quantity
        # One writer's two figures are of two things, unless the second is given as an update.
        if one.sentence in self._topic.neighbours(other.sentence) and not b.has_moved:
            return Match.NO
        if self._topic.genre.in_issues:
            return Match.YES if self._is_reissued(one, other) else Match.NO
        if self._topic.genre.own_subjects and not (b.revision or self._is_main(one, other)):
            return Match.NO
        if not (subject := self._subject(one, other)):
            return Match.NO
        if self._is_part(one, other) or self._are_contrasted(a, b):
            return Match.NO
        if self._share_scope(one, other):
            return subject
        return Match.MAYBE if b.has_moved and a.measure else Match.NO

    def _is_reissued(self, one: Mention, other: Mention) -> bool:
        """In a series: the same place in the same sentence."""
        first, second = self._mentions(one.sentence), self._mentions(other.sentence)
        same_place = len(first) == len(second) and first.index(one) == second.index(other)
        return same_place and self._similarity.cosine(one.sentence, other.sentence) >= 0.8

    def _subject(self, one: Mention, other: Mention) -> Match:
        """Whether the words for what they count mean the same."""
        a, b, between = one.quantity, other.quantity, self._similarity.between
        nouns = between(a.noun, b.noun) >= (0.3 if b.has_moved else SYNONYMS)
        if a.noun and b.noun and not nouns and not (a.measure and a.is_floor != b.is_floor):
            return Match.NO
        if a.measure or b.measure:
            return Match.YES if a.measure == b.measure else Match.NO
        said = max(between(a.predicate, b.predicate + b.noun), between(b.predicate, a.noun))
        # "228 people" and "216 passengers" may both be right.
        grew = b.revision or (
            b.value > a.value and self._topic.is_later(other.sentence, one.sentence)
        )
        alike = said >= SYNONYMS and (bool(a.noun) == bool(b.noun) or a.unit or grew)
        if (alike or (nouns and b.revision)) and self._is_near(one, other):
            return Match.YES
        if a.unit == SCALE or not self._is_main(one, other):
            return Match.NO
        # Two reports of one story that each give one price, say, most likely mean the same one.
        told = max(between(x.predicate, y.after[:4]) for x, y in ((a, b), (b, a))) >= 0.35
        same_day = self._topic.days[one.sentence] == self._topic.days[other.sentence]
        is_money = a.unit not in ("", "%") and not a.unit.isalpha()
        if is_money or (same_day and (nouns or told)):
            return Match.YES
        return Match.MAYBE if a.unit or min(a.value, b.value) >= 10 else Match.NO

    def _is_near(self, one: Mention, other: Mention) -> bool:
        """Whether they are close enough, in time or in wording, for like words to mean one thing.
        A story has many a price, distance, small count and magnitude."""
        topic, a, b = self._topic, one.quantity, other.quantity
        soon = abs(topic.days[one.sentence] - topic.days[other.sentence]) <= _DAYS_RETOLD
        if a.unit == SCALE:
            return bool(soon and abs(a.value - b.value) <= a.value / (7 if b.revision else 20))
        if b.has_moved or self._is_main(one, other):
            return True
        if a.unit or min(a.value, b.value) < 10:
            return False
        return bool(
            b.revision or soon or self._similarity.cosine(one.sentence, other.sentence) >= 0.7
        )

    def _is_main(self, one: Mention, other: Mention) -> bool:
        """Whether each is the main figure of its kind, in two documents on one story."""
        topic, cosine = self._topic, self._similarity.cosine
        first, second = sorted(topic.positions[[one.sentence, other.sentence]].tolist())
        if first > 0 or second >= _HEADLINE:
            return False
        openings = (topic.neighbours(each.sentence)[0] for each in (one, other))
        close = max(cosine(*openings), cosine(one.sentence, other.sentence)) >= SYNONYMS
        return close and self._is_alone(one) and self._is_alone(other)

    def _is_alone(self, mention: Mention) -> bool:
        own = mention.quantity
        return not any(
            (each.unit, each.is_change) == (own.unit, own.is_change)
            and each.value != own.value
            and (own.unit or each.noun[-1:] == own.noun[-1:])
            for sentence in self._topic.neighbours(mention.sentence)[:_HEADLINE]
            for each in (found.quantity for found in self._mentions(sentence))
        )

    def _is_part(self, one: Mention, other: Mention) -> bool:
        """Whether the smaller is likelier a part of the larger, or a matter of its own."""
        small, large = sorted((one, other), key=lambda mention: mention.quantity.value)
        low, high, topic = small.quantity, large.quantity, self._topic
        fell = topic.is_later(small.sentence, large.sentence)
        if low.is_floor and not high.is_floor:
            return True
        if low.revision in ("down", "corrected") or (fell and low.revision == "restated"):
            return False
        ratio = high.value / max(low.value, 1e-9)
        if low.unit:
            return ratio > 5
        of_a_group = bool(low.measure and low.noun and low.noun != high.noun)
        if fell:  # counts grow
            return ratio > 1.25 or of_a_group
        if topic.positions[small.sentence] > 0:
            return ratio > 10 or of_a_group
        return ratio > 20 and not (high.revision or topic.positions[large.sentence] == 0)

    def _are_contrasted(self, a: Quantity, b: Quantity) -> bool:
        """The same frame with one word changed, as in "cars will pay" and "trucks will pay"."""
        if a.measure or not (a.before and b.before):
            return False
        between = self._similarity.between
        verbs = all(q.noun and q.predicate == q.before[-1:] and not q.revision for q in (a, b))
        if verbs and a.before[-1][-2:] == b.before[-1][-2:]:  # "built 900", "demolished 1,200"
            return between(a.predicate, b.predicate) < _SAME_VERB or self._differ_in_a_word(a, b)
        return not set(a.predicate).isdisjoint(b.predicate) and self._differ_in_a_word(a, b)

    def _differ_in_a_word(self, a: Quantity, b: Quantity) -> bool:
        for x, y in ((a.before, b.before), (a.before + a.after, b.before + b.after)):
            first, second = [w for w in x if w not in y], [w for w in y if w not in x]
            shared = len(x) - len(first)
            if shared and max(len(first), len(second)) < 3:
                swapped = first and second and self._similarity.between(first, second) < SYNONYMS
                # "unemployment", and "unemployment among school leavers"
                narrowed = bool(first) != bool(second) and shared > 2 and x is a.before
                if swapped or (narrowed and not b.revision):
                    return True
        return False

    def _share_scope(self, one: Mention, other: Mention) -> bool:
        """Whether they are of the same year, incident and place or person."""
        topic = self._topic
        for own, theirs in ((one, other), (other, one)):
            years = {(topic.document_of(each.sentence).date or "")[:4] for each in (one, other)}
            if own.quantity.years - theirs.quantity.years - years:
                return False
        if other.quantity.indefinite and not self._retells(other, one):
            return False
        first, second = self._names(one), self._names(other)
        stems = [stem for stem, _ in topic.language.stem(first | second)]
        if first and second:
            return self._has_any(other, first) or self._has_any(one, second)
        if not stems or any(map(topic.is_common, stems)):
            return True
        return self._has_any(one if second else other, first | second, around=True)

    def _names(self, mention: Mention) -> frozenset[str]:
        """Those of its clause, unless all is in capitals."""
        topic = self._topic
        names = topic.names.intersection(mention.quantity.before + mention.quantity.after)
        return frozenset() if topic.texts[mention.sentence].isupper() else names

    def _has_any(self, mention: Mention, names: frozenset[str], around: bool = False) -> bool:
        """Whether its sentence has one of the names or, with `around`, its story's opening does."""
        openings = (self._topic.neighbours(mention.sentence)[0], 0) if around else ()
        texts = (self._topic.texts[sentence] for sentence in (mention.sentence, *openings))
        return any(name in text for text in texts for name in names)

    def _retells(self, new: Mention, known: Mention) -> bool:
        """Whether "A bomb killed 38" is the incident of an earlier figure, and not one more."""
        topic = self._topic
        if not topic.is_later(new.sentence, known.sentence) or new.quantity.revision:
            return True
        if topic.days[new.sentence] - topic.days[known.sentence] > _DAYS_RETOLD:
            return False
        subject = topic.language.content_words(topic.texts[new.sentence])[:2]
        opening = topic.neighbours(known.sentence)[0]
        return max(self._similarity.coverage(subject, by) for by in (known.sentence, opening)) > 0.3
