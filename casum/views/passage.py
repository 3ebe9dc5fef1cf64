"""A stretch of a document for the app's reader, showing what the summary made of it."""

from collections.abc import Iterator
from html import escape

import numpy as np

from casum.document import Block, Document, Span
from casum.result import Result
from casum.selection.summary import SummarySentence
from casum.views.markup import button, tag


def passage(result: Result, shown: range, opened: int, shades: np.ndarray | None = None) -> str:
    """Neighbouring sentences of one document, with all that lies between and around them.

    Words that the summary removed are struck out. What is not prose is greyed, with the reason
    and a button that pins it.
    """
    whole = result.topic.neighbours(shown.start)
    document = result.topic.document_of(shown.start)
    lines = {line.sentence: line for line in result.summary}
    asides = [
        (block, _pin(result, shown.start, block)) for block in document.blocks if not block.is_prose
    ]
    at = 0 if shown.start == whole.start else result.sentences[shown.start].span[0]
    parts: list[str] = []
    for i in shown:
        span = result.sentences[i].span
        style = "sentence" + " chosen" * (i in lines) + " opened" * (i == opened)
        shade = "" if shades is None else f' style="--shade:{shades[i]:.2f}"'
        asks = f'role="button" tabindex="0" data-do="open" data-on="{i}"'
        text = _struck(document.text, span, lines[i]) if i in lines else None
        parts += _between(document, asides, at, span[0])
        parts.append(f'<span id="s{i}" class="{style}" {asks}{shade}>')
        parts += [text or escape(result.topic.texts[i]), "</span>"]
        at = span[1]
    if shown.stop == whole.stop:
        parts += _between(document, asides, at, len(document.text.rstrip()))
    return tag("div", "passage", *parts)


def _pin(result: Result, neighbour: int, block: Block) -> str:
    number = result.sentences[neighbour].document
    if not any(map(str.isalpha, result.documents[number].text[block.start : block.end])):
        return ""
    on = f"{number} {block.start} {block.end}"
    return button("Pin", "include", on, "Take this as part of the text, and keep it in the summary")


def _struck(text: str, span: Span, line: SummarySentence) -> str:
    at, parts = span[0], []
    for removal in sorted(line.removed, key=lambda removal: removal.span):
        start, end = max(at, removal.span[0]), max(at, removal.span[1])
        why = escape(f"Removed: {removal.reason}")
        parts += [escape(text[at:start]), f'<del title="{why}">{escape(text[start:end])}</del>']
        at = end
    return "".join([*parts, escape(text[at : span[1]])]).replace("\n", " ")


def _between(
    document: Document, asides: list[tuple[Block, str]], at: int, end: int
) -> Iterator[str]:
    for block, pin in asides:
        if at < block.end and block.start < end:
            start, stop = max(at, block.start), min(end, block.end)
            reason = tag("span", "reason", escape(block.reason or block.kind))
            yield escape(document.text[at:start])
            yield tag("span", "aside", escape(document.text[start:stop]), reason, pin)
            at = stop
    yield escape(document.text[at:end])
