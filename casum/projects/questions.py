"""A project's questions and answers. Each passage is kept with its Place, so that it can be found
again when the documents change."""

import zlib
from collections.abc import Callable, Sequence
from typing import Any

from casum.briefing.answers import Passage, Reply
from casum.projects import plain
from casum.result import Result
from casum.selection.summary import Place
from casum.selection.task import sentences_at

Kept = dict[str, Any]
"""A Reply as JSON, with a `place` in each passage, and in `of` a digest of the text searched."""


def kept(result: Result, reply: Reply) -> Kept:
    passages = [vars(each) | {"place": result.place(each.sentence)} for each in reply.passages]
    return dict(plain.as_json(vars(reply) | {"passages": passages, "of": _digest(result)}))


def recalled(result: Result, questions: Sequence[Kept]) -> list[Reply]:
    """Each with only the passages whose sentences are in `result`, and their indices there."""
    digest = _digest(result)
    return [_recalled(result, each, digest) for each in questions]


def moved(question: Kept, move: Callable[[Place], Place | None]) -> Kept:
    """With its passages at their new places. One whose text is gone is erased with it."""
    passages = []
    for passage in question.get("passages", ()):
        if place := _place(passage):
            if not (place := move(place)):
                continue
            passage = passage | {"place": plain.as_json(place)}
        passages.append(passage)
    return question | {"passages": passages}


def _recalled(result: Result, question: Kept, digest: int) -> Reply:
    passages = []
    for each in question.get("passages", ()):
        for index in sorted(sentences_at(result.topic, filter(None, [_place(each)])))[:1]:
            document, start = result.topic.document_of(index), result.sentences[index].span[0]
            now = {"sentence": index, "source": document.place(start), "date": document.date}
            passages.append(plain.build(Passage, each | now))
    changed = "The documents have changed since this was asked, so its answer may have too."
    return Reply(
        str(question.get("question")),
        bool(question.get("answered")),
        tuple(passages),
        (*question.get("notices", ()), *[changed] * (question.get("of") != digest)),
        tuple(question.get("models", ())),
    )


def _place(passage: Kept) -> Place | None:
    place: Place | None = plain.build(Place | None, passage.get("place"))
    return place


def _digest(result: Result) -> int:
    return zlib.crc32("\n".join(result.topic.texts).encode(errors="replace"))
