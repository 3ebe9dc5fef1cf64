"""casum's own selection: the wordings that cover the most concepts and are true together."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, hstack

from casum.analysis.topic import Topic
from casum.languages.parse import Flaw, Tense
from casum.selection.candidates import shortlist
from casum.selection.coverage import Offer, cover, worth
from casum.selection.lines import Line, lines_of, offers_of
from casum.selection.needs import Need, Needs, Reason
from casum.selection.ordering import lead_scores, reading_order
from casum.selection.redundancy import conflicts
from casum.selection.talk import statement_quality, talk_weights
from casum.selection.task import Picks, Task
from casum.selection.weights import concept_weights

Aim = tuple[Iterable[int], float]
"""The lines that meet it, and the reward. As one more concept, it can't make the ILP fail."""

_FIGURE_CONCEPTS = 4
_BEST_OF_A_PART = 4
_WORDS_A_POINT = 15
_MANY_SOURCES = 30
_FULL = 0.85  # of the length
_STALE_LOSS = {Tense.PRESENT: 0.5, Tense.OPEN: 0.7}
"""The share of its worth that a statement loses once later documents have failed to repeat it."""


def by_concepts(task: Task) -> tuple[Picks, bool]:
    """The chosen sentences in reading order, and whether the solver had time to finish."""
    topic, query, needs = task.topic, task.query, Needs(task)
    weights, shares = _weights(task)
    density = shares * (_held(topic) @ weights) / np.sqrt(topic.lengths)
    points = _points(task)
    candidates = shortlist(task, density, needs, points)
    lines = [line for candidate in candidates for line in lines_of(topic, candidate, needs)]
    offers, leads = offers_of(lines), lead_scores(task, lines, needs)

    values = [worth([offer], weights) for offer in offers]
    best = max(values) or 1
    aims: list[Aim] = [
        (
            np.flatnonzero(leads >= 0.85 * leads.max()),
            2 * best if topic.genre.has_lead or topic.genre.in_issues else best / 100,
        ),
        (range(len(lines)), best / 100),  # something, even if no sentence holds a concept
        (
            [i for i, line in enumerate(lines) if line.sentence in needs.latest],
            0 if query.answers else 10 * best,
        ),
        *_parts(task, lines, best),
        *(([i for i, x in enumerate(lines) if x.sentence == key], 2 * best) for key in points),
        *_figures(task, lines),
        *_changes(task, lines, best),
        *(
            ([i], (shares[line.sentence] * (1 - _loss(task, needs, line)) - 1) * values[i])
            for i, line in enumerate(lines)
        ),
    ]
    for concept, (meeting, reward) in enumerate(aims, len(weights)):
        for index in meeting if reward else ():
            offers[index] = replace(offers[index], concepts=offers[index].concepts | {concept})
    weights = np.append(weights, [reward for _, reward in aims])

    clashes = conflicts(task, candidates)
    chosen, in_time = _solve(task, offers, weights, clashes, needs)
    is_graded = topic.genre.spoken or not topic.language.has_grammar
    if is_graded and sum(lines[i].words for i in chosen) < _FULL * task.settings.words:
        # A second point on one subject shares its words with the first, and still has to be told.
        own = np.array([shares[line.sentence] * line.words for line in lines]) + 1e-3
        own[chosen] = own.sum()
        alone = [replace(offer, concepts=frozenset({i})) for i, offer in enumerate(offers)]
        chosen, in_time = _solve(task, alone, own, clashes, needs)
    ordered = reading_order(topic, [lines[i] for i in chosen], leads[chosen], task.opening)
    return {line.sentence: line.wording for line in ordered}, in_time


def _weights(task: Task) -> tuple[np.ndarray, np.ndarray]:
    """What each concept is worth, and how much of that each sentence is allowed."""
    topic = task.topic
    if topic.genre.spoken:
        focus = (1 + 10 * task.query.relevance) / (1 + 10 * task.query.relevance.max())
        return talk_weights(task), statement_quality(task) * focus
    salience = task.salience.sentences * (1 + _lateness(topic))
    is_old_issue = topic.genre.in_issues & (topic.days < topic.days.max())
    # With no grammar to check it, a sentence is safest alone if it opens a paragraph.
    paragraphs = np.array([sentence.paragraph for sentence in topic.sentences])
    is_inner = (np.diff(paragraphs, prepend=-1) == 0) & (topic.positions > 0)
    has_grammar = np.array([each.has_grammar for each in topic.languages])[topic.document_indices]
    shares = np.where(is_old_issue, 0.1, 1) * np.where(is_inner & ~has_grammar, 0.6, 1)
    return concept_weights(topic, salience, task.query.relevance), shares


