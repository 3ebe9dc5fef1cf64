"""English, assembled from its parts."""

import dataclasses
import re
from collections.abc import Container, Iterable, Iterator, Sequence

from casum.document import Span
from casum.languages.english import claims, model, opinions, queries
from casum.languages.english.boundaries import sentence_spans
from casum.languages.english.parse import parse
from casum.languages.english.quantities import find_quantities
from casum.languages.english.speech import SPEECH
from casum.languages.english.stems import WORD, stem_words
from casum.languages.language import Denial, Language, QueryForm
from casum.languages.parse import Parse
from casum.languages.quantity import Quantity

_NOT_NAMES = {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}
_LONGEST_READ = 2000  # characters: beyond this it is no sentence, and spaCy's memory grows


class English(Language):
    code = "en"
    word = WORD
    verdicts = opinions.VERDICTS
    leanings = opinions.LEANINGS
    decisions = claims.DECISIONS
    fillers = claims.FILLERS
    pointers = ("this", "these")
    key_headings = claims.KEY_HEADINGS
    has_models = has_grammar = True
    speech = dataclasses.replace(SPEECH, plural=re.compile(r"\b(?:[Ww]e|[Oo]ur|us)\b"))

    def __reduce__(self) -> str:
        return "ENGLISH"

    def sentences(self, text: str, start: int, end: int) -> Iterator[Span]:
        return sentence_spans(text, start, end)

    def stem(self, words: Iterable[str]) -> list[tuple[str, bool]]:
        return stem_words(words)

    def parse(self, sentences: Sequence[str], parser: str, device: str = "cpu") -> list[Parse]:
        return [*parse(sentences, parser, device)]

    def names(self, sentences: Iterable[str]) -> Iterator[list[str]]:
        for doc in model.find_entities(text[:_LONGEST_READ] for text in sentences):
            names = (entity for entity in doc.ents if entity.label_ not in _NOT_NAMES)
            yield [(name[1:] if name[0].lower_ == "the" else name).text for name in names]

    def quantities(self, sentence: str) -> list[Quantity]:
        return find_quantities(sentence)

    def is_negation(self, word: str) -> bool:
        return claims.is_negation(word)

    def denial(self, sentence: str) -> Denial | None:
        return claims.find_denial(sentence)

    def relative_times(self, periods: Container[str]) -> re.Pattern[str]:
        return claims.relative_times(periods)

    def query_parts(self, query: str) -> list[str]:
        return [part for each in super().query_parts(query) for part in queries.parts(each)]

    def query_form(self, query: str) -> QueryForm:
        return queries.form(query) or super().query_form(query)


ENGLISH = English()
