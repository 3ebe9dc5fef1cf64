"""WebVTT and SRT captions, with their cues joined into sentences."""

import bisect
import html
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import webvtt

from casum import limits
from casum.document import BlockKind, Document
from casum.languages.english.boundaries import sentence_spans
from casum.reading.content import Content, Found
from casum.reading.files import damaged
from casum.reading.layout import is_finished
from casum.reading.passages import Passage, join_passages
from casum.reading.plain import tidy
from casum.reading.transcripts import label_at

_VOICE = re.compile(r"<v(?:\.[\w.]{1,60})? ([^<>]{1,100})>")
_STYLE = re.compile(r"</?[\w.:]{1,40}(?: [^<>]{1,100})?>|\{\\[^{}]{1,40}\}")
_NEW_TURN = re.compile(r">>+ ?|[-–] ?(?=[A-Z])")
_SOUND = re.compile(r"\[[^\[\]]{1,60}\]|\([^()]{1,60}\)|♪.*")
_UNPUNCTUATED_WORDS = 30


class _Line(NamedTuple):
    turn: int
    speaker: str | None
    time: str
    text: str


def read(file: Content) -> Found:
    """A block for each sentence, with its speaker and the time of the cue in which it starts."""
    limits.check_lines(file.name, file.text)
    source = tidy(file.text).strip()
    kind = "vtt" if source.startswith("WEBVTT") else "srt"
    try:
        cues = webvtt.from_buffer(io.StringIO(source), format=kind).captions
    except Exception as error:  # it has several kinds of its own, and passes on others
        raise damaged("file of captions") from error
    if not cues:
        raise damaged("file of captions")
    turns = itertools.groupby(_lines(cues), lambda line: (line.turn, line.speaker))
    text, blocks = join_passages(each for _, turn in turns for each in _passages(list(turn)))
    return [Document(file.name, text, blocks=blocks)]


def _lines(cues: list[webvtt.Caption]) -> Iterator[_Line]:
    turn, speaker, before = 0, None, ""
    labels = (label_at(f"{line} ", timed=True) for cue in cues for line in cue.lines[:1])
    uses = Counter(label.speaker for label in labels if label)
    for cue in cues:
        for number, raw in enumerate(cue.lines):
            text = " ".join(html.unescape(_STYLE.sub("", raw)).split())
            if not text or (not number and text == before and len(text.split()) > 3):
                continue  # rolling captions show each line again above the next
            before = text
            if mark := _NEW_TURN.match(text):
                turn, speaker, text = turn + 1, None, text[mark.end() :]
            if voice := _VOICE.search(raw):
                speaker = html.unescape(voice[1]).strip()
            elif label := label_at(f"{text} ", timed=True):
                # Not the "Ostrey:" of a sentence that runs on, "…the smallest,⏎Ostrey: a rock".
                opens = label.speaker[0].isupper() and not text[label.end :].strip()[:1].islower()
                if opens or (label.speaker.istitle() and len(uses) > 1) or uses[label.speaker] > 1:
                    speaker, text = label.speaker, text[label.end :].strip()
            if text:
                yield _Line(turn, speaker, cue.start.partition(".")[0], text)


def _passages(turn: list[_Line]) -> Iterator[Passage]:
    lines = [line for line in turn if not _SOUND.fullmatch(line.text)]
    text = " ".join(line.text for line in lines)
    starts = [0, *itertools.accumulate(len(line.text) + 1 for line in lines)]
    if len(lines) > 5 and not any(is_finished(line.text) or ". " in line.text for line in lines):
        spans = _by_length(lines, starts)
    else:
        spans = sentence_spans(text, 0, len(text))
    found = [
        Passage(text[start:end], speaker=line.speaker, time=line.time)
        for start, end in spans
        for line in [lines[bisect.bisect_right(starts, start) - 1]]
    ]
    sounds = (line for line in turn if _SOUND.fullmatch(line.text))
    found += (Passage(s.text, BlockKind.NOTE, time=s.time, reason="a sound") for s in sounds)
    yield from sorted(found, key=lambda passage: passage.time or "")


def _by_length(lines: list[_Line], starts: list[int]) -> Iterator[tuple[int, int]]:
    """Automatic captions have no full stops, so whole lines are grouped into a sentence's worth."""
    first = words = 0
    for number, line in enumerate(lines, 1):
        if (words := words + len(line.text.split())) >= _UNPUNCTUATED_WORDS or number == len(lines):
            yield starts[first], starts[number] - 1
            first, words = number, 0
