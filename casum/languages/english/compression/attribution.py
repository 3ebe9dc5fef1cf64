"""The rule for "police said": a neutral speaker, a neutral verb, and a plain past event."""

import re
from collections.abc import Iterator

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.events import is_plain_event, is_verb
from casum.languages.english.compression.markers import opening
from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import FINITE, Tree, Word
from casum.languages.english.words import REPORTING, SAID, verbs

_DAY = "|".join([*sorted(lexicon.WEEKDAYS), "today", "yesterday", "last night", "this morning"])
_WHEN = rf"(?:early |late )?(?:on )?(?:{_DAY})(?: morning| afternoon| evening| night)?"
_WHERE = (
    r"in an? (?:written |brief |telephone |phone )?(?:statement|interview|(?:news|press) release)"
    r"|(?:at|in|during) a (?:news|press) (?:conference|briefing)"
)
_SETTING = re.compile(rf"(?:(?:{_WHEN}|{_WHERE}|on its website|reporters|journalists) )*")
_OCCASIONS = ("statement", "interview", "release", "conference", "briefing", "post", "message")
_MANNERS = ("written", "brief", "short", "joint", "prepared", "televised", "exclusive")
_SPEAKER_WORDS = (
    lexicon.SPEAKERS | lexicon.MOUTHPIECES | lexicon.PUBLIC_SERVICES | lexicon.SPEAKER_FILLERS
)


def attributions(tree: Tree) -> Iterator[Proposal]:
    """The speaker and verb before, within or after the event that they report."""
    words, begin = tree.words[: tree.stop], opening(tree)
    for word in words:
        if not (credit := _credit(tree, word, begin)):
            continue
        start, stop = credit.start, credit.stop
        if start > begin and stop < tree.stop and any(map(is_verb, words[begin:start])):
            continue  # it stands between two clauses, and may speak for either
        cut = range(start - (start > begin), min(stop + 1, tree.stop))
        if is_plain_event([w for w in words[begin:] if w.i not in cut]):
            yield Proposal(
                cut.start, cut.stop, "attribution", formula=True, needs_second_source=True
            )


def _credit(tree: Tree, word: Word, begin: int) -> slice | None:
    """Where "police said on Monday" or "according to police" lies, if `word` is its verb.

    The word at its `stop` goes too: a comma, a "that", or the credit's own last word.
    """
    reports = word.low in REPORTING and (word.tag in FINITE or word.low.endswith("d"))
    if not (reports or word.low in SAID or word.low == "according"):
        return None
    words = tree.words[: tree.stop]
    start = max((w.i + 1 for w in words[begin : word.i] if w.text == ","), default=begin)
    stop = next((w.i for w in words[word.i :] if w.text == ","), tree.stop)
    if word.low == "according":
        neutral = start == word.i and _is_neutral(words[word.i + 2 : stop])
        return slice(start, stop) if neutral else None
    if not _is_neutral(words[start : word.i]):
        return None
    setting = _SETTING.match("".join(w.low + " " for w in words[word.i + 1 : stop]))
    end = word.i + 1 + (setting[0].count(" ") if setting else 0)
    if start > begin:
        return slice(start, stop) if end == stop else None
    if tree.low(end) == "that":
        return slice(start, end)
    # Only "say" is sure to take a clause: "reported two people killed" has none to stand alone.
    return slice(start, end - 1) if word.low in verbs("say") and end != stop else None


def occasions(tree: Tree) -> Iterator[Proposal]:
    """The "in a statement" of "she said in a statement that ...". The speaker stays."""
    for word in tree.words:
        verb = word.head
        if word.low not in ("in", "at", "during") or verb.low not in lexicon.SPEECH:
            continue
        extent = tree.extent(word)
        named = any(noun.low in _OCCASIONS and noun.tag == "NN" for noun in word.under("pobj"))
        if not extent or not named or tree.low(word.i + 1) not in ("a", "an"):
            continue
        inside = tree.words[extent.start : extent.stop]
        # "In a 1998 interview", "in a private message" and "to a friend" are part of the story.
        if any(w.tag in ("CD", "JJ") and w.low not in _MANNERS for w in inside) or any(
            w.dep == "pobj" and w.head.low in ("to", "with") and not w.is_name for w in inside
        ):
            continue
        leads = word.i == opening(tree) and tree.low(extent.stop) == ","
        if verb.under("ccomp") and (leads or verb.i < word.i) and len(inside) < 12:
            yield Proposal(extent.start, extent.stop + leads, "occasion", host=verb)


def _is_neutral(speaker: list[Word]) -> bool:
    """Whether these words name a body that reports events and takes no side in them."""
    lows = {word.low for word in speaker}
    if "civil" in lows:
        speaker = [word for word in speaker if word.low not in ("defence", "defense")]
        lows = {word.low for word in speaker}
    if not lows & (lexicon.SPEAKERS | lexicon.MOUTHPIECES) or lows & lexicon.PARTISANS:
        return False
    if not lows & ((lexicon.SPEAKERS - lexicon.BODIES) | lexicon.PUBLIC_SERVICES):
        return False  # "Rusk's office"
    return all(word.low in _SPEAKER_WORDS or word.is_name for word in speaker)
