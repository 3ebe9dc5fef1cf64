"""The rule for words such as "But" and "however"."""

from collections.abc import Iterator

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import FINITE, SUBJECTS, Tree

_PARENTHETICAL_MARKERS = ("however", "meanwhile", "moreover", "furthermore", "nevertheless")
_PAST_MARKERS = ("for", "example", ","), ("for", "instance", ","), ("in", "the", "meantime", ",")
_FIRST_WORDS = frozenset({"for", "elsewhere", *(marker[0] for marker in lexicon.MARKERS)})
_CLAUSE_OPENERS = ("DT", "PRP", "PRP$", "NNP", "NNPS", "NNS", "EX")


def opening(tree: Tree) -> int:
    """How many words a leading "But" or "In addition," takes up."""
    if tree.low(0) not in _FIRST_WORDS:
        return 0
    lows = tuple(word.low for word in tree.words[:4])
    for length in (4, 3, 2, 1):
        if lows[:length] in lexicon.MARKERS and tree.low(length) == ",":
            return length + 1
    for phrase in _PAST_MARKERS:  # in the present an example may be invented
        if lows[: len(phrase)] == phrase:
            return len(phrase) if tree.root and tree.root.is_past else 0
    first, second = tree.low(0), tree.low(1)
    if (first, second) == ("elsewhere", ","):  # it is the scope of "Elsewhere, the ban stayed"
        root = tree.root
        return 2 if root and root.is_past and root.low in lexicon.ACTIONS - lexicon.STATES else 0
    if first in ("but", "and"):
        # "But for the rain", "And so did I"
        return int(second not in ("for", "so", "neither", "nor", "not", "yet", "no", "only"))
    if first in ("yet", "meanwhile", "however", "also", "moreover", "furthermore", "nevertheless"):
        return int(
            tree.tag(1) in _CLAUSE_OPENERS
            and second != "another"
            and (first, second) != ("also", "there")
        )
    return 0


def linking_words(tree: Tree) -> Iterator[Proposal]:
    """Words that tie the sentence to one before it, which a summary will not have."""
    length = opening(tree)
    following = tree.low(length)
    joined = (following, tree.low(length + 1)) == ("though", ",")
    if (
        length
        and following[:1].isalnum()
        and not joined
        and any(w.tag[:2] == "VB" for w in tree.words)
    ):
        yield Proposal(0, length, "linking word", formula=True, routine=True)
    for word in tree.words[2 : tree.stop]:
        if word.low not in _PARENTHETICAL_MARKERS or tree.low(word.i - 1) != ",":
            continue
        earlier = tree.words[: word.i - 1]
        if word.i + 1 == tree.stop:
            stop = tree.stop
        elif tree.low(word.i + 1) == "," and not any(w.tag in FINITE for w in earlier):
            ends_subject = any(w.dep in SUBJECTS for w in earlier)
            stop = word.i + 1 + (ends_subject and all(w.text != "," for w in earlier))
        else:
            continue  # between two clauses it joins them
        yield Proposal(word.i - 1, stop, "linking word", formula=True, routine=True)
