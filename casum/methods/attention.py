"""casum's own method: salience from the trained attention network."""

import numpy as np

from casum.analysis.entities import unigrams_and_entities
from casum.methods.method import Inputs, relative
from casum.methods.prior import focus, prior
from casum.notices import Kind, Notice
from casum.salience.salience import Salience
from casum.salience.training import train, unit_rows


def attention(inputs: Inputs) -> Salience:
    topic, query, settings = inputs.topic, inputs.query, inputs.settings
    is_paper = settings.training == "paper"
    terms = unigrams_and_entities(topic) if is_paper else topic.terms
    start = () if is_paper else inputs.themes
    settings = settings.revise(themes=len(start) or settings.themes)
    warnings: list[str] = []
    recall, epochs = train(
        terms.counts, prior(topic, query), settings, inputs.progress, start, warnings.append
    )
    attention, themes = recall.attention.numpy(force=True), recall.themes.numpy(force=True)
    layers = {"hidden": recall.hidden_attention, "output": recall.output_attention}
    words = np.linalg.norm(themes, axis=0)
    if is_paper:
        # Eq. 14 has no place for a query, so that one can act only on the result.
        sentences = np.linalg.norm(attention, axis=0) * focus(query)
    else:
        # A salient sentence is attended to, and is also made of salient words.
        words = relative(words)
        fit = unit_rows(terms.counts) @ words
        sentences = np.sqrt(attention.sum(axis=0)) * (fit / max(fit.max(), 1e-30) + 0.02) ** 0.6
    return Salience(
        sentences=sentences,
        attention=attention,
        terms=terms.names,
        words=words,
        themes=themes,
        layers={name: a.numpy(force=True) for name, a in layers.items() if a is not None},
        epochs=epochs,
        notices=tuple(Notice(Kind.METHOD, text) for text in warnings),
    )
