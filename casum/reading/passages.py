"""The paragraphs that a format marks, joined into one text with a block for each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from casum.document import Block, BlockKind
from casum.reading.hyphens import mend_hyphens
from casum.reading.layout import DEEPEST, find_blocks


class Passage(NamedTuple):
    """A block that has its words, and not yet its place in a document's text."""

    text: str
    kind: BlockKind = BlockKind.PARAGRAPH
    depth: int = 0
    speaker: str | None = None
    time: str | None = None
    reason: str | None = None
    recognised: bool = False

    @property
    def is_prose(self) -> bool:
        return self.kind in (BlockKind.PARAGRAPH, BlockKind.ITEM)


def join_passages(passages: Iterable[Passage]) -> tuple[str, tuple[Block, ...]]:
    """The text and its blocks. A quotation that holds all the prose is the document itself.

    For whoever reads the text, a quoted passage is written after "> " and a list item after
    "• ". These marks lie outside the blocks.
    """
    filled = [each for each in passages if each.text.strip()]
    outer = min((each.depth for each in filled if each.is_prose), default=0)
    pieces: list[str] = []
    blocks, start = [], 0
    for passage in filled:
        depth = min(max(passage.depth - outer, 0), DEEPEST)
        for each in _unwrapped(passage._replace(depth=depth)):
            marks = "> " * depth + "• " * (each.kind is BlockKind.ITEM)
            pieces.append(marks + each.text)
            blocks.append(Block((start + len(marks), start + len(pieces[-1])), *each[1:]))
            start += len(pieces[-1]) + 2
    return "\n\n".join(pieces), tuple(blocks)


def _unwrapped(passage: Passage) -> Iterator[Passage]:
    """A heading on one line, and a quotation on one a paragraph, with no ">" in a sentence."""
    if passage.kind is BlockKind.HEADING:
        yield passage._replace(text=" ".join(passage.text.split()))
    elif not passage.is_prose:
        yield passage._replace(text=passage.text.strip())
    elif not passage.depth:
        yield passage
    else:
        text = mend_hyphens(passage.text)
        for block in find_blocks(text, [Block((0, len(text)), passage.kind)]):
            words = " ".join(text[block.start : block.end].split())
            yield passage._replace(text=words, kind=block.kind)
