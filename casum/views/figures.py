"""Plotly figures. Their colours are translucent, so that they suit light and dark pages alike."""

import html
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from casum.result import Result
from casum.salience.salience import Epoch
from casum.views.measures import (
    MOST_BOUNDARIES,
    MOST_POINTS,
    columns,
    document_ranges,
    salience_shades,
)
from casum.views.wording import day, headline, shorten, theme_name

TEAL, AMBER, GREY = "#149a8c", "#dd8a0b", "rgba(128,128,128,0.75)"
_SHADES = [[0, "rgba(20,154,140,0.04)"], [1, "rgba(20,154,140,1)"]]
_MOST_DOCUMENT_LABELS = 40
FIGURE_2_SENTENCES = 100


def loss_curves(epochs: Sequence[Epoch]) -> go.Figure:
    curves = {"Reconstruction": ("reconstruction", TEAL), "Sparsity": ("sparsity", AMBER)}
    figure = _curves(epochs, curves)
    # Sparsity is often a thousandth of the loss, and would lie flat on a shared axis.
    figure.update_traces(yaxis="y2", selector=1)
    return figure.update_layout(
        showlegend=False,
        yaxis={"title": "Reconstruction", "domain": [0.44, 1], "exponentformat": "none"},
        yaxis2={"title": "Sparsity", "domain": [0, 0.32], "exponentformat": "none", "nticks": 4},
        xaxis={"anchor": "y2"},
    )


def mix_curves(epochs: Sequence[Epoch]) -> go.Figure:
    curves = {"Attention mix (λa)": ("lambda_a", TEAL), "Theme mix (λc)": ("lambda_c", AMBER)}
    return _curves(epochs, curves).update_layout(yaxis={"range": [-0.02, 1.02]})


def heatmap(result: Result, attention: np.ndarray, shown: range, opened: int) -> go.Figure:
    """Themes by sentences. A clicked point's `customdata` is its sentence."""
    themes = len(attention)
    grid = columns(attention, shown)
    centres = shown.start + 1 + (grid.step - 1) / 2 + grid.step * np.arange(len(grid.strongest))
    # Where a column is one sentence, its cells are all that sentence.
    rows = grid.by_theme if grid.step > 1 else grid.by_theme[:1]
    height = themes / len(rows)
    chosen = [line.sentence for line in result.summary if line.sentence in shown]
    figure = go.Figure(
        [
            _shaded(grid.shades, x0=centres[0], dx=grid.step, **_colour_bar(grid.full)),
            # A heatmap reports no clicks, so an invisible bar covers each cell.
            go.Bar(
                x=centres.tolist() * len(rows),
                y=[height] * rows.size,
                base=np.repeat(np.arange(len(rows)) - 0.5, len(centres)).tolist(),
                width=grid.step,
                marker={"color": "rgba(0,0,0,0)", "line_width": 0},
                **_pointing_at(result, rows.ravel().tolist()),
            ),
            go.Scatter(
                x=[i + 1 for i in chosen],
                y=[-0.8] * len(chosen),
                mode="markers",
                marker={"symbol": "triangle-down", "size": 11, "color": AMBER},
                unselected={"marker": {"opacity": 1}},
                cliponaxis=False,
                **_pointing_at(result, chosen),
            ),
        ]
    )
    parts = {
        d: range(max(r.start, shown.start), min(r.stop, shown.stop))
        for d, r in document_ranges(result).items()
        if r.start < shown.stop and shown.start < r.stop
    }
    edges = [r.start + 0.5 for r in parts.values()][1:] if len(parts) <= MOST_BOUNDARIES else []
    axis: dict[str, Any] = {"title": "Sentence"}
    if 1 < len(parts) <= _MOST_DOCUMENT_LABELS:
        axis = {
            "title": "Documents, in order of date",
            "tickvals": [(r.start + r.stop + 1) / 2 for r in parts.values()],
            "ticktext": [str(d + 1) for d in parts],
            "tickangle": 0,
        }
    if opened in shown:
        pointer = {"ax": 0, "ay": 12, "arrowcolor": AMBER, "arrowwidth": 2, "arrowhead": 2}
        figure.add_annotation(x=opened + 1, y=themes - 0.5, text="", **pointer)
    return _laid_out(
        figure,
        height=85 + min(themes * 32, 480),
        showlegend=False,
        barmode="overlay",
        hovermode="closest",
        shapes=[_boundary(x, themes) for x in edges],
        xaxis={"range": [shown.start + 0.5, shown.stop + 0.5], "showgrid": False, **axis},
        yaxis=_rows([theme_name(result, j) for j in range(themes)], top=-1.1),
    )


