"""Everything that a selection works from, with the user's choices matched to sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from casum.analysis.analysis import Analysis
from casum.analysis.facts import Facts
from casum.analysis.query import Query
from casum.analysis.topic import Topic
from casum.document import Span
from casum.errors import InputError
from casum.languages.parse import Parse, Reading
from casum.languages.wording import Cut, Wording
from casum.registry import METHODS
from casum.salience.salience import Salience
from casum.selection.allowed import CutRules
from casum.selection.summary import Choices, Place
from casum.settings import Settings
from casum.spans import overlap

Picks = dict[int, Wording]
"""The chosen sentences, and how each is worded."""


@dataclass(frozen=True, eq=False)
class Task:
    analysis: Analysis
    salience: Salience
    settings: Settings
    choices: Choices
    opening: tuple[int, ...] = ()
    """Sentences that must be printed, and first."""
    among: np.ndarray | None = None
    """If given, marks the only sentences that may be printed."""

    def __post_init__(self) -> None:
        self.analysis.device = self.settings.device

    @property
    def topic(self) -> Topic:
        return self.analysis.topic

    @cached_property
    def excluded(self) -> frozenset[int]:
        return sentences_at(self.topic, self.choices.excluded)

    @cached_property
    def pinned(self) -> frozenset[int]:
        return self._held.union(self.opening)

    @cached_property
    def _held(self) -> frozenset[int]:
        places = (*self.choices.pinned, *self.choices.restored)
        held = sentences_at(self.topic, places) - self.excluded
        return frozenset(i for i in held if self.among is None or self.among[i])

    @cached_property
    def query(self) -> Query:
        return self.analysis.query(
            self.settings.query * METHODS[self.settings.method].uses_query, self.settings.device
        )

    @cached_property
    def answers(self) -> list[int]:
        """The few sentences that answer a narrow query, the best first."""
        return [i for i in self.query.answers if i not in self._unwanted and self.is_open(i)]

    @property
    def facts(self) -> Facts:
        return self.analysis.facts

    @cached_property
    def word_salience(self) -> dict[str, float]:
        return dict(zip(self.salience.terms, self.salience.words.tolist(), strict=True))

    @cached_property
    def strays(self) -> frozenset[int]:
        """The documents that a general summary of one story leaves out."""
        is_general = self.settings.by == "list" and not (self.settings.query or self.settings.since)
        if not is_general or self.salience.ranking:
            return frozenset()
        return self.analysis.strays - {self.topic.sentences[i].document for i in self.pinned}

    def is_open(self, sentence: int) -> bool:
        """Whether it is in the part of the topic that is being summarised."""
        is_among = self.among is None or self.among[sentence]
        return bool(is_among and self.topic.days[sentence] >= self.first_day)

    def is_usable(self, sentence: int) -> bool:
        """Whether it may be offered at all, before anything is known of its grammar."""
        return (
            self.is_open(sentence)
            and sentence not in self._unwanted
            and not self.topic.sentences[sentence].quoted
            and self.topic.sentences[sentence].document not in self.strays
            and (self.settings.by in ("date", "document") or not self.facts.is_superseded(sentence))
        )

    def is_news(self, sentence: int) -> bool:
        """Whether it is usable, and is not known from the documents before `since`."""
        return self.is_usable(sentence) and not self.facts.was_told(sentence, self.first_day)

    @cached_property
    def first_day(self) -> int:
        """`since`, as `Topic.days` counts."""
        day = self.settings.first_day
        if day > self.topic.days.max():
            dates = [each.date or "" for each in self.topic.documents if each.day]
            there = f"The last is dated {max(dates)}" if dates else "None has a date of its own"
            raise InputError(
                f"No document is from {self.settings.since} or later (--since). {there}."
            )
        return day

    def is_kept_by_user(self, sentence: int, cut: Cut) -> bool:
        """A pinned sentence loses only the words that it had lost when it was pinned."""
        if sentence not in self._held:
            return False
        place = Place(self.topic.document_of(sentence).name, self.topic.locate(sentence, cut.span))
        return place not in self.choices.cuts or any(map(place.overlaps, self.choices.restored))

    def readings(self, sentences: Sequence[int]) -> list[dict[Wording, Reading]]:
        """For each sentence, the wordings that ε and the user's choices allow."""
        parses = self.analysis.parse(sentences, self.settings.parser)
        for index, parse in zip(sentences, parses, strict=True):
            if index not in self._readings:
                self._readings[index] = self.analysis.read(
                    index, parse, self._allowed(index, parse)
                )
        return [self._readings[index] for index in sentences]

    @cached_property
    def _readings(self) -> dict[int, dict[Wording, Reading]]:
        return {}

    @cached_property
    def _unwanted(self) -> frozenset[int]:
        """What was excluded, in any of its tellings."""
        tellings = (self.facts.retellings(i) for i in self.excluded)
        return self.excluded.union(*tellings) - self.pinned

    def _allowed(self, sentence: int, parse: Parse) -> list[Wording]:
        def may_go(cut: Cut) -> bool:
            if sentence in self.answers and not cut.routine:
                return False  # the aside may be the very thing that was asked
            return not self.is_kept_by_user(sentence, cut) and rules.may_go(sentence, cut)

        rules = CutRules(self.analysis, self.settings, self.word_salience)
        return rules.wordings(sentence, parse, may_go)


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
        if overlap(span, sentence.span)
    )
