"""Answers to questions, as text and as files."""

import dataclasses
import html
import json
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from casum.views.exports import literal
from casum.views.wording import printable

if TYPE_CHECKING:
    from casum.briefing.answers import Passage, Reply


def about(passage: "Passage") -> str:
    """Where it is from, and how to take it."""
    speaker = passage.speaker or "a speaker whom casum could not name"
    said = f"quoting {speaker}" if passage.quoted else passage.speaker
    outdated = "an earlier figure" * passage.outdated
    return " · ".join(filter(None, [said, passage.source, passage.date or "undated", outdated]))


def marked(passage: "Passage", escape: Callable[[str], str], opens: str, closes: str) -> str:
    """Its text, escaped, with the answering words between two marks."""
    if not passage.answer:
        return escape(passage.text)
    start, end = passage.answer
    pieces = passage.text[:start], passage.text[start:end], passage.text[end:]
    before, words, after = (
        " " * piece.startswith(" ") + escape(piece.strip()) + " " * (piece[1:].endswith(" "))
        for piece in pieces
    )
    return f"{before}{opens}{words}{closes}{after}"


def as_html(passage: "Passage") -> str:
    """Quoted speech is shown as a quotation, and a speaker's words under their name."""
    text = marked(passage, html.escape, "<mark>", "</mark>")
    if passage.quoted:
        return f'<span class="quoted">{text}</span>'
    speaker = html.escape(passage.speaker or "")
    return f'<b class="speaker">{speaker}:</b> {text}' if speaker else text


def labels(passage: "Passage") -> list[str]:
    speaker = passage.speaker or "a speaker whom casum could not name"
    return [f"Quoting {speaker}"] * passage.quoted + ["An earlier figure"] * passage.outdated


def as_text(reply: "Reply", bold: bool = False) -> str:
    marks = ("\x1b[1m", "\x1b[0m") if bold else ("", "")
    passages = (
        f"{marked(each, printable, *marks)}\n    {printable(about(each))}"
        for each in reply.passages
    )
    doubt = [] if reply.answered else reply.notices[:1]
    return "\n\n".join([*doubt, *passages]) + "\n"


def as_json(reply: "Reply") -> str:
    return json.dumps(dataclasses.asdict(reply)) + "\n"


def as_markdown(replies: Sequence["Reply"]) -> str:
    blocks = ["# Questions and answers"]
    for reply in replies:
        blocks += [f"## {literal(reply.question)}", *map(literal, reply.notices)]
        blocks += (
            f"> {marked(each, literal, '**', '**')}\n>\n> — {literal(about(each))}"
            for each in reply.passages
        )
    return "\n\n".join(blocks) + "\n"
