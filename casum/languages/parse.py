"""One sentence, as its language's grammar sees it: how it may be cut, and what it leans on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from casum.document import Span
from casum.languages.phrases import Phrase
from casum.languages.wording import Cut, Wording, reword


class Flaw(StrEnum):
    """Why a wording should not be printed, whatever stands around it."""

    FRAGMENT = "fragment"
    UNCLOSED = "unclosed quotation or bracket"
    NO_SPEAKER = "quotation without a speaker"
    FIRST_PERSON = "first person"
    RELATIVE_DATE = "relative date"
    NO_ANTECEDENT = "it points at nothing"


class Antecedent(StrEnum):
    """What one sentence can need of the sentence before it."""

    PERSON = "person"
    """For a "he" or a "she"."""
    CONTEXT = "context"
    """For an "it" or a "however"."""


class Tense(StrEnum):
    """How long a statement can be trusted to hold."""

    PAST = "past"
    PRESENT = "present"
    """A state, which may have ended: "the bridge is closed"."""
    OPEN = "open"
    """A plan, a guess or something under way, whose outcome is yet to come."""


@dataclass(frozen=True)
class Surroundings:
    """What a reader of the whole document would know on reaching a sentence."""

    before: str
    """The body text that precedes it."""
    first_person: bool
    """Its writer may say "I" or "we"."""
    subjective: bool
    """It gives a view of one known thing, as a review does."""
    fragments: bool
    """It needs no subject or verb, as in notes."""
    relative_times: re.Pattern[str]
    """Matches the times, such as "last week", that the topic's sources would mean differently."""
    spoken: bool = False
    """Speakers start with "so" or "and" out of habit, and link nothing by it."""


@dataclass(frozen=True)
class Reading:
    """How a wording reads away from its document."""

    flaw: Flaw | None = None
    leans_on: Antecedent | None = None
    """If set, it can be printed only straight after the sentence before it."""
    supplies: frozenset[Antecedent] = frozenset()
    """What the sentence after it may lean on."""
    nouns: frozenset[str] = frozenset()
    """The stems of things that it takes as known, as in "the trial"."""
    surnames: frozenset[str] = frozenset()
    """Names that stand alone, as written, and so may be surnames."""
    tense: Tense = Tense.PAST
    speaks_as_we: bool = False
    event: frozenset[str] = frozenset()
    """The stems of its main subject and verb, unless those say little, as "he said" does."""
    is_provisional: bool = False
    """It tells how things "initially" stood, so what came next is its point."""


class Parse:
    """A sentence that is only ever printed whole. A language with a grammar extends this."""

    def __init__(self, text: str, wordings: Iterable[Wording] = ()) -> None:
        self.text = text
        self.wordings = tuple(wordings) or (reword(text),)
        """Every safe way to print it, the whole sentence first."""

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        """Its NPs and VPs from left to right, each before its own sub-phrases."""
        return ()

    def speaker(self) -> str | None:
        """Who is said to have spoken: the "Ann Lee" of '"It sank," Ann Lee said.'"""
        return None

    def is_pronoun(self, span: Span) -> bool:
        return False

    def approve(self, span: Span, reason: str) -> Cut | None:
        """The cut that removes the phrase at `span` with its "and" and commas, if that is safe."""
        return None

    def compatible(self, cuts: Iterable[Cut]) -> bool:
        """Whether these approved cuts may all be made together."""
        return False

    def read(self, wordings: Iterable[Wording], surroundings: Surroundings) -> list[Reading]:
        return [Reading() for _ in wordings]
