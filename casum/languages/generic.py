"""Any language that spaCy has data for, and that puts spaces between its words."""

import functools
import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

import spacy
import Stemmer
from spacy.pipeline import Sentencizer

from casum import limits
from casum.document import Span
from casum.languages.language import Language
from casum.languages.parse import Flaw, Parse, Reading, Surroundings
from casum.languages.punctuation import bounded, unicode_word
from casum.languages.wording import Wording

_STOPS = frozenset(Sentencizer.default_punct_chars) | {"…"}
_GAP = re.compile(r"(?<=[^\w\s,])\s+(?![»”)])(\S)")
_CLOSERS = "\"'”’“»«›)] "
_THOUSANDS = re.compile(r"[ \u00a0\u2009\u202f'’\u066c]")
_GROUPED = rf"\d{{1,3}}(?:{_THOUSANDS.pattern}\d{{3}})+(?!\d)(?:[.,]\d+)?"
"""A number in groups of three, as in "80 000" or "80'000", is one word."""
_RULES = {"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}
"""spaCy's own tokenizer, where Korean and Vietnamese would ask for another package's."""


class Generic(Language):
    """It has no grammar, so sentences are printed whole, and only their marks are checked."""

    def __init__(self, code: str) -> None:
        self.code, self.word = code, re.compile(f"{_GROUPED}|{unicode_word().pattern}")
        self._nlp = spacy.blank(code, config=_RULES)
        self._nlp.max_length = limits.CHARACTERS
        self._stop_words = {word.replace("’", "'") for word in self._nlp.Defaults.stop_words}
        self._lock = threading.Lock()  # the tokenizer's cache changes as it reads

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return generic, (self.code,)

    def sentences(self, text: str, start: int, end: int) -> Iterator[Span]:
        first = start
        for gap in _GAP.finditer(text, start, end):
            if self._ends_sentence(text[max(first, gap.start() - 40) : gap.start()], gap[1]):
                yield from bounded(text, first, gap.start())
                first = gap.start(1)
        yield from bounded(text, first, end)

    def stem(self, words: Iterable[str]) -> list[tuple[str, bool]]:
        try:
            stemmer = Stemmer.Stemmer(self.code, 0).stemWord
        except KeyError:  # Snowball has none for this language
            stemmer = str
        plain = (
            _THOUSANDS.sub("", word) if word[:1].isdigit() else word.replace("’", "'").lower()
            for word in words
        )
        return [(w, True) if self._is_stop(w) else (stemmer(w) or w, False) for w in plain]

    def parse(self, sentences: Sequence[str], parser: str, device: str = "cpu") -> list[Parse]:
        return [_Marks(sentence) for sentence in sentences]

    def _is_stop(self, word: str) -> bool:
        # An elided word, such as the "l" of "l'eau", is listed with its apostrophe.
        return word in self._stop_words or f"{word}'" in self._stop_words

    def _ends_sentence(self, before: str, following: str) -> bool:
        """spaCy's tokenizer knows the abbreviations, and whether the language writes ordinals as
        in "13. Januar": it leaves their full stop on the word."""
        *earlier, word = before.rstrip(_CLOSERS).split() or [""]
        if word[-1:] not in _STOPS or following.islower():
            return False
        if not word.endswith("."):
            return True
        is_number = word[:-1].isdigit()
        is_initial = len(word) == 2 and word[0].isalnum()
        if is_initial or (is_number and not earlier):  # or an item's number
            return False
        if is_number and len(word) > 4:  # a year, and too large for an ordinal
            return True
        with self._lock:
            return not any(map(str.isalnum, self._nlp.tokenizer(word)[-1].text))


class _Marks(Parse):
    def read(self, wordings: Iterable[Wording], surroundings: Surroundings) -> list[Reading]:
        return [Reading(self._flaw(surroundings)) for _ in wordings]

    def _flaw(self, surroundings: Surroundings) -> Flaw | None:
        last = self.text.rstrip(_CLOSERS)[-1:]
        is_finished = last in _STOPS or surroundings.subjective
        if (
            not is_finished
            or "QUESTION" in unicodedata.name(last or " ", "")
            or " " not in self.text
        ):
            return Flaw.FRAGMENT
        # Hebrew writes the same mark inside its abbreviations.
        marks = re.findall(r'(?<!\w)["“”„«»]|["“”„«»](?!\w)', self.text)
        is_closed = len(marks) % 2 == 0 and self.text.count("(") == self.text.count(")")
        return None if is_closed else Flaw.UNCLOSED


@functools.cache
def generic(code: str) -> Generic:
    return Generic(code)
