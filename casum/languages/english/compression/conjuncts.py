"""Rules for one of two things joined by "and"."""

from collections.abc import Iterator

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.clauses import closes_clause
from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import FINITE, SUBJECTS, Tree, Word

_CONCLUSIONS = lexicon.OUTCOMES | lexicon.RULINGS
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


def second_sentence(tree: Tree) -> Iterator[Proposal]:
    """A whole statement joined by ", and" to one that is long enough to be news alone."""
    first = tree.root
    if not first or not first.subject or first.subject.low in ("i", "we", "you"):
        return
    if first.low in lexicon.VERDICTS:
        return
    for second in first.under("conj"):
        extent, subjects = tree.extent(second), second.under("nsubj", "nsubjpass")
        comma = extent.start - 2
        if not subjects or comma < 10 or (tree.low(comma), tree.low(comma + 1)) != (",", "and"):
            continue
        if second.tense.tag not in FINITE or second.low in _CONCLUSIONS:
            continue
        # A clause about the first, or about the same thing, may put it in another light.
        leans = subjects[0].tag == "DT" or subjects[0].low in lexicon.ABSTRACT
        if (
            leans
            or _may_undo(first, second)
            or any(tree.low(i) in lexicon.PRONOUNS for i in extent)
        ):
            continue
        if len(first.under("conj")) == 1 and extent.stop == tree.stop:
            yield Proposal(comma, tree.stop, "second clause", own_claim=True)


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
    if first.low in lexicon.MOVEMENTS and subject.low not in lexicon.FORCES:
        return False  # "rose ten per cent and closed lower"
    if any(word.tag == "CD" or word.low in lexicon.QUANTIFIERS for word in subject.subtree()):
        return False
    particular = subject.is_name or subject.tag in ("PRP", "DT") or subject.under("det", "poss")
    general = subject.low == "you" or any(w.low in ("a", "an") for w in subject.under("det"))
    return first.is_past or (bool(particular) and not general)


def _adds_only(tree: Tree, first: Word, second: Word, extent: range) -> bool:
    """Whether the second conjunct is one more deed or quality, with no limit meant for both."""
    if any(tree.low(i) in ("when", "once", "during", "under", "as", "per", "than") for i in extent):
        return False
    dated = any(tree.low(i) in _DAYS for i in extent)
    if dated and first.has_figure:
        return False  # the figure may be that day's
    if second.tag == "VBN" and second.tense is first and first.under("acomp"):
        return False  # in "is tight and well made" it gives the adjective its sense
    if second.under("acomp") and first.under("acomp", "advmod"):
        return all(tree.tag(i) not in ("IN", "WRB") for i in extent)
    if second.low in lexicon.OUTCOMES and not first.is_forced:
        return False
    if not first.is_past:
        return second.low in lexicon.DEEDS and all(
            tree.tag(i) not in ("IN", "TO", "WRB") for i in extent
        )
    if _may_undo(first, second) or _may_share_setting(tree, first, extent):
        return False
    if second.tag in ("VB", "VBP"):
        return False
    return second.is_past and (second.low in lexicon.DEEDS or _is_plain_deed(second))


def _may_undo(first: Word, second: Word) -> bool:
    """Whether something is done to the same thing again: "fired the coach and rehired the man"."""
    objects = second.under("dobj")
    if any(word.tag in ("PRP", "CD") for word in objects):
        return True
    if first.is_forced:
        return False
    if any(word.low == "again" for word in second.subtree()):
        return True
    doubtful = second.low.startswith("re") or second.low not in lexicon.DEEDS
    return (doubtful or second.subject is not first.subject) and any(
        _is_bare(word) and word.children[0].low == "the" for word in objects
    )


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
    if first.low not in lexicon.DEEDS and not _is_plain_deed(first):
        return False
    if (
        second.low in lexicon.OUTCOMES
        or second.low in lexicon.CHARGES
        or second.low in lexicon.HEDGES
    ):
        return False
    if not first.subject or (first.subject.i == 0 and first.subject.tag == "NN"):
        return False  # "Test drove a Honda"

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
