"""What is expected of a sentence before any training: its position, and its match to the query."""

import numpy as np

from casum.analysis.query import Query
from casum.analysis.topic import Topic
from casum.methods.method import Inputs, from_scores
from casum.salience.salience import Salience


def position(inputs: Inputs) -> Salience:
    """The prior alone, with no training."""
    return from_scores(inputs.topic, prior(inputs.topic, inputs.query))


def prior(topic: Topic, query: Query) -> np.ndarray:
    """A weight in (0, 1] for each sentence."""
    lead = (1 + topic.positions) ** -0.5 if topic.genre.has_lead else np.ones(len(topic.sentences))
    weights = lead * focus(query)
    return weights / weights.max()


def focus(query: Query) -> np.ndarray:
    return 1 + 30 * query.relevance
