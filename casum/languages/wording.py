"""Cuts, and the wording of a sentence that is left after them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from casum.document import Span


@dataclass(frozen=True, order=True)
class Cut:
    """A stretch of a sentence that may go."""

    span: Span
    """Offsets into the sentence, with the punctuation that goes along."""
    reason: str
    """Shown to users, such as "attribution" or "relative clause"."""
    routine: bool = False
    """It goes whatever its salience, unless ε is 0: a dateline, a leading "But", a "yesterday"."""
    needs_second_source: bool = False
    """It may go only if another source says what is left: neutral attribution."""
    holds_quantity: bool = False
    """It takes a figure with it, as in "A ferry capsized[, killing 12 people]". That loses the
    point, so it may be made only where a later source has replaced the figure."""


@dataclass(frozen=True)
class Wording:
    """One way to print a sentence."""

    text: str
    kept: tuple[Span, ...]
    cuts: tuple[Cut, ...]


_MENDS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r" (?<! \. )(?=(?:[,;:.]|[!?]+)(?!\.| \.)(?:[ ,\"”’)]|$))", ""),  # but "wait . . ." stays
        (r" (?:(?<=[(\[] )|(?=[)\]]))", ""),
        (r",+(?=[,;:]|[.!?]+$)", ""),
    ]
]
# A word with a capital, digit or dot inside it is a name: "iPhone", "h2o", "example.org".
_LOWER_CASE_OPENING = re.compile(r"""^(["“‘'`(]*)([a-z])(?=[a-z'’-]*(?::(?!/)|[\s,;!?"”)]|\.?$))""")


def reword(sentence: str, cuts: Iterable[Cut] = ()) -> Wording:
    """`sentence` without `cuts`, mended only in whitespace, punctuation and its first letter.

    No cut follows an article, so "a" never has to become "an".
    """
    ordered = tuple(sorted(cuts))
    edges = [0, *(edge for cut in ordered for edge in cut.span), len(sentence)]
    kept = tuple((a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b)
    text = " ".join(" ".join(sentence[a:b] for a, b in kept).split()).lstrip(" ,;:").rstrip(" ,;")
    for pattern, replacement in _MENDS:
        text = pattern.sub(replacement, text)
    if ordered and text.endswith("..") and not sentence.endswith(".."):
        text = text[:-1]  # the dot of "U.S." now ends the sentence too
    text = _LOWER_CASE_OPENING.sub(lambda match: match[1] + match[2].upper(), text)
    return Wording(text, kept, ordered)
