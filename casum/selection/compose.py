"""The compose stage: Salience to a Summary, by compressing, selecting and ordering."""

import dataclasses

from casum.analysis.topic import Topic
from casum.languages.wording import Wording, reword
from casum.models import STATIC
from casum.notices import Kind, Notice
from casum.registry import METHODS
from casum.selection.answer import answers_in_context
from casum.selection.candidates import check_pins, nothing_fits, word_count
from casum.selection.concepts import by_concepts
from casum.selection.notices import notices
from casum.selection.phrases import by_phrases
from casum.selection.solver import OUT_OF_TIME
from casum.selection.summary import Removal, Summary, SummarySentence
from casum.selection.task import Picks, Task


def compose(task: Task) -> Summary:
    if task.salience.ranking:
        picks, in_time = _by_rank(task), True
    elif (METHODS[task.settings.method].selection or task.settings.selection) == "phrases":
        picks, in_time = by_phrases(task)
        picks = dict(sorted(picks.items()))  # a topic's sentences are in order of date and position
    else:
        picks, in_time = by_concepts(dataclasses.replace(task, opening=answers_in_context(task)))
    if not picks:
        raise nothing_fits(task)
    return Summary(
        tuple(_traced(task.topic, index, wording) for index, wording in picks.items()),
        tuple(found for pick in picks.items() for found in task.facts.figures.disagreements(*pick)),
        (*notices(task, picks), *(() if in_time else [Notice(Kind.SOLVER, OUT_OF_TIME)])),
        task.query.models or (STATIC,),
    )


def _by_rank(task: Task) -> Picks:
    """Whole sentences, best first, passing over those that no longer fit."""
    topic, left, picks = task.topic, task.settings.words, {}
    pinned = sorted(task.pinned)
    check_pins(int(topic.lengths[pinned].sum()), left)
    for index in dict.fromkeys((*pinned, *task.salience.ranking)):
        if index not in task.excluded and topic.lengths[index] <= left:
            picks[index] = reword(topic.texts[index])
            left -= word_count(picks[index])
    return dict(sorted(picks.items()))


def _traced(topic: Topic, index: int, wording: Wording) -> SummarySentence:
    kept = tuple(topic.locate(index, span) for span in wording.kept)
    removed = tuple(Removal(topic.locate(index, cut.span), cut.reason) for cut in wording.cuts)
    return SummarySentence(index, wording.text, kept, removed)
