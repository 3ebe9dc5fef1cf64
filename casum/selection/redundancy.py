"""Sentences that must not both be printed: one fact twice, or two figures for one thing."""

import itertools

from casum.selection.candidates import Candidate
from casum.selection.task import Task


def conflicts(task: Task, candidates: list[Candidate]) -> list[tuple[int, int]]:
    facts, similarity = task.facts, task.analysis.similarity
    events = {c.sentence: next(iter(c.wordings.values())).event for c in candidates}
    counts = {
        c.sentence: [n for n in facts.counts(c.sentence) if any(map(n.is_in, c.wordings))]
        for c in candidates
    }

    def repeats(one: int, other: int) -> bool:
        return similarity.repeats(one, other, bool(events[one]) and events[one] == events[other])

    def disagree(one: int, other: int) -> bool:
        return any(facts.differ(a, b) for a in counts[one] for b in counts[other])

    return [
        pair
        for pair in itertools.combinations(events, 2)
        if (repeats(*pair) or disagree(*pair)) and not task.pinned.issuperset(pair)
    ]
