"""A text's blocks: its paragraphs, list items and headings, with hard-wrapped lines rejoined."""

import itertools
import re
import statistics
from collections.abc import Iterator
from typing import NamedTuple

from casum.languages.english.words import word_set
from casum.languages.punctuation import NOTE_MARK

CLOSERS = "\"”’'»›)]*_ "
BULLET = re.compile(
    r"(?:(?:[•◦▪▫‣⁃●○■□►▶➢➤→✓✔☐☑·\uf0a7\uf0b7]\s*|[-–—*+>]{1,3}\s+)(?:\[[ xX]\]\s+)?"
    r"|[-*](?=[A-Z][a-z])|o\s+(?=[A-Z])"
    r"|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-h]|[ivx]{2,4}|i)[.)]\s+|\([A-Z]\)\s+"
    r"|\d{1,2}(?:\.\d{1,2})*\t\s*)"
)
_LINE = re.compile(r"[^\s\ufeff\u200b][^\n\r\u2028\u2029]*")
_RULE = re.compile(r"[> ]*+(?:[-=_*~#+|:. ]{3,})?")
_MARGIN = re.compile(r"(?:>++\s++)++")
_TRAILING_NOTE = re.compile(rf"[.?!][\"”’']?(?:{NOTE_MARK}| ?[^\w\s]{{1,4}})+\Z")
_INNER_STOP = re.compile(r"[.?!](?<=[^\W\d_]{4}.)[\"”’']? +[\"“‘]?[A-Z]")
_SMALL_WORDS = word_set(
    """a an the and or but nor of in on at to for from by with as into over after via vs"""
)
# No sentence, heading or note ends with one of these.
_DANGLING = word_set(
    """a an the The An and or but nor of than its their our your my whose whether because which mr.
    mrs. ms. dr. prof. gov. sen. rep. gen. lt. col. sgt. capt. mt. e.g. i.e."""
)
# Few do with these.
_LEANING = _SMALL_WORDS | word_set(
    """that who is are was were be been has have had will would can could should not his"""
)
_SAMPLE_LINES = 400


class Block(NamedTuple):
    """A paragraph, list item or heading."""

    start: int
    end: int
    bulleted: bool
    """It had a list mark, which `start` is past."""
    spaced: bool
    """A blank line comes before it."""
    depth: int
    """How many block quotations it is in: the ">" marks that `start` is past."""


class _Line(NamedTuple):
    start: int
    text: str
    indent: int
    spaced: bool
    depth: int


class _Style(NamedTuple):
    width: float | None
    """The usual length of a full line, if the text is hard-wrapped."""
    itemised: bool
    """A new line is a new item even if it starts in lower case."""


def find_blocks(text: str, start: int = 0) -> Iterator[Block]:
    """The blocks of `text` from `start` on."""
    lines = _lines(text, start)
    sample = list(itertools.islice(lines, _SAMPLE_LINES))
    style = _style([line for line in sample if not line.depth])
    block, above, before = None, None, None
    for line in itertools.chain(sample, lines):
        end = line.start + len(line.text)
        bullet = BULLET.match(line.text)
        if block and above and _continues(block, above, line, bool(bullet), style):
            block = Block(block.start, end, block.bulleted, block.spaced, block.depth)
        else:
            if block and above and before and not line.spaced and _heads(block, before, above):
                yield block._replace(end=before.start + len(before.text))
                yield Block(above.start, block.end, False, False, block.depth)
            elif block:
                yield block
            first = line.start + (bullet.end() if bullet else 0)
            block = Block(first, end, bool(bullet), line.spaced, line.depth)
        before, above = above, line
    if block:
        yield block


def is_finished(text: str) -> bool:
    """Whether `text` ends as a sentence does, but for quotation marks, emoji or a note number."""
    tail = text[-24:]
    return tail.rstrip(CLOSERS).endswith((".", "?", "!", "…")) or bool(_TRAILING_NOTE.search(tail))


def has_inner_stop(text: str) -> bool:
    """Whether one sentence plainly ends in `text` and another begins."""
    return bool(_INNER_STOP.search(text))


def is_title_case(text: str) -> bool:
    """Whether every word that a headline would capitalise is capitalised."""
    return not text[:1].islower() and not any(
        word[0].islower() and word not in _SMALL_WORDS for word in text[:300].split()
    )


_SPOKEN = re.compile(
    r"[a-z]+\b(?![.@])\S* \S+ \S"
    r"|(?:I|We|It|They|He|She|This|There|My|Our|But|And|Would|Very|Not)\b\S* [a-z]\S* \S"
    r"|(?:The|An?|These|Those|His|Her|Their|Its|Most|Some|All) (?=(?:\S+ ){6})"
    r"(?:[^\s:]+ ){1,8}"
    r"(?:is|are|was|were|has|have|had|will|would|must|should|did|[a-z]{3,}ed) [a-z\d]"
)


