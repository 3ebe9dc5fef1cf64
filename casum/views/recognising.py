"""Telling one of casum's exports from a user's own document."""

import io

import docx

from casum.analysis.topic import Topic
from casum.result import Result
from casum.views.tables import CSV_COLUMNS, ROWS_COLUMNS
from casum.views.wording import MADE_BY


def is_export(data: bytes, result: Result) -> bool:
    """Whether `data` is a summary that casum wrote, in any format. Plain text bears no mark, so
    there each line must be found in the documents of `result`."""
    if data.startswith(b"PK"):
        try:
            return bool(docx.Document(io.BytesIO(data)).core_properties.author == "casum")
        except Exception:  # python-docx's errors share no base class
            return False
    text = data.decode(errors="replace")
    if (
        text.startswith(('{"format": ', ",".join(CSV_COLUMNS), ",".join(ROWS_COLUMNS)))
        or MADE_BY in text
    ):
        return True
    # In a briefing, each block opens with a heading. A speaker's name is no word of a sentence.
    blocks = [block.splitlines() for block in text.split("\n\n")]
    is_headed = all(len(block) > 1 for block in blocks) and (
        len(blocks) > 1 or bool(result.sections)
    )
    speakers = tuple({f"{each.speaker}: " for each in result.sentences if each.speaker})
    lines = (line for block in blocks for line in block[is_headed:] if line)
    said = (line.partition(": ")[2] if line.startswith(speakers) else line for line in lines)
    return all(_has_source(line, result.topic) for line in said)


def _has_source(line: str, topic: Topic) -> bool:
    """Whether one sentence holds all of the line's words, in order."""
    language = topic.language
    wanted = [
        topic.tokens.stems.get(stem, -1) for stem, _ in language.stem(language.word.findall(line))
    ]
    if not wanted or -1 in wanted:
        return False
    sentences = (iter(topic.tokens.of(i).tolist()) for i in topic.tokens.holders(wanted[-1]))
    return any(all(stem in words for stem in wanted) for words in sentences)
