"""Rules for what describes a noun from between commas, dashes or brackets."""

from collections.abc import Iterator

from casum.languages.english.compression.commas import (
    SET_OFF,
    ends_clearly,
    follows_without_comma,
    phrase_head,
    starts_predicate,
)
from casum.languages.english.compression.descriptions import kind_of_description
from casum.languages.english.compression.formulas import (
    LABEL,
    POINTER,
    abbreviates,
    converts,
    is_age,
)
from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import DASHES, FINITE, SUBJECTS, Tree, Word


def bracketed(tree: Tree) -> Iterator[Proposal]:
    """Pointers, abbreviations, conversions and descriptions in round brackets."""
    opened = 0
    for word in tree.words:
        if word.text == "(":
            opened = word.i
        elif word.text == ")" and opened and word.i > opened + 1:
            before, inside = tree.words[opened - 1], tree.words[opened + 1 : word.i]
            text = tree.text[inside[0].start : inside[-1].end]
            span = opened, word.i + 1
            if POINTER.fullmatch(text) and before.tag.startswith("NN"):
                yield Proposal(*span, "pointer", formula=True, routine=True)
            elif abbreviates(text, tree.words[:opened]):
                yield Proposal(*span, "abbreviation", formula=True)
            elif converts(inside, tree.words[:opened]):
                yield Proposal(*span, "conversion", formula=True)
            elif (before.is_name and LABEL.fullmatch(text)) or is_age(tree, before, inside):
                yield Proposal(*span, "aside", formula=True)
            elif kind_of_description(tree, before, inside):
                yield Proposal(*span, "aside")
            opened = 0


def dashed(tree: Tree) -> Iterator[Proposal]:
    """A description between two dashes, or after the only one."""
    dashes = [word.i for word in tree.words if word.text in DASHES and tree.is_dash(word.i)]
    if len(dashes) not in (1, 2) or not dashes[0]:
        return
    opening, closing = [*dashes, tree.stop][:2]
    inside = tree.words[opening + 1 : closing]
    if inside and kind_of_description(tree, tree.words[opening - 1], inside):
        if len(dashes) == 2 and follows_without_comma(tree, tree.words[opening - 1], closing + 1):
            yield Proposal(opening, closing + 1, "aside")
        elif len(dashes) == 1 and all(word.text != "," for word in inside):
            yield Proposal(opening, closing, "aside")


def between_commas(tree: Tree) -> Iterator[Proposal]:
    """Ages, appositives, relative clauses and participles that commas set off from their noun."""
    commas = [word.i for word in tree.words[1 : tree.stop] if word.text == ","]
    for comma in commas:
        noun, first = _before_brackets(tree, comma - 1), comma + 1
        ends = [i for i in commas if i > comma] + [tree.stop]
        if is_age(tree, noun, tree.words[first : ends[0]]):
            yield from _set_off(tree, noun, comma, ends[0], "age")
            first = ends.pop(0) + 1  # what follows an age describes the same person
        if first >= tree.stop:
            continue
        text = tree.text[tree.words[first].start : tree.words[ends[0] - 1].end]
        if noun.is_name and text.startswith("pictured") and POINTER.fullmatch(text):
            yield from _set_off(tree, noun, comma, ends[0], "pointer")
            continue
        if noun.is_name and LABEL.fullmatch(text) and not text[0].isdigit():
            yield from _set_off(tree, noun, comma, ends[0], "aside")
            continue
        head = phrase_head(tree.words[first], comma)
        if head.dep not in SET_OFF:
            continue
        extent = tree.extent(head)
        if not extent or extent.start != first or extent.stop not in ends:
            continue
        inside = tree.words[first : extent.stop]
        noun = _described(tree, noun, head)
        reason = kind_of_description(tree, noun, inside)
        if reason and _is_attached(head, noun) and ends_clearly(tree, noun, inside, reason):
            yield from _set_off(tree, noun, comma, extent.stop, reason)


def ages_before_names(tree: Tree) -> Iterator[Proposal]:
    """The "28-year-old" of "28-year-old Rebecca King"."""
    for word in tree.words[4:-2]:
        if word.low != "old" or [tree.low(word.i - n) for n in (3, 2, 1)] != ["-", "year", "-"]:
            continue
        start, name = word.i - 4, tree.words[word.i + 1 : word.i + 3]
        alone = tree.tag(start - 1) in ("", "IN", ",", "VBD") and tree.tag(start) == "CD"
        if alone and all(part.is_name for part in name) and tree.text.count("-year-old") == 1:
            yield Proposal(start, word.i + 1, "age")


def _before_brackets(tree: Tree, i: int) -> Word:
    """The word at `i`, or if brackets close there, the word that they follow."""
    if tree.low(i) == ")":
        i = next((j - 1 for j in range(i, 0, -1) if tree.low(j) == "("), i)
    return tree.words[i]


def _described(tree: Tree, last: Word, head: Word) -> Word:
    """The noun that a phrase describes: the word before it, or the head of "the X of Y"."""
    noun = head.head
    if last.tag == "CD" and last.head.i == last.i - 1 and last.head.is_name:
        return last.head  # "Flight 447"
    if head.dep in ("appos", "relcl", "acl") and noun.i < last.i and last.dep == "pobj":
        return noun if last in noun.subtree() else last
    return last


def _is_attached(head: Word, noun: Word) -> bool:
    if head.dep == "advcl":
        return noun.dep in SUBJECTS and head.head is noun.head
    return noun in head.head.subtree()


def _set_off(tree: Tree, noun: Word, comma: int, stop: int, reason: str) -> Iterator[Proposal]:
    """The phrase with its opening comma, and its closing one unless the sentence still needs it."""
    if tree.tag(stop + 1) in FINITE and not starts_predicate(tree, noun, stop + 1):
        subject = tree.words[stop + 1].subject
        if not subject or subject.i < stop:
            return  # a verb follows, and the parse can't say whose it is
    stop += stop < tree.stop and follows_without_comma(tree, noun, stop + 1)
    formula = reason in ("age", "pointer", "aside")
    yield Proposal(comma, stop, reason, formula=formula, routine=reason == "pointer")
