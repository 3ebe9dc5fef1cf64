"""Different figures for one thing, as a summary reports them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    sentence: int
    text: str
    """The number as its source wrote it."""


@dataclass(frozen=True)
class Disagreement:
    """Sources give different figures for something that a summary sentence counts."""

    about: str
    printed: Figure
    others: tuple[Figure, ...]
    """The latest first."""
    changed: bool = False
    """The printed figure replaced all the others. Otherwise the sources dispute it."""
