"""The paragraphs and list items that a text's lines form, with hard-wrapped lines rejoined."""

import dataclasses
import itertools
import re
import statistics
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from casum.document import Block, BlockKind
from casum.languages.english.words import word_set
from casum.languages.punctuation import NOTE_MARK

CLOSERS = "\"”’'»›)]*_ "
_CHECKBOX = re.compile(r"(?:\[[ xX]\]\s+)?")
BULLET = re.compile(
    rf"(?:(?:[•◦▪▫‣⁃●○■□►▶➢➤→✓✔☐☑·\uf0a7\uf0b7]\s*|[-–—*+>]{{1,3}}\s+){_CHECKBOX.pattern}"
    r"|[-*](?=[A-Z][a-z])|o\s+(?=[A-Z])"
    r"|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-h]|[ivx]{2,4}|i)[.)]\s+|\([A-Z]\)\s+"
    r"|\d{1,2}(?:\.\d{1,2})*\t\s*)"
)
LEADER = re.compile(r"(?:[.·…_] ?){4}\s{0,3}(?:\d{1,4}|[ivxl]{1,6})\Z")
"""The dots and the page number that end an entry in a table of contents."""
_LINE = re.compile(r"[^\s\ufeff\u200b][^\n\r\u2028\u2029]*")
_RULE = re.compile(r"[> ]*+(?:[-=_*~#+|:. ]{3,})?")
_MARGIN = re.compile(r"(?:>++\s++)++")
# One sign at a time, and a note mark whole: otherwise a run of dots can be cut up in many ways.
_TRAILING_NOTE = re.compile(rf"[.?!](?:{NOTE_MARK}| ?[^\w\s])++\Z")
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
DEEPEST = 9
"""Deeper quotations count as this deep, so that their marks cannot multiply a text's size."""


class _Line(NamedTuple):
    start: int
    text: str
    indent: int
    spaced: bool
    """A blank line comes before it."""
    depth: int
    bullet: int | None
    """The length of its list mark if it starts an item, which is 0 if the format marked it."""
    marked: Block
    """The stretch that it is in."""
    parted: bool
    """Another block, or a change of speaker or time, comes before it."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class _Style(NamedTuple):
    width: float | None
    """The usual length of a full line, if the text is hard-wrapped."""
    itemised: bool
    """A new line is a new item even if it starts in lower case."""


def find_blocks(text: str, marked: Iterable[Block]) -> Iterator[Block]:
    """The paragraphs and list items in the stretches of `text` that its format has `marked`.

    Plain text is one such stretch. A page's paragraph may still hold line breaks or typed bullets.
    """
    lines = _lines(text, marked)
    sample = list(itertools.islice(lines, _SAMPLE_LINES))
    style = _style([line for line in sample if not line.depth])
    run: list[_Line] = []
    for line in itertools.chain(sample, lines):
        if run and not _continues(run[0], run[-1], line, style):
            if not line.spaced and _ends_in_heading(run):
                yield _block(run[:-1])
                yield _block(run[-1:])
            else:
                yield _block(run)
            run = []
        run.append(line)
    if run:
        yield _block(run)


def has_blank_line(gap: str) -> bool:
    """Whether the `gap` between two lines is more than one line end."""
    return gap != "\n" and max(gap.count("\n"), gap.count("\r"), 2 * gap.count("\u2029")) > 1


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


# How a sentence opens and a heading doesn't: lower case, a pronoun, or a subject and its verb.
_SENTENCE_OPENING = re.compile(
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
    return is_title_case(text) or not (_SENTENCE_OPENING.match(text) or has_inner_stop(text))


def _lines(text: str, marked: Iterable[Block]) -> Iterator[_Line]:
    end = None
    for block in marked:
        end = block.start if end is None else end
        for found in _LINE.finditer(text, *block.span):
            line, start, depth = found[0].rstrip(), found.start(), block.depth
            if _RULE.fullmatch(line):
                continue  # the gap that it leaves counts as a blank line
            gap, end = text[end:start], found.end()
            first = end - len(found[0]) - len(gap) <= block.start
            parted = first and bool(block.time or block.speaker or gap.strip("\n >•"))
            if block.kind is BlockKind.ITEM and start == block.start:
                bullet, indent = _CHECKBOX.match(line), 0
            else:
                if line[0] == ">" and (margin := _MARGIN.match(line)):
                    line, start = line[margin.end() :], start + margin.end()
                    depth += margin[0].count(">")
                bullet, indent = BULLET.match(line), len(gap) - len(gap.rstrip(" \t"))
            mark = bullet.end() if bullet else None
            spaced = has_blank_line(gap)
            yield _Line(start, line, indent, spaced, min(depth, DEEPEST), mark, block, parted)


def _block(lines: list[_Line]) -> Block:
    first = lines[0]
    kind = BlockKind.PARAGRAPH if first.bullet is None else BlockKind.ITEM
    span = (first.start + (first.bullet or 0), lines[-1].end)
    return dataclasses.replace(first.marked, span=span, kind=kind, depth=first.depth)


def _last_word(line: _Line) -> str:
    word = line.text[-12:].split()[-1]
    return word.lower() if line.text.isupper() or word.endswith(".") else word


def _ends_in_heading(lines: list[_Line]) -> bool:
    """Whether a block's last line is a heading, taken in because the line before it was full."""
    if len(lines) < 2 or lines[0].bullet is not None or not lines[-1].text[0].isupper():
        return False
    word = _last_word(lines[-2])
    ended = is_finished(lines[-2].text) and word[:-1].isalpha() and len(word) > 4
    return ended and could_be_heading(lines[-1].text)


