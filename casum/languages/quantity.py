"""A number in a sentence, with its unit and what it counts."""

from dataclasses import dataclass
from typing import Literal

from casum.document import Span

SCALE = "scale"
"""The unit of a bare decimal, such as a magnitude."""

Revision = Literal["up", "down", "corrected", "restated"]


@dataclass(frozen=True)
class Quantity:
    """In "The Lenton blast has now killed 31 residents": 31, with no unit, of the `noun`
    "residents", and with the `predicate` "killed"."""

    span: Span
    value: float
    unit: str = ""
    """Such as "$", "%" or "year". A count has none."""
    noun: tuple[str, ...] = ()
    """What is counted. "People" says nothing, and is left out."""
    predicate: tuple[str, ...] = ()
    """The words that say what of it: "killed", "cost", "the number of arrests"."""
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    """The content words of its clause on either side."""
    measure: str | None = None
    """Its name, if the language has many unrelated words for it: "deaths"."""
    years: frozenset[str] = frozenset()
    """Those that its sentence ties it to."""
    indefinite: bool = False
    """Its sentence brings in something new, as "A fire killed 80" does."""
    is_change: bool = False
    """It is a rise or fall *by* so much, and not a level."""
    is_rough: bool = False
    is_floor: bool = False
    """The measure is at least this: bodies found, against deaths."""
    revision: Revision | None = None
    """How its wording says that it replaces another figure: "rose to", "now"."""

    @property
    def has_moved(self) -> bool:
        return self.revision in ("up", "down", "corrected")

    def agrees_with(self, other: "Quantity") -> bool:
        """222,570 and 220,000 are one figure, as are 52 and "about 50"; 52 and 50 are two."""
        return self._rounds(other) or other._rounds(self)

    def _rounds(self, exact: "Quantity") -> bool:
        digits = str(int(self.value))
        step = 10 ** (len(digits) - len(digits.rstrip("0")))
        is_round = step > 1 and (self.is_rough or (self.value >= 100 and not exact.revision))
        return abs(self.value - exact.value) <= is_round * min(step, self.value * 0.05)
