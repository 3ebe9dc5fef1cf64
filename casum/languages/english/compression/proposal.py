"""What a rule hands to the guards."""

from dataclasses import dataclass

from casum.languages.english.compression.tree import Word


@dataclass(frozen=True)
class Proposal:
    """Words that a rule would delete, with the punctuation that goes along.

    `start` and `stop` index the tree's words. `reason`, `routine` and `needs_echo` pass to the Cut.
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
    needs_echo: bool = False
    detachable: bool = False
    """The clause is whole without them even if they hold a figure: ", killing 12 people"."""
