"""Bring documents in, and check what was read."""

import functools

import streamlit as st

from casum.ui import controls, frame, intake, inventory, panels, session
from casum.ui.controls import bound
from casum.views.markup import caption, heading, tag

STEPS = {
    "1 · Read": "casum finds the themes that your documents share, and the sentences that carry "
    "them.",
    "2 · Check": "Click any sentence to see it in its source, and who else says it. Pin, exclude "
    "or restore.",
    "3 · Hand on": "Export it with numbered sources, or save the whole workbench to reopen later.",
}

workspace = frame.enter("documents")
project = workspace.current

if project is None:
    st.title("A summary that you can check, word by word", anchor=False)
    lede = "Give casum documents on one subject. It selects and deletes, and never invents a word."
    panels.show(tag("p", "lede", lede))
    intake.last_refusal()
    intake.own_documents(workspace)
    intake.samples(workspace, then="summary")
    steps = (tag("div", "", heading(step), caption(text)) for step, text in STEPS.items())
    panels.show(tag("div", "steps", *steps))
    st.stop()

frame.header(project)
intake.last_refusal()
with st.container(horizontal=True):
    if st.button("Read the summary", type="primary", help="It is made as documents arrive."):
        session.go("summary")
    with st.popover("Genre", help="Correct what kind of writing casum takes this for."):
        controls.field(project, "genre")
    with st.popover("Rename", help="The name labels this topic and its exported files."):
        tie = bound(
            f"name-{project.id}", project.name, functools.partial(workspace.rename, project)
        )
        st.text_input("Topic name", help="Press Enter to apply it.", **tie)
inventory.table(project)
panels.show(heading("Add to this topic"))
intake.own_documents(workspace)
