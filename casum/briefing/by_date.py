"""A timeline: under each date, what was new then."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from casum.briefing.plan import Draft, Plan, by_worth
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
    days = {n: datetime.date.fromordinal(d.day) for n, d in enumerate(documents) if d.day}
    days = {n: day for n, day in days.items() if day.toordinal() >= task.first_day}
    most = max(task.settings.words // _WORDS_A_SECTION, 3)
    start_of, title = next(
        (period for period in _PERIODS if len(set(map(period[0], days.values()))) <= most),
        _PERIODS[-1],
    )
    groups = defaultdict(list)
    for document, day in days.items():
        groups[start_of(day)].append(document)
    sections = [
        Section(title.format(day), day.isoformat(), (), tuple(groups[day]))
        for day in sorted(groups)
    ]
    if undated := [n for n, each in enumerate(documents) if not each.day and not task.first_day]:
        sections.append(Section("Undated", None, (), tuple(undated)))
    return Plan([_draft(task, section) for section in sections])


def _draft(task: Task, section: Section) -> Draft:
    topic, own = task.topic, frozenset(section.documents)
    return Draft(section, Pool(_news(task, own)), lambda i: topic.sentences[i].document in own)


def _news(task: Task, documents: frozenset[int]) -> Iterator[int]:
    topic, facts = task.topic, task.facts
    sentences = np.flatnonzero(np.isin(topic.document_indices, list(documents)))
    if topic.genre.in_issues:
        worth = np.array([_change(task, i) for i in sentences.tolist()])
    else:
        is_opening = (topic.positions[sentences] == 0) & topic.genre.has_lead
        salience = task.salience.sentences
        worth = salience[sentences] / salience.max() + is_opening
    for sentence in by_worth(task, sentences, worth):
        is_news = topic.genre.subjective or (topic.genre.has_lead and not topic.positions[sentence])
        if is_news or not facts.was_told(sentence, topic.days[sentence]):
            yield sentence


def _change(task: Task, sentence: int) -> float:
    """A figure that keeps changing comes first, and then what is most unlike the issue before."""
    topic, facts = task.topic, task.facts
    if any(len(facts.figures.differing(each)) > 1 for each in facts.figures.mentions(sentence)):
        return 2 + facts.changes(sentence)
    earlier = [i for i in facts.versions(sentence) if topic.is_later(sentence, i)][-1:]
    known = set(topic.language.word.findall(topic.texts[earlier[0]])) if earlier else set()
    words = topic.language.content_words(topic.texts[sentence])
    # A changed list of names, as of those who attended, is the least of the news.
    return sum(word not in known and word not in topic.names for word in words) / (len(words) + 5)
