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


def by_worth(task: Task, sentences: Iterable[int], worth: np.ndarray) -> list[int]:
    """The best first. A query's matches count for more."""
    listed = np.fromiter(sentences, int)
    relevance = task.query.relevance / max(task.query.relevance.max(), 1e-9)
    return listed[np.argsort(-worth * (1 + 10 * relevance[listed]), kind="stable")].tolist()
