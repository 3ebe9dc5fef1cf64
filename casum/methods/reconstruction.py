"""Sentences scored by how well they rebuild the others: DSDR, MDS-Sparse and sparse coding."""

import numpy as np
from scipy.sparse import csr_array

DSDR_PENALTY = 0.7
"""√γ, as a share of the least that would make every β zero."""
DSDR_SWEEPS = 30

MDS_SPARSITY = 0.1
MDS_DIVERSITY = 1.0
MDS_SWAPS = 1000
MDS_SWEEPS = 10

CODING_SPARSITY = 0.005
CODING_STEPS = 300

_TINY = 1e-12


def dsdr(rows: csr_array) -> np.ndarray:
    """β of the nonnegative reconstruction of He et al. 2012, which minimises

    Σ_i ‖v_i − Vᵀa_i‖² + Σ_ij a_ij² / β_j + γ‖β‖₁.
    """
    gram = (rows @ rows.T).toarray()
    root_gamma = DSDR_PENALTY * np.linalg.norm(gram, axis=1).max() + _TINY
    codes = np.full_like(gram, 1 / len(gram))  # Aᵀ: row j is how much sentence j gives to each
    for _ in range(DSDR_SWEEPS):
        beta = np.linalg.norm(codes, axis=1, keepdims=True) / root_gamma
        codes *= gram / (rows @ (rows.T @ codes) + codes / (beta + _TINY) + _TINY)
    return np.linalg.norm(codes, axis=1) / root_gamma


def mds_sparse(cosines: np.ndarray, size: int, random: np.random.Generator) -> np.ndarray:
    """The `size` sentences that rebuild all the others sparsely and differ from one another,
    found by simulated annealing (Liu et al. 2015). Those that rebuild the most come first."""
    order = random.permutation(len(cosines))  # its first `size` are the summary
    best = order[:size].copy()
    cost = lowest = _rebuild(cosines, best)[0]
    for temperature in np.geomspace(1, 0.01, MDS_SWAPS if size < len(order) else 0):
        swap = [random.integers(size), random.integers(size, len(order))]
        order[swap] = order[swap[::-1]]
        trial = _rebuild(cosines, order[:size])[0]
        if trial < cost + temperature * random.exponential():
            cost = trial
        else:
            order[swap] = order[swap[::-1]]
        if cost < lowest:
            best, lowest = order[:size].copy(), cost
    return best[np.argsort(-_rebuild(cosines, best)[1], kind="stable")]


def _rebuild(cosines: np.ndarray, summary: np.ndarray) -> tuple[float, np.ndarray]:
    """MDS-Sparse's cost of a summary, less a constant, and the use of each of its sentences."""
    to_all = cosines[summary]
    within = to_all[:, summary]
    codes = to_all.copy()
    for _ in range(MDS_SWEEPS):  # Hoyer's update for nonnegative sparse coding
        codes *= to_all / (within @ codes + MDS_SPARSITY / 2)
    error = np.sum(codes * (within @ codes - 2 * to_all + MDS_SPARSITY))
    return error + MDS_DIVERSITY * np.triu(within, 1).max(), codes.sum(axis=1)


def sparse_coding(rows: csr_array, weights: np.ndarray) -> np.ndarray:
    """The a ≥ 0 of Li et al. 2015, by greedy coordinate descent on

    1/2m · Σ_i ρ_i ‖x_i − Σ_j a_j x_j‖² + λ‖a‖₁, for rows of unit length and weights ρ.
    """
    codes = np.zeros(rows.shape[0])
    residual = rows.T @ weights / weights.sum()  # the sum is least at the weighted mean
    for _ in range(CODING_STEPS):
        moves = np.maximum(rows @ residual - CODING_SPARSITY / weights.mean(), -codes)
        j = np.abs(moves).argmax()
        codes[j] += moves[j]
        start, end = rows.indptr[j : j + 2]
        residual[rows.indices[start:end]] -= moves[j] * rows.data[start:end]
    return codes
