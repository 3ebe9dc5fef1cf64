"""Sections by theme, in order of support."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from casum.analysis.themes import Theme
from casum.briefing.plan import Draft, Plan
from casum.errors import InputError
from casum.selection.rounds import Pool
from casum.selection.summary import Section
from casum.selection.task import Task

_TITLE_TERMS = 3
_MOST_LINES = 3
_PLAINLY = 0.4
"""The polarity from which a further line plainly takes its section's side."""


def by_theme(task: Task) -> Plan:
    topic, settings = task.topic, task.settings
    found = task.analysis.themes(settings.themes, settings.device)
    themes = [theme for each in found.themes if (theme := _since(task, each)).sentences]
    if not themes:
        raise InputError(
            "No two sources make the same point, so there are no themes. Use --by list."
        )
    drafts = [_draft(task, theme) for theme in sorted(themes, key=lambda each: -each.support)]
    # A sentence that the user wants, and that no theme counts, stands alone.
    counted = {sentence for theme in themes for sentence in theme.sentences}
    for sentence in sorted(task.pinned - counted):
        section = Section(_title(task, [sentence]), None, (), (topic.sentences[sentence].document,))
        drafts.append(Draft(section, Pool(iter(())), sentence.__eq__))
    notices = []
    if len(found.models) == 1 and found.could_use_models:
        notices.append("Themes went by static word vectors alone. Run casum fetch for better ones.")
    return Plan(drafts, tuple(notices), found.models)


def unthemed(task: Task, sections: Sequence[Section]) -> str:
    sources = task.topic.sources
    counted = {sources[i] for section in sections for i in section.sentences}
    total = task.topic.count_sources(task.topic.days >= task.first_day)
    since = f" since {task.settings.since}" * bool(task.settings.since)
    return f"{total - len(counted):,} of {total:,} sources{since} fall under none of these themes."


def _since(task: Task, theme: Theme) -> Theme:
    recent = [i for i in theme.sentences if task.topic.days[i] >= task.first_day]
    return Theme(tuple(recent), task.topic.count_sources(recent), theme.side)


def _draft(task: Task, theme: Theme) -> Draft:
    topic, members = task.topic, theme.sentences
    documents = tuple(sorted({topic.sentences[i].document for i in members}))
    section = Section(
        _title(task, members), None, (), documents, tuple(sorted(members)), theme.side
    )
    asked = sorted(members, key=lambda i: -task.query.relevance[i])
    if (
        topic.genre.has_lead
    ):  # a report's opening tells the event best, and the first tells it first
        asked.sort(key=lambda i: i if topic.positions[i] == 0 else len(topic.sentences))
    sign = {"praise": 1, "complaint": -1, None: 0}[theme.side]
    sentiment = task.analysis.sentiment
    sided = (
        i
        for i in asked
        if not sign
        or i == members[0]
        or min(sign * sentiment.polarity[i], sign * sentiment.by_words[i]) > _PLAINLY
    )
    # A new vote for an old opinion is news. A fact told again is not.
    lines = sided if topic.genre.subjective else filter(task.is_news, sided)
    return Draft(section, Pool(lines, _MOST_LINES), frozenset(members).__contains__)


def _title(task: Task, sentences: Sequence[int]) -> str:
    """The words that these sentences share and the rest of the topic does not."""
    topic, tokens = task.topic, task.topic.tokens
    spread = np.bincount(tokens.counts.indices, minlength=len(tokens.stems))
    sentiment, is_number = task.analysis.sentiment, [stem[0].isdigit() for stem in tokens.names]
    is_idle = sentiment.is_verdict & topic.genre.subjective
    is_empty = tokens.is_stop | is_number | (sentiment.is_product & topic.genre.subjective)
    if topic.genre.spoken:
        is_idle |= [word.lower() in topic.language.fillers for word in tokens.spellings]
    held: Counter[int] = Counter()
    for sentence in sentences:
        own = slice(*tokens.starts[sentence : sentence + 2])
        pairs = zip(tokens.ids[own].tolist(), tokens.spelled[own].tolist(), strict=True)
        held.update(sorted({s for s, w in pairs if not (is_empty[s] or is_idle[w])}))
    rarity = np.log1p(len(topic.sentences) / spread)
    shared = [stem for stem, count in held.items() if count >= max(held.values()) / 3]
    best = sorted(shared, key=lambda stem: -held[stem] * rarity[stem])[:_TITLE_TERMS]
    title = ", ".join(dict.fromkeys(task.analysis.label(tokens.names[stem]) for stem in best))
    return title[:1].upper() + title[1:] or topic.texts[sentences[0]][:40]
