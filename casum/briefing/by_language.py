"""A flat summary, with a section for each language if the documents have several."""

import dataclasses
from collections.abc import Callable

import numpy as np

from casum.errors import InputError
from casum.notices import Kind, Notice
from casum.reading.language import language_name
from casum.selection.summary import Section, Summary
from casum.selection.task import Task

_FEWEST_WORDS = 40


def by_language(task: Task, compose: Callable[[Task], Summary]) -> Summary:
    """Each language gets its share of the words, the smallest first, so that all get some."""
    topic = task.topic
    codes = np.array([language.code for language in topic.languages])
    own = {code: codes[topic.document_indices] == code for code in dict.fromkeys(codes.tolist())}
    if len(own) == 1:
        return compose(task)
    parts, failures, left = {}, {}, task.settings.words
    waiting = sorted(own, key=lambda code: own[code].sum())
    pins = {code: sum(int(topic.lengths[i]) for i in task.pinned if own[code][i]) for code in own}
    for number, code in enumerate(waiting):
        share = own[code].sum() / sum(own[each].sum() for each in waiting[number:])
        fair = max(int(share * left), min(_FEWEST_WORDS, left // (len(waiting) - number)))
        spare = left - sum(pins[each] for each in waiting[number + 1 :])
        words = max(min(max(min(fair, spare), pins[code]), left), 1)
        settings = task.settings.revise(words=words)
        try:
            parts[code] = compose(dataclasses.replace(task, settings=settings, among=own[code]))
            left -= sum(
                int(topic.name_lengths[s.sentence]) + len(s.text.split())
                for s in parts[code].sentences
            )
        except InputError as error:
            if pins[code] or (not parts and code == waiting[-1]):
                raise
            failures[code] = (
                f"Nothing in {language_name(code)} is in the summary, of whose length its share "
                f"was {words}. {error}"
            )
    whole = Summary((), notices=tuple(Notice(Kind.LANGUAGE, text) for text in failures.values()))
    for code, part in reversed(parts.items()):
        lines = tuple(range(len(whole.sentences), len(whole.sentences) + len(part.sentences)))
        section = Section(
            language_name(code), None, lines, tuple(np.flatnonzero(codes == code).tolist())
        )
        whole = Summary(
            whole.sentences + part.sentences,
            whole.disagreements + part.disagreements,
            tuple(dict.fromkeys(whole.notices + part.notices)),
            part.models,
            (*whole.sections, section),
        )
    return whole
