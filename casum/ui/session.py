"""The server's projects, which of them a browser tab has open, and how it moves between pages."""

import os
import threading

import streamlit as st

from casum.projects.home import home
from casum.projects.library import Library
from casum.projects.project import Project
from casum.ui.locations import FRONTEND

PAGES = {
    "documents": ":material/description:",
    "train": ":material/monitoring:",
    "summary": ":material/subject:",
    "ask": ":material/help:",
    "attention": ":material/grid_view:",
    "words": ":material/match_word:",
    "compare": ":material/compare_arrows:",
    "export": ":material/download:",
}
NO_SAVE = "CASUM_NO_SAVE"

_libraries: dict[object, Library] = {}
_opening = threading.Lock()


def library() -> Library:
    """One for all tabs. Pages reach it only after `access.require_key`."""
    folder = None if os.environ.get(NO_SAVE) else home()
    with _opening:
        if folder not in _libraries:
            _libraries[folder] = Library(folder)
            threading.Thread(target=_libraries[folder].sweep_forever, daemon=True).start()
        return _libraries[folder]


def topic() -> str | None:
    """The id of this tab's project. It is kept in the address, since that is all that a reload
    remembers, and in the session, for a link that was drawn before the project began."""
    current = st.query_params.get("topic") or st.session_state.get("topic")
    switch(current)
    return current


def switch(project: Project | str | None) -> None:
    current = st.session_state["topic"] = project.id if isinstance(project, Project) else project
    if current is None:
        st.query_params.pop("topic", None)
    elif st.query_params.get("topic") != current:
        st.query_params["topic"] = current


def page(name: str) -> st.Page:
    file = FRONTEND / "pages" / f"{name}.py"
    # No icon: Streamlit would fetch it from Google's servers, for the browser's tab.
    return st.Page(file, title=name.title(), default=name == "documents")


def route() -> st.Page:
    """The page that was asked for. The links are casum's own, so that they carry the topic."""
    return st.navigation([page(name) for name in PAGES], position="hidden")


def link(name: str, label: str | None = None) -> None:
    st.page_link(page(name), label=label, icon=PAGES[name], query_params=_carried())


def go(name: str) -> None:
    st.switch_page(page(name), query_params=_carried())


def _carried() -> dict[str, str]:
    return {"topic": current} if (current := topic()) else {}
