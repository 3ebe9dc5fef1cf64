"""Every document under its title, with its own main points."""

from collections.abc import Iterator

import numpy as np

from casum.analysis.vectors import unit
from casum.briefing.plan import Draft, Plan, by_worth, change, is_shown
from casum.document import BlockKind
from casum.selection.rounds import Pool
from casum.selection.summary import Section
from casum.selection.task import Task

_KEY_HEADING = 0.4
"""The cosine with one of the language's key headings from which a word counts as one."""


def by_document(task: Task) -> Plan:
    topic = task.topic
    return Plan(
        [
            Draft(
                Section(" ".join((document.title or document.name).split()), None, (), (number,)),
                Pool(_main_points(task, number)),
                range(*topic.starts[number : number + 2]).__contains__,
            )
            for number, document in enumerate(topic.documents)
            if is_shown(task, number)
        ]
    )


def _main_points(task: Task, number: int) -> Iterator[int]:
    """Its opening, then what is central to it. In a report, findings come before background."""
    topic, similarity = task.topic, task.analysis.similarity
    sentences = np.arange(*topic.starts[number : number + 2])
    vectors = similarity.vectors[sentences]
    salience = task.salience.sentences[sentences]
    worth = np.maximum(vectors @ unit(vectors.sum(axis=0)), 0.05) + 0.2 * salience / max(
        salience.max(), 1e-30
    )
    if topic.genre.own_subjects or any(
        b.kind is BlockKind.HEADING for b in topic.documents[number].blocks
    ):
        worth *= 1 + _findings(task, number, sentences.tolist())
    worth *= [1 if "://" not in topic.texts[i] else 0.1 for i in sentences]
    first_paragraph = topic.sentences[sentences[0]].paragraph
    worth *= [2 if topic.sentences[i].paragraph == first_paragraph else 1 for i in sentences]
    if topic.genre.in_issues:  # what is central to one issue is central to all
        worth += [10 * change(task, i) for i in sentences.tolist()]
    worth[0] += 10 * topic.genre.has_lead
    yield from filter(task.is_news, by_worth(task, sentences, worth))


def _findings(task: Task, number: int, sentences: list[int]) -> np.ndarray:
    """How far each sentence's heading, or its own words, mark a finding, cause or action. The first
    under such a heading usually states it."""
    topic, similarity = task.topic, task.analysis.similarity
    document, language = topic.documents[number], topic.language
    if not language.key_headings:
        return np.zeros(len(sentences))
    keys = unit(similarity.embed(language.key_headings))

    def is_key(text: str) -> bool:
        words = language.content_words(text.lower())
        return bool(words) and (unit(similarity.embed(words)) @ keys.T).max() >= _KEY_HEADING

    headings = [block for block in document.blocks if block.kind is BlockKind.HEADING]
    marked = [False, *(is_key(document.text[slice(*block.span)]) for block in headings)]
    starts = [topic.sentences[i].span[0] for i in sentences]
    under = np.searchsorted([block.start for block in headings], starts)
    is_first = np.diff(under, prepend=-1) > 0
    own = np.array(
        [is_key(topic.texts[i]) for i in sentences[:300]] + [False] * len(sentences[300:])
    )
    # With no headings, as in an abstract, the findings come late.
    late = np.linspace(0, 0.4, len(sentences)) * (not headings)
    return np.array(marked)[under] * (0.5 + is_first) + 0.3 * own + late
