"""Which sentences start or end inside a quotation that runs on beyond them."""

import bisect
import re
from collections.abc import Iterator, Sequence

from casum.analysis.body import Body
from casum.analysis.unmarked_quotations import unmarked_quotations
from casum.document import Span
from casum.languages.language import Speech

_DOUBLE = re.compile(r"[\"“”«»„`'](?:(?<![`'])|(?<=`)`|(?<=')')")
# Not an apostrophe inside a word, nor one that stands for missing letters.
_SINGLE = re.compile(
    r"['‘’`](?<!['`]{2})(?!['`])(?:(?<!\w.)|(?!\w))(?!(?:\d0s|\d\d|em|till?|tis|cause|n|s)\b)"
)
_MOST_PARAGRAPHS = 4
"""How far a quotation is followed when its paragraphs don't each reopen it, unless its
closing mark is beyond doubt."""


def in_quotation(text: str, body: Body, speech: Speech) -> list[bool]:
    """A verdict for each sentence of each paragraph, in order."""
    edges = [edge for paragraph in body.paragraphs for span in paragraph for edge in span]
    quoted = [False] * (len(edges) // 2)
    # No quotation runs on from one remark into the next.
    runs = [[line] for line in body.paragraphs] if body.itemised else [body.paragraphs]
    spans = list(unmarked_quotations(text, body, speech))
    for marks in (_DOUBLE, _SINGLE):
        spans += (span for run in runs for span in _quotations(text, run, marks, speech))
    for start, end in spans:
        for edge in range(bisect.bisect_right(edges, start), bisect.bisect_left(edges, end)):
            quoted[edge // 2] = True
    return quoted


def _quotations(
    text: str, paragraphs: Sequence[Sequence[Span]], marks: re.Pattern[str], speech: Speech
) -> Iterator[Span]:
    opened: int | None = None
    home = 0  # the paragraph that last opened or reopened the quotation
    doubtful: int | None = None  # the start of one that a mere inch sign or possessive closed
    spoken: int | None = None  # the start of an unclosed one that began as speech does

    def unclosed(start: int, before: int) -> Iterator[Span]:
        """A mark without a partner reaches no further than its paragraph."""
        if marks is _DOUBLE:
            ends = [end for _, end in paragraphs[home] if end > start]
            yield start, min(before, ends[-1 if len(paragraphs) > 1 else 0] + 1)

    for number, sentences in enumerate(paragraphs):
        first, last = sentences[0][0], sentences[-1][1]
        for mark in marks.finditer(text, first, last):
            at = mark.start()
            before = text[at - 1] if at > first else " "
            after = text[mark.end()] if mark.end() < last else " "
            if _opens(mark[0], before, after, opened is not None and home == number):
                reopens = at == first and home == number - 1
                if opened is not None and not reopens:
                    yield from unclosed(opened, at)
                opened = opened if opened is not None and reopens else at
                home, doubtful = number, None
                if at == first or text[max(at - 2, 0) : at].rstrip().endswith((":", ",")):
                    spoken = opened
                continue
            weak = before.isdigit() if marks is _DOUBLE else before.isdigit() or before == "s"
            start = opened if opened is not None else doubtful
            near = home == number or (number - home < _MOST_PARAGRAPHS and before in ".,?!")
            if start is not None and near and not (weak and opened is None):
                yield start, mark.end()
                opened, doubtful = None, start if weak else None
                spoken = None if spoken == start and not weak else spoken
                continue
            start = opened if opened is not None else spoken
            if (
                start is not None
                and not weak
                and _closes(text, start, mark, last, start == spoken, speech)
            ):
                yield start, mark.end()
                opened = spoken = None
    if opened is not None:
        yield from unclosed(opened, len(text) + 1)


def _closes(
    text: str, start: int, mark: re.Match[str], last: int, spoken: bool, speech: Speech
) -> bool:
    """Whether `mark` surely ends the quotation at `start`, however distant or interrupted."""
    before = text[mark.start() - 1]
    if text[start] + mark[0] in ("“”", "«»", "`''"):
        return True
    pauses = before in ",?!" or text.startswith(",", mark.end())
    attributed = pauses and bool(speech.attribution.match(text, mark.end(), last))
    return attributed or (spoken and before in ".,?!…")


def _opens(mark: str, before: str, after: str, inside: bool) -> bool:
    if mark in ("“", "«", "„", "``", "‘", "`"):
        return not (inside and after.isspace() and not before.isspace())
    if mark in "”»’" or after.isspace() or after in ",;:)":
        return False
    return before.isspace() or before in "([" or (not inside and before in "-–—:,'‘\"“")
