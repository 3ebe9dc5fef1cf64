"""What a setting did to a result, in a line to stand beside its slider."""

from casum.result import Result
from casum.views.wording import count

HELD = 0.02
"""The least weight at which a theme is said to hold a term."""


def of_epsilon(result: Result) -> str:
    cuts = sum(len(line.removed) for line in result.summary)
    whole = sum(result.topic.lengths[line.sentence] for line in result.summary)
    saved = whole - sum(len(line.text.split()) for line in result.summary)
    return f"{count(cuts, 'cut')} made, saving {count(saved, 'word')}" if cuts else "No cuts made"


def of_sparsity(result: Result) -> str:
    weights = result.salience.themes.max(0)
    return f"{(weights >= HELD).sum():,} of {count(len(weights), 'word')} left salient"
