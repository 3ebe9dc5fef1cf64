"""What else a summary must hold before a sentence can be printed without misleading."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from casum.analysis.matching import Match
from casum.languages.parse import Antecedent, Flaw, Reading, Tense
from casum.languages.wording import Wording
from casum.selection.task import Task

_OPENING_SENTENCES = 4
_SHORT_OPENING = 15  # words
_SLIGHT = 5  # words
_MOST_ALTERNATIVES = 10


class Reason(IntEnum):
    """In the order in which they are given up, if nothing fits otherwise."""

    OPENING = 1
    """The start of its own story, without which it would be read as part of another."""
    LATEST = 2
    """How things stand in the newest documents."""
    ANTECEDENT = 3
    """What its "he", "the decision" or bare surname points at."""
    UPDATE = 4
    """What revised, settled or denied it."""


@dataclass(frozen=True)
class Need:
    reason: Reason
    sentences: tuple[int, ...]
    """Any one of them meets it. The first is the best."""
    stem: str | None = None
    """It must be printed in a wording that keeps this."""
    supplies: Antecedent | None = None
    """It must be printed just above, in a wording that supplies this."""

    @property
    def is_above(self) -> bool:
        return self.reason in (Reason.OPENING, Reason.ANTECEDENT)

    def is_met_by(self, reading: Reading, says: frozenset[str]) -> bool:
        """Whether a wording of one of its sentences will do."""
        return self.stem in {None, *says} and self.supplies in {None, *reading.supplies}


class Needs:
    """Works out the needs of one task's sentences."""

    def __init__(self, task: Task) -> None:
        self._task, self._topic, self._facts = task, task.topic, task.facts
        self.opening = functools.cache(self._opening)
        self._openings = functools.cache(self._same_story_openings)

    def of(self, sentence: int, wording: Wording, reading: Reading) -> frozenset[Need]:
        if sentence in self._task.pinned:
            return frozenset()
        needs = [*self._antecedents(sentence, reading)]
        if not self._topic.genre.subjective:
            needs += [*self._setting(sentence), *self._updates(sentence, wording, reading)]
        return frozenset(need for need in needs if sentence not in need.sentences)

    @functools.cached_property
    def latest(self) -> tuple[int, ...]:
        """The sentences of which any one says how a developing story stands."""
        topic, genre = self._topic, self._topic.genre
        if genre.subjective or len(set(topic.days.tolist()) - {0}) < 2:
            return ()
        if genre.in_issues:
            newest = np.flatnonzero(topic.days == topic.days.max()).tolist()
            changed = sorted(newest[:500], key=lambda i: -self._facts.changes(i))
            return tuple(filter(self._can_be_printed, changed[:_OPENING_SENTENCES]))[:1]
        days = topic.days[topic.starts[:-1]]
        for day in np.unique(days)[:0:-1][:_OPENING_SENTENCES]:
            openings = map(self.opening, np.flatnonzero(days == day)[:_MOST_ALTERNATIVES].tolist())
            if found := tuple(i for i in openings if i is not None):
                return found
        return ()

    @functools.cached_property
    def _follow_up(self) -> tuple[int, ...]:
        """The sentence after a newest opening that is too short to have told the outcome, as
        "The inquiry has published its report" is."""
        if len(self.latest) != 1 or not self._topic.genre.has_lead:
            return ()
        [opening] = self.latest
        is_short = self._topic.lengths[opening] < _SHORT_OPENING
        goes_on = is_short and opening + 1 in self._topic.neighbours(opening)
        adds = goes_on and self._task.is_news(opening + 1)
        return (opening + 1,) if adds and self._can_be_printed(opening + 1) else ()

    def is_stale(self, sentence: int, reading: Reading) -> bool:
        """Whether it may have stopped being true by the time of the newest documents."""
        days = self._topic.days
        if reading.tense is Tense.PAST or not (
            self.latest and 0 < days[sentence] < days[self.latest[0]]
        ):
            return False
        return not self._facts.is_retold_since(sentence, days[self.latest[0]])

    def may_be_overtaken(self, sentence: int, reading: Reading) -> bool:
        """Whether one report alone leaves a matter open, and no dates say that it is the latest."""
        topic = self._topic
        is_open = reading.tense is Tense.OPEN and topic.positions[sentence] > 0
        is_undated = topic.genre.is_story and not self.latest and topic.sources.max() > 0
        if not (is_open and is_undated) or self._task.settings.query:
            return False
        return not self._facts.said_elsewhere(sentence)

    def _antecedents(self, sentence: int, reading: Reading) -> Iterator[Need]:
        topic = self._topic
        # A near-copy lacks the sentences that it repeats, so the one before may be no neighbour.
        follows = topic.positions[sentence] == topic.positions[sentence - 1] + 1
        previous = (sentence - 1,) if follows and sentence > topic.neighbours(sentence)[0] else ()
        if reading.leans_on:
            yield Need(Reason.ANTECEDENT, previous, supplies=reading.leans_on)
        if previous and self._may_point_back(sentence):
            yield Need(Reason.ANTECEDENT, previous)
        for name in reading.surnames:
            holders = self._facts.full_names(name, sentence)
            # A story is not left untold for the sake of a name that only a caption gives.
            if holders and (topic.positions[sentence] or any(map(self._can_be_printed, holders))):
                yield Need(Reason.ANTECEDENT, holders, topic.language.stem([name])[0][0])
        for noun in () if topic.genre.spoken else sorted(reading.nouns):  # all know "the budget"
            need = self._introduction(sentence, noun, previous)
            # What an issue of a series never introduces, its readers know from the others.
            if not topic.genre.in_issues or (need.stem and not self._is_in_every_issue(noun)):
                yield need

    def _may_point_back(self, sentence: int) -> bool:
        """Whether a story's sentence may lean on the one before, though no word shows it."""
        task, topic, tokens = self._task, self._topic, self._topic.tokens
        if not topic.genre.is_story or task.settings.by != "list" or sentence in task.answers:
            return False
        if topic.language_of(sentence).has_grammar:
            # "The audience applauded" has too few words to say when or at what.
            return topic.lengths[sentence] <= _SLIGHT and not self._facts.figures.mentions(sentence)
        # With no grammar to find a pronoun, the stop words that open a sentence may hold one.
        is_inner = topic.sentences[sentence].paragraph == topic.sentences[sentence - 1].paragraph
        return is_inner and bool(tokens.is_stop[tokens.of(sentence)[:2]].all())

    def _is_in_every_issue(self, noun: str) -> bool:
        topic = self._topic
        users = topic.document_indices[topic.tokens.holders(topic.tokens.stems[noun])]
        return len(set(users.tolist())) == len(topic.documents)

    def _introduction(self, sentence: int, noun: str, previous: tuple[int, ...]) -> Need:
        """For "the trial": its document's first word of a trial, or else the sentence before."""
        topic, tokens = self._topic, self._topic.tokens
        document = topic.neighbours(sentence)
        holders = tokens.holders(tokens.stems[noun]) if noun in tokens.stems else np.array([], int)
        earlier = holders[(holders >= document[0]) & (holders < sentence)].tolist()
        openings = self._openings(topic.sentences[sentence].document)
        # Once the opening has said what happened, "the quake" is that.
        if topic.is_common(noun) and (self._facts.is_one_story or sentence in openings):
            return Need(Reason.ANTECEDENT, (*openings, *earlier))
        if set(earlier[:1]) & set(openings) and topic.genre.has_lead:
            return Need(Reason.ANTECEDENT, openings)
        if earlier:
            return Need(Reason.ANTECEDENT, tuple(earlier), noun)
        return Need(Reason.ANTECEDENT, openings if set(previous) & set(openings) else previous)

    def _setting(self, sentence: int) -> Iterator[Need]:
        if sentence in self._task.answers:
            return
        if self._topic.genre.has_lead and not self._facts.is_one_story:
            document = self._topic.sentences[sentence].document
            if self.opening(document) != sentence:
                yield Need(Reason.OPENING, self._openings(document))
        is_older = self.latest and self._topic.days[sentence] < self._topic.days[self.latest[0]]
        if is_older and not self._task.answers:
            yield Need(Reason.LATEST, self.latest)
            if self._topic.positions[sentence] == 0 and self._follow_up:
                yield Need(Reason.LATEST, self._follow_up)

    def _updates(self, sentence: int, wording: Wording, reading: Reading) -> Iterator[Need]:
        figures = self._facts.figures
        for mention in figures.mentions(sentence):
            if mention.is_in(wording) and (later := figures.updates(mention, Match.MAYBE)):
                yield Need(Reason.UPDATE, tuple(each.sentence for each in later))
        if reading.is_provisional and sentence + 1 in self._topic.neighbours(sentence):
            yield Need(Reason.UPDATE, (sentence + 1,))
        is_unsettled = reading.tense is not Tense.PAST or figures.mentions(sentence)
        if (
            self._topic.genre.spoken
            and is_unsettled
            and (last := self._facts.reversals.last_word(sentence))
        ):
            yield Need(Reason.UPDATE, last)
        if denials := self._facts.reversals.denials(sentence):
            yield Need(Reason.UPDATE, tuple(denials))
        is_asked = sentence in self._task.answers
        if self.is_stale(sentence, reading) and self._topic.genre.has_lead and not is_asked:
            yield Need(Reason.UPDATE, self.latest)
            is_main = reading.tense is Tense.OPEN or self._topic.positions[sentence] == 0
            sequel = self._facts.reversals.sequel(sentence) if is_main else None
            if sequel is not None and (opening := self.opening(sequel)) is not None:
                yield Need(Reason.UPDATE, (opening,))

    def _opening(self, document: int) -> int | None:
        """The first of a document's sentences that can be printed alone."""
        first, stop = self._topic.starts[document : document + 2].tolist()
        early = (i for i in range(first, stop) if self._topic.positions[i] < _OPENING_SENTENCES)
        return next((i for i in early if self._can_be_printed(i, alone=True)), None)

    def _same_story_openings(self, document: int) -> tuple[int, ...]:
        """Its own opening, then those of the other reports of the same story."""
        own = self.opening(document)
        others = self._facts.same_story(document)[:_MOST_ALTERNATIVES]
        return tuple([] if own is None else [own]) + tuple(self._topic.starts[others].tolist())

    def _can_be_printed(self, sentence: int, alone: bool = False) -> bool:
        if not self._task.is_usable(sentence):
            return False
        return any(
            reading.flaw in (None, Flaw.RELATIVE_DATE)
            and not (
                alone and (reading.leans_on or not all(map(self._topic.is_common, reading.nouns)))
            )
            for reading in self._task.readings([sentence])[0].values()
        )
