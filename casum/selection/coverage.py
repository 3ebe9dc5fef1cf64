"""The coverage ILP: the most concept weight within the word budget, each concept counted once."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pulp

from casum.selection.solver import is_on, solve


@dataclass(frozen=True)
class Offer:
    """One wording of one sentence."""

    sentence: int
    words: int
    concepts: frozenset[int]
    needs: frozenset[Hashable] = frozenset()
    """It may be taken only along with other sentences that give each of these."""
    gives: frozenset[Hashable] = frozenset()
    says: frozenset[str] = frozenset()
    """Its stems."""
    leans: bool = False
    """It must be printed straight after the sentence before it."""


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

    def count(indices: Iterable[int], *less: pulp.LpVariable) -> pulp.LpAffineExpression:
        return pulp.LpAffineExpression(
            [*((taken[i], 1) for i in indices), *((v, -1) for v in less)]
        )

    def require(expression: pulp.LpAffineExpression, sense: int, bound: int) -> None:
        problem.addConstraint(pulp.LpConstraint(expression, sense, rhs=bound))

    gains, shared = _gains(offers, weights)
    covered = [problem.add_variable(f"c{i}", 0, 1) for i in range(len(shared))]
    values = [*gains, *shared.values()]
    problem.setObjective(pulp.LpAffineExpression(zip(taken + covered, values, strict=True)))
    for holders, variable in zip(shared, covered, strict=True):
        require(count(holders, variable), pulp.LpConstraintGE, 0)
    lengths = zip(taken, (offer.words for offer in offers), strict=True)
    require(pulp.LpAffineExpression(lengths), pulp.LpConstraintLE, budget)

    wordings, needy = defaultdict(list), defaultdict(list)
    for index, offer in enumerate(offers):
        wordings[offer.sentence].append(index)
        for need in sorted(offer.needs, key=str):
            needy[offer.sentence, need].append(taken[index])
    for sentence, indices in wordings.items():
        if sentence in required or len(indices) > 1:
            sense = pulp.LpConstraintEQ if sentence in required else pulp.LpConstraintLE
            require(count(indices), sense, 1)
    for one, other in conflicts:
        require(count(wordings[one] + wordings[other]), pulp.LpConstraintLE, 1)
    for (sentence, need), variables in needy.items():
        givers = (i for i, o in enumerate(offers) if need in o.gives and o.sentence != sentence)
        require(count(givers, *variables), pulp.LpConstraintGE, 0)

    status = solve(problem, seconds)
    found = [i for i, variable in enumerate(taken) if is_on(variable)]
    if status == pulp.LpSolutionOptimal:
        return found, True
    attempts = [_greedy(offers, weights, budget, required, conflicts)]
    if status == pulp.LpSolutionIntegerFeasible:
        attempts.append(found)
    return max(attempts, key=lambda chosen: worth([offers[i] for i in chosen], weights)), False


def worth(offers: Iterable[Offer], weights: np.ndarray) -> float:
    return float(weights[sorted({c for offer in offers for c in offer.concepts})].sum())


def _gains(
    offers: Sequence[Offer], weights: np.ndarray
) -> tuple[list[float], dict[tuple[int, ...], float]]:
    """A concept of one sentence needs no variable, and those with the same holders share one."""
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
