"""English words, their Snowball stems and the stop words."""

import re
from collections.abc import Iterable

import Stemmer
from spacy.lang.en.stop_words import STOP_WORDS

from casum.languages.english.words import SAID

WORD = re.compile(r"(?:[A-Za-z]\.){2,}|[^\W_]+(?:(?<=\d)[.,]\d+[^\W_]*|['’][^\W\d_]+)*")
"""A word. Numbers such as 200,000 and 7.0, and initialisms such as U.S., stay whole."""

_CLITIC = re.compile(r"(?:'(?:s|m|d|re|ve|ll)|n't)$")
# Lower-cased, these would be taken for stop words.
_INITIALISMS = frozenset({"US", "WHO"})
_STOP_WORDS = STOP_WORDS | SAID | {"wo"}  # of "won't"


def stem_words(words: Iterable[str]) -> list[tuple[str, bool]]:
    """Each word's stem, and whether it is a stop word."""
    stemmer = Stemmer.Stemmer("english", 0)  # one a call, as stemmers aren't thread-safe
    stemmed = []
    for word in words:
        plain = word.replace("’", "'")
        if plain.endswith("."):
            plain = plain.replace(".", "")
        if plain.removesuffix("'s") in _INITIALISMS:
            stemmed.append((plain.removesuffix("'s"), False))
        elif (bare := _CLITIC.sub("", lower := plain.lower())) in _STOP_WORDS:
            stemmed.append((lower if lower.endswith("n't") else bare, True))
        else:
            stemmed.append((stemmer.stemWord(lower), len(lower) == 1 and lower.isalpha()))
    return stemmed


def content_stems(text: str) -> list[str]:
    return [stem for stem, is_stop in stem_words(WORD.findall(text)) if not is_stop]
