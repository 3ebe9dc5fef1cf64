"""The paper's ILP (Eq. 16 and 17): the most salient phrases, less a penalty for similar pairs."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

import pulp

from casum.selection.solver import Outcome, is_on, solve

MOST_SENTENCES = 10


@dataclass(frozen=True, eq=False)
class Unit:
    """A phrase, as the ILP sees it."""

    kind: str
    salience: float
    concepts: frozenset[int]
    parent: "Unit | None" = None

    @property
    def lineage(self) -> tuple["Unit", ...]:
        """It and the phrases that it is part of."""
        return (self, *(self.parent.lineage if self.parent else ()))


@dataclass(frozen=True, eq=False)
class Version:
    """One approved way to print a sentence."""

    words: int
    dropped: frozenset[Unit] = frozenset()
    """The phrases that it leaves out, with all their sub-phrases."""


@dataclass(frozen=True, eq=False)
class Offer:
    """A sentence, with its phrases and the ways in which it may be printed."""

    sentence: int
    units: tuple[Unit, ...]
    versions: tuple[Version, ...]
    """The first drops nothing, and fits the budget."""


@dataclass(frozen=True)
class Selection:
    versions: dict[int, Version]
    """By sentence."""
    units: tuple[Unit, ...]

    @property
    def value(self) -> float:
        """Eq. 16."""
        penalties = (pair_penalty(*pair) for pair in combinations(self.units, 2))
        return sum(unit.salience for unit in self.units) - sum(penalties)


def choose(
    offers: Sequence[Offer],
    budget: int,
    seconds: float,
    required: Collection[int] = (),
    conflicts: Collection[tuple[int, int]] = (),
) -> tuple[Selection, bool]:
    """The best selection, which is never empty, and whether time sufficed to prove it.

    The sentences in `required` must fit the budget together. `conflicts` are pairs of sentences.
    As in the paper, `alpha` says which phrases are selected, and `beta` which sentences.
    """
    problem = pulp.LpProblem("phrases", pulp.LpMaximize)
    units = [unit for offer in offers for unit in offer.units]
    versions = [version for offer in offers for version in offer.versions]
    alpha = {u: problem.add_variable(f"a{i}", cat=pulp.LpBinary) for i, u in enumerate(units)}
    printed = {v: problem.add_variable(f"v{i}", cat=pulp.LpBinary) for i, v in enumerate(versions)}
    beta = {offer.sentence: pulp.lpSum(printed[v] for v in offer.versions) for offer in offers}

    for offer in offers:
        chosen = beta[offer.sentence]
        problem += chosen == 1 if offer.sentence in required else chosen <= 1
        _link_phrases(problem, offer, alpha, printed)
    for one, other in conflicts:
        if one in beta and other in beta:
            problem += beta[one] + beta[other] <= 1
    problem += pulp.lpSum(printed.values()) >= 1
    problem += pulp.lpSum(printed.values()) <= max(MOST_SENTENCES, len(required))
    problem += pulp.LpAffineExpression((printed[v], v.words) for v in versions) <= budget
    _add_objective(problem, offers, alpha)

    outcome = solve(problem, seconds, gap=0)
    found = []
    if outcome is not Outcome.OUT_OF_TIME_WITHOUT_SOLUTION:
        taken = {o.sentence: v for o in offers for v in o.versions if is_on(printed[v])}
        found.append(Selection(taken, tuple(unit for unit in units if is_on(alpha[unit]))))
    if outcome is not Outcome.OPTIMAL:
        found.append(_greedy(offers, budget, required, conflicts))
    return max(found, key=lambda selection: selection.value), outcome is Outcome.OPTIMAL


def _link_phrases(
    problem: pulp.LpProblem,
    offer: Offer,
    alpha: dict[Unit, pulp.LpVariable],
    printed: dict[Version, pulp.LpVariable],
) -> None:
    """What is printed is selected exactly once: as itself, or as part of a larger phrase."""
    for leaf in _leaves(offer):
        keeping = (printed[v] for v in offer.versions if leaf not in v.dropped)
        problem += pulp.lpSum(alpha[unit] for unit in leaf.lineage) == pulp.lpSum(keeping)
    chosen = pulp.lpSum(printed[v] for v in offer.versions)
    for kind in sorted({unit.kind for unit in offer.units}):  # Eq. 17, for NPs and for VPs
        problem += pulp.lpSum(alpha[u] for u in offer.units if u.kind == kind) >= chosen


def _add_objective(
    problem: pulp.LpProblem, offers: Sequence[Offer], alpha: dict[Unit, pulp.LpVariable]
) -> None:
    """Eq. 16. A pair's variable is forced to 1 when both of its phrases are selected."""
    objective = [(variable, unit.salience) for unit, variable in alpha.items()]
    for number, ((first, second), penalty) in enumerate(_pair_penalties(offers).items()):
        both = problem.add_variable(f"p{number}", 0, 1)
        objective.append((both, -penalty))
        problem += alpha[first] + alpha[second] - both <= 1
    problem += pulp.LpAffineExpression(objective)


def pair_penalty(one: Unit, other: Unit) -> float:
    """The pair's salience times R, the Jaccard overlap of their concepts.

    As in Bing et al. 2015, whose ILP this is, an NP and a VP are no pair: a subject does not repeat
    a predicate that names the same thing.
    """
    if {one.kind, other.kind} == {"NP", "VP"}:
        return 0
    shared = len(one.concepts & other.concepts)
    jaccard = shared and shared / (len(one.concepts) + len(other.concepts) - shared)
    return (one.salience + other.salience) * jaccard


def _pair_penalties(offers: Sequence[Offer]) -> dict[tuple[Unit, Unit], float]:
    """For each pair with R > 0. Phrases that always come with their sentence are selected
    together, so one of them stands for all, which saves many pairs."""
    stands_for: dict[Unit, Unit] = {}
    for offer in offers:
        optional = frozenset().union(*(version.dropped for version in offer.versions))
        fixed = [unit for unit in _leaves(offer) if unit.parent is None and unit not in optional]
        stands_for |= {unit: fixed[0] if unit in fixed else unit for unit in offer.units}
    penalties: defaultdict[tuple[Unit, Unit], float] = defaultdict(float)
    for one, other in combinations(stands_for, 2):
        nested = one in other.lineage or other in one.lineage
        if not nested and (penalty := pair_penalty(one, other)):
            penalties[stands_for[one], stands_for[other]] += penalty
    return penalties


def _leaves(offer: Offer) -> list[Unit]:
    parents = {unit.parent for unit in offer.units}
    return [unit for unit in offer.units if unit not in parents]


def _greedy(
    offers: Sequence[Offer],
    budget: int,
    required: Collection[int],
    conflicts: Collection[tuple[int, int]],
) -> Selection:
    """For a solver that was stopped early: each sentence in turn that still fits and adds value."""
    best = Selection({}, ())
    for offer in sorted(offers, key=lambda offer: offer.sentence not in required):
        whole = (unit for unit in offer.units if unit.parent is None)
        trial = Selection(
            best.versions | {offer.sentence: offer.versions[0]}, (*best.units, *whole)
        )
        allowed = (
            len(trial.versions) <= MOST_SENTENCES
            and sum(taken.words for taken in trial.versions.values()) <= budget
            and not any(trial.versions.keys() >= set(pair) for pair in conflicts)
        )
        helps = not best.versions or trial.value > best.value
        if offer.sentence in required or (allowed and helps):
            best = trial
    return best
