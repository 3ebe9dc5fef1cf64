"""casum's own selection: the wordings that cover the most concepts and read well together."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from casum.analysis.query import Query
from casum.analysis.timeline import later_event
from casum.languages.parse import Antecedent
from casum.languages.wording import Wording
from casum.selection.candidates import Candidate, shortlist, word_count
from casum.selection.coverage import Offer, cover, worth
from casum.selection.ordering import lead_scores, reading_order
from casum.selection.redundancy import conflicts
from casum.selection.task import Picks, Task
from casum.selection.weights import concept_weights

Aim = tuple[Iterable[int], float]
"""The offers that meet it, and the reward. As one more concept, it can't make the ILP fail."""

_TOLL_CONCEPTS = 4


@dataclass(frozen=True)
class Introduction:
    """The need for this sentence to be printed somewhere above."""

    sentence: int


@dataclass(frozen=True)
class Neighbour:
    """The need for this sentence to be printed just above, in a wording that supplies `kind`."""

    sentence: int | None
    kind: Antecedent


def by_concepts(task: Task) -> tuple[Picks, bool]:
    """The chosen sentences in reading order, and whether the solver had time to finish."""
    topic, settings, query = task.topic, task.settings, task.query
    weights = concept_weights(topic, task.salience.sentences, query.answered * query.relevance)
    density = topic.concepts.held @ weights / np.sqrt(topic.lengths)
    candidates = shortlist(task, density, leaning=True)
    wordings = [wording for candidate in candidates for wording in candidate.wordings]
    offers = [offer for candidate in candidates for offer in _offers(task, candidate)]
    if all(offer.needs for offer in offers):  # nothing could come first
        offers = [replace(offer, needs=frozenset()) for offer in offers]

    leads = lead_scores(task, candidates, offers)
    best = max(worth([offer], weights) for offer in offers) or 1
    aims: list[Aim] = [
        (np.flatnonzero(leads >= 0.85 * leads.max()), best if topic.genre.has_lead else best / 100),
        (range(len(offers)), best / 100),  # something, even if no sentence holds a concept
        *_answers(query, offers, 3 * best),
        *_tolls(task, offers, wordings),
    ]
    for concept, (meeting, _) in enumerate(aims, len(weights)):
        for index in meeting:
            offers[index] = replace(offers[index], concepts=offers[index].concepts | {concept})
    weights = np.append(weights, [reward for _, reward in aims])

    clashes = conflicts(task, candidates)
    chosen, in_time = cover(
        offers, weights, settings.words, settings.solver_seconds, task.pinned, clashes
    )
    order = reading_order(topic, [offers[i] for i in chosen], leads[chosen])
    return {offers[chosen[i]].sentence: wordings[chosen[i]] for i in order}, in_time


def _answers(query: Query, offers: list[Offer], reward: float) -> Iterator[Aim]:
    """The best match, and each rare word: surely for a short query, and barely for a long one."""
    matches = np.array([query.match(offer.says) for offer in offers])
    if matches.any():
        yield np.flatnonzero(matches >= 0.9 * matches.max()), reward * query.answered**2
    rare = [keyword for keyword in query.keywords if keyword.is_rare]
    for keyword in rare:
        holders = [i for i, offer in enumerate(offers) if keyword.stems & offer.says]
        yield holders, reward / len(rare) ** 3


def _tolls(task: Task, offers: list[Offer], wordings: list[Wording]) -> Iterator[Aim]:
    """A toll is one fact in ever-changing words, which pairs of stems would never add up."""
    salience = task.salience.sentences / task.salience.sentences.max()
    holders = defaultdict(list)
    sources: defaultdict[object, dict[int, float]] = defaultdict(dict)
    for index, (offer, wording) in enumerate(zip(offers, wordings, strict=True)):
        for count in task.facts.counts(offer.sentence):
            if count.is_toll and count.is_in(wording) and (others := task.facts.reports(count)):
                holders[count.about, count.context].append(index)
                best = sources[count.about, count.context]
                for report in (count, *others):
                    source = task.topic.sentences[report.sentence].source
                    best[source] = max(best.get(source, 0), float(salience[report.sentence]))
    for toll, indices in holders.items():
        yield indices, _TOLL_CONCEPTS * sum(sources[toll].values())


def _offers(task: Task, candidate: Candidate) -> Iterator[Offer]:
    topic, index = task.topic, candidate.sentence
    starts = np.array([word.start() for word in topic.language.word.finditer(topic.texts[index])])
    words = slice(*topic.tokens.starts[index : index + 2])
    concepts, stems = topic.concepts.starting_at[words][:-1], topic.tokens.ids[words]
    # A near-copy lacks the sentences that it repeats, so the one before may not be its neighbour.
    follows = topic.positions[index] == topic.positions[index - 1] + 1
    event = later_event(topic, index)
    for wording, reading in candidate.wordings.items():
        # Odd inside a kept span. A pair that a cut creates is in two spans, and scores nothing.
        region = np.searchsorted(np.ravel(wording.kept), starts, side="right")
        kept = region % 2 == 1
        held = concepts[kept[:-1] & (region[:-1] == region[1:]) & (concepts >= 0)]
        # Once the opening has said what happened, "the quake" needs no introduction of its own.
        needs: set[Hashable] = {
            *reading.surnames,
            *(noun for noun in reading.nouns if not topic.is_common(noun)),
        }
        if event is not None:
            needs.add(Introduction(event))
        if reading.leans_on:
            needs.add(Neighbour(index - 1 if follows else None, reading.leans_on))
        said = {topic.tokens.names[stem] for stem in stems[kept].tolist()}
        gives: set[Hashable] = {*(said - reading.surnames - reading.nouns), Introduction(index)}
        gives.update(Neighbour(index, supplied) for supplied in reading.supplies)
        yield Offer(
            index,
            word_count(wording),
            frozenset(held.tolist()),
            frozenset(() if index in task.pinned else needs),
            frozenset(gives),
            says=frozenset(said),
            leans=bool(reading.leans_on),
        )
