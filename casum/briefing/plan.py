"""A briefing's sections before they are filled."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from casum.selection.rounds import Pool
from casum.selection.summary import Section
from casum.selection.task import Task


@dataclass(frozen=True)
class Draft:
    section: Section
    """With no lines yet."""
    pool: Pool
    takes: Callable[[int], bool]
    """Whether a pinned sentence belongs under it."""


@dataclass(frozen=True)
class Plan:
    drafts: list[Draft]
    notices: tuple[str, ...] = ()
    models: tuple[str, ...] = ()


def is_shown(task: Task, document: int) -> bool:
    """Whether it is from `since` or later, or holds a sentence that the user wants anyway."""
    is_recent = task.topic.documents[document].day >= task.first_day
    return is_recent or any(task.topic.sentences[i].document == document for i in task.pinned)


def by_worth(task: Task, sentences: Iterable[int], worth: np.ndarray) -> list[int]:
    """The best first. A query's matches count for more."""
    listed = np.fromiter(sentences, int)
    relevance = task.query.relevance / max(task.query.relevance.max(), 1e-9)
    return listed[np.argsort(-worth * (1 + 10 * relevance[listed]), kind="stable")].tolist()


def change(task: Task, sentence: int) -> float:
    """A figure that keeps changing comes first, and then what is most unlike the issue before."""
    topic, facts = task.topic, task.facts
    if any(len(facts.figures.differing(each)) > 1 for each in facts.figures.mentions(sentence)):
        return 2 + facts.changes(sentence)
    earlier = [i for i in facts.versions(sentence) if topic.is_later(sentence, i)][-1:]
    known = set(topic.language.word.findall(topic.texts[earlier[0]])) if earlier else set()
    words = topic.language.content_words(topic.texts[sentence])
    # A changed list of names, as of those who attended, is the least of the news.
    return sum(word not in known and word not in topic.names for word in words) / (len(words) + 5)
