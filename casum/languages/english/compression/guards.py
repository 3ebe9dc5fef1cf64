"""The checks on meaning that every cut must pass, whichever rule or parser proposed it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from casum.document import Span
from casum.languages.english.compression import lexicon, point
from casum.languages.english.compression.disfluencies import FILLER, STUTTER
from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import SUBJECTS, Tree, Word

_UNASSERTED = (lexicon.NEGATIONS | lexicon.HEDGES | lexicon.CONDITIONS | lexicon.FOCUS) - {
    "according"
}
_FRAMING = ("in", "on", "as", "during", "under", "set")
_TITLE = re.compile(r"""["“][A-Z][\w'’]*(?:(?: [a-z]{1,3})* [A-Z0-9][\w'’]*)*["”]""")


def allows(tree: Tree, proposal: Proposal) -> bool:
    """Whether the sentence says nothing new, and keeps its point, once the words are gone."""
    words = tree.words[proposal.start : proposal.stop]
    if _touches_quotation(tree, words) or _breaks_a_seam(tree, proposal, words):
        return False
    if proposal.formula:
        return True
    # A storm that cancels flights or strips trees takes nothing back.
    forced = proposal.host is not None and proposal.host.is_forced
    weighed = [word for word in words if not (forced and word.low in lexicon.BEFALLING)]
    return (
        _parse_is_sound(tree, words)
        and not any(_qualifies(word) for word in weighed)
        and not _may_be_exception(tree, proposal)
        and (proposal.host is None or _is_asserted(tree, proposal.host, words))
        and (takes_figure(tree, proposal) or not point.loses_point(tree, proposal))
    )


def takes_figure(tree: Tree, proposal: Proposal) -> bool:
    """Whether the cut is one for a figure that is out of date, and for nothing else."""
    words = tree.words[proposal.start : proposal.stop]
    return proposal.detachable and point.holds_quantity(tree, words)


def allow_together(tree: Tree, spans: Sequence[Span]) -> bool:
    """Whether cuts, each allowed, leave a whole sentence that refers to nothing lost."""
    if any(a[1] > b[0] for a, b in pairwise(sorted(spans))):
        return False
    gone = {word for a, b in spans for word in tree.words if a <= word.start < b}
    kept = [word for word in tree.words if word not in gone and word.dep != "punct"]
    return len(kept) >= 3 and not _leaves_dangling(kept, gone)


def _touches_quotation(tree: Tree, words: list[Word]) -> bool:
    """Whether the cut is in a quotation or takes words from one. A whole title may go."""
    first, last = words[0].start, words[-1].end
    return any(
        first < end
        and start < last
        and not (first < start and end <= last and _TITLE.fullmatch(tree.text, start, end))
        for start, end in tree.quotations
    )


def _breaks_a_seam(tree: Tree, proposal: Proposal, words: list[Word]) -> bool:
    """Whether the cut splits a pair of brackets or a word, or parts an article from its noun."""
    texts = [word.text for word in words]
    if texts.count("(") != texts.count(")") or texts.count("[") != texts.count("]"):
        return True
    glued = tree.text.startswith(("-", "'", "’", "/"), words[-1].end)
    before, after = tree.low(proposal.start - 1), tree.low(proposal.stop)
    if proposal.reason in (FILLER, STUTTER):  # "the um form", if the article still fits
        return glued or before == ("a" if after.startswith(tuple("aeiou")) else "an")
    return glued or before in ("a", "an", "the", "...", "…")


def _parse_is_sound(tree: Tree, cut: list[Word]) -> bool:
    """One statement, with nothing next to the cut that the parser could not place."""
    root = tree.root
    if not root or tree.low(len(tree.words) - 1) == "?":
        return False
    spliced = any(word.i < root.i for word in root.under("ccomp"))
    if spliced and root.low not in lexicon.SPEECH and ";" not in tree.text:
        return False
    start, stop = cut[0].i, cut[-1].i + 1
    if any(word.dep == "dep" for word in tree.words[stop : stop + 1]):
        return False
    # A verb with two subjects has one too many, and the cut may hold the true one.
    return not any(
        word.dep in SUBJECTS and word.head not in cut and len(word.head.under(*SUBJECTS)) > 1
        for word in tree.words[start : stop + 4]
    )


def _qualifies(word: Word) -> bool:
    """Whether the word denies, doubts, limits, corrects or attributes anything."""
    if word.tag.startswith("VB"):
        return _is_qualifying_verb(word)
    if word.low in lexicon.FRAMES and word.head.low in _FRAMING:
        return True
    if word.dep == "amod" and word.low.startswith("un") and word.low.endswith("ed"):
        return not word.is_name  # "unarmed" is "not armed"
    if word.low == "since":
        return word.dep == "advmod"
    if word.low == "out":
        return word.dep == "prt"  # "ruled out", "turned out"
    return word.low in lexicon.QUALIFIERS and not word.is_name


def _is_qualifying_verb(verb: Word) -> bool:
    if verb.low.startswith("appear"):  # a hedge, except as in "appeared in 1851"
        return bool(verb.under("xcomp", "oprd", "acomp", "ccomp"))
    if verb.low in ("lie", "lies", "lying") and verb.under("prep", "advmod"):
        return any(child.low in ("about", "to", "under") for child in verb.children)
    framed = verb.low in lexicon.FRAMES and verb.head.low in _FRAMING
    return framed or verb.low in lexicon.QUALIFYING_VERBS or verb.low in lexicon.QUALIFIERS


def _may_be_exception(tree: Tree, proposal: Proposal) -> bool:
    """Whether a further clause follows "all" or "the entire", and so may take some of it back."""
    host = proposal.host
    if not host or host.i >= proposal.start:
        return False
    return any(word.tag[:2] == "VB" for word in tree.words[proposal.start : proposal.stop]) and any(
        word.low in lexicon.TOTALS and word.i < proposal.start for word in host.own_words()
    )


def _is_asserted(tree: Tree, verb: Word, cut: list[Word]) -> bool:
    """Whether the clause is stated outright, so that less of it is still true.

    Under "not", "if", "only" or "the first to", a shorter clause claims more.
    """
    reported = verb.under("ccomp") if verb.low in lexicon.SPEECH else []
    said = {word for clause in reported for word in clause.subtree()}
    reach = [word for word in tree.words if word.low in lexicon.CONDITIONS and word not in said]
    if reported:
        cut = [*cut, verb]  # "he claimed" is no less true for being shorter
    while verb.tense.tag != "MD":
        reach += verb.own_words()
        if verb is tree.root:
            return not any(_suspends(word) for word in reach if word not in cut)
        if not _is_stated_by_head(verb):
            break
        verb = verb.head
    return False


def _is_stated_by_head(verb: Word) -> bool:
    """Whether a clause is said to be true wherever the one that holds it is."""
    if verb.dep == "advcl":
        links = [word.low for word in verb.under("mark", "advmod")]
        return verb.is_past and verb.head.is_past and links[:1] in (["after"], ["when"], ["as"])
    return verb.dep == "conj" or (verb.dep == "ccomp" and verb.head.low in lexicon.REPORTING)


def _suspends(word: Word) -> bool:
    """Whether it reaches the whole clause. In "an alleged theft" it reaches only its noun."""
    if word.dep == "amod" and (word.low in ("first", "last") or word.low in lexicon.HEDGES):
        return False
    if word.low.startswith("appear"):
        return _qualifies(word)
    return word.low in _UNASSERTED and not word.is_name


def _leaves_dangling(kept: list[Word], gone: set[Word]) -> bool:
    """Whether a later pronoun, name or "the X" has lost what it referred to."""
    nouns = [word for word in gone if word.tag.startswith("NN")]
    if not nouns:
        return False
    first = min(word.i for word in nouns)
    for n, word in enumerate(kept):
        if word.i < first:
            continue
        if kind := lexicon.PRONOUNS.get(word.low):
            lost = any(noun.i < word.i and _can_be(kind, noun) for noun in nouns)
            if lost and not any(_can_be(kind, earlier) for earlier in kept[:n]):
                return True
        elif (word.low in ("latter", "former") and word.dep != "amod") or (
            any(noun.low == word.low and noun.i < word.i for noun in nouns)
            and (word.dep != "compound" or word.text.isupper())
            and (word.is_name or any(det.low not in ("a", "an") for det in word.under("det")))
            and all(earlier.low != word.low for earlier in kept[:n])
        ):
            return True
    return False


def _can_be(kind: str, word: Word) -> bool:
    """Whether a pronoun of this kind could stand for the word."""
    if word.dep == "compound":
        return False
    if lexicon.PRONOUNS.get(word.low) == kind:
        return True
    if kind == "person":
        return word.is_name or word.low in lexicon.PEOPLE
    return word.tag in (("NNS", "NNPS") if kind == "plural" else ("NN", "NNP", "NNPS"))