def topic_rows(results: Sequence[tuple[str, Result]]) -> go.Figure:
    """The paper's Figure 2: a row for each topic, shaded by the salience of its first sentences."""
    width = min(FIGURE_2_SENTENCES, max(len(result.sentences) for _, result in results))
    shades, hovers = [], []
    for _, result in results:
        row = salience_shades(result)[:width].tolist()
        gap = [None] * (width - len(row))
        shades.append(row + gap)
        hovers.append([_hover(result, i) for i in range(len(row))] + gap)
    rows = _shaded(shades, x0=1, ygap=6, hovertext=hovers, hoverinfo="text", hoverongaps=False)
    return _laid_out(
        go.Figure(rows),
        height=90 + 46 * len(results),
        xaxis={"title": "Sentence", "showgrid": False},
        yaxis=_rows([name for name, _ in results], top=-0.5),
    )


def _curves(epochs: Sequence[Epoch], curves: dict[str, tuple[str, str]]) -> go.Figure:
    points = [*epochs[: -1 : 1 + len(epochs) // MOST_POINTS], *epochs[-1:]]
    traces = [
        go.Scatter(
            x=[epoch.number for epoch in points],
            y=[getattr(epoch, field) for epoch in points],
            name=name,
            mode="lines" if len(points) > 1 else "markers",
            line={"color": colour, "width": 2.5},
            hovertemplate="Epoch %{x}: %{y:.4g}<extra></extra>",
        )
        for name, (field, colour) in curves.items()
    ]
    legend = {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0}
    return _laid_out(go.Figure(traces), height=290, legend=legend, xaxis={"title": "Epoch"})


def _shaded(shades: Any, **more: Any) -> go.Heatmap:
    options = {"ygap": 2, "hoverinfo": "skip", "showscale": False, **more}
    return go.Heatmap(z=shades, zmin=0, zmax=1, colorscale=_SHADES, **options)


def _colour_bar(full: float) -> dict[str, Any]:
    """Labelled in multiples of uniform attention."""
    multiples = [0, 1] if full < 9 else [0]  # more would overlap
    bar = {
        "tickvals": [*(each / full for each in multiples), 1],
        "ticktext": [*(["0", "1× (even)"][each] for each in multiples), f"{full:.1f}× or more"],
        "thickness": 10,
        "outlinewidth": 0,
    }
    return {"showscale": True, "colorbar": bar}


def _pointing_at(result: Result, sentences: list[int]) -> dict[str, Any]:
    hovers = [_hover(result, i) for i in sentences]
    return {"customdata": sentences, "hovertext": hovers, "hoverinfo": "text"}


def _hover(result: Result, sentence: int) -> str:
    document = result.documents[result.sentences[sentence].document]
    lines = textwrap.wrap(shorten(result.topic.texts[sentence], 320), 64)
    source = f"<b>{_label(headline(document), 48)}</b> · {day(document)}"
    return "<br>".join([source, *(html.escape(line, quote=False) for line in lines)])


def _label(text: str, most: int) -> str:
    """Plotly reads its labels as HTML."""
    return html.escape(shorten(text, most), quote=False)


def _boundary(x: float, themes: int) -> dict[str, Any]:
    line = {"color": GREY, "width": 1}
    return {"type": "line", "x0": x, "x1": x, "y0": -0.5, "y1": themes - 0.5, "line": line}


def _rows(names: Sequence[str], top: float) -> dict[str, Any]:
    return {
        "tickvals": list(range(len(names))),
        "ticktext": [_label(name, 32) for name in names],
        "range": [len(names) - 0.5, top],
        "showgrid": False,
        "zeroline": False,
    }


def _laid_out(figure: go.Figure, **layout: Any) -> go.Figure:
    margin = {"l": 0, "r": 8, "t": 8, "b": 0}
    hover = {"align": "left", "bgcolor": "#263132", "font": {"color": "#f4f7f6", "size": 13}}
    figure.update_layout(margin=margin, hoverlabel=hover, dragmode=False, **layout)
    return figure.update_xaxes(fixedrange=True).update_yaxes(fixedrange=True)