def could_be_heading(text: str) -> bool:
    """Whether `text` has no full stop, and is not plainly a sentence that has lost its own."""
    if len(text) > 200:
        return False
    if is_finished(text):
        return (
            text[-1] == "?" and text.count(" ") > 1 and is_title_case(text) and not text.isupper()
        )
    if text.endswith((":", ",", ";")):
        return len(text.split()) < 6 or is_title_case(text)
    return is_title_case(text) or not (_SPOKEN.match(text) or has_inner_stop(text))


def _lines(text: str, start: int) -> Iterator[_Line]:
    end = start
    for found in _LINE.finditer(text, start):
        line = found[0].rstrip()
        if _RULE.fullmatch(line):
            continue  # the gap that it leaves counts as a blank line
        gap = text[end : found.start()]
        spaced = gap != "\n" and max(gap.count("\n"), gap.count("\r"), 2 * gap.count("\u2029")) > 1
        first, depth = found.start(), 0
        if line[0] == ">" and (margin := _MARGIN.match(line)):
            first, line, depth = first + margin.end(), line[margin.end() :], margin[0].count(">")
        yield _Line(first, line, len(gap) - len(gap.rstrip(" \t")), spaced, depth)
        end = found.end()


def _last_word(line: _Line) -> str:
    word = line.text[-12:].split()[-1]
    return word.lower() if line.text.isupper() or word.endswith(".") else word


def _heads(block: Block, before: _Line, last: _Line) -> bool:
    """Whether a block's last line is a heading, taken in because the line before it was full."""
    if last.start <= block.start or block.bulleted or not last.text[0].isupper():
        return False
    ended = is_finished(before.text) and _last_word(before)[:-1].isalpha()
    return ended and len(_last_word(before)) > 4 and could_be_heading(last.text)


def _style(lines: list[_Line]) -> _Style:
    wraps, stops, inner_stops, lower_items = [], 0, 0, 0
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        finished = is_finished(line.text)
        inner_stop = len(line.text) < 200 and has_inner_stop(line.text)
        stops, inner_stops = stops + (finished or inner_stop), inner_stops + inner_stop
        if not below or below.spaced or BULLET.match(below.text):
            continue
        if finished:
            lower_items += below.text[0].islower()
        elif len(line.text) < 200 and (
            inner_stop or below.text[0].islower() or _last_word(line) in _LEANING
        ):
            wraps.append(len(line.text))
    # Notes may have the odd question mark, but wrapped prose ends with a full stop.
    like_notes = bool(lines) and not inner_stops and not is_finished(lines[-1].text)
    unpunctuated = stops * (3 if like_notes else 6) < len(lines)
    if not unpunctuated and len(wraps) * 5 >= len(lines) > 0 and len(wraps) > lower_items:
        return _Style(statistics.median(wraps), itemised=False)
    return _Style(None, itemised=unpunctuated or lower_items > 1)


def _continues(block: Block, above: _Line, line: _Line, bullet: bool, style: _Style) -> bool:
    """Whether `line` carries on the block that ends with the line `above`."""
    last_word, lower = _last_word(above), line.text[0].islower()
    if line.depth or block.depth:  # only a wrapped line that has lost its mark carries one on
        return lower and not (line.depth or line.spaced or bullet or is_finished(above.text))
    dangling = last_word in _DANGLING
    finished = is_finished(above.text) and not dangling
    reach = len(above.text) + 1 + len(line.text[:40].split()[0])
    full = style.width is not None and reach > 0.85 * style.width > 0.6 * len(above.text)
    if line.spaced:  # double spacing, or a page break in mid-sentence
        cut = dangling or ((full or len(above.text) > 40) and not finished and not style.itemised)
        return lower and cut and not bullet and not above.text.endswith(":")
    if bullet:  # a dash or a number that happens to start a wrapped line
        dash_or_number = line.text[0] in "-–—" or line.text[0].isdigit()
        midway = full and not finished and not above.text.endswith(":")
        first = line.text[:2] in ("1.", "1)") or bool(re.match(r"- +[A-Z]\w* [a-z]", line.text))
        return dash_or_number and midway and not first and not block.bulleted
    if block.bulleted and line.indent > above.indent + 1:
        return True
    if finished:
        return full and line.indent <= above.indent and (lower or not block.bulleted)
    if style.itemised:
        return dangling and lower
    if dangling or (lower and not above.text.endswith(":")):
        return True
    if last_word in _LEANING or above.text.endswith(","):
        return full or (len(above.text) > 40 and style.width is not None)
    opens_block = above.start <= block.start
    heading = opens_block and not above.text.isupper() and is_title_case(above.text)
    return full and not heading
