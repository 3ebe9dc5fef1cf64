"""What the stages ask of a language. Only splitting and stemming are required of one."""

import re
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from casum.document import Span
from casum.languages.parse import Parse
from casum.languages.quantity import Quantity

_NEVER = re.compile("(?!)")


@dataclass(frozen=True)
class Speech:
    """Patterns that show who is speaking. One that a language leaves out matches nothing."""

    first_person: re.Pattern[str] = _NEVER
    """ "I", "our", "you"."""
    plural: re.Pattern[str] = _NEVER
    """ "we", "our"."""
    reported: re.Pattern[str] = _NEVER
    """ "said", "according to"."""
    opinion: re.Pattern[str] = _NEVER
    """Words that reviews are full of, and reports are not."""
    attribution: re.Pattern[str] = _NEVER
    """What follows a closing quotation mark: ", the mayor said"."""
    lead_in: re.Pattern[str] = _NEVER
    """What hands over to someone else's words, up to its colon: "The statement read:"."""
    in_full: re.Pattern[str] = _NEVER
    """In a lead-in, the promise of a whole text."""
    cover_note: re.Pattern[str] = _NEVER
    """All that may stand above a forwarded message: "FYI"."""


@dataclass(frozen=True)
class Denial:
    words: str
    """The part of the sentence that denies."""
    outright: bool
    """It calls something untrue, where a mere "not" may deny what nobody claimed."""


class QueryForm(Enum):
    KEYWORDS = auto()
    OPEN = auto()
    """Who, when, how many."""
    YES_OR_NO = auto()


class Language(ABC):
    code: str
    """As in ISO 639-1."""
    word: re.Pattern[str]
    speech = Speech()
    verdicts: tuple[Sequence[str], Sequence[str]] = ((), ())
    """A few words of bare praise, and of bare blame. Their vectors find the rest."""
    leanings: tuple[Sequence[str], Sequence[str]] = ((), ())
    """Those, and a few words for what people praise and complain of."""
    decisions: Sequence[str] = ()
    """A few words that mark a decision or an action in talk."""
    fillers: Container[str] = ()
    """Words of talk that are no stop words, and say nothing."""
    pointers: Container[str] = ()
    """ "This" and "these"."""
    key_headings: Sequence[str] = ()
    """Words that head a report's findings, causes, decisions and actions."""
    has_grammar = False
    """It can cut sentences, follow references and compare figures."""
    has_models = False
    """The optional models can read it."""

    @abstractmethod
    def sentences(self, text: str, start: int, end: int) -> Iterator[Span]:
        """The sentences of the paragraph `text[start:end]`."""

    @abstractmethod
    def stem(self, words: Iterable[str]) -> list[tuple[str, bool]]:
        """Each word's stem, and whether it is a stop word."""

    def content_words(self, text: str) -> list[str]:
        """The words of a text as written, less its stop words."""
        words = self.word.findall(text)
        return [w for w, (_, is_stop) in zip(words, self.stem(words), strict=True) if not is_stop]

    def content_stems(self, text: str) -> list[str]:
        """The stems of a text, less its stop words."""
        return [stem for stem, is_stop in self.stem(self.word.findall(text)) if not is_stop]

    def parse(self, sentences: Sequence[str], parser: str, device: str = "cpu") -> list[Parse]:
        """Sentences whose whitespace is collapsed. With no grammar, each stays whole.

        `device` is where a parser that can use a GPU runs.
        """
        return [Parse(sentence) for sentence in sentences]

    def names(self, sentences: Iterable[str]) -> Iterator[list[str]]:
        """Each sentence's named entities."""
        return ([] for _ in sentences)

    def quantities(self, sentence: str) -> list[Quantity]:
        return []

    def is_negation(self, word: str) -> bool:
        return False

    def denial(self, sentence: str) -> Denial | None:
        return None

    def relative_times(self, periods: Container[str]) -> re.Pattern[str]:
        """Matches "today", and "last week" or "next month" if `periods` has "week" or "month"."""
        return _NEVER

    def query_parts(self, query: str) -> list[str]:
        """The separate things that a query asks for."""
        return [query[start:end] for start, end in self.sentences(query, 0, len(query))]

    def query_form(self, query: str) -> QueryForm:
        return QueryForm.OPEN if "?" in query else QueryForm.KEYWORDS
