"""The rule for the fillers and stutters that a transcript of speech keeps."""

import itertools
from collections.abc import Iterator

from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import Tree
from casum.languages.english.words import word_set

FILLER, STUTTER = "filler", "stutter"
_FILLERS = word_set("um umm uh uhh uhm er erm hmm")
_ASIDES = (("you", "know"), ("i", "mean"))
# No clause ends in one of these, so none is doubled on purpose, as "had had" and "it, it" are.
_NEVER_DOUBLED = word_set(
    "the a an i we they he she and but or if because my our your their its which"
)
_GRAMMAR = ("DT", "PRP", "PRP$", "IN", "TO", "CC", "MD", "WDT", "WP", "WRB", "EX")
_PAUSES = (",", "—", "–", "-", "--")
_LONGEST = 5


def disfluencies(tree: Tree) -> Iterator[Proposal]:
    """ "We [um] need [the] the [f] form". Those that touch are one cut."""
    reasons = dict.fromkeys(_fillers(tree), FILLER)
    said = [word.i for word in tree.words[: tree.stop] if word.i not in reasons]
    reasons |= dict.fromkeys(_stutters(tree, said), STUTTER)
    for gone, run in itertools.groupby(range(tree.stop), reasons.__contains__):
        if gone:
            places = list(run)
            reason = max(reasons[place] for place in places)
            yield Proposal(places[0], places[-1] + 1, reason, formula=True, routine=True)


def _fillers(tree: Tree) -> Iterator[int]:
    for word in tree.words[: tree.stop]:
        start, stop = word.i, word.i + 1
        if (word.low, tree.low(stop)) in _ASIDES:
            stop += 1
            # Not the last words of "The men you know, who left" or "If you know, say so".
            if tree.low(stop) != "," or (start and tree.low(start - 1) != ","):
                continue
        elif word.low not in _FILLERS or not _is_sound(tree, start):
            continue
        paused = tree.low(stop) == ","
        # "We, um, left" needs no comma, and "red, um, green" needs one.
        leans = tree.tag(start - 2) in _GRAMMAR or tree.tag(start - 2).startswith("VB")
        opened = tree.low(start - 1) == "," and ((paused and leans) or stop == tree.stop)
        yield from range(start - opened, stop + paused)


def _is_sound(tree: Tree, at: int) -> bool:
    """And not the "ER" of a hospital, the "Umm" of "Umm Qasr" or the "um" of "5 um"."""
    text, after = tree.words[at].text, tree.words[min(at + 1, len(tree.words) - 1)].text
    if text.islower():
        return not tree.low(at - 1)[-1:].isdigit() and tree.low(at - 1) != "-"
    return not at and text.istitle() and (after == "I" or not after.istitle())


def _stutters(tree: Tree, said: list[int]) -> Iterator[int]:
    """The first of each pair of runs of the same words, and the starts of words broken off."""
    lows = [tree.low(i) for i in said]
    at = 0
    while at < len(said):
        size = _false_start(tree, said, lows, at)
        yield from said[at : at + size]
        at += size or 1


def _false_start(tree: Tree, said: list[int], lows: list[str], at: int) -> int:
    """How many words from `at` are said again straight away, with the pause after them."""
    first = tree.words[said[at]]
    if tree.low(first.i + 1) == "—" and not first.low.isalpha():  # "that's" is left as one token
        again = tree.words[first.i + 1].end
        return 2 * (first.low[0].isalpha() and tree.text[again:].lower().startswith(first.low))
    if not first.low.isalpha():
        return 0
    recurs = first.low in lows[at + 1 : at + _LONGEST + 2]
    for size in range(min(_LONGEST, (len(lows) - at) // 2) * recurs, 0, -1):
        pause = lows[at + size] if lows[at + size] in _PAUSES else ""
        again = at + size + bool(pause)
        if lows[at + size - 1] in _PAUSES or lows[at : at + size] != lows[again : again + size]:
            continue
        words = [tree.words[i] for i in said[at : at + size]]
        if any(
            word.is_name or word.tag == "CD" or word.text == "A" != first.text for word in words
        ):
            continue
        if first.low in _NEVER_DOUBLED or (first.tag in _GRAMMAR and (size > 1 or not at)):
            return again - at
        if pause in ("—", "--") and first.tag in _GRAMMAR:
            return again - at
    following = lows[at + 1] if at + 1 < len(lows) else ""
    broken = first.text.islower() and set(first.low).isdisjoint("aeiouy") and len(first.low) < 4
    labels = tree.tag(first.i - 1).startswith(("NN", "CD"))  # "plan b before", "5 m more"
    return int(broken and not labels and following != first.low and following.startswith(first.low))