def _style(lines: list[_Line]) -> _Style:
    """Whether the lines are hard-wrapped prose, notes, or neither."""
    wraps, stops, inner_stops, lower_items = [], 0, 0, 0
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        finished = is_finished(line.text)
        inner_stop = len(line.text) < 200 and has_inner_stop(line.text)
        stops, inner_stops = stops + (finished or inner_stop), inner_stops + inner_stop
        if not below or below.spaced or below.bullet is not None:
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


def _continues(first: _Line, above: _Line, line: _Line, style: _Style) -> bool:
    """Whether `line` carries on the block that runs from the line `first` to the line `above`."""
    lower, bullet = line.text[0].islower(), line.bullet is not None
    if line.parted or LEADER.search(above.text[-40:]):
        return False
    if line.depth or first.depth:  # only a wrapped line that has lost its ">" carries one on
        return lower and not (line.depth or line.spaced or bullet or is_finished(above.text))
    full = _is_full(above, line, style)
    if line.spaced:  # double spacing, or a page break in mid-sentence
        return lower and not bullet and _is_cut_off(above, full, style)
    if bullet:
        return full and first.bullet is None and _is_false_bullet(above, line)
    if first.bullet is not None and line.indent > above.indent + 1:
        return True
    if _ends_sentence(above):
        return full and line.indent <= above.indent and (lower or first.bullet is None)
    return _continues_sentence(above, lower, full, style, opens_block=above is first)


def _is_full(line: _Line, below: _Line, style: _Style) -> bool:
    """Whether a hard-wrapped line had no room for the word that starts the next."""
    if style.width is None:
        return False
    reach = len(line.text) + 1 + len(below.text[:40].split()[0])
    return reach > 0.85 * style.width > 0.6 * len(line.text)


def _ends_sentence(line: _Line) -> bool:
    return is_finished(line.text) and _last_word(line) not in _DANGLING


def _is_cut_off(line: _Line, full: bool, style: _Style) -> bool:
    """Whether a line stops so plainly in mid-sentence that not even a blank line ends it."""
    if _last_word(line) in _DANGLING:
        return True
    if style.itemised or is_finished(line.text) or line.text.endswith(":"):
        return False
    return full or len(line.text) > 40


def _is_false_bullet(above: _Line, line: _Line) -> bool:
    """Whether a dash or a number only happens to start a wrapped line, as in "- a weekly - so"."""
    if _ends_sentence(above) or above.text.endswith(":"):
        return False
    opens_list = line.text[:2] in ("1.", "1)") or re.match(r"- +[A-Z]\w* [a-z]", line.text)
    return not opens_list and (line.text[0] in "-–—" or line.text[0].isdigit())


def _continues_sentence(
    above: _Line, lower: bool, full: bool, style: _Style, *, opens_block: bool
) -> bool:
    """Whether a line with no full stop goes on below, rather than being a note or a heading."""
    last_word = _last_word(above)
    if style.itemised:
        return lower and last_word in _DANGLING
    if last_word in _DANGLING or (lower and not above.text.endswith(":")):
        return True
    if last_word in _LEANING or above.text.endswith(","):
        return full or (len(above.text) > 40 and style.width is not None)
    heading = opens_block and not above.text.isupper() and is_title_case(above.text)
    return full and not heading
