"""Where sources give different figures for one thing, such as a death toll, and which is latest."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property

import numpy as np

from casum.analysis.topic import Topic
from casum.languages.english.quantities import ANYONE, Count, cue_words, events_in, find_counts
from casum.languages.english.stems import WORD, content_stems
from casum.languages.wording import Wording

_MOST_COMPARED = 300
_SAME_WORDS = 0.6


@dataclass(frozen=True)
class Figure:
    sentence: int
    text: str
    """The number as its source wrote it."""


@dataclass(frozen=True)
class Disagreement:
    """Sources give different figures for something that a summary sentence counts."""

    about: str
    printed: Figure
    others: tuple[Figure, ...]


class Facts:
    """Finds a topic's counts, and compares them, as they are asked for."""

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self._counts: dict[int, list[Count]] = {}
        self._reports: dict[Count, list[Count]] = {}
        self._updates: dict[Count, list[Count]] = {}
        self._all_tolls, self._largest = cache(self._find_tolls), cache(self._find_largest)
        self._is_common = cache(topic.is_common)

    def counts(self, sentence: int) -> list[Count]:
        if sentence not in self._counts:
            text = "" if self.topic.genre.subjective else self.topic.texts[sentence]
            self._counts[sentence] = [
                replace(count, context=self._limits(count)) if count.is_toll else count
                for count in find_counts(sentence, text)
            ]
        return self._counts[sentence]

    def reports(self, count: Count) -> list[Count]:
        """Other figures for the same thing, the latest first."""
        if count not in self._reports:
            same = [
                other
                for other in self._comparable(count)
                if self._may_be_one(count, other) and not self._is_doubtful(count, other)
            ]
            self._reports[count] = sorted(same, key=self._date, reverse=True)
        return self._reports[count]

    def differ(self, one: Count, other: Count) -> bool:
        """Whether two figures would read as a contradiction, and so can't both be printed."""
        return self._may_be_one(one, other) and not _agree(one, other)

    def updates(self, count: Count) -> list[Count]:
        """The figures that replace this one: the latest, unless one as late bears it out."""
        if count not in self._updates:
            reports = self.reports(count)
            later = [other for other in reports if self._replaces(other, count)]
            latest = [other for other in later if self._date(other) == self._date(later[0])]
            borne_out = latest and any(
                _agree(count, other)
                and self._date(other) >= self._date(latest[0])
                and not self._replaces(latest[0], other)
                for other in reports
            )
            latest.sort(key=lambda other: (other.change is None, -other.value))
            self._updates[count] = [] if borne_out else latest[:3]
        return self._updates[count]

    def disagreements(self, sentence: int, wording: Wording) -> Iterator[Disagreement]:
        for count in self.counts(sentence):
            others = [self._figure(c) for c in self.reports(count) if not _agree(count, c)]
            if others and count.is_in(wording):
                about = count.about if count.is_toll else self._unit(count)
                yield Disagreement(about, self._figure(count), tuple(others))

    def _may_be_one(self, one: Count, other: Count) -> bool:
        if one.about != other.about or one.sentence == other.sentence:
            return False
        # One writer's two figures are of two things, unless one is given as an update.
        if self._document(one) == self._document(other) and not (one.change or other.change):
            return False
        if one.about == "magnitude" and not self._may_be_one_quake(one, other):
            return False
        if one.is_toll:
            return self._share_scope(one, other)
        # A sentence with two such numbers is comparing two things.
        for count in (one, other):
            if sum(c.about == count.about for c in self.counts(count.sentence)) > 1:
                return False
        shared = len(one.context & other.context)
        if one.change or other.change:  # the words for the change crowd out those for the thing
            return shared >= 2 and self._overlap(one, other) >= _SAME_WORDS / 2
        return shared >= max(2, _SAME_WORDS * max(len(one.context), len(other.context)))

    def _may_be_one_quake(self, one: Count, other: Count) -> bool:
        """Quakes come in series, and a magnitude is revised soon and by little."""
        days = [date.fromisoformat(day) for day in map(self._date, (one, other)) if day]
        soon = not days or (max(days) - min(days)).days <= 3
        return soon and abs(one.value - other.value) <= (1 if one.change or other.change else 0.45)

    def _share_scope(self, one: Count, other: Count) -> bool:
        if self._is_part(one) or self._is_part(other):
            return False
        if one.context != other.context:
            return self._outgrows(one, other) or self._outgrows(other, one)
        a, b = one.scope, other.scope
        if a.group and b.group and a.group != b.group and "bodies" not in (a.group, b.group):
            return False
        # Two of the story's own places or events are one only where a sentence links them.
        first, second = self.topic.texts[one.sentence], self.topic.texts[other.sentence]
        return all(
            not (x and y) or bool(x & y or x & set(named(second)) or y & set(named(first)))
            for x, y, named in (
                (a.events, b.events, events_in),
                (a.places, b.places, content_stems),
            )
        )

    def _outgrows(self, placed: Count, whole: Count) -> bool:
        """A lead's toll that names a new place, but is too large to be a part of the story's."""
        return (
            not whole.context
            and not whole.scope.places - self._lead_stems
            and placed.context <= placed.scope.places
            and placed.value > whole.value
            and self._leads(placed)
            and (placed.is_total or bool(placed.scope.events & whole.scope.events))
            and (placed.change is not None or not whole.scope.places)
        )

    def _is_part(self, count: Count) -> bool:
        """A passing figure, in a document that gives a larger one."""
        if count.is_total or count.change or count.scope.events or self._leads(count):
            return False
        return count.value < self._largest(count.about).get(self._document(count), 0)

    def _is_doubtful(self, one: Count, other: Count) -> bool:
        """Figures too far apart to be taken for one toll, where nothing says that they are."""
        small, large = sorted((one, other), key=lambda count: count.value)
        same_event = small.scope.events & large.scope.events
        if not one.is_toll or (same_event and self._leads(small) and self._leads(large)):
            return False
        if self._precedes(large, small):
            return 2 * small.value < large.value and not self._replaces(small, large)
        is_headline = same_event or large.is_total or large.change or self._leads(large)
        return 20 * small.value < large.value and not is_headline

    def _replaces(self, new: Count, old: Count) -> bool:
        if _agree(new, old) or self._precedes(new, old):
            return False
        if not self._precedes(old, new):
            return _amends(new, old) and not _amends(old, new)
        # Tolls grow, so a smaller one is more often a part or another event than a correction.
        if new.value > old.value or new.is_total or new.change or not new.is_toll:
            return True
        if new.about in ("missing", "magnitude"):
            return True
        if new.scope.group != old.scope.group:
            return False
        same_event = new.scope.events & old.scope.events and old.change != "up"
        is_near = 2 * new.value >= old.value
        return bool(same_event and is_near) or self._overlap(new, old) >= _SAME_WORDS

    def _overlap(self, one: Count, other: Count) -> float:
        first, second = (self.topic.tokens.content(c.sentence) for c in (one, other))
        return len(first & second) / max(len(first), len(second), 1)

    def _limits(self, count: Count) -> frozenset[str]:
        """What marks a toll as a part of the story, or as another story."""
        scope = count.scope
        limits = set(scope.years - self._years)
        if not any(stem in self._lead_stems or self._is_common(stem) for stem in scope.places):
            limits |= scope.places
        if self._lead_events and not scope.events & self._lead_events:
            limits |= scope.events
        if scope.group and not re.fullmatch(ANYONE, scope.group):
            limits |= {scope.group} - self._lead_groups
        return frozenset(limits)

    @cached_property
    def _lead(self) -> int:
        """The sentence that opens the earliest document, and so says what the story is."""
        first = min(
            (document.date for document in self.topic.documents if document.date), default=""
        )

        def lateness(lead: int) -> tuple[str, bool]:
            is_update = any(count.change for count in find_counts(lead, self.topic.texts[lead]))
            document = self.topic.documents[self.topic.sentences[lead].document]
            return document.date or first, is_update

        return min(self._openings, key=lateness, default=0)

    @cached_property
    def _openings(self) -> list[int]:
        return np.flatnonzero(self.topic.positions == 0)[:_MOST_COMPARED].tolist()

    @cached_property
    def _lead_stems(self) -> frozenset[str]:
        return frozenset(content_stems(self.topic.texts[self._lead]))

    @cached_property
    def _lead_groups(self) -> set[str | None]:
        counts = find_counts(self._lead, self.topic.texts[self._lead])
        return {count.scope.group for count in counts[:1]}

    @cached_property
    def _lead_events(self) -> set[str]:
        """The events of the first lead, and those that most leads name."""
        leads = self._openings
        named = Counter(event for i in leads for event in set(events_in(self.topic.texts[i])))
        common = {event for event, times in named.items() if times >= max(2, len(leads) / 2)}
        return common | set(events_in(self.topic.texts[self._lead]))

    @cached_property
    def _years(self) -> frozenset[str]:
        return self._lead_stems | {d.date[:4] for d in self.topic.documents if d.date}

    def _comparable(self, count: Count) -> list[Count]:
        if count.is_toll:
            return self._all_tolls(count.about)
        return self._mentions(count.about, count.context, least=2)

    def _find_tolls(self, about: str) -> list[Count]:
        return self._mentions(about, cue_words(about), least=1)

    def _find_largest(self, about: str) -> dict[int, float]:
        """Each document's largest figure for the story's own toll."""
        tolls = sorted(self._all_tolls(about), key=lambda count: count.value)
        return {self._document(count): count.value for count in tolls if not count.context}

    def _mentions(self, about: str, stems: frozenset[str], least: int) -> list[Count]:
        """The counts in the sentences that hold `least` of the stems; of very many, the last."""
        tokens = self.topic.tokens
        holders = [tokens.holders(tokens.stems[stem]) for stem in stems if stem in tokens.stems]
        sentences, shared = np.unique(np.concatenate([[], *holders]), return_counts=True)
        found = sentences[shared >= least][-_MOST_COMPARED:].astype(int).tolist()
        return [count for index in found for count in self.counts(index) if count.about == about]

    def _figure(self, count: Count) -> Figure:
        return Figure(count.sentence, self.topic.texts[count.sentence][slice(*count.span)])

    def _unit(self, count: Count) -> str:
        word = WORD.search(self.topic.texts[count.sentence], count.span[1])
        return word[0] if word and count.about.isalpha() else "amount"

    def _leads(self, count: Count) -> bool:
        return self.topic.sentences[count.sentence].position == 0

    def _document(self, count: Count) -> int:
        return self.topic.sentences[count.sentence].document

    def _date(self, count: Count) -> str:
        return self.topic.documents[self._document(count)].date or ""

    def _precedes(self, one: Count, other: Count) -> bool:
        return "" < self._date(one) < self._date(other)


def _amends(new: Count, old: Count) -> bool:
    """Whether its wording alone says that a figure replaces another."""
    if new.change == "up":
        return new.value > old.value and old.change != "down"
    return new.change == "corrected" or (new.change == "down" and new.value < old.value)


def _agree(one: Count, other: Count) -> bool:
    """222,570 and 220,000 are one figure, as are 52 and "about 50"; 52 and 50 are two."""
    for rounded, exact in ((one, other), (other, one)):
        digits = str(int(rounded.value))
        step = 10 ** (len(digits) - len(digits.rstrip("0")))
        is_round = step > 1 and (rounded.is_rough or (rounded.value >= 100 and not exact.change))
        if abs(rounded.value - exact.value) <= is_round * min(step, rounded.value * 0.05):
            return True
    return False
