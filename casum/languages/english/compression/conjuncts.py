"""Rules for one of two things joined by "and"."""

from collections.abc import Iterator

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.clauses import closes_clause
from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import FINITE, SUBJECTS, Tree, Word

_AWAITING_MORE = lexicon.VERDICTS | lexicon.REPORTING
_NOT_PLAIN = lexicon.SCOPING | lexicon.RULINGS
_DAYS = lexicon.RELATIVE_DAYS | lexicon.WEEKDAYS
_PLACES_AND_TIMES = (lexicon.CONCRETE - lexicon.PEOPLE) | lexicon.DURATIONS | lexicon.DAY_PARTS


def verb_conjuncts(tree: Tree) -> Iterator[Proposal]:
    """Either of two verb phrases joined by "and", or the second of two clauses."""
    for conjunction in tree.words:
        first = conjunction.head
        if conjunction.low != "and" or not first.tag.startswith("VB") or first.dep == "conj":
            continue
        seconds = first.under("conj")
        if len(seconds) != 1 or not seconds[0].tag.startswith("VB") or seconds[0].under("conj"):
            continue
        second, extent = seconds[0], tree.extent(seconds[0])
        if extent.start != conjunction.i + 1 or not closes_clause(tree, extent):
            continue
        start = conjunction.i - (tree.low(conjunction.i - 1) == ",")
        before = tree.words[first.i + 1 : start]
        if not _independent(first, second, before):
            continue
        if second.under(*SUBJECTS):
            # "I plugged it in and it worked" has its point in the second clause.
            sets_scene = first.subject is not None and first.subject.low in ("i", "we")
            if (
                second.tense.tag in FINITE
                and not sets_scene
                and _adds_only(tree, first, second, extent)
            ):
                yield Proposal(start, extent.stop, "second clause", host=first)
            continue
        if _adds_only(tree, first, second, extent):
            yield Proposal(start, extent.stop, "second action", host=first)
        if _can_lead(tree, first, second, before):
            yield Proposal(first.i, extent.start, "first action", host=first)


def _independent(first: Word, second: Word, before: list[Word]) -> bool:
    """Whether each conjunct is a whole statement about a subject that doesn't count them."""
    subject = first.subject
    if not subject or not before or first.low in _AWAITING_MORE:
        return False
    if before[-1].tag in ("IN", "TO", "DT") or first.under("ccomp"):
        return False
    marks = [word for word in before if word.tag in (",", "CC")]
    if marks and marks[-1].tag == "," and marks[-1].head.under("conj", "acomp"):
        return False  # its "and" also ends a list: "was beautiful, clean, and the staff ..."
    if any(mark.low != "that" for mark in second.under("mark")):
        return False  # "in one month and eight days after it became final"
    if not first.under("dobj", "attr", "acomp", "prep", "agent", "advmod", "npadvmod", "xcomp"):
        return False
    return not any(w.tag == "CD" or w.low in lexicon.QUANTIFIERS for w in subject.subtree())


def _adds_only(tree: Tree, first: Word, second: Word, extent: range) -> bool:
    """Whether the second conjunct is one more deed, with no limit meant for both."""
    if any(tree.low(i) in ("when", "once", "during", "under", "as", "per", "than") for i in extent):
        return False
    if first.has_figure and any(tree.low(i) in _DAYS for i in extent):
        return False  # the figure may be that day's
    if not (first.is_past and second.is_past) or second.tag in ("VB", "VBP"):
        return False
    return not _acts_again(first, second) and not _may_share_setting(tree, first, extent)


def _acts_again(first: Word, second: Word) -> bool:
    """Whether more is done to the same thing: "hired a coach and moved him to the youth team"."""
    return any(
        word.tag == "PRP"
        or (_is_bare(word) and word.children[0].low == "the" and not first.is_forced)
        for word in second.under("dobj")
    ) or any(word.low == "again" for word in second.subtree())


def _may_share_setting(tree: Tree, first: Word, extent: range) -> bool:
    """Whether a last phrase could limit both verbs: "cut fees and raised grants for nurses"."""
    if first.is_forced or first.under("prep"):
        return False
    general = any(
        not noun.is_name and not noun.under("det", "poss", "nummod") for noun in first.under("dobj")
    )
    for word in tree.words[extent.start : extent.stop]:
        for noun in word.under("pobj"):
            if general and word.low in ("in", "for", "among", "at", "on", "within"):
                return True
            plain = noun.is_name or noun.tag == "CD" or noun.low in _PLACES_AND_TIMES
            if word.low in ("in", "among") and not plain:
                return True
    return False


def _is_plain_deed(verb: Word) -> bool:
    """Whether the verb just does something to its object."""
    plain = verb.under("dobj") and not verb.under("oprd", "acomp", "ccomp", "xcomp")
    return bool(plain) and verb.low not in _NOT_PLAIN


def _can_lead(tree: Tree, first: Word, second: Word, before: list[Word]) -> bool:
    """Whether the second verb phrase reads the same straight after the subject."""
    if (
        first.tag != "VBD"
        or second.tag != "VBD"
        or not _is_plain_deed(second)
        or first.tense is not first
    ):
        return False
    if tree.words[first.i - 1].dep == "advmod" or tree.low(second.i - 1) != "and":
        return False
    if any(word.tag.startswith("VB") and word.dep != "amod" for word in before):
        return False
    if any(word.text == "," for word in before):
        return False
    if not first.subject or (first.subject.i == 0 and first.subject.tag == "NN"):
        return False  # a bare noun that opens a sentence may be a misread verb

    # "boarded a ship and arrested the captain" leans on the ship; "the east wing" stands alone.
    return not any(
        word.low in lexicon.PRONOUNS
        or word.low in lexicon.BACK_REFERENCES
        or (word.low == "the" and _is_bare(word.head))
        for word in second.subtree()
    )


def _is_bare(noun: Word) -> bool:
    return not noun.is_name and len(noun.children) == 1 and noun.head.low != "of"


def noun_conjuncts(tree: Tree) -> Iterator[Proposal]:
    """Either of two nouns to which one thing happened: "Homes and shops were flooded"."""
    for conjunction in tree.words:
        first, verb = conjunction.head, conjunction.head.head
        seconds = first.under("conj")
        if conjunction.low != "and" or first.dep not in ("nsubjpass", "dobj") or len(seconds) != 1:
            continue
        whole, second = tree.extent(first), tree.extent(seconds[0])
        if verb.low not in lexicon.IMPACTS or not whole or second.start != conjunction.i + 1:
            continue
        # A modifier of one noun may be meant for both, and a figure may be their sum.
        if any(tree.tag(i) not in ("NN", "NNS", "DT", "CC") for i in whole):
            continue
        if first.tag == "NNS" or (first.dep == "dobj" and first.under("det")):
            yield Proposal(conjunction.i, second.stop, "second item", host=verb)
        if first.i == whole.start and seconds[0].tag == first.tag == "NNS":
            yield Proposal(whole.start, second.start, "first item", host=verb)
