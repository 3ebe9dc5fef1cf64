"""Which sentence opens the summary, and the order of the rest."""

from collections.abc import Sequence

import numpy as np

from casum.analysis.topic import Topic
from casum.selection.lines import Line
from casum.selection.needs import Needs
from casum.selection.task import Task

Run = list[Line]
"""Lines that move together, since each leans on the one before it."""


def lead_scores(task: Task, lines: Sequence[Line], needs: Needs) -> np.ndarray:
    """How well each line says what happened: it opens an early document, stands on its own, is
    made of the words that the sources open with, and gives a figure, above all a death toll.
    A series opens with what has changed the most."""
    topic, tokens = task.topic, task.topic.tokens
    if topic.genre.spoken:  # in the order that it was said
        return np.ones(len(lines))
    if topic.genre.in_issues and needs.latest:
        return np.array([float(line.sentence in needs.latest) for line in lines])
    salience = task.salience.sentences / task.salience.sentences.max()
    opening = (topic.positions < 2) if topic.genre.has_lead else 1
    central = ((opening * salience) @ tokens.counts * ~tokens.is_stop).tolist()
    days = sorted(set(topic.days.tolist()) - {0})
    lateness = {day: rank / len(days) for rank, day in enumerate(days)}

    def score(line: Line) -> float:
        stems = sorted(tokens.stems[stem] for stem in line.says)
        score = 1e-6 + sum(central[stem] for stem in stems)
        score *= np.sqrt(salience[line.sentence] / (line.words + 10))
        if topic.genre.has_lead:
            score /= 1 + 4 * lateness.get(topic.days[line.sentence], 0)
            score *= 1 if topic.positions[line.sentence] == 0 else 0.7
            mentions = task.facts.figures.mentions(line.sentence)
            score *= max((1.5 if m.quantity.measure else 1.2 for m in mentions), default=1)
        if line.reading.leans_on:
            return score * 1e-3
        return score * (0.1 if any(need.is_above for need in line.needs) else 1)

    return np.array([score(line) for line in lines])


def reading_order(
    topic: Topic, lines: Sequence[Line], leads: np.ndarray, first: Sequence[int] = ()
) -> list[Line]:
    """The best lead, then by date and position, each held back until what it needs is printed.
    The sentences in `first` take the place of the lead."""
    runs: list[Run] = []
    for line in sorted(lines, key=lambda line: line.sentence):
        if line.reading.leans_on and runs and runs[-1][-1].sentence == line.sentence - 1:
            runs[-1].append(line)
        else:
            runs.append([line])
    scores = dict(zip(lines, leads.tolist(), strict=True))
    openers = [run for run in runs if _can_open(topic, run, runs)] or runs[:1]
    if not openers:
        return []
    lead = max(openers, key=lambda run: max(map(scores.__getitem__, run)))
    document = topic.sentences[lead[0].sentence].document

    def place(run: Run) -> tuple[str, bool]:
        first = run[0].sentence
        return topic.document_of(first).date or "~", topic.sentences[first].document != document

    opening = [run for i in first for run in runs if run[0].sentence == i] or [lead]
    order = [line for run in opening for line in run]
    waiting = sorted((run for run in runs if run not in opening), key=place)
    while waiting:
        run = next((run for run in waiting if _is_ready(run, order, lines)), waiting[0])
        waiting.remove(run)
        order += run
    return order


def _can_open(topic: Topic, run: Run, runs: list[Run]) -> bool:
    """A later report's opening can't move up if that would part it from the rest of its story."""
    lines = [line for each in runs for line in each]
    if not _is_ready(run, [], lines):
        return False
    if topic.days[run[0].sentence] == topic.days[runs[0][0].sentence]:
        return True
    needs = (need for line in lines if line not in run for need in line.needs if need.is_above)
    return not any(line.meets(need) for need in needs for line in run)


def _is_ready(run: Run, printed: Sequence[Line], chosen: Sequence[Line]) -> bool:
    needs = (need for line in run for need in line.needs if need.is_above)
    return all(
        any(line.meets(need) for line in (*printed, *run)) or not any(c.meets(need) for c in chosen)
        for need in needs
    )
