"""The coverage ILP: the most concept weight within the word budget, each concept counted once."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pulp

from casum.selection.solver import Outcome, is_on, solve


@dataclass(frozen=True)
class Offer:
    """One wording of one sentence."""

    sentence: int
    words: int
    concepts: frozenset[int]
    needs: frozenset[Hashable] = frozenset()
    """It may be taken only along with other sentences that give each of these."""
    gives: frozenset[Hashable] = frozenset()


def cover(
    offers: Sequence[Offer],
    weights: np.ndarray,
    budget: int,
    seconds: float,
    required: Collection[int] = (),
    conflicts: Collection[tuple[int, int]] = (),
) -> tuple[list[int], bool]:
    """The indices of the best offers, at most one a sentence, and whether time sufficed.

    The sentences in `required` must fit the budget and need nothing. `conflicts` are pairs of
    sentences that can't both be taken.
    """
    problem = pulp.LpProblem("coverage", pulp.LpMaximize)
    taken = [problem.add_variable(f"x{i}", cat=pulp.LpBinary) for i in range(len(offers))]
    _add_objective(problem, taken, offers, weights)
    lengths = zip(taken, (offer.words for offer in offers), strict=True)
    _require(problem, lengths, pulp.LpConstraintLE, budget)
    _limit_sentences(problem, taken, offers, required, conflicts)
    _require_needs(problem, taken, offers)

    outcome = solve(problem, seconds)
    found = [i for i, variable in enumerate(taken) if is_on(variable)]
    if outcome is Outcome.OPTIMAL:
        return found, True
    attempts = [_greedy(offers, weights, budget, required, conflicts)]
    if outcome is Outcome.OUT_OF_TIME_WITH_SOLUTION:
        attempts.append(found)
    return max(attempts, key=lambda chosen: worth([offers[i] for i in chosen], weights)), False


def worth(offers: Iterable[Offer], weights: np.ndarray) -> float:
    """The total weight of the concepts in `offers`, each counted once."""
    return float(weights[sorted({c for offer in offers for c in offer.concepts})].sum())


def _require(
    problem: pulp.LpProblem, terms: Iterable[tuple[pulp.LpVariable, int]], sense: int, bound: int
) -> None:
    """Constrain a weighted sum. PuLP's operators would copy the expression at each step."""
    problem.addConstraint(pulp.LpConstraint(pulp.LpAffineExpression(terms), sense, rhs=bound))


def _add_objective(
    problem: pulp.LpProblem,
    taken: list[pulp.LpVariable],
    offers: Sequence[Offer],
    weights: np.ndarray,
) -> None:
    """A concept's weight counts only if an offer that holds it is taken."""
    gains, shared = _gains(offers, weights)
    covered = [problem.add_variable(f"c{i}", 0, 1) for i in range(len(shared))]
    values = [*gains, *shared.values()]
    problem.setObjective(pulp.LpAffineExpression(zip(taken + covered, values, strict=True)))
    for holders, variable in zip(shared, covered, strict=True):
        terms = [*((taken[i], 1) for i in holders), (variable, -1)]
        _require(problem, terms, pulp.LpConstraintGE, 0)


def _limit_sentences(
    problem: pulp.LpProblem,
    taken: list[pulp.LpVariable],
    offers: Sequence[Offer],
    required: Collection[int],
    conflicts: Collection[tuple[int, int]],
) -> None:
    """At most one wording of a sentence or of a conflicting pair, and one of each required."""
    wordings = defaultdict(list)
    for offer, variable in zip(offers, taken, strict=True):
        wordings[offer.sentence].append((variable, 1))
    for sentence, terms in wordings.items():
        if sentence in required:
            _require(problem, terms, pulp.LpConstraintEQ, 1)
        elif len(terms) > 1:
            _require(problem, terms, pulp.LpConstraintLE, 1)
    for one, other in conflicts:
        _require(problem, wordings[one] + wordings[other], pulp.LpConstraintLE, 1)


def _require_needs(
    problem: pulp.LpProblem, taken: list[pulp.LpVariable], offers: Sequence[Offer]
) -> None:
    """An offer is taken only if, for each of its needs, another sentence that gives it is too."""
    dependants = defaultdict(list)
    for offer, variable in zip(offers, taken, strict=True):
        for need in sorted(offer.needs, key=str):
            dependants[offer.sentence, need].append((variable, -1))
    for (sentence, need), terms in dependants.items():
        givers = [i for i, o in enumerate(offers) if need in o.gives and o.sentence != sentence]
        _require(problem, [*((taken[i], 1) for i in givers), *terms], pulp.LpConstraintGE, 0)


def _gains(
    offers: Sequence[Offer], weights: np.ndarray
) -> tuple[list[float], dict[tuple[int, ...], float]]:
    """Each offer's weight from concepts that no other sentence holds, and the weight of the other
    concepts by the offers that hold them. The ILP then needs a variable only for each such group.
    """
    holders = defaultdict(list)
    for index, offer in enumerate(offers):
        for concept in offer.concepts:
            holders[concept].append(index)
    gains = [0.0] * len(offers)
    shared: defaultdict[tuple[int, ...], float] = defaultdict(float)
    for concept, indices in sorted(holders.items()):
        weight = float(weights[concept])
        if len({offers[i].sentence for i in indices}) > 1:
            shared[tuple(indices)] += weight
        else:
            for index in indices:
                gains[index] += weight
    return gains, shared


def _greedy(
    offers: Sequence[Offer],
    weights: np.ndarray,
    budget: int,
    required: Collection[int],
    conflicts: Collection[tuple[int, int]],
) -> list[int]:
    """For a solver stopped early: the required at their shortest, then the densest that fit."""

    def priority(index: int) -> tuple[bool, float]:
        offer = offers[index]
        if offer.sentence in required:
            return False, offer.words
        return True, -worth([offer], weights) / offer.words

    chosen: list[int] = []
    barred: set[int] = set()
    for index in sorted(range(len(offers)), key=priority):
        offer = offers[index]
        if offer.sentence not in barred and offer.words <= budget and not offer.needs:
            chosen.append(index)
            budget -= offer.words
            barred.update([offer.sentence], *(p for p in conflicts if offer.sentence in p))
    return chosen
