"""The compose stage: Salience to a Summary, by compressing, selecting and ordering."""

import dataclasses

from casum.languages.wording import reword
from casum.registry import METHODS
from casum.selection.answer import answers_in_context
from casum.selection.candidates import check_pins, word_count
from casum.selection.concepts import by_concepts
from casum.selection.phrases import by_phrases
from casum.selection.summary import Summary
from casum.selection.task import Picks, Task
from casum.selection.written import written


def compose(task: Task) -> Summary:
    if task.salience.ranking:
        picks, in_time = _by_rank(task), True
    elif (METHODS[task.settings.method].selection or task.settings.selection) == "phrases":
        picks, in_time = by_phrases(task)
        picks = dict(sorted(picks.items()))  # a topic's sentences are in order of date and position
    else:
        picks, in_time = by_concepts(dataclasses.replace(task, opening=answers_in_context(task)))
    return written(task, picks, in_time)


def _by_rank(task: Task) -> Picks:
    """Whole sentences, best first, passing over those that no longer fit."""
    topic, left, picks = task.topic, task.settings.words, {}
    pinned = sorted(task.pinned)
    check_pins(int(topic.lengths[pinned].sum()), left)
    for index in dict.fromkeys((*pinned, *task.salience.ranking)):
        is_open = index not in task.excluded and task.is_open(index)
        if (is_open or index in pinned) and topic.lengths[index] <= left:
            picks[index] = reword(topic.texts[index])
            left -= word_count(topic, index, picks[index])
    return dict(sorted(picks.items()))
