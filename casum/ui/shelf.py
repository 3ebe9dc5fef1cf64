"""The start page's list of projects, and the renaming, copying and deleting of them."""

import datetime
from collections.abc import Callable
from html import escape

import streamlit as st

from casum.projects.database import Listing
from casum.projects.intake import Outcome
from casum.projects.library import UNDO_DAYS
from casum.projects.project import Project
from casum.ui import outcomes, panels, session
from casum.views.markup import button, caption, heading, tag
from casum.views.wording import count


def projects(then: str) -> None:
    """A project opens on the page named by `then`."""
    library = session.library()
    kept, deleted = library.listings(), library.listings(deleted=True)
    html = ""
    if kept:
        html += heading("Your projects") + tag("div", "shelf", *map(_kept, kept))
    if deleted:
        html += heading("Deleted") + tag("div", "shelf", *map(_deleted, deleted))
        html += caption(f"A deleted project's text is erased after {UNDO_DAYS} days.")

    def copy(project: Project) -> Outcome:
        return Outcome(done=[f"Copied “{project.name}” as “{library.add(project).name}”."])

    def ask(action: str) -> Callable[[str], None]:
        return lambda id: st.session_state.update({"asked": (action, id)})

    if html:
        panels.clickable(
            "projects",
            html,
            project=ask("open"),
            rename=ask("rename"),
            erase=ask("erase"),
            copy=lambda id: _with_project(id, copy),
            delete=delete,
            restore=lambda id: outcomes.attempt(lambda: library.restore(id)),
        )
    action, id = st.session_state.pop("asked", (None, None))
    listing = next((each for each in (*kept, *deleted) if each.id == id), None)
    if listing and action == "open":
        session.switch(listing.id)
        session.go(then)
    elif listing:
        (_rename if action == "rename" else _erase)(listing)


def delete(id: str) -> None:
    """It works from the listing, so that a project that can't be opened can still be deleted."""

    def act() -> Outcome:
        library = session.library()
        names = [each.name for each in library.listings() if each.id == id]
        library.delete(id)
        session.switch(None)
        return Outcome(done=[f"Deleted “{name}”. You can undo that below." for name in names])

    outcomes.attempt(act)


def _with_project(id: str, action: Callable[[Project], Outcome | None]) -> None:
    outcomes.attempt(lambda: action(project) if (project := session.library().get(id)) else None)


@st.dialog("Rename")
def _rename(listing: Listing) -> None:
    with st.form("rename", border=False):
        name = st.text_input("Topic name", listing.name)
        if st.form_submit_button("Rename", type="primary"):
            _with_project(listing.id, lambda project: session.library().rename(project, name))
            st.rerun()


@st.dialog("Erase for good")
def _erase(listing: Listing) -> None:
    panels.note(f"“{listing.name}” and all its text will be gone. That can't be undone.", "warning")
    if st.button("Erase it", type="primary"):
        outcomes.attempt(lambda: session.library().erase(listing.id))
        st.rerun()


def _kept(listing: Listing) -> str:
    return _row(
        button(listing.name, "project", listing.id, "Open this project", "name"),
        f"{count(listing.documents, 'document')} · {_when(listing.changed)}",
        button("Rename", "rename", listing.id, f"Rename {listing.name}"),
        button("Copy", "copy", listing.id, f"Make a copy of {listing.name}"),
        button("Delete", "delete", listing.id, f"Delete {listing.name}"),
    )


def _deleted(listing: Listing) -> str:
    return _row(
        tag("span", "removed", escape(listing.name)),
        f"deleted {_when(listing.deleted or 0)}",
        button("Undo", "restore", listing.id, f"Bring back {listing.name}"),
        button("Erase now", "erase", listing.id, f"Erase {listing.name} for good"),
    )


def _row(name: str, about: str, *tools: str) -> str:
    return tag("div", "row", name, tag("span", "quiet", about), tag("span", "tools", *tools))


def _when(seconds: float) -> str:
    time = datetime.datetime.fromtimestamp(seconds)
    return f"{time.day} {time:%b %Y, %H:%M}"
