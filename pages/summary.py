"""Read the summary, check each sentence against its source, and steer it."""

from html import escape

import streamlit as st

from casum import models
from casum.selection.summary import SummarySentence
from casum.ui import fetching, frame, panels, reader, shaping
from casum.views import markup, sections
from casum.views.markup import tag
from casum.views.wording import cautions, count

project, result = frame.with_result(
    "summary", "Read the summary, and check every sentence against its source."
)
opened, decided = project.opened_sentence(result), reader.decided(project, result)
is_themed = result.settings.by == "theme"


def card(sentence: int, text: str) -> str:
    said = markup.speaker(result, sentence) + text
    return reader.card(result, sentence, said, (), opened, decided)


def line_card(line: SummarySentence) -> str:
    if not (brackets and line.removed):
        return card(line.sentence, sections.with_changes(result, line))
    changed = sections.changes_in_source(result, line.sentence)
    return card(line.sentence, markup.bracketed(result, line, True, changed))


shaping.toolbar(project)
with st.container(gap="xsmall"):
    if is_themed and fetching.offer_retry(models.FOR_THEMES):
        project.train()
        st.rerun()
    for notice in cautions(result):
        panels.note(notice)

summary, source = st.columns([1.25, 1], gap="medium")
with summary:
    if is_themed:
        with st.expander("How many sources make each point", expanded=True):
            shaping.chart(project, result)
    removals = sum(len(line.removed) for line in result.summary)
    brackets = st.toggle(
        f"Show what was removed ({count(removals, 'cut')})",
        value=True,
        key="brackets",
        persist_state="session",
        help="Removed words appear in brackets, with the reason. Click a reason to restore them.",
    )
    cards = [sections.laid_out(result, line_card)]
    chosen = {line.sentence for line in result.summary}
    if outside := [i for i in decided if i not in chosen]:
        cards.append(markup.heading("Your choices that are not in the summary"))
        cards += [card(i, tag("span", "removed", escape(result.topic.texts[i]))) for i in outside]
    panels.clickable("summary", "".join(cards), **reader.actions(project, result))
    panels.show(markup.contributions(result))
with source, st.container(key="beside"):
    reader.read(project, result)
