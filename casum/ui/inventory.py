"""The table of what was read, and a look at any one document."""

from html import escape

import pandas as pd
import streamlit as st
from streamlit import column_config

from casum.document import Document
from casum.ui import panels
from casum.ui.project import Project
from casum.views.markup import caption, heading, tag
from casum.views.wording import count, day

_ROW_PIXELS = 33
_MOST_ROWS = 10
_PREVIEW_CHARACTERS = 30_000


def table(project: Project) -> None:
    documents = project.documents
    rows = pd.DataFrame(
        {
            "Use": [d.name not in project.left_out for d in documents],
            "Title": [d.title or "" for d in documents],
            "File": [d.name for d in documents],
            "Date": pd.Series([d.date for d in documents], dtype="datetime64[s]"),
            "Words": [len(d.text.split()) for d in documents],
            "Text": "Preview",
        }
    )
    # The editor replays its edits over the rows. A new key drops them when the project was changed
    # in some other way, and only then, since it also loses the reader's place in the table.
    if st.session_state.get("table-shows") != _state(project):
        st.session_state["table-shows"] = _state(project)
        st.session_state["table-turn"] = st.session_state.get("table-turn", 0) + 1
    key = f"table-{st.session_state['table-turn']}"

    def edited() -> None:
        for row, cells in st.session_state[key]["edited_rows"].items():
            name = documents[int(row)].name
            if "Use" in cells:
                project.left_out = (
                    project.left_out - {name} if cells["Use"] else project.left_out | {name}
                )
            if "Date" in cells:
                project.correct_date(name, cells["Date"])
        st.session_state["table-shows"] = _state(project)

    st.data_editor(
        rows,
        key=key,
        on_change=edited,
        hide_index=True,
        disabled=["Title", "File", "Words"],
        row_height=_ROW_PIXELS,
        height=_ROW_PIXELS * min(len(rows), _MOST_ROWS) + 35,
        placeholder="undated",
        column_config={
            "Use": column_config.CheckboxColumn(width=45, help="Untick to leave a document out."),
            "Title": column_config.TextColumn(width=400),
            "File": column_config.TextColumn(width=150),
            "Date": column_config.DateColumn(
                format="D MMM YYYY", help="Dates order the summary. Double-click one to correct it."
            ),
            "Words": column_config.NumberColumn(format="localized"),
            "Text": column_config.ButtonColumn(
                "", type="tertiary", key="look", help="Show the text as it was read."
            ),
        },
    )
    panels.show(caption("Untick a document to leave it out. Double-click a date to correct it."))
    _skipped(project)
    if click := st.session_state.get("look"):
        _preview(documents[click["row"]])


def _state(project: Project) -> object:
    return project.id, project.documents, project.left_out


@st.dialog("As casum read it", width="medium")
def _preview(document: Document) -> None:
    rest = len(document.text) - _PREVIEW_CHARACTERS
    panels.show(
        caption(f"{document.name} · {day(document)}"),
        tag("div", "passage plain", escape(document.text[:_PREVIEW_CHARACTERS])),
        caption(f"And {count(rest, 'more character')}.") * (rest > 0),
    )


def _skipped(project: Project) -> None:
    """Files that could not be read, and documents that the analysis set aside, such as copies."""
    set_aside = project.shown.result.topic.skipped if project.shown else ()
    if skipped := dict.fromkeys((*project.skipped, *set_aside)):
        rows = (f"<tr><td>{escape(s.name)}</td><td>{escape(s.reason)}</td></tr>" for s in skipped)
        listed = tag("div", "scroll skipped", tag("table", "", *rows))
        panels.show(heading(f"Skipped: {len(skipped):,}"), listed)
