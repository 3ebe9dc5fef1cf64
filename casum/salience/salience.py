"""What the distil stage hands on."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from casum.notices import Notice


@dataclass(frozen=True, slots=True)
class Epoch:
    """One pass of training."""

    number: int
    """From 1."""
    reconstruction: float
    sparsity: float
    lambda_a: float
    lambda_c: float
    device: str

    @property
    def loss(self) -> float:
        return self.reconstruction + self.sparsity


Progress = Callable[[Epoch], object]
"""Called for each epoch. Returning False cancels the training."""


@dataclass(frozen=True, eq=False)
class Salience:
    """How much each of m sentences and k terms matters. Methods without themes have n = 1."""

    sentences: np.ndarray  # m
    attention: np.ndarray  # n×m, each row summing to 1
    terms: tuple[str, ...]  # k stems, or stems joined by spaces for a name
    words: np.ndarray  # k, on the scale that ε is measured on
    themes: np.ndarray  # n×k, the paper's S
    layers: dict[str, np.ndarray] = field(default_factory=dict)
    """The "hidden" and "output" attention (n×m) that were mixed, where the network has them."""
    epochs: tuple[Epoch, ...] = ()
    ranking: tuple[int, ...] = ()
    """Set by methods that pick whole sentences themselves: best first."""
    notices: tuple[Notice, ...] = ()
