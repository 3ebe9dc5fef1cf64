"""Marks that mean the same in any language."""

import functools
import re
import unicodedata
from collections.abc import Iterator

from casum import limits
from casum.document import Span

NOTE_MARK = r"\[(?:\w{1,3}|[a-z]+ needed)\]"
"""A reference to a note, as a pattern: [5], [a] or [citation needed]."""
BARE_NOTE = (
    r"(?:(?<=[a-z]{2}[.?!])|(?<=[a-z)%][.?!][\"”’])|(?<=[)%]\.))\d{1,3}(?:[,–-]\d{1,3}){0,9}"
)
"""A note's number that was raised, before the text was pasted: "forests do.1"."""


def bounded(text: str, start: int, end: int) -> Iterator[Span]:
    """The span itself, or pieces of it cut at the best places if it is absurdly long."""
    while end - start > limits.SENTENCE_CHARACTERS:
        piece = text[start : start + limits.SENTENCE_CHARACTERS]
        cuts = (piece.rfind(mark, len(piece) // 4) for mark in ("; ", "\n", ", ", " "))
        piece = piece[: next((cut + 1 for cut in cuts if cut > 0), None)]
        yield start, start + len(piece.rstrip())
        start += len(piece)
        while start < end and text[start].isspace():
            start += 1
    if start < end:
        yield start, end


@functools.cache
def unicode_word() -> re.Pattern[str]:
    """A word in any alphabet. Python's `\\w` would split a Hindi word at each vowel sign."""
    signs = "".join(c for c in map(chr, range(0x300, 0x1B00)) if unicodedata.category(c)[0] == "M")
    return re.compile(rf"(?:[^\W_]|[{signs}\u200c\u200d])+(?:(?<=\d)[.,]\d+)*")
