"""Who speaks, and when, in a transcript: the labels that open its turns."""

import dataclasses
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from casum.document import Block, BlockKind
from casum.languages.english.speech import SPEECH
from casum.languages.english.words import MONTHS, WEEKDAYS, nouns, word_set
from casum.reading.layout import is_title_case

_CLOCK = r"\d\d?:\d\d(?::\d\d)?"
_TIME = rf"[(\[]?(?:[\d/.-]{{6,10}},?[ ])?{_CLOCK}(?:[.,]\d{{1,3}})?(?:[ ]?[AaPp][Mm])?[)\]]?"
_WORD = r"[^\W_][\w.'’&/@-]{0,40}+"
_NAME = rf"(?=[^\W\d_]){_WORD}(?:,? {_WORD}){{0,7}}?"
_ROLE = r" ?\((?!\d\d?:)[^:\n]{1,150}\)"
_CAPITALS = r"(?:(?:MRS?|MS|DR|[A-Z])\. |[A-Z][A-Zc'’-]{1,30} ){1,4}[A-Z][A-Zc'’-]{1,30}"
_LABEL = re.compile(
    rf"""[ \t]{{0,40}}+ (?:{_TIME} [ \t–-]{{0,4}}+ \n?)? (?:
      (?P<colon>(?-x:{_NAME})) (?-x:{_ROLE})? (?:[ \t]{_TIME})? :(?=\s)  # Ann Lee (Chair): We met
    | (?P<stop>(?-x:{_CAPITALS})|[QA]) \.(?=[ ])                         # CHAIR LEE. We met
    | \[?(?P<above>(?-x:{_NAME}))\]? [ \t]{{1,9}} {_TIME} [ \t]*(?=\n|\Z) # Ann Lee  0:03
    | (?<![\d:.])(?P<cue>[\d:]{{3,8}}) [.\d]*+[ ]-->[ ][\d:.]++ \n       # a cue's times, and
      (?P<below>(?-x:{_NAME})) (?=\n)                                    # Ann Lee below them
    ) (?:[ \t]{_TIME}(?=\s))?""",
    re.VERBOSE,
)
_STAMP = re.compile(rf"\s*+(?=[(\[]|\S+\n|\d\d:\d\d:){_TIME}(?:\s++|\Z)")
_LINE_START = re.compile(r"\n(?=.)")
_PARAGRAPH = re.compile(r"[^\s\ufeff].*+(?:\n[ \t]*+\S.*+)*+")
_PARTICLES = word_set("van von de der den del da di la le du bin al")
# Notes, forms and reviews label their paragraphs too.
_FIELDS = (WEEKDAYS | MONTHS) | nouns(
    """note action item decision agenda date time location venue subject title topic attendee
    present absent apology participant summary update warning caution important tip example step
    pro con problem solution issue cause impact result status source background conclusion
    recommendation finding objective method purpose goal owner deadline due from to cc sent re ps
    rating review verdict overall comment description fix error myth fact photo video read related
    watch see more figure table section chapter part day week phase option correction duration
    like dislike good bad price quality size fit reason risk resolution next contact email phone"""
)


class Label(NamedTuple):
    start: int
    end: int
    speaker: str
    time: str | None


def label_at(
    text: str, start: int = 0, end: int | None = None, *, timed: bool = False
) -> Label | None:
    """The label at `start`, if it could name a speaker. With a time, it may be in lower case."""
    found = _LABEL.match(text, start, len(text) if end is None else end)
    name = found and (found["colon"] or found["stop"] or found["above"] or found["below"])
    if not found or not name:
        return None
    words, time = name.lower().split(), found["cue"] or clock(found[0])
    named = is_title_case(" ".join(w for w in name.split() if w not in _PARTICLES and "'" not in w))
    field = not {words[0], words[-1]}.isdisjoint(_FIELDS) and (
        _FIELDS.issuperset(word for word in words if word.isalpha())
        or words[-1] in _FIELDS - WEEKDAYS - MONTHS
    )
    if (field and not time) or not (named or ((time or timed) and len(words) < 3)):
        return None
    return Label(start, found.end(), name, time)


def clock(words: str) -> str | None:
    """The time of day or the timecode in `words`, without fractions of a second."""
    found = re.search(rf"{_CLOCK}(?: ?[AaPp][Mm]\b)?", words)
    return found[0] if found else None


def find_labels(text: str, blocks: Sequence[Block]) -> list[Label]:
    """The labels that open lines of `blocks`, if they show that the text is a conversation."""
    labels: list[Label] = []
    lines = 0
    for block in blocks:
        breaks = (found.end() for found in _LINE_START.finditer(text, *block.span))
        for start in itertools.chain([block.start + (text[block.start] == "\ufeff")], breaks):
            lines += 1
            if labels and start < labels[-1].end:
                continue
            if label := label_at(text, start, block.end):
                labels.append(label)
            elif lines > 400 and not labels:
                return []
    return labels if _is_conversation(text, labels, lines) else []


def turns(text: str, blocks: Sequence[Block], labels: Sequence[Label]) -> Iterator[Block]:
    """The paragraphs from the first label on, each with its speaker and without its label."""
    number, time = 0, None
    for block in blocks:
        start = max(block.start, labels[0].start)
        while start < block.end:
            if number < len(labels) and labels[number].start <= start + 1:
                start, time = labels[number].end, labels[number].time
                number += 1
                continue
            end = min(block.end, labels[number].start if number < len(labels) else block.end)
            for found in _PARAGRAPH.finditer(text, start, end):
                stamp = _STAMP.match(text, *found.span())
                time = clock(stamp[0]) if stamp else time
                span = (
                    stamp.end() if stamp else found.start(),
                    found.start() + len(found[0].rstrip()),
                )
                if span[0] < span[1]:
                    yield _turn(text, block, span, labels[number - 1].speaker, time)
            start = end


def _turn(text: str, block: Block, span: tuple[int, int], speaker: str, time: str | None) -> Block:
    if text[span[0]] + text[span[1] - 1] in ("[]", "()") and span[1] - span[0] < 80:
        return Block(span, BlockKind.NOTE, reason="the transcriber's note")
    return dataclasses.replace(block, span=span, speaker=speaker, time=time)


def _is_conversation(text: str, labels: Sequence[Label], lines: int) -> bool:
    """Speakers take turns through most of the text, and talk as people do."""
    names = [label.speaker for label in labels]
    counts = Counter(names)
    if len(labels) < 2 or labels[0].start > max(len(text) / 3, min(len(text) * 0.6, 400)):
        return False
    ends = [*(label.start for label in labels[1:]), len(text)]
    said = [text[label.end : end] for label, end in zip(labels[:200], ends, strict=False)]
    if sum(len(words.split()) > 3 for words in said) < 2:
        return False
    if all(label.time for label in labels):
        return True
    talk = sum(bool("?" in words or SPEECH.first_person.search(words)) for words in said)
    changes = sum(one != other for one, other in itertools.pairwise(names))
    if changes < len(counts):  # no one speaks again, so only the names can tell
        personal = all(1 < len(name.split()) < 4 for name in names) and changes > 0
        return personal and len(labels) > 0.7 * lines and talk >= len(said) / 2
    dense = len(labels) > 0.7 * lines
    return dense or (talk > len(said) / 4 and (changes > 5 or len(labels) > lines / 12))
