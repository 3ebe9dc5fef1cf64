"""What a rule hands to the guards."""

from dataclasses import dataclass

from casum.languages.english.compression.tree import Word


@dataclass(frozen=True)
class Proposal:
    """Words that a rule would delete, with the punctuation that goes along.

    `start` and `stop` index the tree's words. Fields that a Cut has too pass to it.
    """

    start: int
    stop: int
    reason: str
    host: Word | None = None
    """The verb whose clause they are part of. A description of a noun has none: it holds, and can
    go, even where its clause is denied or supposed."""
    formula: bool = False
    """Every word matched a closed pattern, so neither the parse nor its vocabulary is in doubt."""
    routine: bool = False
    needs_second_source: bool = False
    detachable: bool = False
    """The clause is whole without them even if they hold a figure: ", killing 12 people"."""
