"""The ways in: files, a folder, pasted text and the samples."""

import functools
from collections.abc import Callable
from typing import Literal

import streamlit as st

from casum.projects import intake
from casum.projects.intake import Outcome
from casum.projects.project import Project
from casum.reading.sources import Upload
from casum.ui import outcomes, panels, session
from casum.ui.locations import SAMPLES
from casum.views.markup import heading


def own_documents(project: Project | None) -> None:
    """They join `project`, or start a new one."""
    library = session.library()
    add = functools.partial(intake.add, library, project)
    files, folder, paste = st.tabs(["Files or a zip", "A folder", "Paste text"])
    with files:
        help = (
            "Text, PDF, Word, HTML, Markdown, tables, a zip of them, or a project or JSON result "
            "that casum exported. A file replaces an earlier one of the same name."
        )
        uploader("Drop articles, reports or reviews, or a saved casum project", help, add)
    with folder:
        help = "A flat folder, or one with docs/ and, if you have them, refs/ and query.txt."
        uploader("Choose a folder of documents on one subject", help, add, "directory")
    with paste, st.form("paste", border=False):
        key = f"pasted-{st.session_state.setdefault('pastes', 0)}"
        help = "A headline and date may come first."
        text = st.text_area("One document", height=150, help=help, key=key)
        if st.form_submit_button("Add the text", help="It becomes one document.") and text.strip():
            if _attempt(lambda: intake.paste(library, project, text)).done:
                st.session_state["pastes"] += 1  # empties the box, which keeps refused text
            st.rerun()


def uploader(
    label: str,
    help: str,
    take: Callable[[list[Upload]], Outcome],
    many: Literal[True, "directory"] = True,
) -> None:
    """Hands its files to `take` once, and is then empty again."""
    key = f"upload-{many}-{session.topic()}-{st.session_state.setdefault('uploads', 0)}"
    if files := st.file_uploader(label, accept_multiple_files=many, help=help, key=key):

        def once() -> Outcome:
            st.session_state["uploads"] += 1
            return take([Upload(file.name, file.getvalue()) for file in files])

        _attempt(once)
        st.rerun()


def samples(then: str) -> None:
    panels.show(heading("Or open a sample"))
    with st.container(horizontal=True, key="samples"):
        for folder in sorted(path for path in SAMPLES.iterdir() if path.is_dir()):
            scored = ", with summaries to score against" * any(folder.glob("refs/*.txt"))
            help = f"Documents that come with casum{scored}."
            if st.button(intake.sample_name(folder), width="stretch", help=help):
                action = functools.partial(intake.open_sample, session.library(), folder)
                if _attempt(action).project:
                    session.go(then)
                st.rerun()
    with st.expander("Who wrote the samples, and their licences"):
        _, _, credits = (SAMPLES / "README.md").read_text(encoding="utf-8").partition("\n")
        st.markdown(credits)


def _attempt(action: Callable[[], Outcome]) -> Outcome:
    with st.spinner("Reading…"):
        return outcomes.attempt(action)
