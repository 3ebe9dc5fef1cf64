"""What the compose stage takes from the user, and what it hands on."""

from collections.abc import Container
from dataclasses import dataclass

from casum.analysis.disagreement import Disagreement
from casum.analysis.themes import Side
from casum.document import Span
from casum.models import STATIC
from casum.notices import Notice
from casum.spans import overlap


@dataclass(frozen=True, order=True)
class Place:
    """A span of a document, by the document's name, so that it outlasts retraining."""

    document: str
    span: Span

    def overlaps(self, other: "Place") -> bool:
        return self.document == other.document and overlap(self.span, other.span)


@dataclass(frozen=True)
class Choices:
    """What the user decided; the rest is solved around it."""

    pinned: tuple[Place, ...] = ()
    excluded: tuple[Place, ...] = ()
    restored: tuple[Place, ...] = ()
    """Removals to put back. Their sentences stay in the summary, as if pinned."""
    cuts: tuple[Place, ...] = ()
    """The removals that those sentences showed when they were pinned. They lose nothing else."""

    def within(self, names: Container[str]) -> "Choices":
        """Only those in the named documents."""
        kinds = vars(self).values()
        return Choices(*(tuple(p for p in places if p.document in names) for places in kinds))


@dataclass(frozen=True)
class Removal:
    span: Span
    reason: str


@dataclass(frozen=True)
class SummarySentence:
    sentence: int
    """An index into the topic's sentences. The spans are offsets into its document."""
    text: str
    kept: tuple[Span, ...]
    removed: tuple[Removal, ...]


@dataclass(frozen=True)
class Section:
    title: str
    """A date, a document's title, or the topic's own terms."""
    date: str | None
    """Under `by="date"`, its first day."""
    lines: tuple[int, ...]
    """Indices into the summary. The first is the key sentence."""
    documents: tuple[int, ...]
    """Those that are counted under it."""
    sentences: tuple[int, ...] = ()
    """Under `by="theme"`, the sentences that make its point."""
    side: Side | None = None


@dataclass(frozen=True)
class Summary:
    sentences: tuple[SummarySentence, ...]
    disagreements: tuple[Disagreement, ...] = ()
    notices: tuple[Notice, ...] = ()
    models: tuple[str, ...] = (STATIC,)
    """Those that had a say in it."""
    sections: tuple[Section, ...] = ()
