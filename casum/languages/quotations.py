"""Finding the text between quotation marks, in a whole document or in one sentence.

One pass pairs the marks. The two uses differ only in what they make of a mark with no partner:
a document takes it for a slip, and a sentence for part of a quotation that goes on beyond it.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from casum.document import Span
from casum.languages.language import Speech

Paragraphs = Sequence[Sequence[Span]]
"""The spans of each paragraph's sentences."""

_DOUBLE = re.compile(r"[\"“”«»„`'](?:(?<![`'])|(?<=`)`|(?<=')')")
# Not an apostrophe inside a word, nor one that stands for missing letters.
_SINGLE = re.compile(
    r"['‘’`](?<!['`]{2})(?!['`])(?:(?<!\w.)|(?!\w))(?!(?:\d0s|\d\d|em|till?|tis|cause|n|s)\b)"
)
_MOST_PARAGRAPHS = 4
"""How far a quotation is followed when its paragraphs don't each reopen it, unless its
closing mark is beyond doubt."""


class _Mark(NamedTuple):
    sign: str
    start: int
    end: int
    before: str
    """The character on each side, which at a paragraph's edge is a space."""
    after: str
    paragraph: int

    def opens(self, inside: bool) -> bool:
        """Whether it starts a quotation. `inside` says that one is open in its paragraph."""
        if self.sign in ("“", "«", "„", "``", "‘", "`"):  # though German ends with “
            return not (inside and self.after.isspace() and not self.before.isspace())
        if self.sign in "”»’" or self.after.isspace() or self.after in ",;:)":
            return False
        if self.before.isspace() or self.before in "([":
            return True
        return not inside and self.before in "-–—:,'‘\"“"

    @property
    def may_be_no_mark(self) -> bool:
        """As in 12" pipe, or the boys' boat."""
        return self.before.isdigit() or (self.before == "s" and self.sign in "'‘’`")


class _Pairing:
    """The marks of one family, double or single, paired in one pass."""

    def __init__(
        self, text: str, paragraphs: Paragraphs, family: re.Pattern[str], speech: Speech
    ) -> None:
        self.closed: list[Span] = []
        self.unclosed: list[tuple[int, int, int]] = []
        """Where each starts, the paragraph that last opened it, and where the next starts."""
        self.unopened: list[_Mark] = []
        self._text, self._speech = text, speech
        self._open: int | None = None  # where the present quotation starts
        self._home = 0  # the paragraph that last opened or reopened it
        self._doubtful: int | None = None  # the start of one that an inch sign or plural closed
        self._spoken: int | None = None  # the start of an unclosed one that began as speech does
        for number, sentences in enumerate(paragraphs):
            first, last = sentences[0][0], sentences[-1][1]
            for found in family.finditer(text, first, last):
                start, end = found.span()
                before = text[start - 1] if start > first else " "
                mark = _Mark(found[0], start, end, before, text[end] if end < last else " ", number)
                if mark.opens(inside=self._open is not None and self._home == number):
                    self._start(mark, leads_paragraph=start == first)
                elif not (self._close_near(mark) or self._close_far(mark, last)):
                    self.unopened.append(mark)
        if self._open is not None:
            self.unclosed.append((self._open, self._home, len(text) + 1))

    def _start(self, mark: _Mark, leads_paragraph: bool) -> None:
        reopens = leads_paragraph and self._home == mark.paragraph - 1  # as a long speech does
        if self._open is None:
            self._open = mark.start
        elif not reopens:
            self.unclosed.append((self._open, self._home, mark.start))
            self._open = mark.start
        self._home, self._doubtful = mark.paragraph, None
        lead = self._text[max(mark.start - 2, 0) : mark.start].rstrip()
        if leads_paragraph or lead.endswith((":", ",")):
            self._spoken = self._open

    def _close_near(self, mark: _Mark) -> bool:
        """Close the open quotation, or lengthen one that was closed in doubt, if it is near."""
        start = self._open
        if start is None and not mark.may_be_no_mark:
            start = self._doubtful
        distance = mark.paragraph - self._home
        near = not distance or (distance < _MOST_PARAGRAPHS and mark.before in ".,?!")
        if start is None or not near:
            return False
        self.closed.append((start, mark.end))
        self._open, self._doubtful = None, start if mark.may_be_no_mark else None
        if self._spoken == start and not mark.may_be_no_mark:
            self._spoken = None
        return True

    def _close_far(self, mark: _Mark, last: int) -> bool:
        """Close a quotation, however distant or interrupted, if `mark` surely ends it."""
        start = self._spoken if self._open is None else self._open
        if start is None or mark.may_be_no_mark:
            return False
        matching = self._text[start] + mark.sign in ("“”", "«»", "`''")
        pauses = mark.before in ",?!" or mark.after == ","
        attributed = pauses and self._speech.attribution.match(self._text, mark.end, last)
        ends_speech = start == self._spoken and mark.before in ".,?!…"
        if not (matching or attributed or ends_speech):
            return False
        self.closed.append((start, mark.end))
        self._open = self._spoken = None
        return True


def find_quotations(text: str, paragraphs: Paragraphs, speech: Speech) -> Iterator[Span]:
    """The quotations in running text, which may each span many paragraphs.

    An unclosed double mark reaches the end of its paragraph, or of its sentence if the text is
    all one paragraph. An unclosed single mark is taken for an apostrophe.
    """
    double = _Pairing(text, paragraphs, _DOUBLE, speech)
    yield from double.closed
    for start, home, next_start in double.unclosed:
        ends = [end for _, end in paragraphs[home] if end > start]
        yield start, min(next_start, ends[-1 if len(paragraphs) > 1 else 0] + 1)
    yield from _Pairing(text, paragraphs, _SINGLE, speech).closed


def quoted_spans(text: str) -> list[Span]:
    """All that may be quoted in one sentence, including what began before it or ends after it.

    In `It is old," he said.` that is everything up to the mark.
    """
    spans: list[Span] = []
    for family in (_DOUBLE, _SINGLE):
        if not family.search(text):
            continue
        marks = _Pairing(text, [[(0, len(text))]], family, Speech())
        spans += marks.closed
        spans += [(start, len(text)) for start, _, _ in marks.unclosed]
        spans += filter(None, (_before(mark, marks.closed, text) for mark in marks.unopened))
    return spans


def _before(mark: _Mark, closed: list[Span], text: str) -> Span | None:
    """What a mark may enclose when nothing in its sentence opened it."""
    if mark.sign in "'‘’`" and mark.before not in ",.!?":  # probably an apostrophe
        earlier = [start for start, end in closed if end <= mark.start]
        return (earlier[-1], mark.end) if earlier else None
    faces_back = not mark.before.isspace() and not mark.after.isalnum()
    return 0, mark.end if faces_back else len(text)
