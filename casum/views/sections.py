"""HTML for a briefing's sections, and for a sentence as a briefing shows it."""

import difflib
from collections import Counter
from collections.abc import Callable
from html import escape

from casum.analysis.columns import column_names
from casum.result import Result
from casum.selection.summary import Section, SummarySentence
from casum.views.markup import caption, quotes, tag

MONTH = "Month"
_MOST_GROUPS = 8
_MOST_VALUES = 60
_MOST_QUOTED = 500


def laid_out(result: Result, card: Callable[[SummarySentence], str]) -> str:
    """Each sentence's card, under its section's heading if there are sections."""
    if not result.sections:
        return "".join(map(card, result.summary))
    return "".join(
        _heading(result, section) + "".join(card(result.summary[i]) for i in section.lines)
        for section in result.sections
    )


def _heading(result: Result, section: Section) -> str:
    side = tag("span", f"side {section.side}", section.side) if section.side else ""
    title = f'<h3 class="section" dir="auto">{escape(section.title)}{side}</h3>'
    if not section.sentences:
        return title
    rest = len(section.sentences) - _MOST_QUOTED
    counted = quotes(result, section.sentences[:_MOST_QUOTED])
    counted += caption(f"And {rest:,} more, which the rows export lists.") * (rest > 0)
    summary = f"<summary>{result.support(section)}</summary>"
    return f'{title}<details class="support">{summary}{tag("div", "counted", counted)}</details>'


def with_changes(result: Result, line: SummarySentence) -> str:
    """Its text. On a series' timeline, the words that the issue before lacked are marked."""
    topic, words = result.topic, line.text.split()
    if not (topic.genre.in_issues and result.settings.by == "date"):
        return escape(line.text)
    versions = result.analysis.facts.versions(line.sentence)
    before = topic.sentences[line.sentence].document - 1
    earlier = [i for i in versions if topic.sentences[i].document == before]
    if not earlier:
        return escape(line.text)
    plain = [
        [word.strip(".,;").lower() for word in each]
        for each in (words, topic.texts[earlier[0]].split())
    ]
    opcodes = difflib.SequenceMatcher(None, plain[0], plain[1], autojunk=False).get_opcodes()
    runs = ((kind, escape(" ".join(words[a:b]))) for kind, a, b, _, _ in opcodes)
    return " ".join(run if kind == "equal" else f"<mark>{run}</mark>" for kind, run in runs if run)


def splitting_columns(result: Result) -> list[str]:
    """Those with few enough values to split a count by, ratings first."""
    names = [*column_names(result.documents), MONTH]
    sizes = {name: len(set(_cells(result, name)) - {""}) for name in dict.fromkeys(names)}
    return sorted(
        (n for n, size in sizes.items() if 1 < size <= _MOST_VALUES),
        key=lambda n: "rating" not in n.lower(),
    )


def split_counts(result: Result, column: str | None) -> dict[str, list[int]]:
    """For each of a column's commonest values, how many documents each section counts."""
    cells = _cells(result, column) if column else ["All"] * len(result.documents)
    common = sorted(value for value, _ in Counter(filter(None, cells)).most_common(_MOST_GROUPS))
    groups = [cell if cell in common else "Other" if cell else "Blank" for cell in cells]
    counts = [Counter(groups[i] for i in section.documents) for section in result.sections]
    values = dict.fromkeys([*common, *sorted(set(groups) - set(common))])
    return {value: [count[value] for count in counts] for value in values}


def _cells(result: Result, column: str) -> list[str]:
    if column == MONTH and column not in column_names(result.documents[:1]):
        return [(each.date or "")[:7] for each in result.documents]
    return [dict(each.columns).get(column, "") for each in result.documents]
