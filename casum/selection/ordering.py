"""Which sentence opens the summary, and the order of the rest."""

import re
from collections.abc import Hashable, Sequence

import numpy as np

from casum.analysis.topic import Topic
from casum.selection.candidates import Candidate
from casum.selection.coverage import Offer
from casum.selection.task import Task

_SEQUEL = re.compile(r"\b(?:again|another|anniversary|last week|new|second|still)\b")


def lead_scores(task: Task, candidates: list[Candidate], offers: list[Offer]) -> np.ndarray:
    """How well each offer says what happened: it opens an early document, stands on its own,
    is made of the words that the sources open with, and gives the death toll if there is one."""
    topic, tokens = task.topic, task.topic.tokens
    salience = task.salience.sentences / task.salience.sentences.max()
    opening = (
        (topic.positions < 2).astype(float) if topic.genre.has_lead else np.ones(len(salience))
    )
    central = ((opening * salience) @ tokens.counts * ~tokens.is_stop).tolist()
    dates = sorted({document.date for document in topic.documents if document.date})
    lateness = {date: rank / len(dates) for rank, date in enumerate(dates)}
    readings = [reading for candidate in candidates for reading in candidate.wordings.values()]
    scores = []
    for offer, reading in zip(offers, readings, strict=True):
        sentence = topic.sentences[offer.sentence]
        stems = sorted(tokens.stems[stem] for stem in offer.says)
        score = (1e-6 + sum(central[stem] for stem in stems)) / np.sqrt(offer.words + 10)
        score *= np.sqrt(salience[offer.sentence])
        if topic.genre.has_lead:
            score /= 1 + 2 * lateness.get(topic.documents[sentence.document].date or "", 0)
            score *= 1 if sentence.position == 0 else 0.7
            counts = task.facts.counts(offer.sentence)
            score *= 1.5 if any(c.about == "deaths" and not c.context for c in counts) else 1
            score *= 0.7 if len(dates) > 1 and _SEQUEL.search(topic.texts[offer.sentence]) else 1
        stands_alone = reading.stands_alone and not offer.needs
        scores.append(score * (1 if stands_alone else 1e-3 if reading.leans_on else 0.1))
    return np.array(scores)


def reading_order(topic: Topic, offers: Sequence[Offer], leads: np.ndarray) -> list[int]:
    """The best lead, then by date and position, each held back until what it needs is given."""
    # A sentence that leans on the one before it moves with it.
    runs: list[list[int]] = []
    for index in sorted(range(len(offers)), key=lambda i: offers[i].sentence):
        offer = offers[index]
        if offer.leans and runs and offers[runs[-1][-1]].sentence == offer.sentence - 1:
            runs[-1].append(index)
        else:
            runs.append([index])
    if not runs:
        return []
    lead = max(runs, key=lambda run: leads[run[0]])
    lead_document = topic.sentences[offers[lead[0]].sentence].document

    def place(run: list[int]) -> tuple[bool, str, bool]:
        document = topic.sentences[offers[run[0]].sentence].document
        return run is not lead, topic.documents[document].date or "~", document != lead_document

    given: set[Hashable] = set()

    def is_ready(run: list[int]) -> bool:
        needs = {need for index in run for need in offers[index].needs}
        return needs <= given.union(*(offers[index].gives for index in run[:-1]))

    waiting = sorted(runs, key=place)
    order: list[int] = []
    while waiting:
        run = next(filter(is_ready, waiting), waiting[0]) if order else lead
        waiting.remove(run)
        order += run
        given.update(*(offers[index].gives for index in run))
    return order
