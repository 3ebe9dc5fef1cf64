"""Ask the documents a question, and keep what was found."""

import functools
from html import escape

import streamlit as st

from casum import models
from casum.briefing.answers import Reply
from casum.errors import InputError
from casum.projects import questions
from casum.questions import checked_question
from casum.ui import fetching, frame, panels, reader
from casum.views import markup, replies
from casum.views.markup import button, caption, tag
from casum.views.wording import file_stem

project, result = frame.with_result(
    "ask", "Ask in your own words, and get the passages that answer, word for word."
)
needed = models.FOR_QUESTIONS if result.topic.language.has_models else ()
waiting = f"question-{project.id}"  # in the session, so that a click meanwhile doesn't lose it


def ask(question: str) -> None:
    st.session_state[waiting] = question


def answer() -> None:
    checked_question(st.session_state[waiting])
    fetching.wait_for(needed)
    with st.spinner("Looking for the answer…", show_time=True):
        reply = result.ask(st.session_state[waiting])
        with project.editing():
            project.forget_question(reply.question)
            project.add_question(questions.kept(result, reply))
        if reply.passages:
            project.opened = result.place(reply.passages[0].sentence)


def exchange(reply: Reply) -> str:
    again = button("Ask again", "ask", reply.question, "Search the documents as they are now")
    forget = button("Remove", "forget", reply.question, "Take this question out of the topic")
    title = tag("h3", "section", escape(reply.question))
    cards = [
        reader.card(
            result,
            passage.sentence,
            replies.as_html(passage),
            replies.labels(passage),
            opened,
            decided,
        )
        for passage in reply.passages
    ]
    return tag(
        "div",
        "exchange" + " unsure" * (not reply.answered),
        tag("div", "question", title, tag("span", "tools", again, forget)),
        *(tag("p", "doubt", escape(panels.without_flags(notice))) for notice in reply.notices),
        *cards or [caption("It has no passage in the documents that are in use.")],
    )


with st.form("ask", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
    typed = st.text_input(
        "Your question",
        placeholder="How many people were hurt?",
        help="casum finds passages by their meaning. It writes no answer of its own.",
    )
    if st.form_submit_button("Ask", type="primary", help="The question stays on this machine."):
        ask(typed)

with st.container():
    try:
        if st.session_state.pop("replace-models", False):
            fetching.wait_for(models.ALL, again=True)
        if waiting in st.session_state:
            answer()
        if fetching.offer_retry(needed):
            fetching.wait_for(needed)
            st.rerun()
    except InputError as refusal:
        panels.refusal(str(refusal))
    st.session_state.pop(waiting, None)

opened, decided = project.opened_sentence(result), reader.decided(project, result)
asked = questions.recalled(result, project.questions)
answers, source = st.columns([1.25, 1], gap="medium")
with answers:
    html = "".join(map(exchange, reversed(asked))) or markup.caption(
        "Each question is kept here with its passages. Click one to read it in its source, or pin "
        "it into the summary."
    )
    actions = reader.actions(project, result)
    panels.clickable("answers", html, ask=ask, forget=project.forget_question, **actions)
    with st.container(horizontal=True):
        st.download_button(
            "Download the answers",
            functools.partial(replies.as_markdown, asked),
            f"{file_stem(project.name)}-questions.md",
            on_click="ignore",
            disabled=not asked,
            icon=":material/download:",
            help="Every question with its passages and their sources, as Markdown.",
        )
        with st.popover("Models", type="tertiary", help="What finds the answers."):
            about = (
                "Three small models find, rank and mark the passages, on this machine. They are "
                "downloaded at the first question (about 500 MB), and serve English only."
            )
            panels.show(caption(about))
            st.button(
                "Replace the models",
                on_click=lambda: st.session_state.update({"replace-models": True}),
                help="Download every model afresh (about 820 MB), as when a copy is damaged.",
            )
if asked:
    with source, st.container(key="beside"):
        reader.read(project, result)