def _held(topic: Topic) -> csr_array:
    """[sentences, concepts]. In talk, single stems are concepts too."""
    pairs = topic.concepts.held
    return hstack([pairs, topic.tokens.counts.sign()], "csr") if topic.genre.spoken else pairs


def _lateness(topic: Topic) -> np.ndarray:
    """From 0 for the first day of a developing story to 1 for its last."""
    days, rank = np.unique(topic.days, return_inverse=True)
    return rank / max(len(days) - 1, 1) * (topic.genre.has_lead and days[0] > 0)


def _solve(
    task: Task,
    offers: list[Offer],
    weights: np.ndarray,
    clashes: list[tuple[int, int]],
    needs: Needs,
) -> tuple[list[int], bool]:
    """Needs are given up, the least first, only while they keep the summary from being made."""
    words, seconds = task.settings.words, task.settings.solver_seconds
    chosen, in_time = cover(offers, weights, words, seconds, task.pinned, clashes)
    for reason in Reason:
        sentences = {offers[i].sentence for i in chosen}
        is_stuck = not sentences - task.pinned or (
            bool(needs.latest) and not task.answers and sentences.isdisjoint(needs.latest)
        )
        if not (is_stuck if reason <= Reason.LATEST else not sentences):
            break
        relaxed = [replace(offer, needs=_without(reason, offer.needs)) for offer in offers]
        if relaxed != offers:
            offers = relaxed
            chosen, in_time = cover(offers, weights, words, seconds, task.pinned, clashes)
    return chosen, in_time


def _without(reason: Reason, needs: Iterable[Hashable]) -> frozenset[Hashable]:
    return frozenset(need for need in needs if isinstance(need, Need) and need.reason != reason)


def _loss(task: Task, needs: Needs, line: Line) -> float:
    topic = task.topic
    if line.sentence in task.answers or topic.genre.in_issues or topic.genre.spoken:
        return 0
    if needs.is_stale(line.sentence, line.reading):
        return _STALE_LOSS[line.reading.tense]
    if needs.may_be_overtaken(line.sentence, line.reading):
        return _STALE_LOSS[Tense.OPEN]
    return 0.5 * (line.reading.flaw is Flaw.RELATIVE_DATE)


def _points(task: Task) -> list[int]:
    """Of many opinions, the commonest words are "I love it". These make distinct points, and
    include complaints."""
    topic, count = task.topic, task.settings.words // _WORDS_A_POINT
    if not topic.genre.subjective or topic.sources.max() < _MANY_SOURCES or count < 4:
        return []
    themes = () if task.answers else task.analysis.themes(min(count, 30), device=None).themes
    return [theme.sentences[0] for theme in themes if task.is_news(theme.sentences[0])]


def _parts(task: Task, lines: list[Line], best: float) -> Iterator[Aim]:
    """Something on each part of a brief."""
    for part in task.query.parts:
        for most in (_BEST_OF_A_PART, len(part)):
            yield [i for i, line in enumerate(lines) if line.sentence in part[:most]], best


def _figures(task: Task, lines: list[Line]) -> Iterator[Aim]:
    """A toll is one fact in ever-changing words, which pairs of stems would never add up."""
    figures, sources = task.facts.figures, task.topic.sources
    salience = task.salience.sentences / task.salience.sentences.max()
    holders = defaultdict(list)
    support: defaultdict[object, dict[int, float]] = defaultdict(dict)
    for index, line in enumerate(lines):
        for mention in figures.mentions(line.sentence):
            if mention.is_in(line.wording) and figures.differing(mention):
                reports = [mention, *figures.reports(mention)]
                first = min(reports, key=lambda each: (each.sentence, each.quantity.span))
                holders[first].append(index)
                for sentence in (report.sentence for report in reports):
                    best = support[first].get(sources[sentence], 0)
                    support[first][sources[sentence]] = max(best, float(salience[sentence]))
    for figure, indices in holders.items():
        yield indices, _FIGURE_CONCEPTS * sum(support[figure].values())


def _changes(task: Task, lines: list[Line], best: float) -> Iterator[Aim]:
    """In a series, what every issue repeats says least."""
    if task.topic.genre.in_issues:
        newest = task.topic.days == task.topic.days.max()
        changes = [task.facts.changes(line.sentence) * newest[line.sentence] for line in lines]
        yield from (([i], 3 * best * np.sqrt(n / max(*changes, 1))) for i, n in enumerate(changes))
