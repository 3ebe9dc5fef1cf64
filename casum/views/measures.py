"""The numbers behind the figures."""

from dataclasses import dataclass

import numpy as np

from casum.result import Result

# What a figure can show: more would blur together, and be slow to draw.
MOST_COLUMNS = 300
MOST_BOUNDARIES = 60
MOST_POINTS = 400
# Full colour takes at least this many times an even share, so that flat attention looks flat.
LEAST_FULL = 3


@dataclass(frozen=True)
class Columns:
    """Attention narrowed to what a screen can show: neighbouring sentences share a column."""

    shades: np.ndarray  # n×columns, from 0 to 1
    strongest: np.ndarray
    """The sentence that each column stands for."""
    step: int
    """Sentences to a column."""
    by_theme: np.ndarray  # n×columns
    """The sentence that each cell stands for."""
    full: float
    """The attention at which a shade is 1, in multiples of an even share."""


def columns(attention: np.ndarray, shown: range) -> Columns:
    step = -(-len(shown) // MOST_COLUMNS)
    part = attention[:, shown.start : shown.stop]
    bins = np.pad(part, ((0, 0), (0, -len(shown) % step))).reshape(len(part), -1, step)
    starts = shown.start + step * np.arange(bins.shape[1])
    # The maximum keeps a lone peak in sight. The cap keeps a few peaks from hiding the rest.
    peaks = bins.max(2) * attention.shape[1]
    full = max(float(np.quantile(peaks, 0.98)), LEAST_FULL)
    shades = np.clip(peaks / full, 0, 1)
    return Columns(shades, starts + bins.max(0).argmax(1), step, starts + bins.argmax(2), full)


def scaled(values: np.ndarray) -> np.ndarray:
    """As shares of the largest."""
    return np.clip(values / max(values.max(), 1e-30), 0, 1)


def salience_shades(result: Result) -> np.ndarray:
    salience = result.salience.sentences - min(result.salience.sentences.min(), 0)
    return salience / max(salience.max(), LEAST_FULL * salience.mean(), 1e-30)


def document_ranges(result: Result) -> dict[int, range]:
    """The sentences of each document."""
    ranges: dict[int, range] = {}
    for index, sentence in enumerate(result.sentences):
        first = ranges[sentence.document].start if sentence.document in ranges else index
        ranges[sentence.document] = range(first, index + 1)
    return ranges


def document_shares(result: Result) -> np.ndarray:
    """The share of the summary's words that comes from each document."""
    sources = [result.sentences[line.sentence].document for line in result.summary]
    return np.bincount(np.array(sources, int), _word_shares(result), len(result.documents))


def theme_shares(result: Result) -> np.ndarray:
    """The same for each theme: a sentence is divided among the themes that attend to it."""
    attention = result.salience.attention[:, [line.sentence for line in result.summary]] + 1e-30
    return (attention / attention.sum(0)) @ _word_shares(result)


def _word_shares(result: Result) -> np.ndarray:
    words = np.array([len(line.text.split()) for line in result.summary])
    return words / max(words.sum(), 1)
