"""What stands above a text's first sentence: its headline, byline and date."""

import itertools
import re
from dataclasses import dataclass

from casum.document import Block, BlockKind
from casum.languages.english.words import word_set
from casum.reading.dates import DATE, WEEKDAY, find_date
from casum.reading.layout import (
    could_be_heading,
    find_blocks,
    has_blank_line,
    has_inner_stop,
    is_finished,
    is_title_case,
)

REACH = 2_000
"""How much of a text is searched for its head."""
_LINE = re.compile(r"[^\s\ufeff][^\r\n]*")
_FIELD = re.compile(
    r"(?:(?P<title>title|headline|subject)|(?P<date>date|sent|published|posted)|from|to|cc"
    r"|(?:media |press )?contact|authors?|by|byline|source|url|section"
    r"|category|tags|length|updated|dateline):[ \t]+",
    re.IGNORECASE,
)
_BYLINE = re.compile(r"(?i:(?:(?:written|posted|story|words|reported|reviewed) )?by):? (?=[A-Z])")
_BYLINE_WORDS = re.compile(
    r"\b(?:van|von|de[lnr]?|da|di|la|bin|al|staff|senior|chief|special|political|business|health"
    r"|science|news|writers?|reporters?|correspondents?|editor|contributor|columnist)\b"
)
# All that a date line may hold besides its date and some names.
_DATE_WORDS = re.compile(
    rf"\b(?:{WEEKDAY}|first|last|originally|web|published|posted|updated|modified|issued|filed"
    r"|released?|dated?|written|reviewed|on|at|by|in|[ap]\.?m\b\.?|min(?:ute)?s?|read)(?!\w)",
    re.IGNORECASE,
)
_REVISED = re.compile(r"(?:last )?(?:updated|modified)", re.IGNORECASE)
_LEADING_WEEKDAY = re.compile(rf"{WEEKDAY},? ", re.IGNORECASE)
_DATELINE_END = re.compile(r" ?(?:\([^()]{2,30}\)|/\w+/)? ?(?:--?|[–—_])(?: |\Z)")
_SENTENCE_START = re.compile(r" ?[\"“‘']?[A-Z]\S*(?: \S+){5}")
_BEFORE_EVENTS = word_set("of on for by from until to since before after the in and")
_RECORDS = word_set("minutes meeting notes report transcript statement remarks agenda bulletin")
_EMBARGO = re.compile(
    r"for (?:immediate )?release\b|embargo|(?:press|news|media) release\W*\Z", re.I
)


@dataclass(frozen=True)
class Head:
    """A text's own account of itself."""

    title: str | None
    date_line: str
    """The words that hold its date, or nothing."""
    end: int
    """Where its body starts."""


def read_head(text: str) -> Head:
    """Read the lines above the first sentence."""
    top = text[:REACH]
    title, date_lines, end = None, [], 0
    lines = list(itertools.islice(_LINE.finditer(top), 12))
    masthead = _masthead_end(lines)
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        words = line[0].rstrip()
        if _is_surely_body(line, below):
            date_lines.append(_dateline(words))
            break
        if (field := _FIELD.match(words)) and field["title"]:
            title = words[field.end() :]
        elif field and not _is_prose(words):
            date_lines += [words] if field["date"] else []
        elif is_byline(words) or is_date_line(words) or is_release_line(words):
            date_lines.append(words)
        elif glued := _glued_date(words):
            date_lines.append(words[:glued])
            end = line.start() + glued
            break
        elif line.end() < masthead or (below and _is_headline(top, line, below, not title)):
            if not words.endswith(","):  # a letter's greeting
                title = title or " ".join(words.lstrip("#").split()) or None
        elif any(map(str.isalnum, words)):
            date_lines.append(_dateline(words))
            break
        end = line.end()
    dated = sorted(filter(DATE.search, date_lines), key=lambda line: bool(_REVISED.match(line)))
    return Head(title, dated[0] if dated else "", end)


def date_in_title(title: str) -> str | None:
    """The date of "Board minutes, 9 May 1990", but not of "Remembering the storm of 9 May 1990"."""
    if not (found := DATE.search(title)):
        return None
    before = _LEADING_WEEKDAY.sub("", title[: found.start()]).lower().split()
    of_meeting = before[-1:] in (["of"], ["on"], ["for"]) and not _RECORDS.isdisjoint(before)
    inside = before and before[-1] in _BEFORE_EVENTS and not of_meeting
    return None if inside or re.match(r" +[a-z]+ [a-z]", title[found.end() :]) else find_date(title)


def is_release_line(line: str) -> bool:
    """Whether it is like "FOR IMMEDIATE RELEASE", which stands where a title would."""
    return len(line) < 100 and bool(_EMBARGO.match(line))


def is_byline(line: str) -> bool:
    """Whether `line` is like "By Ann Lee, staff writer", and not "By Monday the river fell."."""
    if len(line) > 160 or not (by := _BYLINE.match(line)):
        return False
    names = _DATE_WORDS.sub("", _BYLINE_WORDS.sub("", line[by.end() :]))
    names = " ".join(word for word in names.split() if "@" not in word)
    sentence = is_finished(line) and (line.isupper() or len(names.split()) < 2)
    shouted = line.isupper() and len(names.split()) > 7
    return is_title_case(names) and not (sentence or shouted) and not line.endswith((" the", " of"))


