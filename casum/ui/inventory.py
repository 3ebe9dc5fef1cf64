"""The table of what was read, and a look at any one document."""

import functools
from html import escape
from typing import Any

import pandas as pd
import streamlit as st
from streamlit import column_config

from casum.document import DateSource, Document
from casum.projects import intake
from casum.projects.project import Project
from casum.ui import outcomes, panels
from casum.ui.controls import bound
from casum.views.markup import caption, heading, tag
from casum.views.wording import count, day, printable

_ROW_PIXELS = 33
_MOST_ROWS = 10
_OPENING_CHARACTERS = 120
_AUTOMATIC = "Found automatically"
_PREVIEW_CHARACTERS = 30_000
_DATED_BY: dict[DateSource | None, str] = {
    DateSource.GIVEN: "you",
    DateSource.FIELD: "its date field",
    DateSource.TEXT: "its text",
    DateSource.FILE_NAME: "its file's name",
    DateSource.CREATED: "file creation only",
}


def table(project: Project) -> None:
    documents = project.documents
    titled = any(d.title for d in documents)
    rows = pd.DataFrame(
        {
            "Use": [d.name not in project.left_out for d in documents],
            "Title": [d.title or "" for d in documents],
            "Opening words": [_opening(d) for d in documents],
            "File": [d.name for d in documents],
            "Date": pd.Series([d.date for d in documents], dtype="datetime64[s]"),
            "Dated by": [_DATED_BY.get(d.date_source, "") for d in documents],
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
        with project.editing():
            apply(st.session_state[key]["edited_rows"])

    def apply(edits: dict[int, dict[str, Any]]) -> None:
        for row, cells in edits.items():
            name = documents[int(row)].name
            if "Use" in cells:
                project.use(name, cells["Use"])
            if "Date" in cells:
                project.correct(name, date=cells["Date"])
            if "Title" in cells:
                project.correct(name, title=printable(cells["Title"] or "") or None)
        st.session_state["table-shows"] = _state(project)

    st.data_editor(
        rows,
        key=key,
        on_change=edited,
        hide_index=True,
        disabled=["Opening words", "File", "Dated by", "Words"],
        row_height=_ROW_PIXELS,
        height=_ROW_PIXELS * min(len(rows), _MOST_ROWS) + 35,
        placeholder="undated",
        column_config={
            "Use": column_config.CheckboxColumn(width=45, help="Untick to leave a document out."),
            "Title": column_config.TextColumn(width=230 if titled else 60),
            "Opening words": column_config.TextColumn(width=160 if titled else 330),
            "File": column_config.TextColumn(width=130),
            "Date": column_config.DateColumn(
                format="D MMM YYYY", help="Dates order the summary. Double-click one to correct it."
            ),
            "Dated by": column_config.TextColumn(width=115, help="Where the date came from."),
            "Words": column_config.NumberColumn(format="localized"),
            "Text": column_config.ButtonColumn(
                "", type="tertiary", key="look", help="Show the text as it was read."
            ),
        },
    )
    about = "Untick a document to leave it out. Double-click a title or a date to correct it."
    if made := sum(d.date_source is DateSource.CREATED for d in documents):
        about += (
            f" For {count(made, 'document')}, only the day that the file was made is known. That "
            "is not used to tell what is latest, or on a timeline."
        )
    panels.show(caption(about))
    if click := st.session_state.get("look"):
        _preview(documents[click["row"]])


def text_columns(project: Project) -> None:
    """A menu for each table."""

    def choose(name: str, choice: str) -> None:
        column = None if choice == _AUTOMATIC else choice
        outcomes.attempt(lambda: intake.choose_column(project, name, column))

    for file in project.files:
        if len(file.columns) > 1 or (file.columns and not file.documents):
            write, menu = functools.partial(choose, file.name), [_AUTOMATIC, *file.columns]
            with st.container(horizontal=True, vertical_alignment="bottom"):
                st.selectbox(
                    "Text column",
                    width=280,
                    help="Each row is a document, and this column holds its text.",
                    **bound(
                        f"column-{project.id}-{file.name}", file.column or _AUTOMATIC, write, menu
                    ),
                )
                panels.show(
                    caption(f"of {file.name}: {count(len(file.documents), 'row')} with text")
                )


def removal(project: Project) -> None:
    key = f"remove-{project.id}-{len(project.files)}"
    names = st.multiselect(
        "Files to remove",
        [file.name for file in project.files],
        key=key,
        width=360,
        help="Their text, and your choices in it, are erased from the project.",
    )

    def remove() -> None:
        outcomes.attempt(lambda: intake.remove(project, st.session_state[key]))

    st.button("Remove them", on_click=remove, disabled=not names, help="This can't be undone.")


def _opening(document: Document) -> str:
    start = next((block.start for block in document.blocks if block.is_prose), 0)
    return printable(document.text[start : start + _OPENING_CHARACTERS])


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


def skipped(project: Project) -> None:
    """Files that could not be read, and documents that the analysis set aside, such as copies."""
    shown = project.shown
    set_aside = shown.result.topic.skipped if shown and project.is_current else ()
    if notes := dict.fromkeys((*project.skipped, *set_aside)):
        cells = ((escape(s.name), escape(panels.without_flags(s.reason))) for s in notes)
        rows = (f"<tr><td>{name}</td><td>{reason}</td></tr>" for name, reason in cells)
        listed = tag("div", "scroll skipped", tag("table", "", *rows))
        panels.show(heading(f"Skipped: {len(notes):,}"), listed)
