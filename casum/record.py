"""What the pipeline is asked for, and all that it made of that."""

import dataclasses
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from casum.analysis.analysis import Analysis
from casum.analysis.disagreement import Disagreement
from casum.analysis.labels import label_terms
from casum.analysis.topic import Topic
from casum.document import Document, Sentence, Skipped
from casum.notices import Notice, as_lines
from casum.salience.salience import Salience
from casum.selection.summary import Choices, Place, Section, Summary, SummarySentence
from casum.selection.task import place_of, sentences_at
from casum.settings import Settings


@dataclass(frozen=True)
class Request:
    """Everything that decides a summary."""

    documents: tuple[Document, ...]
    skipped: tuple[Skipped, ...]
    settings: Settings
    choices: Choices

    def reads_like(self, other: "Request") -> bool:
        return (self.documents, self.skipped) == (other.documents, other.skipped)

    def analyses_like(self, other: "Request") -> bool:
        return self.reads_like(other) and self.settings.analyses_like(other.settings)

    def trains_like(self, other: "Request") -> bool:
        return self.reads_like(other) and self.settings.trains_like(other.settings)


@dataclass(frozen=True)
class Term:
    """A word as people write it, or a whole name."""

    term: str
    salience: float
    stems: tuple[str, ...]
    """The columns of the term matrix that it stands for."""


@dataclass(frozen=True, eq=False, repr=False)
class Record:
    """What each stage handed on. `casum.Result` adds revising and saving to it."""

    request: Request
    analysis: Analysis
    salience: Salience
    composed: Summary

    @property
    def settings(self) -> Settings:
        return self.request.settings

    @property
    def choices(self) -> Choices:
        return self.request.choices

    @property
    def topic(self) -> Topic:
        return self.analysis.topic

    @property
    def genre(self) -> str:
        """The one that was asked for, or else guessed."""
        return self.topic.genre.name

    @property
    def text(self) -> str:
        """The summary, a sentence a line, each section under its heading."""
        return self.laid_out([self.spoken(line) for line in self.summary])

    def laid_out(self, lines: list[str]) -> str:
        """A text for each summary sentence, under the headings."""
        if not self.sections:
            return "\n".join(lines)
        blocks = ([self.heading(each), *(lines[i] for i in each.lines)] for each in self.sections)
        return "\n\n".join(map("\n".join, blocks))

    @property
    def words(self) -> int:
        """How many count against the budget: speakers' names do, and headings don't."""
        return sum(len(self.spoken(line).split()) for line in self.summary)

    @property
    def sections(self) -> tuple[Section, ...]:
        return self.composed.sections

    def spoken(self, line: SummarySentence) -> str:
        """A summary sentence, after its speaker's name if it has one."""
        speaker = self.sentences[line.sentence].speaker
        return f"{speaker}: {line.text}" if speaker else line.text

    def heading(self, section: Section) -> str:
        """Its title, and for a theme its side and its count."""
        if not section.sentences:
            return section.title
        return f"{section.title} ({', '.join(filter(None, [section.side, self.support(section)]))})"

    def support(self, section: Section) -> str:
        count = self.topic.count_sources(list(section.sentences))
        total = self.topic.count_sources(self.topic.days >= self.settings.first_day)
        return f"said by {count:,} of {total:,} sources"

    @property
    def summary(self) -> tuple[SummarySentence, ...]:
        return self.composed.sentences

    @property
    def disagreements(self) -> tuple[Disagreement, ...]:
        return self.composed.disagreements

    @property
    def documents(self) -> tuple[Document, ...]:
        return self.topic.documents

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return self.topic.sentences

    @property
    def notices(self) -> tuple[str, ...]:
        """What to tell the user, a line each: what was skipped, then the cautions."""
        skipped = (each.notice for each in self.topic.skipped)
        return as_lines((*skipped, *self.cautions))

    @property
    def cautions(self) -> tuple[Notice, ...]:
        """The notices that qualify the summary itself."""
        return (*self.salience.notices, *self.composed.notices)

    @property
    def loss(self) -> list[float]:
        return [epoch.loss for epoch in self.salience.epochs]

    @cached_property
    def terms(self) -> list[Term]:
        """The topic's terms, the most salient first."""
        return self._ranked(self.salience.words)

    def theme_terms(self, theme: int) -> list[Term]:
        """The terms of one theme, counted from 0, the heaviest first."""
        return self._theme_terms[theme]

    def with_shown_cuts(self, choices: Choices) -> Choices:
        """`choices`, with the removals that this summary shows in each sentence that they newly
        pin, and without those of sentences that are no longer pinned."""
        held = (*choices.pinned, *choices.restored)
        before = sentences_at(self.topic, (*self.choices.pinned, *self.choices.restored))
        now = sentences_at(self.topic, held)
        places = [self.place(i) for i in now]
        names = {document.name for document in self.documents}
        kept = (c for c in choices.cuts if c.document not in names or any(map(c.overlaps, places)))
        shown = (
            Place(self.place(line.sentence).document, removal.span)
            for line in self.summary
            if line.sentence in now - before
            for removal in line.removed
        )
        return dataclasses.replace(choices, cuts=tuple(dict.fromkeys((*kept, *shown))))

    def place(self, sentence: int) -> Place:
        return place_of(self.topic, sentence)

    @cached_property
    def _theme_terms(self) -> list[list[Term]]:
        return [self._ranked(theme) for theme in self.salience.themes]

    @cached_property
    def _columns_by_label(self) -> dict[str, list[int]]:
        columns = defaultdict(list)
        for column, label in enumerate(label_terms(self.topic, self.salience.terms)):
            columns[label].append(column)
        return columns

    def _ranked(self, weights: np.ndarray) -> list[Term]:
        values, stems = weights.tolist(), self.salience.terms
        terms = [
            Term(label, max(values[c] for c in columns), tuple(stems[c] for c in columns))
            for label, columns in self._columns_by_label.items()
        ]
        return sorted(terms, key=lambda term: (-term.salience, term.term))
