"""A language by its code."""

import re

import spacy

from casum.errors import InputError
from casum.languages.english.language import ENGLISH
from casum.languages.generic import generic
from casum.languages.language import Language

_NO_SPACES = frozenset({"zh", "ja", "th", "lo", "km", "my", "bo"})
_ANY_LANGUAGE = "xx"


def find_language(code: str) -> Language | None:
    """None if casum can't serve it. "pt", "por" and "pt-BR" are one language."""
    if not (tag := re.fullmatch(r"([a-z]{2,3})(?:[-_]\w+)*", code)):
        return None
    try:
        # Norwegian as a whole is read as Bokmål.
        code = spacy.util.get_lang_class("nb" if tag[1] == "no" else tag[1]).lang or tag[1]
    except ImportError:  # spaCy has no data for it
        return None
    if code in _NO_SPACES or code == _ANY_LANGUAGE:
        return None
    return ENGLISH if code == ENGLISH.code else generic(code)


def language_of(code: str) -> Language:
    if language := find_language(code):
        return language
    raise InputError(
        f"casum can't read the language {code!r} (--language). Give the ISO 639 code of one that "
        "puts spaces between words, such as fr."
    )
