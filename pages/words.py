"""The terms that matter: in the topic, in each theme, and across the open topics."""

import streamlit as st

from casum.analysis.labels import sentences_with
from casum.ui import frame, panels, reader, session
from casum.views import terms
from casum.views.markup import caption, heading

project, result = frame.with_result(
    "words", "See the terms that matter most, in the topic and in each of its themes."
)


def choose(label: str) -> None:
    st.session_state.update(term=label, listed=terms.PAGE)


def open_sentence(on: str) -> None:
    reader.actions(project, result)["open"](on)
    st.session_state["leave"] = True


if st.session_state.pop("leave", False):
    session.go("attention")
if not result.terms:
    panels.note("These documents share no terms.")
    st.stop()
term = next((t for t in result.terms if t.term == st.session_state.get("term")), result.terms[0])

lists, found = st.columns([1.1, 1], gap="large")
with lists:
    top = st.slider(
        "Terms to list (k)",
        3,
        40,
        10,
        key="top",
        persist_state="session",
        help="How many of the most salient terms each list holds.",
    )
    html = heading("The topic") + terms.topic_bars(result, top, term)
    if result.salience.epochs:
        html += terms.spread(result)
    if len(result.salience.themes) > 1:
        html += heading("Each theme") + terms.theme_chips(result, top, term)
    panels.clickable("terms", html, term=choose)
with found, st.container(key="beside"):
    listed = st.session_state.get("listed", terms.PAGE)
    html = terms.occurrences(result, term, sentences_with(result.topic, term.stems), listed)
    panels.clickable(
        "occurrences",
        html,
        open=open_sentence,
        more=lambda on: st.session_state.update(listed=int(on)),
    )

panels.show(
    heading("Across topics, as in the paper's Table 6"),
    terms.across_topics(session.library().results, top),
    caption("Each topic that you open adds a column."),
)
