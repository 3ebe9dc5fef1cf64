"""What a page says about itself rather than its subject: captions, credits, prompts, notices."""

import re

from casum.reading import boilerplate_rules as rules
from casum.reading.head import is_byline, is_date_line
from casum.reading.layout import has_inner_stop, is_finished

_LONGEST = 1_200
"""A longer paragraph is more likely a whole story than one caption or notice."""


def _any_of(*tables: rules.Rules) -> str:
    return "|".join(f"(?:{rule})" for table in tables for each in table.values() for rule in each)


_PLEASE = r"[(\[]?(?:(?:please|and|or|also|you can(?: also)?|be sure to|don.t forget to),? )?"
_LABEL = re.compile(rules.LABEL)
_STARTS = re.compile(_any_of(rules.PARAGRAPH_STARTS, rules.AGGRESSIVE_PARAGRAPH_STARTS), re.DOTALL)
_ENDS = re.compile(_any_of(rules.PARAGRAPH_ENDS, rules.AGGRESSIVE_PARAGRAPH_ENDS), re.DOTALL)
_SENTENCE_STARTS = re.compile(
    f"{_PLEASE}(?:{_any_of(rules.SENTENCE_STARTS, rules.AGGRESSIVE_SENTENCE_STARTS)})",
    re.IGNORECASE | re.DOTALL,
)
_HOLDS = {clue: re.compile(rule, re.DOTALL) for clue, rule in rules.SENTENCE_HOLDS.items()}


def label_length(paragraph: str) -> int:
    """How much of the paragraph's start is a stray label such as "Advertisement"."""
    return label.end() if (label := _LABEL.match(paragraph)) else 0


def is_boilerplate_paragraph(paragraph: str) -> bool:
    """Whether all of it is a caption, byline, pointer to another page or the like."""
    if _is_menu(paragraph):
        return True
    if len(paragraph) > _LONGEST:
        return False
    tail = paragraph[-160:]
    if any(clue in tail for clue in rules.ENDING_CLUES) and _ENDS.search(tail):
        return True
    return bool(_STARTS.match(paragraph)) or is_byline(paragraph) or is_date_line(paragraph)


def _is_menu(paragraph: str) -> bool:
    """A long run of labels with no sentence in it, as a list of choices leaves behind."""
    if len(paragraph) < 200 or is_finished(paragraph) or paragraph.isupper():
        return False
    words = paragraph[:_LONGEST].split()
    labels = sum(word[0].isupper() or word[0].isdigit() for word in words)
    return labels > 0.4 * len(words) and not has_inner_stop(paragraph) and words.count("the") < 2


def is_boilerplate_sentence(sentence: str) -> bool:
    """Whether it is a prompt, credit or notice. One that is quoted is part of the story."""
    if _SENTENCE_STARTS.match(sentence):
        return True
    for clue, pattern in _HOLDS.items():
        if clue in sentence and (found := pattern.search(sentence)):
            return not any(mark in sentence[: found.start() + 1] for mark in '"“')
    return False
