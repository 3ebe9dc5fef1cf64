"""Bring documents in, and check what was read."""

import functools

import streamlit as st

from casum.ui import controls, frame, intake, inventory, panels, session, shelf
from casum.ui.controls import bound
from casum.views.markup import caption, heading, tag

STEPS = {
    "1 · Read": "casum finds the themes that your documents share, and the sentences that carry "
    "them.",
    "2 · Check": "Click any sentence to see it in its source, and who else says it. Pin, exclude "
    "or restore.",
    "3 · Hand on": "Export it with numbered sources, or hand over the whole project as one file.",
}

project = frame.enter("documents")

if project is None:
    st.title("A summary that you can check, word by word", anchor=False)
    lede = "Give casum documents on one subject. It selects and deletes, and never invents a word."
    panels.show(tag("p", "lede", lede))
    frame.status()
    with st.container():
        shelf.projects(then="summary")
    panels.show(heading("Start a topic"))
    intake.own_documents(None)
    intake.samples(then="summary")
    steps = (tag("div", "", heading(step), caption(text)) for step, text in STEPS.items())
    panels.show(tag("div", "steps", *steps))
    st.stop()

frame.header(project)
with st.container(horizontal=True):
    if st.button("Read the summary", type="primary", help="It is made as documents arrive."):
        session.go("summary")
    with st.popover("Genre", help="Correct what kind of writing casum takes this for."):
        controls.field(project, "genre")
    with st.popover("Language", help="Correct which language casum reads this in."):
        controls.field(project, "language")
    with st.popover("Rename", help="The name labels this topic and its exported files."):
        rename = functools.partial(session.library().rename, project)
        tie = bound(f"name-{project.id}", project.name, rename)
        st.text_input("Topic name", help="Press Enter to apply it.", **tie)
    with st.popover("Remove files", help="Take files out of this topic for good."):
        inventory.removal(project)
with st.container():
    inventory.text_columns(project)
with st.container():
    if project.documents:
        inventory.table(project)
    inventory.skipped(project)
panels.show(heading("Add to this topic"))
intake.own_documents(project)
