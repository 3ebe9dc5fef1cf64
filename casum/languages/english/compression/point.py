"""What a sentence is there to say, and so what no cut may take from it."""

import re

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.tree import Tree, Word

_YEAR = re.compile(r"(?:1\d|20)\d\ds?")


def holds_quantity(tree: Tree, words: list[Word]) -> bool:
    """Whether the words say how many or how much. An age, a date or part of a name does not."""
    return any(
        _is_number(tree, word) and not (is_date(tree, word) or _is_age(tree, word))
        for word in words
    )


def _is_number(tree: Tree, word: Word) -> bool:
    if word.low == "one" and tree.low(word.i + 1) == "of" and word.dep == "appos":
        return False  # "Verrow Air, one of the oldest airlines,"
    return word.tag == "CD" or word.text[0].isdigit() or word.low in lexicon.NUMBERS


def is_date(tree: Tree, word: Word) -> bool:
    """Whether it is the number in "March 5" or "in 1962". That in "in 1962 homes" counts homes."""
    if not word.text[0].isdigit():
        return False
    if not lexicon.MONTHS.isdisjoint((tree.low(word.i - 1), tree.low(word.i + 1))):
        return True
    dated = tree.low(word.i - 1) in ("in", "since", "from", "the", ",")
    return dated and bool(_YEAR.fullmatch(word.text)) and tree.tag(word.i + 1) != "NNS"


def _is_age(tree: Tree, word: Word) -> bool:
    following = [tree.low(word.i + n) for n in range(1, 5) if tree.low(word.i + n) != "-"]
    return tree.low(word.i - 1) == "aged" or following[:2] in (["year", "old"], ["years", "old"])
