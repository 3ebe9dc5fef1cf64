"""Where a phrase between commas ends, and whether the sentence needs its closing comma."""

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.tree import FINITE, SUBJECTS, Tree, Word

SET_OFF = ("appos", "relcl", "acl", "advcl")
"""The labels of a phrase that commas can set off from a noun."""
_OPENERS = lexicon.RELATIVE_PRONOUNS | {"including", "such"}


def phrase_head(word: Word, after: int) -> Word:
    """The top of the phrase that starts with `word` and lies after position `after`."""
    while word.head.i > after and word.head is not word and word.dep not in SET_OFF:
        word = word.head
    return word


def ends_clearly(tree: Tree, noun: Word, inside: list[Word], reason: str) -> bool:
    """Whether the phrase is no item of a list, and nothing after it could belong to it."""
    after = inside[-1].i + 2
    inner = [tree.words[word.i + 1] for word in inside if word.text == ","]
    enclosed = after <= tree.stop and starts_predicate(tree, noun, after)
    if not all(is_name_or_year(word) or (enclosed and _is_list_item(word)) for word in inner):
        return False
    if after > tree.stop:
        return reason != "appositive" or not _may_be_list(tree, inside)
    following = tree.words[after]
    if following.low in (*_OPENERS, "when", "that"):
        return False
    if following.low == "according" or enclosed:
        return True
    if following.tag == "CC" and tree.tag(after + 1).startswith("VB"):
        return False  # in "Lee, who came in May, and left in June" the clause runs on
    attachable = ["CC"] if reason == "appositive" else []
    if reason != "appositive" or any(word.tag in FINITE for word in inside):
        attachable += ["IN", "TO", "RB"]
    if following.tag in ("VBG", "VBN", *attachable):
        return False
    return phrase_head(following, after - 1).dep not in ("appos", "conj", "relcl", "acl", "dep")


def _is_list_item(word: Word) -> bool:
    return word.tag == "CC" or "conj" in (word.dep, word.head.dep)


def _may_be_list(tree: Tree, inside: list[Word]) -> bool:
    """Whether this could be "met Quill, the mayor and a baker", which names three people."""
    head = phrase_head(inside[0], inside[0].i - 1)
    return bool(head.under("conj")) or any(
        w.tag == "CC" and tree.tag(w.i + 1) in ("DT", "PRP$", "CD") for w in inside
    )


def follows_without_comma(tree: Tree, noun: Word, i: int) -> bool:
    """Whether the word at `i` would follow `noun` with no comma between them.

    "Lee, a baker, won" loses both commas. "If you see Lee, a baker, wave" keeps the second.
    """
    if i >= tree.stop:
        return False
    word = tree.words[i]
    commas = [earlier.i for earlier in tree.words[: noun.i] if earlier.text == ","]
    within = commas and tree.low(commas[-1] + 1) in _OPENERS and noun.dep not in SUBJECTS
    if within and word.tag.startswith(("VB", "MD")):
        return False  # the comma also closes a relative clause or a list of examples
    if starts_predicate(tree, noun, i):
        # In "Lewis, an expert at Monterey, a college, said" it closes the outer phrase too.
        while noun.dep not in SUBJECTS and noun.dep != "appos":
            noun = noun.head
        return noun.dep != "appos" or not commas
    if word.dep in ("oprd", "acomp", "npadvmod") and word.head.i < i:
        return True
    if word.low == "and":
        return not any(conjunct.under(*SUBJECTS) for conjunct in word.head.under("conj"))
    return word.tag in ("IN", "TO") and word.dep in ("prep", "aux", "agent", "dative")


def starts_predicate(tree: Tree, noun: Word, i: int) -> bool:
    """Whether `noun` is in a subject whose verb, or an adverb of that verb, is at `i`."""
    while noun.dep not in SUBJECTS and noun.dep in ("pobj", "prep", "conj", "appos", "compound"):
        noun = noun.head
    verb, word = noun.head, tree.words[i]
    return noun.dep in SUBJECTS and (
        word is verb
        or (word.head is verb and word.i < verb.i and word.dep.startswith(("aux", "adv", "npadv")))
    )


def is_name_or_year(word: Word) -> bool:
    return word.is_name or (word.text.isdigit() and len(word.text) == 4)
