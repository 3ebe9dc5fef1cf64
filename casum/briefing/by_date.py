"""A timeline: under each date, what was new then."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from casum.briefing.plan import Draft, Plan, by_worth, change, is_shown
from casum.selection.rounds import Pool
from casum.selection.summary import Section
from casum.selection.task import Task

_WORDS_A_SECTION = 20
_Period = tuple[Callable[[datetime.date], datetime.date], str]
"""A day's first day of the period, and the period's title."""
_PERIODS: tuple[_Period, ...] = (
    (lambda day: day, "{0.day} {0:%B %Y}"),
    (lambda day: day - datetime.timedelta(day.weekday()), "Week of {0.day} {0:%B %Y}"),
    (lambda day: day.replace(day=1), "{0:%B %Y}"),
    (lambda day: day.replace(month=1, day=1), "{0.year}"),
)


def by_date(task: Task) -> Plan:
    documents = task.topic.documents
    shown = [n for n in range(len(documents)) if is_shown(task, n)]
    days = {n: datetime.date.fromordinal(documents[n].day) for n in shown if documents[n].day}
    start_of, title = _period(set(days.values()), max(task.settings.words // _WORDS_A_SECTION, 3))
    groups = defaultdict(list)
    for document, day in days.items():
        groups[start_of(day)].append(document)
    sections = [
        Section(title.format(day), day.isoformat(), (), tuple(groups[day]))
        for day in sorted(groups)
    ]
    if undated := [n for n in shown if n not in days]:
        sections.append(Section("Undated", None, (), tuple(undated)))
    return Plan([_draft(task, section) for section in sections])


def _period(days: set[datetime.date], most: int) -> _Period:
    """The shortest that makes at most `most` sections, or else the fewest. Never one that holds
    every day, since that is no timeline."""
    counts = {period: len(set(map(period[0], days))) for period in _PERIODS}
    dividing = (period for period, count in counts.items() if count > 1)
    return min(dividing, key=lambda period: max(counts[period], most), default=_PERIODS[0])


def _draft(task: Task, section: Section) -> Draft:
    topic, own = task.topic, frozenset(section.documents)
    return Draft(section, Pool(_news(task, own)), lambda i: topic.sentences[i].document in own)


def _news(task: Task, documents: frozenset[int]) -> Iterator[int]:
    topic, facts = task.topic, task.facts
    sentences = np.flatnonzero(np.isin(topic.document_indices, list(documents)))
    if topic.genre.in_issues:
        worth = np.array([change(task, i) for i in sentences.tolist()])
    else:
        is_opening = (topic.positions[sentences] == 0) & topic.genre.has_lead
        # The very first opening says what the rest follow from.
        salience = task.salience.sentences
        worth = salience[sentences] / salience.max() + is_opening * (1 + (sentences == 0))
    for sentence in by_worth(task, sentences, worth):
        is_news = topic.genre.subjective or (topic.genre.has_lead and not topic.positions[sentence])
        if is_news or not facts.was_told(sentence, topic.days[sentence]):
            yield sentence
