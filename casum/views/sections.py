"""HTML for a briefing's sections, and for a sentence as a briefing shows it."""

import difflib
import re
from collections.abc import Callable
from html import escape

from casum.document import Span
from casum.result import Result
from casum.selection.summary import Section, SummarySentence
from casum.views.markup import caption, marked, quotes, tag

_MOST_QUOTED = 500


def laid_out(result: Result, card: Callable[[SummarySentence], str]) -> str:
    """Each sentence's card, under its section's heading if there are sections."""
    if not result.sections:
        return "".join(map(card, result.summary))
    key = caption("Where a sentence rewords one in the issue before, what changed is marked.")
    return key * _marks_changes(result) + "".join(
        _heading(result, section) + "".join(card(result.summary[i]) for i in section.lines)
        for section in result.sections
    )


def _heading(result: Result, section: Section) -> str:
    side = tag("span", f"side {section.side}", section.side) if section.side else ""
    title = tag("h3", "section", escape(section.title), side)
    if not section.sentences:
        return title
    rest = len(section.sentences) - _MOST_QUOTED
    counted = quotes(result, section.sentences[:_MOST_QUOTED])
    counted += caption(f"And {rest:,} more, which the rows export lists.") * (rest > 0)
    summary = f"<summary>{result.support(section)}</summary>"
    opens = f'<details class="support" data-name="{escape(section.title)} {section.side}">'
    return f"{title}{opens}{summary}{tag('div', 'counted', counted)}</details>"


def with_changes(result: Result, line: SummarySentence) -> str:
    """Its text. On a series' timeline, the words that the issue before lacked are marked."""
    return marked(line.text, (0, len(line.text)), _changes(result, line.sentence, line.text))


def changes_in_source(result: Result, sentence: int) -> list[Span]:
    """The same words, as spans of the sentence's document."""
    start, end = result.sentences[sentence].span
    text = result.topic.document_of(sentence).text[start:end]
    return [(start + a, start + b) for a, b in _changes(result, sentence, text)]


def _marks_changes(result: Result) -> bool:
    return result.topic.genre.in_issues and result.settings.by == "date"


def _changes(result: Result, sentence: int, text: str) -> list[Span]:
    if not _marks_changes(result):
        return []
    topic = result.topic
    before = topic.sentences[sentence].document - 1
    versions = result.analysis.facts.versions(sentence)
    earlier = [i for i in versions if topic.sentences[i].document == before]
    if not earlier:
        return []
    words = list(re.finditer(r"\S+", text))
    own, old = (
        [word.strip(".,;").lower() for word in each.split()]
        for each in (text, topic.texts[earlier[0]])
    )
    opcodes = difflib.SequenceMatcher(None, own, old, autojunk=False).get_opcodes()
    runs = ((a, b) for kind, a, b, _, _ in opcodes if kind != "equal" and a < b)
    return [(words[a].start(), words[b - 1].end()) for a, b in runs]
