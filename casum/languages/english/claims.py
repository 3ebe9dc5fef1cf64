"""Words that take a claim back, and words that count from the day of writing."""

import re
from collections.abc import Container

from casum.languages.english.stems import WORD
from casum.languages.english.words import nouns, verbs, word_set
from casum.languages.language import Denial

_REFUTING = (
    verbs("deny retract refute disprove debunk rebut dispute recant fabricate disavow contradict")
    | nouns("forgery hoax denial retraction myth fabrication")
    | word_set("untrue false falsely wrongly mistaken mistakenly incorrect inaccurate unfounded")
    | word_set("baseless groundless erroneous erroneously fake faked forged bogus wrong")
)
_NEGATING = word_set("no not never none neither nothing")
_CLAUSE_END = re.compile(r"[,;:]|\b(?:and|but|because|after)\b")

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
    "week": _PERIOD.format(period="week", counted="(?:day|week)"),
    "month": _PERIOD.format(period="month", counted="month"),
}


def find_denial(sentence: str) -> Denial | None:
    words = {word.lower() for word in WORD.findall(sentence)}
    if words & _REFUTING:
        return Denial(sentence, outright=True)
    if words & _NEGATING or "n't" in sentence or "n’t" in sentence:
        for clause in _CLAUSE_END.split(sentence):
            if any(w in _NEGATING or w[-3:] in ("n't", "n’t") for w in clause.lower().split()):
                return Denial(clause, outright=False)
    return None


def relative_times(periods: Container[str]) -> re.Pattern[str]:
    listed = [_DAY, *(words for period, words in _PERIODS.items() if period in periods)]
    return re.compile(rf"\b(?:{'|'.join(listed)})\b(?! show)", re.IGNORECASE)
