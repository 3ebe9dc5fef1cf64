"""An email's text, divided into what its sender says and what is only carried along."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from casum.document import BlockKind
from casum.reading.layout import is_title_case
from casum.reading.letters import footer_start, signature
from casum.reading.passages import Passage
from casum.reading.transcripts import clock

_MARKS = re.compile(r" {0,3}>(?: ?>)*+ ?")
_WROTE = re.compile(
    r"(?:On .{6,90}?\d\d(?::\d\d)?(?: ?[AP]M)?(?: [-+]\d{4})?(?!.{0,12}\d\d:),? )?"
    r"(?P<who>.{1,200}?),? (?:wrote|writes|a écrit ?|schrieb.{0,80}):"
)
_DIVIDER = re.compile(
    r"[-_ ]{0,80}+(?:begin )?(?:(?P<forward>forwarded)|original) message[-_ :]{0,80}+",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\*?(From|Sent|Date|To|Cc|Subject|Reply-To|Importance|Attachments):\*? ")
_GREETING = re.compile(
    r"(?:hi|hello|hey|dear|greetings|(?:good )?(?:morning|afternoon|evening))\b(?: [\w.&'’-]+){0,4}"
    r" ?[,!:.]?",
    re.IGNORECASE,
)
_MOST_FORWARDS = 20


class _Line(NamedTuple):
    depth: int
    text: str


class _Head(NamedTuple):
    """The lines that introduce another message."""

    start: int
    end: int
    sender: str | None
    time: str | None
    forwarded: bool


def sender_name(address: str) -> str | None:
    """ "Ann Lee" for '"Lee, Ann" <ann@example.org>', and the address if there is no name."""
    name = re.split(r"[<\[(]", address)[0].strip(" \"'*")
    if "@" in name and (comment := re.search(r"\(([^()]+)\)", address)):
        name = comment[1]
    surname, _, first = name.partition(", ")
    if first and len(name.split()) <= 3 and is_title_case(name) and not first.endswith("."):
        name = f"{first} {surname}"
    return name or address.strip("<> ") or None


def message_passages(
    text: str, sender: str | None, time: str | None, *, forward: bool
) -> Iterator[Passage]:
    """A message that is being forwarded is body, under its own sender. One replied to is not."""
    lines = [_line(each) for each in text.split("\n")]
    for _ in range(_MOST_FORWARDS):
        head = _next_message(lines)
        yield from _own_words(lines[: head.start] if head else lines, sender, time)
        if not head:
            return
        yield Passage(_joined(lines[head.start : head.end]), BlockKind.FRONT_MATTER)
        lines, sender, time = lines[head.end :], head.sender, head.time
        if not (head.forwarded or forward):
            break
        outer = next((line.depth for line in lines if line.text.strip()), 0)
        lines, forward = [_Line(max(depth - outer, 0), words) for depth, words in lines], False
    yield from _earlier(lines, sender)


def _line(line: str) -> _Line:
    marks = _MARKS.match(line)
    if not marks or line[marks.end() - 1 : marks.end() + 1].lstrip(">")[:1].isdigit():  # ">5 kg"
        return _Line(0, line)
    return _Line(marks[0].count(">"), line[marks.end() :])


def _joined(lines: Sequence[_Line]) -> str:
    return "\n".join(line.text for line in lines).strip("\n")


def _next_message(lines: Sequence[_Line]) -> _Head | None:
    """Where a whole other message starts, as opposed to quoted lines with answers between them."""
    for start, (depth, words) in enumerate(lines):
        divider = _DIVIDER.fullmatch(words)
        if depth or not (divider or _FIELD.match(words) or words.rstrip().endswith("wrote:")):
            continue
        fields, end = _fields(lines, start + bool(divider))
        when = fields.get("Sent") or fields.get("Date", "")
        if divider or ("From" in fields and len(fields) > 2):
            sender = sender_name(fields.get("From", ""))
            return _Head(start, end, sender, clock(when), bool(divider and divider["forward"]))
        below = next((line for line in lines[start + 1 : start + 5] if line.text.strip()), None)
        if below and not below.depth and (lead := _lead_in(lines, start)) and lead.time:
            return lead
    return None


def _fields(lines: Sequence[_Line], start: int) -> tuple[dict[str, str], int]:
    """A run of header fields, perhaps wrapped or spaced out, and the line after the last."""
    fields: dict[str, str] = {}
    end = start
    for number, (_, words) in enumerate(lines[start : start + 30], start):
        if (field := _FIELD.match(words)) and field[1] not in fields:
            fields[field[1]], end = words[field.end() :], number + 1
        elif fields and number == end and "@" in words:
            end += 1
        elif words.strip():
            break
    return fields, end


def _lead_in(lines: Sequence[_Line], last: int) -> _Head | None:
    """The "On Monday, Ann Lee wrote:" that ends with the line `last`, and may be wrapped."""
    above = lines[last - 1].text if last and not lines[last - 1].depth else ""
    wrapped = above.startswith("On ") and clock(above) and not lines[last].text.startswith("On ")
    start = last - bool(wrapped)
    words = " ".join(_joined(lines[start : last + 1]).split())
    found = _WROTE.fullmatch(words) if len(words) < 300 and words.endswith(":") else None
    return found and _Head(start, last + 1, sender_name(found["who"]), clock(words), False)


def _own_words(lines: list[_Line], sender: str | None, time: str | None) -> Iterator[Passage]:
    """One sender's stretches of text, between the quoted lines that they answer."""
    runs = [list(run) for _, run in itertools.groupby(lines, lambda line: bool(line.depth))]
    quoted = None
    for number, run in enumerate(runs):
        if run[0].depth:
            yield from _earlier(run, quoted)
            continue
        last = max((n for n, line in enumerate(run) if line.text.strip()), default=0)
        lead = _lead_in(run, last) if number + 1 < len(runs) else None
        words = [line.text for line in (run[: lead.start] if lead else run)]
        if number:  # so that it may be nothing but a signature
            words[:0] = ["---", ""]
        yield from _message(words, sender, time, bool(number))
        if lead:
            quoted = lead.sender
            yield Passage(_joined(run[lead.start :]), BlockKind.FRONT_MATTER)


