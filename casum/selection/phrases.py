"""The paper's selection (§2.3): coarse compression, then phrases weighed by Eq. 15 for its ILP."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from casum.analysis.topic import Topic
from casum.document import Span
from casum.languages.phrases import Phrase
from casum.languages.wording import Cut, Wording, reword
from casum.selection.candidates import Candidate, shortlist, word_count
from casum.selection.phrase_ilp import Offer, Unit, Version, choose
from casum.selection.redundancy import conflicts
from casum.selection.task import Picks, Task

_FEWEST_WORDS = 10
_MOST_CANDIDATES = 40  # the pairs of phrases grow with its square
_MOST_DROPS = 4  # a sentence has a version for each subset of them
# With a dot score, Eq. 14 gives most sentences a salience that the solver would take for 0.
_LEAST_SALIENCE = 1e-6
_REASONS = {"NP": "noun phrase not selected", "VP": "verb phrase not selected"}


def by_phrases(task: Task) -> tuple[Picks, bool]:
    """The chosen sentences, and whether the solver had time to finish."""
    topic, settings = task.topic, task.settings
    frequency = _frequencies(topic)
    salience = task.salience.sentences.astype(float)
    mass = np.bincount(topic.tokens.rows, frequency[topic.tokens.ids], len(salience))
    worth = salience * mass / np.sqrt(topic.lengths)
    candidates = _eligible(task, shortlist(task, worth * (topic.lengths >= _FEWEST_WORDS)))

    highest = salience[[candidate.sentence for candidate in candidates]].max() or 1
    offers = []
    wordings: dict[Version, Wording] = {}
    for candidate in candidates:
        weight = max(salience[candidate.sentence] / highest, _LEAST_SALIENCE)
        units = _units(topic, candidate, weight * frequency)
        versions = {
            Version(
                word_count(topic, candidate.sentence, wording),
                frozenset(unit for p, unit in units.items() if not _prints(wording, p.span)),
            ): wording
            for wording in _wordings(task, candidate)
        }
        offers.append(Offer(candidate.sentence, tuple(units.values()), tuple(versions)))
        wordings |= versions
    required = task.pinned.intersection(offer.sentence for offer in offers)
    selection, in_time = choose(
        offers, settings.words, settings.solver_seconds, required, conflicts(task, candidates)
    )
    return {i: wordings[version] for i, version in selection.versions.items()}, in_time


def _frequencies(topic: Topic) -> np.ndarray:
    """tf of each concept: first the stems, where stop words count 0, then the pairs of stems."""
    tokens, pairs = topic.tokens, topic.concepts.starting_at
    unigrams = np.bincount(tokens.ids) * ~tokens.is_stop
    return np.concatenate([unigrams, np.bincount(pairs[pairs >= 0])])


def _eligible(task: Task, candidates: list[Candidate]) -> list[Candidate]:
    """No short sentences, no pronoun NPs, and both an NP and a VP; unless nothing would be left."""

    def is_eligible(candidate: Candidate) -> bool:
        phrases = _phrases(candidate)
        return (
            task.topic.lengths[candidate.sentence] >= _FEWEST_WORDS
            and {phrase.kind for phrase in phrases} == {"NP", "VP"}
            and not any(p.kind == "NP" and candidate.parse.is_pronoun(p.span) for p in phrases)
        )

    pinned = [candidate for candidate in candidates if candidate.sentence in task.pinned]
    others = [candidate for candidate in candidates if candidate.sentence not in task.pinned]
    return pinned + (list(filter(is_eligible, others)) or others)[:_MOST_CANDIDATES]


def _coarse(candidate: Candidate) -> Wording:
    """§2.3.1: without every marked block whose salience is under ε, as far as the guards allow."""
    return min(candidate.wordings, key=lambda wording: (wording.text.count(" "), len(wording.text)))


def _phrases(candidate: Candidate) -> list[Phrase]:
    coarse = _coarse(candidate)
    return [phrase for phrase in candidate.parse.phrases if _prints(coarse, phrase.span)]


def _units(topic: Topic, candidate: Candidate, worth: np.ndarray) -> dict[Phrase, Unit]:
    """Eq. 15, without its constant divisor. A sentence with no phrases counts as one."""
    text, coarse = topic.texts[candidate.sentence], _coarse(candidate)
    start, end = topic.tokens.starts[candidate.sentence : candidate.sentence + 2]
    stems, pairs = topic.tokens.ids[start:end], topic.concepts.starting_at[start:end]
    words = [match.span() for match in topic.language.word.finditer(text)]
    printed = np.array([_prints(coarse, word) for word in words], bool)
    units: dict[Phrase, Unit] = {}
    for phrase in _phrases(candidate) or [Phrase("S", (0, len(text)))]:
        inside = printed & np.array([phrase.span[0] <= a < phrase.span[1] for a, _ in words], bool)
        unigrams = stems[inside & ~topic.tokens.is_stop[stems]]
        bigrams = pairs[:-1][inside[:-1] & inside[1:] & (pairs[:-1] >= 0)] + len(topic.tokens.stems)
        concepts = np.union1d(unigrams, bigrams)
        parent = units[phrase.parent] if phrase.parent else None
        salience = float(worth[concepts].sum())
        units[phrase] = Unit(phrase.kind, salience, frozenset(concepts.tolist()), parent)
    return units


def _wordings(task: Task, candidate: Candidate) -> Iterator[Wording]:
    """The coarse wording, then that wording less each set of phrases that the guards let go and
    without which it reads no worse."""
    parse, coarse = candidate.parse, _coarse(candidate)
    yield coarse
    verdicts = (parse.approve(phrase.span, _REASONS[phrase.kind]) for phrase in _phrases(candidate))
    drops = [
        cut
        for cut in dict.fromkeys(verdicts)
        if cut and not cut.needs_second_source and not task.is_kept_by_user(candidate.sentence, cut)
    ]
    drops = sorted(drops, key=lambda cut: cut.span[0] - cut.span[1])[:_MOST_DROPS]
    reading = candidate.wordings[coarse]
    for size in range(1, len(drops) + 1):
        for chosen in combinations(drops, size):
            cuts = [*chosen, *(cut for cut in coarse.cuts if not _is_within(cut, chosen))]
            if parse.compatible(cuts):
                wording = reword(parse.text, cuts)
                now = task.analysis.read(candidate.sentence, candidate.parse, [wording])[wording]
                if (now.flaw, now.leans_on) == (reading.flaw, reading.leans_on):
                    yield wording


def _is_within(cut: Cut, others: tuple[Cut, ...]) -> bool:
    return any(other.span[0] <= cut.span[0] and cut.span[1] <= other.span[1] for other in others)


def _prints(wording: Wording, span: Span) -> bool:
    """Whether any of `span` is kept."""
    return any(start < span[1] and span[0] < end for start, end in wording.kept)
