"""One self-contained HTML page. It has no scripts and loads nothing, so it is safe to send on."""

import functools
from collections.abc import Iterator
from html import escape

import numpy as np

from casum.notices import as_lines
from casum.result import Result
from casum.selection.summary import SummarySentence
from casum.views import markup, sections
from casum.views.markup import caption, heading, link, tag
from casum.views.measures import (
    MOST_BOUNDARIES,
    MOST_POINTS,
    columns,
    document_ranges,
    salience_shades,
    scaled,
)
from casum.views.terms import topic_bars
from casum.views.theme_chart import splitting_columns, theme_chart
from casum.views.wording import byline, cautions, headline, provenance, theme_name

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Summary</title>
<style>{style}</style>
</head>
<body class="casum report">
{body}
</body>
</html>
"""
_TOP_TERMS = 10


def report(result: Result) -> str:
    ranges, shades = document_ranges(result), salience_shades(result)
    body = [
        '<h1 id="summary">Summary</h1>',
        caption(f"{provenance(result)} Click a sentence to see it in its source."),
        *(tag("p", "doubt", escape(each)) for each in cautions(result)),
        sections.laid_out(result, functools.partial(_card, result)),
        *_counts(result),
        *_figures(result),
        "<h2>Why these sentences</h2>",
        markup.contributions(result),
        heading("Attention: themes by sentences"),
        _heatmap(result, ranges),
        tag(
            "div",
            "halves",
            tag("div", "", heading("Most salient terms"), topic_bars(result, _TOP_TERMS)),
            tag("div", "", _loss(result)),
        ),
        "<h2>Sources</h2>",
        caption("Shaded by salience. The summary's sentences are underlined."),
        *map(caption, as_lines(each.notice for each in result.topic.skipped)),
    ]
    for index, sentences in ranges.items():
        document = result.documents[index]
        back = '<a href="#summary">Back to the summary</a>'
        body += [
            tag("h3", "title", escape(headline(document))),
            tag("p", "quiet", escape(byline(document)), " · ", back),
            markup.passage(result, sentences, shades=shades),
        ]
    return _PAGE.format(style=markup.STYLE, body="\n".join(body))


def _card(result: Result, line: SummarySentence) -> str:
    i, details = line.sentence, markup.evidence(result, line.sentence)
    if line.removed:
        removals = tag("p", "prose", markup.bracketed(result, line))
        details = heading("What was removed") + removals + details
    about = f"<summary>{markup.source(result, i)}{markup.dispute_mark(result, i)}</summary>"
    text = link(i, markup.speaker(result, i) + sections.with_changes(result, line), "prose")
    return tag("div", "card", text, f"<details>{about}{details}</details>")


def _counts(result: Result) -> Iterator[str]:
    if result.settings.by == "theme":
        yield "<h2>How many sources make each point</h2>"
        yield theme_chart(result, next(iter(splitting_columns(result)), None))


def _figures(result: Result) -> Iterator[str]:
    """Disputes and histories, in the open, since a printout can't unfold a sentence's details."""
    for each in result.disagreements:
        yield heading(
            f"{'How a figure changed' if each.changed else 'Sources differ'}: {each.about}"
        )
        figures = sorted((each.printed, *each.others), key=lambda figure: figure.sentence)
        yield "".join(markup.figure(result, figure) for figure in figures)


def _heatmap(result: Result, ranges: dict[int, range]) -> str:
    size, themes = len(result.sentences), len(result.salience.attention)
    grid = columns(result.salience.attention, range(size))
    shapes = []
    for column, sentence in enumerate(grid.strongest.tolist()):
        cells = "".join(
            f'<rect x="{column * grid.step}" y="{row + 0.54}" width="{grid.step}" height=".92" '
            f'opacity="{max(shade, 0.04):.2f}"/>'
            for row, shade in enumerate(grid.shades[:, column])
        )
        hover = f"<title>{escape(result.topic.texts[sentence])}</title>"
        shapes.append(f'<a href="#s{sentence}">{hover}{cells}</a>')
    if len(ranges) <= MOST_BOUNDARIES:
        shapes += [f'<path d="M{r.start} .5V{themes + 0.5}"/>' for r in ranges.values()]
    shapes += [
        f'<a href="#s{line.sentence}"><path class="pick" d="M{line.sentence + 0.5} 0V.4"/></a>'
        for line in result.summary
    ]
    names = "".join(f"<div>{escape(theme_name(result, j))}</div>" for j in range(themes))
    picture = _svg("Attention heatmap", size, themes + 0.5, "".join(shapes))
    about = caption(
        f"Stronger colour is more attention, and is full from {grid.full:.1f} times an even share. "
        "The marks on top are the summary's sentences."
    )
    return tag("div", "heatmap", tag("div", "names", names), tag("div", "cells", picture)) + about


def _loss(result: Result) -> str:
    loss = np.array(result.loss)
    if len(loss) < 2:
        return ""
    heights = 1 - scaled(loss - loss.min())
    points = " ".join(
        f"{i},{heights[i]:.3f}" for i in range(0, len(loss), 1 + len(loss) // MOST_POINTS)
    )
    curve = _svg("Training loss", len(loss) - 1, 1, f'<polyline points="{points}"/>')
    span = caption(f"From {loss[0]:.4g} to {loss[-1]:.4g} in {len(loss):,} epochs.")
    return heading("Training loss") + tag("div", "curve", curve) + span


def _svg(label: str, width: float, height: float, shapes: str) -> str:
    box = f'viewBox="0 0 {width} {height}" preserveAspectRatio="none"'
    return f'<svg role="img" aria-label="{label}" {box}>{shapes}</svg>'
