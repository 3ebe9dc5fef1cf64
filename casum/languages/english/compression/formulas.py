"""Asides of a fixed form: pointers, labels, ages, abbreviations and conversions."""

import re

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.descriptions import is_identified
from casum.languages.english.compression.tree import Tree, Word

_SIDE = r"(?:far |top |bottom )?(?:above|below|left|right|centre|center|here|inset|top|bottom)"
POINTER = re.compile(
    rf"(?:(?:pictured|shown|seen?)(?:,? {_SIDE})*|{_SIDE}(?: {_SIDE})?|file photo"
    r"|see (?:the )?(?:photo|picture|map|chart|graph|table|figure|video|box|page)"
    rf"(?: \d+)?(?:,? (?:{_SIDE}|(?:on )?page \d+))?)",
    re.IGNORECASE,
)
LABEL = re.compile(
    r"[RDI][-–,] ?[A-Z][\w. ]+"  # a party and state
    r"|(?:NYSE|NASDAQ|Nasdaq|LSE): ?[A-Z.]+"
    r"|(?:aged?|born(?: in)?) \d+|\d{4} ?[-–] ?\d{4}"
    r"|(?:(?:also|better|formerly|locally) )?(?:known as|called|nicknamed)(?: the)?"
    r"(?: [A-Z][\w.'’-]*)+"
)
_AGE = re.compile(r"(?:aged? )?(?:[1-9]\d?|10\d)")


def is_age(tree: Tree, noun: Word, inside: list[Word]) -> bool:
    """Whether `inside` is the age of `noun`, as in "Lee, 34,", and no score or item of a list."""
    if (
        len(inside) > 2
        or not _AGE.fullmatch(" ".join(w.low for w in inside))
        or noun.low in lexicon.CALENDAR
    ):
        return False
    listed = tree.tag(inside[-1].i + 2) == "CD" or tree.tag(noun.i - 1) == "CD"
    person = (noun.is_name and len(noun.text) > 1) or (
        noun.tag == "NN" and noun.low in lexicon.PEOPLE
    )
    # Without the first age, "Lee, 34, and Kay, 23," would give both the second.
    listed |= any(
        tree.low(word.i - 1) == "," and (word.i > noun.i or tree.low(word.i + 2) == "and")
        for word in tree.words
        if word.tag == "CD" and word not in inside and tree.low(word.i + 1) in (",", ".")
    ) and any(word.low == "and" for word in tree.words)
    ranked = any(word.low in lexicon.RANKINGS for word in tree.words)
    return person and not listed and not ranked and (noun.is_name or is_identified(noun))


def abbreviates(text: str, before: list[Word]) -> bool:
    """Whether `text` is capitals drawn, in order, from the name just before it."""
    letters = text.removesuffix("s").replace(".", "")
    if not (before and letters.isalpha() and letters.isupper() and 1 < len(letters) < 9):
        return False
    initials = iter(word.text[0].upper() for word in before[-2 * len(letters) - 1 :])
    return all(letter in initials for letter in letters)


def converts(inside: list[Word], before: list[Word]) -> bool:
    """Whether a measure is given again in other units: "10 miles (16 km)"."""

    def units(words: list[Word]) -> set[str]:
        return {word.low.lstrip("0123456789.,:") for word in words} - {""}

    def has_figure(words: list[Word]) -> bool:
        return any(word.tag == "CD" or word.text[0].isdigit() for word in words)

    new, old = units(inside), units(before[-3:]) & lexicon.UNITS
    if [word.low for word in before[-2:]] == ["local", "time"] or (
        before[-1].low in lexicon.TIME_ZONES and not new.isdisjoint(lexicon.TIME_ZONES)
    ):
        return has_figure(inside) and new <= lexicon.UNITS
    measured = has_figure(before[-3:]) and units(before[-1:]) <= lexicon.UNITS
    return (
        measured and has_figure(inside) and new <= lexicon.UNITS and bool(old) and bool(new - old)
    )
