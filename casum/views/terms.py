"""HTML for a topic's terms. With an `opened` term they are buttons, for the app."""

import itertools
import re
from collections.abc import Sequence
from html import escape

import numpy as np

from casum.record import Term
from casum.result import Result
from casum.views.effects import HELD
from casum.views.markup import bars, button, caption, heading, quote, tag
from casum.views.measures import scaled
from casum.views.wording import count

PAGE = 30
"""Sentences listed at a time."""


def topic_bars(result: Result, top: int, opened: Term | None = None) -> str:
    terms = result.terms[:top]
    labels = [_button(term, "name", opened) if opened else escape(term.term) for term in terms]
    values = np.array([term.salience for term in terms])
    rows = zip(labels, scaled(values), (f"{v:.2f}" for v in values), strict=True)
    return tag("div", "terms", bars(rows))


def spread(result: Result) -> str:
    """What λs changes."""
    weights = result.salience.themes.max(0)
    held = f"{(weights >= HELD).sum():,} of {count(len(weights), 'term')}"
    return caption(f"The themes hold {held} at {HELD} or more. Sparsity (λs) thins them.")


def theme_chips(result: Result, top: int, opened: Term) -> str:
    rows = []
    for theme in range(len(result.salience.themes)):
        chips = (_button(term, "chip", opened) for term in result.theme_terms(theme)[:top])
        name = tag("span", "quiet", f"Theme {theme + 1}")
        rows.append(tag("div", "theme", name, tag("div", "", *chips)))
    return "".join(rows)


def across_topics(results: Sequence[tuple[str, Result]], top: int) -> str:
    names = (f"<th>{escape(name)}</th>" for name, _ in results)
    lists = ([escape(term.term) for term in result.terms[:top]] for _, result in results)
    rows = (
        tag("tr", "", *(f"<td>{term}</td>" for term in row))
        for row in itertools.zip_longest(*lists, fillvalue="")
    )
    return tag("table", "", tag("tr", "", *names), *rows)


def occurrences(result: Result, term: Term, sentences: Sequence[int], most: int = PAGE) -> str:
    """The most salient of the sentences that hold `term`, with it marked."""
    language = result.topic.language
    stems = {stem for name in term.stems for stem in name.split(" ")}

    def marked(text: str) -> str:
        if term.term in text and not language.word.fullmatch(term.term):  # a name
            return f"<mark>{escape(term.term)}</mark>".join(map(escape, text.split(term.term)))
        parts = re.split(f"({language.word.pattern})", text)  # the words are at the odd places
        html = list(map(escape, parts))
        for at, (stem, _) in zip(range(1, len(parts), 2), language.stem(parts[1::2]), strict=True):
            if stem in stems:
                html[at] = f"<mark>{html[at]}</mark>"
        return "".join(html)

    best = sorted(sentences, key=lambda i: -result.salience.sentences[i])[:most]
    extent = "The most salient first" if len(best) == len(sentences) else f"The top {len(best)}"
    more = button("Show more", "more", 2 * most, "List more of these sentences")
    return "".join(
        [
            heading(f"“{term.term}” in {count(len(sentences), 'sentence')}"),
            caption(f"{extent}. Click one to read it in its document."),
            *(quote(result, i, marked(result.topic.texts[i])) for i in best),
            more * (len(best) < len(sentences)),
        ]
    )


def _button(term: Term, style: str, opened: Term) -> str:
    style += " opened" * (term.term == opened.term)
    return button(term.term, "term", term.term, "List the sentences that hold this", style)
