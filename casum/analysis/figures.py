"""Which figures in different sources are for one thing, and which of them is the latest."""

from collections.abc import Iterator

import numpy as np

from casum.analysis.disagreement import Disagreement, Figure
from casum.analysis.matching import Match, Matcher, Mention
from casum.analysis.similarity import Similarity
from casum.languages.quantity import Quantity
from casum.languages.wording import Wording

_MOST_COMPARED = 200  # sentences


class Figures:
    """Reads a topic's quantities, and compares them, as they are asked for."""

    def __init__(self, similarity: Similarity) -> None:
        self.topic, self._similarity = similarity.topic, similarity
        self._matcher = Matcher(similarity, self.mentions)
        self._mentions: dict[int, list[Mention]] = {}
        self._matches: dict[Mention, dict[Mention, Match]] = {}

    def mentions(self, sentence: int) -> list[Mention]:
        if sentence not in self._mentions:
            text = "" if self.topic.genre.subjective else self.topic.texts[sentence]
            found = self.topic.language_of(sentence).quantities(text)
            self._mentions[sentence] = [Mention(sentence, quantity) for quantity in found]
        return self._mentions[sentence]

    def reports(self, mention: Mention, least: Match = Match.YES) -> list[Mention]:
        """Other figures for the same thing, the latest first."""
        if mention not in self._matches:
            others = sorted(self._comparable(mention), key=lambda m: -self.topic.days[m.sentence])
            matches = ((other, self._matcher.match(mention, other)) for other in others)
            self._matches[mention] = {other: match for other, match in matches if match}
        return [other for other, match in self._matches[mention].items() if match >= least]

    def differing(self, mention: Mention, least: Match = Match.YES) -> list[Mention]:
        reports = self.reports(mention, least)
        # A sentence that gives this figure too, beside another, is counting two things.
        return [
            other
            for other in reports
            if not any(
                each.quantity.agrees_with(mention.quantity)
                for each in self.mentions(other.sentence)
            )
        ]

    def updates(self, mention: Mention, least: Match = Match.YES) -> list[Mention]:
        """The figures that replace this one: the latest, unless one as late bears it out."""
        days, differing = self.topic.days, self.differing(mention, least)
        later = [other for other in differing if self._replaces(other, mention)]
        latest = [other for other in later if days[other.sentence] == days[later[0].sentence]]
        if latest and any(
            other not in differing
            and days[other.sentence] >= days[latest[0].sentence]
            and not self._replaces(latest[0], other)
            for other in self.reports(mention)
        ):
            return []
        return sorted(latest, key=lambda m: (not m.quantity.revision, -m.quantity.value))[:3]

    def disagreements(self, sentence: int, wording: Wording) -> Iterator[Disagreement]:
        for mention in self.mentions(sentence):
            if mention.is_in(wording) and (others := self.differing(mention)):
                quantity = mention.quantity
                # Without a noun, the words just before it say the most: "federal funds rate".
                counted = quantity.noun and (*quantity.noun, *quantity.predicate[:1])
                words = " ".join(counted or quantity.before[-3:] or quantity.predicate)
                yield Disagreement(
                    quantity.measure or words or "amount",
                    self._figure(mention),
                    tuple(map(self._figure, others)),
                    changed=all(self._replaces(mention, other) for other in others),
                )

    def _figure(self, mention: Mention) -> Figure:
        text = self.topic.texts[mention.sentence]
        return Figure(mention.sentence, text[slice(*mention.quantity.span)])

    def _comparable(self, mention: Mention) -> list[Mention]:
        quantity, vectors = mention.quantity, self._similarity.vectors
        about = self._similarity.vector(quantity.noun + quantity.predicate)
        closeness = vectors @ (about + vectors[mention.sentence])
        nearest = np.sort(np.argsort(-closeness, kind="stable")[:_MOST_COMPARED]).tolist()
        kind = (quantity.unit, quantity.is_change)
        return [
            other
            for sentence in nearest
            if sentence != mention.sentence
            for other in self.mentions(sentence)
            if (other.quantity.unit, other.quantity.is_change) == kind
        ]

    def _replaces(self, new: Mention, old: Mention) -> bool:
        if self.topic.is_later(old.sentence, new.sentence):
            return False
        if not self.topic.is_later(new.sentence, old.sentence):
            return _amends(new.quantity, old.quantity) and not _amends(old.quantity, new.quantity)
        # To recall a figure that was given before the old one is no news.
        return bool(new.quantity.revision) or not any(
            self.topic.is_later(old.sentence, other.sentence)
            and other.quantity.value == new.quantity.value
            for other in self.reports(old)
        )


def _amends(new: Quantity, old: Quantity) -> bool:
    """Whether its wording alone says that a figure replaces another."""
    if new.revision == "up":
        return new.value > old.value and old.revision != "down"
    return new.revision == "corrected" or (new.revision == "down" and new.value < old.value)
