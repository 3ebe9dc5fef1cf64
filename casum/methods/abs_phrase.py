"""ABS-Phrase (Bing et al. 2015): new sentences, from one subject and several sentences' verbs.

"Divers reached the wreck." and "The divers found two cars." can give "Divers reached the wreck and
found two cars." If they were other divers, no source said so, which is why it is only ever scored.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pulp

from casum.languages.language import Language
from casum.languages.parse import Parse
from casum.methods.baselines import paragraph_weights
from casum.methods.method import HeldOut
from casum.methods.pool import best_first, whole_pool
from casum.selection.phrase_ilp import MOST_SENTENCES, Unit, pair_penalty
from casum.selection.solver import Outcome, is_on, solve

MOST_CANDIDATES = 40
SHORTEST_SENTENCE = 10
SHORTEST_VERB_PHRASE = 3
"""Words. The "said" of "…, police said" is nothing without what was said."""


@dataclass(frozen=True, eq=False)
class Piece:
    """A noun or verb phrase, with its place among the topic's sentences."""

    text: str
    place: tuple[int, int]
    unit: Unit

    @property
    def words(self) -> int:
        return len(self.text.split())


def abs_phrase(held_out: HeldOut) -> tuple[str, bool]:
    """The text is empty, and so scores 0, if no subject and verb phrase fit."""
    settings, clauses = held_out.settings, _clauses(held_out)
    chosen, in_time = _choose(clauses, settings.words, settings.solver_seconds)
    lines = []
    for subject, verbs in sorted(chosen.items(), key=lambda item: item[1][0].place):
        *others, last = (verb.text for verb in verbs)
        line = f"{subject.text} {', '.join(others)}{' and ' * bool(others)}{last}."
        lines.append(line[0].upper() + line[1:])
    return "\n".join(lines), in_time


def _clauses(held_out: HeldOut) -> dict[Piece, list[Piece]]:
    """Each subject, with the verb phrases of every clause whose subject has the same stems."""
    analysis, topic = held_out.analysis, held_out.analysis.topic
    concepts = _concept_reader(topic.language)
    found = [concepts(text) for text in topic.texts]
    weights: Counter[int] = Counter()
    for held, weight in zip(found, paragraph_weights(topic).tolist(), strict=True):
        weights.update(dict.fromkeys(held, weight))

    members = whole_pool(topic).members
    members = members[topic.lengths[members] >= min(SHORTEST_SENTENCE, np.median(topic.lengths))]
    worth = np.array([sum(weights[c] for c in found[i]) / topic.lengths[i] ** 0.5 for i in members])
    shortlist = sorted(members[best_first(worth)[:MOST_CANDIDATES]].tolist())

    def piece(kind: str, sentence: int, span: tuple[int, int]) -> Piece:
        held = concepts(text := topic.texts[sentence][slice(*span)])
        return Piece(text, (sentence, span[0]), Unit(kind, sum(weights[c] for c in held), held))

    analysis.device = held_out.settings.device
    subjects: dict[frozenset[str], Piece] = {}
    clauses = defaultdict(list)
    for i, parse in zip(
        shortlist, analysis.parse(shortlist, held_out.settings.parser), strict=True
    ):
        for noun, verb in _subjects_and_verbs(parse):
            subject, predicate = piece("NP", i, noun), piece("VP", i, verb)
            stems = frozenset(topic.language.content_stems(subject.text))
            if stems and not parse.is_pronoun(noun) and predicate.words >= SHORTEST_VERB_PHRASE:
                clauses[subjects.setdefault(stems, subject)].append(predicate)
    return clauses


def _concept_reader(language: Language) -> Callable[[str], frozenset[int]]:
    """Numbers a text's stems, stop words apart, and their adjacent pairs."""
    numbers: dict[str | tuple[str, str], int] = {}

    def concepts(text: str) -> frozenset[int]:
        stems = language.content_stems(text)
        grams: list[str | tuple[str, str]] = [*stems, *itertools.pairwise(stems)]
        return frozenset(numbers.setdefault(gram, len(numbers)) for gram in grams)

    return concepts


def _subjects_and_verbs(parse: Parse) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Each main clause's subject with its verb phrase, or with each of its parallel parts."""
    main = (phrase for phrase in parse.phrases if phrase.parent is None)
    for noun, verb in itertools.pairwise(main):
        if (noun.kind, verb.kind) == ("NP", "VP"):
            for part in [p for p in parse.phrases if p.parent == verb] or [verb]:
                yield noun.span, part.span


def _choose(
    clauses: dict[Piece, list[Piece]], budget: int, seconds: float
) -> tuple[dict[Piece, list[Piece]], bool]:
    """The most salient phrases, less a penalty for each similar pair of one kind."""
    if not clauses:
        return {}, True
    problem = pulp.LpProblem("merging", pulp.LpMaximize)
    pieces = [*clauses, *itertools.chain(*clauses.values())]
    on = {piece: problem.add_variable(f"a{i}", cat=pulp.LpBinary) for i, piece in enumerate(pieces)}
    lengths = []
    for subject, verbs in clauses.items():
        problem += on[subject] <= pulp.lpSum(on[verb] for verb in verbs)
        for verb in verbs:
            problem += on[verb] <= on[subject]
        # Room for an "and" before every verb phrase but the first.
        lengths += [(on[subject], subject.words - 1), *((on[v], v.words + 1) for v in verbs)]
    problem += pulp.LpAffineExpression(lengths) <= budget
    problem += pulp.lpSum(on[subject] for subject in clauses) <= MOST_SENTENCES

    objective = [(on[piece], piece.unit.salience) for piece in pieces]
    for number, (one, other) in enumerate(itertools.combinations(pieces, 2)):
        if penalty := pair_penalty(one.unit, other.unit):
            both = problem.add_variable(f"p{number}", 0, 1)
            problem += on[one] + on[other] - both <= 1
            objective.append((both, -penalty))
    problem += pulp.LpAffineExpression(objective)

    outcome = solve(problem, seconds)
    if outcome is Outcome.OUT_OF_TIME_WITHOUT_SOLUTION:
        return {}, False
    chosen = {s: [v for v in verbs if is_on(on[v])] for s, verbs in clauses.items() if is_on(on[s])}
    return chosen, outcome is Outcome.OPTIMAL
