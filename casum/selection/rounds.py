"""Filling several sections in turn, so that each gets its best sentence before any gets more."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from casum.languages.parse import Flaw, Reading
from casum.languages.wording import Wording
from casum.selection.candidates import check_pins, word_count
from casum.selection.needs import Need, Needs, Reason
from casum.selection.task import Picks, Task

_LONG_LINE = 45  # words
_LEAST_ROOM = 4  # words
_MOST_MISSES = 30
"""After so many sections have found nothing that fits, the rest are not parsed."""
_MOST_TRIED = 12
"""How many of a section's sentences are parsed in search of its next line."""


@dataclass(eq=False)
class Pool:
    """What one section may hold."""

    ranked: Iterator[int]
    """Its sentences, the best first."""
    most: int | None = None
    """How many lines are enough."""
    picks: Picks = field(default_factory=dict)
    is_crowded_out: bool = False
    """It had a line to give, or was never asked, when there was no room."""


class Rounds:
    def __init__(self, task: Task, dated: bool) -> None:
        """`dated` says that each line will stand under its date or document, where "today" and a
        figure that was later revised mislead nobody."""
        self._task, self._dated, self._needs = task, dated, Needs(task)
        self._room = task.settings.words
        self._printed: Picks = {}
        self._misses = 0

    def pin(self, pool: Pool, sentences: Iterable[int]) -> None:
        for sentence in sentences:
            wordings = self._task.readings([sentence])[0]
            self._add(pool, {sentence: min(wordings, key=lambda wording: len(wording.text))})
        check_pins(self._task.settings.words - self._room, self._task.settings.words)

    def fill(self, pools: Sequence[Pool]) -> None:
        # A first line leaves room for the others' first, if there is a sentence that short.
        waiting = [pool for pool in pools if not pool.picks]
        is_timeline = self._task.settings.by == "date"
        if is_timeline:  # how it began and how it ended are the last things to leave out
            waiting[1:] = waiting[1:][-1:] + waiting[1:-1]
        # No shorter sentence can stand in for the change that an issue of a series announces.
        is_fixed = is_timeline and self._task.topic.genre.in_issues
        for number, pool in enumerate(waiting):
            share = 2 * self._room / (len(waiting) - number)
            self._extend(pool, share, self._room, alternatives=not is_fixed)
        open_pools = [pool for pool in pools if pool.picks]
        while open_pools:
            pool = min(open_pools, key=lambda each: self._cost(each.picks))
            share = max(1.5 * self._room / len(open_pools), _LONG_LINE)
            if len(pool.picks) >= (pool.most or math.inf) or not self._extend(
                pool, share, self._room
            ):
                open_pools.remove(pool)

    def _extend(self, pool: Pool, *allowances: float, alternatives: bool = True) -> bool:
        """Add the best line that is within the first allowance, or else within the next."""
        if self._room < _LEAST_ROOM or self._misses > _MOST_MISSES:
            pool.is_crowded_out = True
            return False
        found = []
        for _, sentence in zip(range(_MOST_TRIED), pool.ranked, strict=False):
            if lines := self._with_needs(sentence, pool.picks, ()):
                found.append(lines)
                if not alternatives or self._cost(lines) <= min(allowances[0], self._room):
                    break
        for allowance in allowances:
            for lines in found:
                if self._cost(lines) <= min(allowance, self._room):
                    self._add(pool, lines)
                    return True
        pool.is_crowded_out = bool(found)
        self._misses += bool(found)
        return False

    def _with_needs(self, sentence: int, section: Picks, wanting: tuple[int, ...]) -> Picks:
        """The sentence with all that it needs and the summary lacks, or nothing if it can't be."""
        task = self._task
        if sentence in self._printed or len(wanting) > 2 or not task.is_usable(sentence):
            return {}
        if self._is_told(sentence, section):
            return {}
        readings = task.readings([sentence])[0]
        # The longest first, since a briefing has room for dates and descriptions.
        for wording in sorted(readings, key=lambda each: -len(each.text)):
            if self._is_sound(sentence, wording, readings[wording]):
                lines = {sentence: wording}
                for need in self._needs_of(sentence, wording, readings[wording], bool(section)):
                    if not self._is_met(need, {*section, *lines, *wanting}):
                        more = need.sentences and self._with_needs(
                            need.sentences[0], section, (*wanting, sentence)
                        )
                        # Under its own title, "the deployment" can't be taken for another's.
                        if not more and not (need.stem and task.settings.by == "document"):
                            return {}
                        lines |= more or {}
                return lines
        return {}

    def _needs_of(
        self, sentence: int, wording: Wording, reading: Reading, is_further: bool
    ) -> list[Need]:
        topic, own = self._task.topic, self._needs.of(sentence, wording, reading)
        document = topic.neighbours(sentence)
        return sorted(
            (
                need
                for need in own
                if need.reason is Reason.ANTECEDENT
                or (need.reason is Reason.OPENING and is_further and not self._dated)
                or (need.reason is Reason.UPDATE and need.sentences[0] in document)
            ),
            key=lambda need: need.sentences,
        )

    def _is_met(self, need: Need, section: set[int]) -> bool:
        if not section.isdisjoint(need.sentences):
            return True
        # A name is known once it has been given. So is what a series says in every issue.
        texts, is_series = self._task.topic.texts, self._task.topic.genre.in_issues
        printed = {texts[sentence] for sentence in self._printed}
        known = is_series or (need.stem is not None and self._task.settings.by == "date")
        return known and any(texts[sentence] in printed for sentence in need.sentences)

    def _is_sound(self, sentence: int, wording: Wording, reading: Reading) -> bool:
        figures = self._task.facts.figures
        if self._dated:
            keeps_figures = not any(cut.holds_quantity for cut in wording.cuts)
            return keeps_figures and reading.flaw in (None, Flaw.RELATIVE_DATE)
        printed = (mention for mention in figures.mentions(sentence) if mention.is_in(wording))
        is_stale = self._needs.is_stale(sentence, reading)
        return not (reading.flaw or is_stale or any(map(figures.updates, printed)))

    def _is_told(self, sentence: int, section: Picks) -> bool:
        across = self._task.settings.by != "document" and not self._task.topic.genre.in_issues
        # On a timeline each report's opening is its news, however much of the story it recalls.
        is_news = self._dated and self._task.topic.positions[sentence] == 0
        told = self._printed if across and not is_news else section
        if any(self._task.facts.repeats(sentence, other) for other in told):
            return True
        # "I love the colour" adds nothing to "The colour is lovely".
        topic, tokens = self._task.topic, self._task.topic.tokens
        new = tokens.content(sentence).difference(*map(tokens.content, section))
        return bool(section) and topic.genre.subjective and len(new) < 4

    def _cost(self, lines: Picks) -> int:
        return sum(word_count(self._task.topic, *line) for line in lines.items())

    def _add(self, pool: Pool, lines: Picks) -> None:
        pool.picks |= dict(sorted(lines.items()))
        self._printed |= lines
        self._room -= self._cost(lines)
