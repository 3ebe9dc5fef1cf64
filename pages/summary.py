"""Read the summary, check each sentence against its source, and steer it."""

from html import escape

import streamlit as st

from casum.ui import frame, panels, reader
from casum.views import markup
from casum.views.markup import tag
from casum.views.wording import cautions, count

project, result = frame.with_result(
    "summary", "Read the summary, and check every sentence against its source."
)
opened, decided = project.opened_sentence(result), reader.decided(project, result)


def card(sentence: int, text: str) -> str:
    about = tag(
        "div",
        "about",
        markup.link(sentence, markup.source(result, sentence), "cite"),
        markup.dispute_mark(result, sentence),
        reader.tools(sentence, decided.get(sentence)),
    )
    style = "card" + " opened" * (sentence == opened)
    asks = f'data-do="open" data-on="{sentence}"'
    return f'<div class="{style}" {asks}>{tag("p", "prose", text)}{about}</div>'


with st.container():
    for notice in cautions(result):
        panels.note(notice)

summary, source = st.columns([1.25, 1], gap="medium")
with summary:
    removals = sum(len(line.removed) for line in result.summary)
    brackets = st.toggle(
        f"Show what was removed ({count(removals, 'cut')})",
        value=True,
        key="brackets",
        persist_state="session",
        help="Removed words appear in brackets, with the reason. Click a reason to restore them.",
    )
    cards = [
        card(line.sentence, markup.bracketed(result, line, True) if brackets else escape(line.text))
        for line in result.summary
    ]
    chosen = {line.sentence for line in result.summary}
    if outside := [i for i in decided if i not in chosen]:
        cards.append(markup.heading("Your choices that are not in the summary"))
        cards += [card(i, tag("span", "removed", escape(result.topic.texts[i]))) for i in outside]
    panels.clickable("summary", "".join(cards), **reader.actions(project, result))
    panels.show(markup.contributions(result))
with source, st.container(key="beside"):
    reader.read(project, result)
