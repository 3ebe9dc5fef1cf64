"""Source texts, and the places in them that everything else refers to."""

import bisect
import datetime
from dataclasses import dataclass
from enum import StrEnum

from casum.errors import InputError
from casum.notices import Kind, Notice

Span = tuple[int, int]
"""Character offsets, the end exclusive."""


class BlockKind(StrEnum):
    """What a block is. Any kind but the first two is also why it is left out of the body."""

    PARAGRAPH = "paragraph"
    ITEM = "list item"
    HEADING = "heading"
    FRONT_MATTER = "front matter"
    """A line above the first sentence: a headline, a byline, a date, an email's header."""
    TABLE = "table"
    BOILERPLATE = "boilerplate"
    """What a page says about itself: a caption, a credit, a pointer to another page."""
    FURNITURE = "page furniture"
    """What surrounds the text: a menu, a sidebar, comments, a running header."""
    CAPTION = "caption"
    NOTE = "note"
    """A footnote, a text box, a pulled quotation or a transcriber's note."""
    CODE = "code"
    SIGNATURE = "signature"
    EARLIER_MESSAGE = "earlier message"


@dataclass(frozen=True, slots=True)
class Block:
    """A stretch of a document, as its format marks it or its layout shows it."""

    span: Span
    """Without the list mark or the ">" before it."""
    kind: BlockKind = BlockKind.PARAGRAPH
    depth: int = 0
    """How many block quotations it is in."""
    speaker: str | None = None
    """Who says it, in a conversation, or who sent it."""
    time: str | None = None
    """When, as its source writes that: "00:12:31", or "09:41"."""
    reason: str | None = None
    """For one that is left out of the body, why, if there is more to say than its kind."""
    recognised: bool = False
    """Its text was recognised from a picture, and may hold misreadings."""

    @property
    def start(self) -> int:
        return self.span[0]

    @property
    def end(self) -> int:
        return self.span[1]

    @property
    def is_prose(self) -> bool:
        return self.kind in (BlockKind.PARAGRAPH, BlockKind.ITEM)


class DateSource(StrEnum):
    """Where a document's date came from."""

    GIVEN = "given"
    """By the caller, or corrected in the app."""
    FIELD = "field"
    """The format's own: a page's publication date, front matter, a date column."""
    TEXT = "text"
    FILE_NAME = "file name"
    CREATED = "file creation"
    """When the file was made, which may be long after its text was written."""


@dataclass(frozen=True)
class Document:
    """One source. Its text is never edited once read: later stages hold offsets into it."""

    name: str
    text: str
    title: str | None = None
    date: str | None = None
    """YYYY-MM-DD. A `datetime.date` is accepted too."""
    pages: tuple[int, ...] = ()
    """The offset at which each page starts, for formats that have pages."""
    blocks: tuple[Block, ...] = ()
    """In order, and filled in when it is read. With none, it is laid out as plain text."""
    date_source: DateSource | None = None
    columns: tuple[tuple[str, str], ...] = ()
    """For a table's row, the name and value of each of its other cells."""

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not isinstance(self.text, str):
            raise InputError(f"Document {self.name!r}: its name and its text must be strings.")
        if self.date is not None:
            try:
                day = datetime.datetime.fromisoformat(str(self.date)).date()
            except ValueError:
                raise InputError(
                    f"{self.name}: the date {self.date!r} is not a date. Write it as YYYY-MM-DD."
                ) from None
            object.__setattr__(self, "date", day.isoformat())
        source = self.date and (self.date_source or DateSource.GIVEN)
        object.__setattr__(self, "date_source", source)

    @property
    def day(self) -> int:
        """The day that it was written, as a number, or 0. When its file was made is no evidence."""
        if self.date is None or self.date_source is DateSource.CREATED:
            return 0
        return datetime.date.fromisoformat(self.date).toordinal()

    def block_at(self, offset: int) -> Block | None:
        at = bisect.bisect_right(self.blocks, offset, key=lambda block: block.start)
        return self.blocks[at - 1] if at and offset < self.blocks[at - 1].end else None

    def place(self, offset: int) -> str:
        """The name to cite for the text at `offset`, with its page where there are several."""
        return f"{self.name}, page {page}" if (page := self.page(offset)) else self.name

    def page(self, offset: int) -> int | None:
        """The page of the text at `offset`, from 1, if there are several."""
        return bisect.bisect_right(self.pages, offset) if len(self.pages) > 1 else None


@dataclass(frozen=True, slots=True)
class Sentence:
    """A body sentence: not a title, byline, heading, caption or boilerplate."""

    document: int
    """An index into the topic's documents."""
    span: Span
    position: int
    """Its place among its document's body sentences, from 0."""
    paragraph: int
    """Its paragraph's place among its document's body paragraphs, from 0."""
    quoted: bool
    """It starts or ends inside a quotation that runs on beyond it."""
    source: int
    """Which independent source says it. Reprints of one story count as one; in a lone file of
    one item a line, each line has its own."""
    speaker: str | None = None
    """That of its block."""


@dataclass(frozen=True)
class Skipped:
    """A file or document that was not used, and why."""

    name: str
    reason: str
    kind: Kind = Kind.UNUSABLE

    def __str__(self) -> str:
        return f"Skipped {self.name}: {self.reason}"

    @property
    def notice(self) -> Notice:
        return Notice(self.kind, str(self))
