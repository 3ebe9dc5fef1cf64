"""Where each theme looks: the heatmap, a shaded reader, and the open topics side by side."""

import streamlit as st

from casum.ui import frame, panels, reader, session
from casum.ui.controls import bound, remembered
from casum.views import figures, markup
from casum.views.measures import MOST_COLUMNS, document_ranges
from casum.views.wording import headline

project, result = frame.with_result(
    "attention", "See which sentences each theme attends to, and read the documents shaded by it."
)
salience, size = result.salience, len(result.sentences)
opened = project.opened_sentence(result)
open_sentence = reader.actions(project, result)["open"]
layers = {"cascaded": salience.attention} if len(salience.layers) != 1 else {}
layers |= salience.layers

choice, zoom, aside = st.columns(3, gap="medium", vertical_alignment="center")
tie = remembered(project, "layer", next(iter(layers)), list(layers))
layer = choice.segmented_control(
    "Attention layer",
    default=list(layers)[tie.pop("index")],
    **tie,
    required=True,
    format_func=lambda name: name.title() if salience.layers else "Salience",
    help="Hidden attention compares themes with the network's reading of each sentence, and output "
    "attention with its words. Cascaded mixes them by λa, and decides the summary.",
)
first, last = 1, size
if size > MOST_COLUMNS:
    help = "Narrow this to zoom in. Where sentences share a column, it shows the strongest."
    tie = remembered(project, f"range-{size}", (1, size))
    first, last = zoom.slider("Sentences shown", 1, size, help=help, **tie)
with aside:
    legend = (
        "Colour is attention, in multiples of an even share. ▼ marks the summary's sentences. "
        "Click to read."
    )
    panels.show(markup.caption(legend))


def clicked() -> None:
    for point in st.session_state["heatmap"]["selection"]["points"][:1]:
        open_sentence(point["customdata"])


heatmap = figures.heatmap(result, layers[layer], range(first - 1, last), opened)
panels.chart(heatmap, "heatmap", on_select=clicked, selection_mode="points")

text, beside = st.columns([1.4, 1], gap="medium")
with text:
    reader.read(project, result, shaded=True, evidence=False)
with beside:
    ranges = document_ranges(result)
    st.selectbox(
        "Read a document, shaded by salience",
        format_func=lambda d: f"{d + 1}. {headline(result.documents[d])}",
        help="Stronger colour is higher salience. The summary's sentences are underlined.",
        **bound(
            f"document-{project.id}",
            result.sentences[opened].document,
            lambda document: open_sentence(str(ranges[document].start)),
            list(ranges),
        ),
    )
    panels.clickable("evidence", markup.evidence(result, opened), open=open_sentence)

topics = session.library().results
panels.show(markup.heading("Across topics, as in the paper's Figure 2"))
panels.chart(figures.topic_rows(topics), "topics")
about = f"The salience of each topic's first {figures.FIGURE_2_SENTENCES} sentences."
panels.show(markup.caption(about + " Each topic that you open adds a row."))
