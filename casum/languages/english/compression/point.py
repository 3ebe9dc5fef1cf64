"""What a sentence is there to say, and so what no cut may take from it."""

import re

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import Tree, Word

_RELIEFS = lexicon.RESCUES | lexicon.OUTCOMES
_DESCRIPTIVE = lexicon.HARMLESS | lexicon.BEING | {"retired"}
_YEAR = re.compile(r"(?:1\d|20)\d\ds?")


def loses_point(tree: Tree, proposal: Proposal) -> bool:
    """Whether the words may be the news, or may offset what is left.

    The rest of "The city built homes [and demolished flats]" is true, yet misleads. So only words
    known to be harmless may go: no figure, no casualty, and no verb that takes anything away.
    """
    words = tree.words[proposal.start : proposal.stop]
    if any(map(_is_harm, words)):
        return True
    if holds_quantity(tree, words) and (proposal.host or not _gives_size(tree, words)):
        return True
    verbs = [word for word in words if word.tag[:2] == "VB" and word.dep[:3] != "aux"]
    if proposal.host:
        return _may_offset(tree, proposal.host, [verb for verb in verbs if verb.dep != "amod"])
    return any(verb.low not in _DESCRIPTIVE for verb in verbs)


def _is_harm(word: Word) -> bool:
    if word.low == "lives" and word.tag == "VBZ":
        return False
    return word.low in lexicon.HARMS and not word.is_name


def _may_offset(tree: Tree, host: Word, verbs: list[Word]) -> bool:
    """Whether the cut's verbs may outweigh the clause that they are part of, or undo it."""
    if not verbs:
        return False
    if _is_mishap(host):
        return not all(verb is host or _is_more_damage(verb) for verb in verbs)
    if all(verb.tag == "VBG" and verb.low in lexicon.ACCOMPANYING for verb in verbs):
        return False  # "[Waving flags,] the marchers crossed"
    if host.low in lexicon.VISITS:
        return verbs != [host]  # in "toured the town and signed a decree", the decree is the news
    deeds = [host, *host.under("conj"), *verbs]
    return any(verb.low not in lexicon.HARMLESS for verb in deeds) or any(map(_is_harm, tree.words))


def _is_more_damage(verb: Word) -> bool:
    """Whether it befalls things, not people, and is no recovery such as "refloated"."""
    objects = verb.under("dobj")
    again = verb.low.startswith("re") and verb.low[2:] in lexicon.DEEDS
    hurts = any(noun.low in lexicon.ROLES or noun.low in lexicon.CROWDS for noun in objects)
    return bool(objects) and not (hurts or again or verb.low in _RELIEFS)


def _is_mishap(verb: Word) -> bool:
    """Whether it tells of a storm, a crash or the like."""
    driven = verb.subject is not None and verb.subject.low in lexicon.VEHICLES
    return verb.is_forced or (driven and verb.low not in lexicon.HARMLESS)


def _gives_size(tree: Tree, words: list[Word]) -> bool:
    """Whether a description's figure is a standing fact: "The mill, which employs 40 people, won".

    It is more than that if the mill closes, or if there is another figure to set against it.
    """
    rest = [word for word in tree.words if word not in words]
    standing = all(w.tag in ("VBZ", "VBP") for w in words if w.tag[:2] == "VB" and w.dep != "amod")
    root = tree.root
    uneventful = root is not None and root.low in lexicon.HARMLESS and not any(map(_is_harm, rest))
    return standing and uneventful and not holds_quantity(tree, rest)


def holds_quantity(tree: Tree, words: list[Word]) -> bool:
    """Whether the words say how many or how much. An age or a date does not."""
    return any(
        _is_number(tree, word) and not (_is_date(tree, word) or _is_age(tree, word))
        for word in words
    )


def _is_number(tree: Tree, word: Word) -> bool:
    if word.low == "one" and tree.low(word.i + 1) == "of" and word.dep == "appos":
        return False  # "Verrow Air, one of the oldest airlines,"
    return word.tag == "CD" or word.text[0].isdigit() or word.low in lexicon.NUMBERS


def _is_date(tree: Tree, word: Word) -> bool:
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