def is_date_line(line: str) -> bool:
    """Whether `line` only says when, and perhaps where or by whom, something was published."""
    if len(line) > 120 or not DATE.search(line):
        return False
    if _dateline(line) and re.search(r"\) ?[-–—_]|[-–—_] (?:The|An?) ", line):
        return False
    rest = _DATE_WORDS.sub("", DATE.sub("", line))
    names = re.findall(r"[^\W\d_]{2,}", rest)
    if line.isupper() or line.startswith(("On ", "By ", "In ")) or is_finished(rest):
        return all(len(name) <= 4 and name.endswith(("T", "UTC")) for name in names)
    set_apart = not names or re.search(r"[,|·•(:–—-]|\d|  ", rest) or line.startswith("Review")
    return bool(set_apart) and len(names) <= 6 and is_title_case(" ".join(names))


def _is_surely_body(line: re.Match[str], below: re.Match[str] | None) -> bool:
    """Whether it is the last line, or the start of a sentence that carries on below it."""
    if not below:
        return not _glued_date(line[0])
    wrapped = len(line[0]) > 45 and below.start() - line.end() < 3 and below[0][0].islower()
    return wrapped and not is_byline(below[0]) and not _glued_date(line[0])


def _masthead_end(lines: list[re.Match[str]]) -> int:
    """Where a byline or date line ends, if only a few short lines without a stop are above it."""
    for line in lines[:5]:
        if len(line[0]) > 120 or is_finished(line[0]) or has_inner_stop(line[0]):
            break
        if line is not lines[0] and (is_byline(line[0]) or is_date_line(line[0].rstrip())):
            prose_follows = any(is_finished(each[0]) for each in lines[lines.index(line) :])
            return line.end() if prose_follows else 0
    return 0


def _is_prose(line: str) -> bool:
    return is_finished(line) and len(line.split()) > 7


def _glued_date(line: str) -> int:
    """The length of a date that has lost the line break between it and the first sentence."""
    weekday = _LEADING_WEEKDAY.match(line)
    date = DATE.match(line, weekday.end() if weekday else 0)
    if not date or not _SENTENCE_START.match(line, date.end()) or line.isupper():
        return 0
    return date.end() if weekday or line[date.end()] != " " else 0


def _dateline(line: str) -> str:
    """The date in an opening such as "LONDON, March 5, 2024 (Reuters) - "."""
    date = DATE.search(line, 0, 70)
    opens = date and is_title_case(line[: date.start()]) and _DATELINE_END.match(line, date.end())
    return date[0] if date and opens else ""


def _is_headline(top: str, line: re.Match[str], below: re.Match[str], first: bool) -> bool:
    """Whether `line` is the headline or, if that is not the `first`, a second one under it."""
    words, next_words = line[0].rstrip(), below[0].rstrip()
    if len(words) > 200:
        return False
    if is_date_line(next_words) or is_byline(next_words) or _glued_date(next_words):
        body_follows = len(top[below.end() :].split()) > 3 or _glued_date(next_words) > 0
        return body_follows and not _is_stopped(words) and (first or not is_finished(words))
    if not first and (is_finished(words) or not is_title_case(words)):
        return False
    block, *rest = find_blocks(top, [Block((line.start(), len(top)))])
    if block.kind is BlockKind.ITEM or block.depth or not rest:
        return False
    if block.end > line.end():  # a wrapped line, unless a new sentence plainly starts below it
        return could_be_heading(words) and _starts_afresh(words, next_words)
    if is_finished(words):
        return _is_catchy(words)
    if is_title_case(words) and not top.isupper():
        return True
    return _lacks_stop(words) and (
        _is_set_apart(top, [block, *rest]) or _is_mostly_prose(top, rest)
    )


def _is_stopped(line: str) -> bool:
    """Whether it ends in a sentence's full stop, and not that of "U.S." or "Brindle Inc."."""
    return line.endswith(".") and not (line[-2:-1].isupper() or is_title_case(line))


def _is_catchy(line: str) -> bool:
    """Whether it is like "Will the Ferry Ever Sail?"."""
    titled = is_title_case(line) and not line.isupper()
    return titled and line.endswith(("?", "!")) and len(line.split()) > 3


def _lacks_stop(line: str) -> bool:
    """At the very top, a short line without a stop is a headline even if it has all its verbs."""
    stopless = line.startswith(("The ", "A ")) and len(line) < 80 and line[-1].isalnum()
    return could_be_heading(line) or (stopless and not has_inner_stop(line))


def _is_set_apart(top: str, blocks: list[Block]) -> bool:
    """Whether a blank line follows the first block, though not every block."""
    spaced = [has_blank_line(top[a.end : b.start]) for a, b in itertools.pairwise(blocks)]
    return spaced[0] and not all(spaced)


def _starts_afresh(line: str, below: str) -> bool:
    last_word = line.split()[-1]
    opener = re.match(r"(?:The [a-z]|An? [a-z]|(?:It|We|They|In|On) |[A-Z]{4,}[ ,].*[a-z])", below)
    return bool(opener) and last_word.isalnum() and len(last_word) > 3


def _is_mostly_prose(top: str, blocks: list[Block]) -> bool:
    prose = [b for b in blocks if b.end == REACH or is_finished(top[b.start : b.end])]
    share = sum(b.end - b.start for b in prose) / (sum(b.end - b.start for b in blocks) or 1)
    return share > (0.5 if has_inner_stop(top) else 0.8)
