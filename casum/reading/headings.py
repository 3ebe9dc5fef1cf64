"""Headings that no markup declares, told from sentences that merely lack a full stop."""

import dataclasses
import re

from casum.document import Block, BlockKind
from casum.reading.layout import could_be_heading, has_inner_stop, is_title_case

_NUMBER = re.compile(r"\d[.)]?\s+\Z")


def mark_headings(text: str, blocks: list[Block], itemised: bool) -> list[Block]:
    """The blocks, with the headings among them given that kind.

    "Room for improvement" is a heading among paragraphs, and a remark in a list of reviews.
    """
    words = [text[block.start : block.end] for block in blocks]
    headings = {n for n in range(len(blocks)) if _is_candidate(text, blocks, n)}
    prose = sum(
        len(words[n]) * (3 if has_inner_stop(words[n][:400]) else 1)  # notes seldom have two stops
        for n, block in enumerate(blocks)
        if n not in headings and block.kind is not BlockKind.TABLE
    )
    last = len(blocks) - 1
    if itemised or prose < 2 * sum(len(words[n]) for n in headings):
        # Notes and reviews do without full stops, so that alone makes no heading.
        headings = {n for n in headings if _is_label(words[n])} - {last}
    elif 0 < len(blocks) <= 4 and not is_title_case(words[last]):
        headings -= {last}  # a short text's parting words head nothing
    return [
        dataclasses.replace(block, kind=BlockKind.HEADING) if n in headings else block
        for n, block in enumerate(blocks)
    ]


def _is_candidate(text: str, blocks: list[Block], number: int) -> bool:
    block = blocks[number]
    words = text[block.start : block.end]
    if not block.is_prose or not could_be_heading(words):
        return False
    if block.kind is BlockKind.ITEM:
        return _is_label(words) or _opens_section(text, blocks, number)
    return True


def _opens_section(text: str, blocks: list[Block], number: int) -> bool:
    """Whether it is numbered and its neighbours are not, as "2. Costs" is between paragraphs."""

    def is_numbered(block: Block) -> bool:
        listed = block.kind is BlockKind.ITEM
        return listed and bool(_NUMBER.search(text, block.start - 6, block.start))

    if number == len(blocks) - 1 or not is_numbered(blocks[number]):
        return False
    above = blocks[max(number - 1, 0) : number]
    return not any(map(is_numbered, [*above, blocks[number + 1]]))


def _is_label(words: str) -> bool:
    """Whether it is a heading even among notes: "Next steps:", "## Costs" or "Room Service"."""
    short = len(words.split()) <= (4 if words.isupper() else 8)
    return words.endswith((":", " -")) or words.startswith("#") or (short and is_title_case(words))
