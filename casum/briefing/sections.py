"""The compose stage, for a summary in sections."""

import dataclasses
import math
from collections.abc import Callable, Iterator

from casum.briefing.by_date import by_date
from casum.briefing.by_document import by_document
from casum.briefing.by_theme import by_theme, unthemed
from casum.briefing.plan import Plan
from casum.notices import Kind, Notice
from casum.selection.answer import answers_in_context
from casum.selection.rounds import Rounds
from casum.selection.summary import Section, Summary
from casum.selection.task import Picks, Task
from casum.selection.written import written

_PLANS: dict[str, Callable[[Task], Plan]] = {
    "theme": by_theme,
    "date": by_date,
    "document": by_document,
}
_WORDS_A_LINE = 25


def brief(task: Task) -> Summary:
    shape = task.settings.by
    task = dataclasses.replace(task, opening=answers_in_context(task))
    plan, rounds = _PLANS[shape](task), Rounds(task, dated=shape != "theme")
    for draft in plan.drafts if task.pinned else ():
        rounds.pin(draft.pool, filter(draft.takes, sorted(task.pinned)))
    rounds.fill([draft.pool for draft in plan.drafts])
    picks: Picks = {}
    sections = []
    for draft in plan.drafts:
        if own := _in_order(task, draft.pool.picks):
            lines = tuple(range(len(picks), len(picks) + len(own)))
            sections.append(dataclasses.replace(draft.section, lines=lines))
            picks |= own
    summary = written(task, picks)
    notes = (*_shortfalls(task, plan, sections), *plan.notices)
    return dataclasses.replace(
        summary,
        sections=tuple(sections),
        notices=(*(Notice(Kind.SHAPE, text) for text in notes), *summary.notices),
        models=tuple(dict.fromkeys((*summary.models, *plan.models))),
    )


def _in_order(task: Task, picks: Picks) -> Picks:
    """A theme or an issue opens with its best line. Otherwise the source's order reads best."""
    as_taken = task.settings.by == "theme" or task.topic.genre.in_issues
    return picks if as_taken else dict(sorted(picks.items()))


def _shortfalls(task: Task, plan: Plan, sections: list[Section]) -> Iterator[str]:
    shape, wanted = task.settings.by, len(plan.drafts)
    if shape == "theme":
        yield unthemed(task, sections)
    empty = [draft for draft in plan.drafts if not draft.pool.picks]
    if crowded := sum(draft.pool.is_crowded_out for draft in empty):
        needed = max(wanted * _WORDS_A_LINE, task.settings.words * wanted / (wanted - crowded or 1))
        yield (
            f"The length is too small for every {shape}: {crowded:,} of {wanted:,} are left out. "
            f"All would need about {math.ceil(needed / 10) * 10:,} words."
        )
    if silent := [draft.section.title for draft in empty if not draft.pool.is_crowded_out]:
        more = f" and {len(silent) - 5:,} more" * (len(silent) > 5)
        yield f"Nothing new that can stand alone was found for: {'; '.join(silent[:5])}{more}."
