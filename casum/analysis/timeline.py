"""Words that mean one thing in their own document, and another beside those of other dates."""

import re
from datetime import date

from casum.analysis.topic import Topic
from casum.languages.english.quantities import events_in

_DAY = (
    r"(?<!USA )today|yesterday|tomorrow|tonight|last night"
    r"|this (?:morning|afternoon|evening|day)"
)
# "The last week of June", "the next week" and the programme "This Week" don't count from today.
_PERIOD = (
    r"(?:last|this|next) (?-i:{period})(?:end)?(?! of\b| after\b)(?<!the next {period})"
    r"|{counted}s? ago|the (?:past|coming) (?:\w+ )?{counted}s?"
)
_PERIODS = {
    "%G-%V": _PERIOD.format(period="week", counted="(?:day|week)"),
    "%Y-%m": _PERIOD.format(period="month", counted="month"),
}

_SUBJECT = re.compile(
    r"(?:[^,]{1,40}, )?(?:an?|(?P<further>another|a (?:second|third|new|fresh|separate))) "
    r"(?P<words>(?:(?!(?:of|in|on|at|for|by|from|that|who|has|was|is|said)\b)\S+ ){1,5})",
    re.IGNORECASE,
)
_THE = re.compile(r"\b[Tt]he ([a-z]+)\b(?! (?:of|in|on|that|which)\b)")
_ANY_EVENT = frozenset(("attack", "accident", "incident"))
_DAYS_RETOLD = 3
"""For so long, "a quake struck" is taken for another report of the first one."""
_SENTENCES_RECALLED = 50


def unplaced_times(topic: Topic) -> re.Pattern[str]:
    """Matches "today", and "last week" or "next month" too if the sources are of different ones."""
    days = {date.fromisoformat(document.date) for document in topic.documents if document.date}
    differing = [
        words for unit, words in _PERIODS.items() if len({day.strftime(unit) for day in days}) > 1
    ]
    return re.compile(rf"\b(?:{'|'.join([_DAY, *differing])})\b(?! show)", re.IGNORECASE)


def later_event(topic: Topic, index: int) -> int | None:
    """The sentence that introduces this one's "the quake", if that is not the story's first."""
    nouns = _THE.findall(topic.texts[index])
    kinds, is_any = set(events_in(" ".join(nouns))), not _ANY_EVENT.isdisjoint(nouns)
    if topic.genre.subjective or not (kinds or is_any):
        return None
    document = topic.sentences[index].document
    first, own = topic.documents[0].date, topic.documents[document].date
    is_late = (
        first and own and (date.fromisoformat(own) - date.fromisoformat(first)).days > _DAYS_RETOLD
    )
    for earlier in range(index, max(index - _SENTENCES_RECALLED, -1), -1):
        if topic.sentences[earlier].document != document:
            break
        subject = _SUBJECT.match(topic.texts[earlier])
        if subject and any(is_any or kind in kinds for kind in events_in(subject["words"])):
            return earlier if earlier < index and (is_late or subject["further"]) else None
    return None
