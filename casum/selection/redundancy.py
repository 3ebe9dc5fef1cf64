"""Sentences that must not both be printed."""

import itertools
from collections.abc import Iterator

from casum.selection.candidates import Candidate
from casum.selection.task import Task


def conflicts(task: Task, candidates: list[Candidate]) -> list[tuple[int, int]]:
    pairs = {*_repeats(task, candidates), *_disputes(task, candidates), *_teams(task, candidates)}
    return sorted(pair for pair in pairs if not task.pinned.issuperset(pair))


def _repeats(task: Task, candidates: list[Candidate]) -> Iterator[tuple[int, int]]:
    events = {c.sentence: next(iter(c.wordings.values())).event for c in candidates}
    for one, other in task.facts.related_pairs(sorted(events)):
        if task.facts.repeats(one, other, bool(events[one]) and events[one] == events[other]):
            yield one, other


def _disputes(task: Task, candidates: list[Candidate]) -> Iterator[tuple[int, int]]:
    """Two figures for one thing."""
    figures = task.facts.figures
    printed = {
        mention
        for candidate in candidates
        for mention in figures.mentions(candidate.sentence)
        if any(map(mention.is_in, candidate.wordings))
    }
    for mention in printed:
        for other in printed.intersection(figures.differing(mention)):
            yield min(mention.sentence, other.sentence), max(mention.sentence, other.sentence)


def _teams(task: Task, candidates: list[Candidate]) -> Iterator[tuple[int, int]]:
    """ "We" is one team, unless each opens a report of its own."""
    topic = task.topic
    speaking = [c.sentence for c in candidates if all(r.speaks_as_we for r in c.wordings.values())]
    for one, other in itertools.combinations(
        sorted(speaking if topic.genre.own_subjects else []), 2
    ):
        if topic.sources[one] != topic.sources[other] and topic.positions[[one, other]].any():
            yield one, other
