"""A language by its code."""

import spacy

from casum.errors import InputError
from casum.languages.english.language import ENGLISH
from casum.languages.generic import generic
from casum.languages.language import Language

_NO_SPACES = frozenset({"zh", "ja", "th", "lo", "km", "my", "bo"})


def find_language(code: str) -> Language | None:
    """None if casum can't serve it."""
    if code == ENGLISH.code:
        return ENGLISH
    if code in _NO_SPACES or code == "xx" or not (code.isalpha() and code.isascii()):
        return None
    try:
        return generic(spacy.util.get_lang_class(code).lang or code)
    except ImportError:  # spaCy has no data for it, or its tokenizer is another package
        return None


def language_of(code: str) -> Language:
    if language := find_language(code):
        return language
    raise InputError(
        f"casum can't read the language {code!r} (--language). Give the ISO 639 code of one that "
        "puts spaces between words, such as fr."
    )
