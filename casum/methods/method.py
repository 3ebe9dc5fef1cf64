"""What every method is given, and how one that only scores sentences makes its Salience."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from casum.analysis.analysis import Analysis
from casum.analysis.query import Query
from casum.analysis.topic import Topic
from casum.notices import Notice
from casum.salience.salience import Progress, Salience
from casum.settings import Settings


@dataclass(frozen=True)
class Inputs:
    topic: Topic
    query: Query
    settings: Settings
    progress: Progress | None = None
    themes: tuple[tuple[int, ...], ...] = ()
    """Each theme's sentences, if the themes are settled already."""


@dataclass(frozen=True, eq=False)
class Example:
    """Another topic, for a supervised method to learn from."""

    topic: Topic
    category: str
    targets: np.ndarray
    """How well each of its sentences matches its references."""


@dataclass(frozen=True)
class HeldOut:
    """A topic that is to be scored, without its references."""

    analysis: Analysis
    settings: Settings
    category: str = ""
    examples: Sequence[Example] = ()


Write = Callable[[HeldOut], tuple[str, bool]]
"""A method that is only scored. It gives its text, and whether any solver had time to finish."""


def from_scores(
    topic: Topic,
    scores: np.ndarray,
    ranking: tuple[int, ...] = (),
    notices: tuple[Notice, ...] = (),
) -> Salience:
    """Words inherit from their sentences. `scores` are not negative, and not all 0."""
    attention = scores[None] / scores.sum()
    themes = attention @ topic.terms.counts
    words = relative(themes[0])
    return Salience(
        scores, attention, topic.terms.names, words, themes, ranking=ranking, notices=notices
    )


def relative(words: np.ndarray) -> np.ndarray:
    """Word salience on 0..1. The root spreads the long tail, where ε must tell words apart."""
    return np.sqrt(words / max(words.max(), 1e-30))
