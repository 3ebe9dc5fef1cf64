"""Words that mark a claim or take it back, and words that count from the day of writing."""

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

KEY_HEADINGS = sorted(
    word_set("findings results conclusion cause decision actions recommendations")
)

DECISIONS = sorted(word_set("decided agreed approved voted announced raised recommend plan need"))
FILLERS = word_set("yeah okay oh um uh mm hmm like think know mean thing things gonna right guess")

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
    # In "..., contradicting earlier reports" the sentence names what it denies.
    if any(not word.endswith("ing") for word in words & _REFUTING):
        return Denial(sentence, outright=True)
    clauses = _CLAUSE_END.split(sentence) if any(map(is_negation, words)) else ()
    negated = (clause for clause in clauses if any(map(is_negation, WORD.findall(clause))))
    return next((Denial(clause, outright=False) for clause in negated), None)


def is_negation(word: str) -> bool:
    return word.lower() in _NEGATING or word.lower().endswith(("n't", "n’t"))


def relative_times(periods: Container[str]) -> re.Pattern[str]:
    listed = [_DAY, *(words for period, words in _PERIODS.items() if period in periods)]
    return re.compile(rf"\b(?:{'|'.join(listed)})\b(?! show)", re.IGNORECASE)
