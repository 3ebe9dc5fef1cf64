"""What came of the user's last action. It stays in sight until dismissed, or the tab moves on."""

from collections.abc import Callable

import streamlit as st

from casum.errors import InputError
from casum.projects.intake import Outcome
from casum.ui import panels, session

_MOST_REFUSALS = 3


def attempt(action: Callable[[], Outcome | None]) -> Outcome:
    """Do something to the projects, move this tab to the one that it names, and report on it."""
    try:
        outcome = action() or Outcome()
    except InputError as error:
        outcome = Outcome(refused=[str(error)])
    if outcome.project:
        session.switch(outcome.project)
    st.session_state["outcome"] = session.topic(), outcome.done, outcome.refused
    return outcome


def forget() -> None:
    st.session_state.pop("outcome", None)


def show() -> None:
    topic, done, refused = st.session_state.get("outcome", (None, [], []))
    if topic != session.topic() or not (done or refused):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="outcome"):
        with st.container(gap="xsmall"):
            if done:
                panels.note(" ".join(done))
            for message in refused[:_MOST_REFUSALS]:
                panels.refusal(message)
            if rest := refused[_MOST_REFUSALS:]:
                with st.expander(f"{len(rest):,} more were refused"):
                    panels.scrolling(rest)
        st.button("Dismiss", type="tertiary", on_click=forget, help="Hide this message.")