def _message(lines: list[str], sender: str | None, time: str | None, padded: bool) -> list[Passage]:
    start = next((n for n in range(padded, len(lines)) if lines[n].strip()), len(lines))
    greeted = start + (start < len(lines) and bool(_GREETING.fullmatch(lines[start].strip())))
    footer = footer_start(lines)
    signed = signature(lines[:footer], sender)
    stretches = [
        (start, greeted, BlockKind.FRONT_MATTER, "a greeting"),
        (greeted, signed.start, BlockKind.PARAGRAPH, None),
        (max(signed.start, greeted), signed.stop, BlockKind.SIGNATURE, None),
        (signed.stop, footer, BlockKind.PARAGRAPH, None),
        (footer, len(lines), BlockKind.SIGNATURE, "a legal footer"),
    ]
    return [
        Passage("\n".join(lines[first:end]).strip("\n"), kind, 0, sender, time, reason)
        for first, end, kind, reason in stretches
    ]


def _earlier(lines: Sequence[_Line], sender: str | None) -> Iterator[Passage]:
    """Their sender is known only until they quote a message in turn."""
    outer = next((line.depth for line in lines if line.text.strip()), 0)
    for (depth, filled), group in itertools.groupby(
        lines, lambda line: (line.depth, bool(line.text.strip()))
    ):
        words = _joined(list(group))
        if _FIELD.match(words) or _DIVIDER.match(words) or words.endswith("wrote:"):
            sender = None
        if filled:
            speaker = sender if depth == outer else None
            yield Passage(" ".join(words.split()), BlockKind.EARLIER_MESSAGE, depth, speaker)
