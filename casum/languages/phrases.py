"""The noun and verb phrases that the paper's selection chooses among (§2.3.2)."""

from collections.abc import Iterable
from dataclasses import dataclass

from casum.document import Span

DEPTH = 2
"""How many levels of sub-phrases there may be under a clause's own NP or VP."""


@dataclass(frozen=True)
class Phrase:
    kind: str
    """NP or VP."""
    span: Span
    """Offsets into the sentence, from its first letter or digit to its last."""
    parent: "Phrase | None" = None
    """The phrase of which it is one of several parallel parts."""


def trim(sentence: str, span: Span) -> Span:
    """`span` without the punctuation at its ends, which parsers attach as they please."""
    start, end = span
    while start < end and not sentence[start].isalnum():
        start += 1
    while start < end and not sentence[end - 1].isalnum():
        end -= 1
    return start, end


def in_order(phrases: Iterable[Phrase]) -> tuple[Phrase, ...]:
    """Those that hold a word, from left to right, each before its own sub-phrases."""
    worded = (phrase for phrase in phrases if phrase.span[0] < phrase.span[1])
    return tuple(sorted(worded, key=lambda phrase: (phrase.span[0], -phrase.span[1])))
