"""The rule for "police said": a neutral speaker, a neutral verb, and a plain past event."""

import re
from collections.abc import Iterator
from itertools import pairwise

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.markers import opening
from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import Tree, Word

_VERBS = ("said", "say", "says", "announced", "reported", "confirmed", "told")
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
_TIMES = lexicon.WEEKDAYS | lexicon.DAY_PARTS | {"midnight", "noon", "midday", "dawn", "dusk"}
_AUXILIARIES = ("was", "were", "had", "has", "have", "been")
_LINKS = ("and", "when", "after", "as", ",")
_HARMS = (
    "spilled",
    "shed",
    "trapped",
    "injured",
    "blocked",
    "flooded",
    "damaged",
    "destroyed",
    "buried",
    "closed",
)
_UNDERGONE = lexicon.BEFALLING | lexicon.RESCUES | {"born"}
# In the passive these imply someone at fault: "was left on a trolley".
_BLAMING = ("caused", "started", "left", "put", "made", "forced", "dropped", "dumped")
_PLAIN_PAIRS = {("found", "safe"), ("more", "than"), ("just", "before"), ("just", "after")}
_NOT_PLAIN = (
    lexicon.QUALIFIERS - lexicon.HAPPENINGS - lexicon.IMPACTS - lexicon.FORCES - {"later", "alive"}
) | (lexicon.JUDGEMENTS | lexicon.PARTISANS | frozenset(lexicon.PRONOUNS) - {"its", "their"})


def attributions(tree: Tree) -> Iterator[Proposal]:
    """The speaker and verb before, within or after the event that they report."""
    words, begin = tree.words[: tree.stop], opening(tree)
    for word in words:
        if word.low not in _VERBS and word.low != "according":
            continue
        start = max((w.i + 1 for w in words[begin : word.i] if w.text == ","), default=begin)
        stop = next((w.i for w in words[word.i :] if w.text == ","), tree.stop)
        if word.low == "according":
            if start != word.i or not _is_neutral(words[word.i + 2 : stop]):
                continue
        else:
            setting = _SETTING.match("".join(w.low + " " for w in words[word.i + 1 : stop]))
            end = word.i + 1 + (setting[0].count(" ") if setting else 0)
            if not _is_neutral(words[start : word.i]):
                continue
            if start == begin:
                # "reported two people killed" has no clause to stand alone.
                if tree.low(end) != "that" and (word.low not in _VERBS[:3] or end == stop):
                    continue
                stop = end - (tree.low(end) != "that")
            elif end != stop:
                continue
        cut = range(start - (start > begin), min(stop + 1, tree.stop))
        if start > begin and stop < tree.stop and any(map(_is_verb, words[begin:start])):
            continue  # it stands between two clauses, and may speak for either
        if _is_plain_event([w for w in words[begin:] if w.i not in cut]):
            yield Proposal(cut.start, cut.stop, "attribution", formula=True, needs_echo=True)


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


def _is_verb(word: Word) -> bool:
    if word.low == "burst" and word.i > 1 and word.dep != "compound":
        return True
    if word.low.endswith("ed") and word.low in lexicon.BEFALLING:
        return word.dep != "amod" or word.head.i != word.i + 1
    return word.tag.startswith(("VB", "MD")) and word.dep not in ("amod", "compound")


def _is_plain_event(words: list[Word]) -> bool:
    """Whether the clause tells of past happenings that anyone could check, and blames no one."""
    idioms = {
        word
        for pair in pairwise(words)
        if (pair[0].low, pair[1].low) in _PLAIN_PAIRS
        for word in pair
    }
    for word in words:
        if word.low in _NOT_PLAIN and word.text != "US" and word not in idioms:
            return False
        if word.tag == "RB" and word.low.endswith("ly") and word.low not in lexicon.PLAIN_ADVERBS:
            return False
    verbs = [n for n, word in enumerate(words) if _is_verb(word)]
    if not verbs or words[verbs[0]].tag in ("VBG", "VB") or not _subject(words[: verbs[0]]):
        return False
    subject = words[0]
    passive = False
    mishap: Word | None = None
    clause = 0
    for n in verbs:
        verb = words[n]
        if new_subject := _subject(words[clause:n]):
            subject, passive = new_subject, False
        rest = words[n + 1 :]
        clause = n + 1 + next((k for k, w in enumerate(rest) if w.low in _LINKS), len(rest))
        if verb.low in _AUXILIARIES:
            passive |= verb.low in ("was", "were", "been")
            state = rest[:1] and rest[0].low in ("open", "shut")
            if not state and not any(_is_verb(word) for word in rest[:2]):
                return False
        elif mishap is subject and verb.low in _HARMS:
            continue  # "A wall collapsed and trapped a worker"
        elif not _is_blameless(verb, subject, passive, words[n + 1 : clause]):
            return False
        elif not passive:
            mishap = subject
    return True


def _subject(words: list[Word]) -> Word | None:
    """The head of the first noun phrase. Tags are used, since short reports are often misparsed."""
    head = None
    for word in words:
        if word.tag.startswith("NN") or word.low in lexicon.FORCES:
            head = word
        elif head and word.tag in ("IN", "VBG", ","):
            break
    return head


def _is_blameless(verb: Word, subject: Word, passive: bool, rest: list[Word]) -> bool:
    if verb.tag in ("VBZ", "VBP", "MD") and verb.low.endswith("s"):
        return False
    lows = [word.low for word in rest]
    if "by" in lows and _TIMES.isdisjoint(lows[lows.index("by") :]):
        agent = _subject(rest[lows.index("by") :])
        if not agent or agent.low not in lexicon.FORCES | lexicon.RESCUERS:
            return False
    if passive and verb.low in ("hit", "struck", "knocked", "pulled") and "by" not in lows:
        return verb.low == "pulled" and "from" in lows  # someone did it
    if passive:
        evidence = subject.low in lexicon.ABSTRACT - lexicon.FRAMES  # "the records were destroyed"
        return verb.low in _UNDERGONE and verb.low not in _BLAMING and not evidence
    if verb.low in ("ran", "run", "gave", "came", "come", "went", "gone"):
        astray = subject.low in lexicon.FORCES and lows[:1] in (["off"], ["down"], ["ashore"])
        return astray or lows[:1] in (["aground"], ["way"])
    if verb.low in ("lost", "losing"):
        return not {"power", "electricity", "mast", "rudder", "roof"}.isdisjoint(lows[:2])
    if subject.low in lexicon.VEHICLES and verb.low in ("hit", "struck", "left", "sank"):
        # Who hit whom is a matter of blame.
        return not any(low in lexicon.PEOPLE | lexicon.VEHICLES for low in lows[:4])
    if subject.low in lexicon.VEHICLES | lexicon.ANIMALS:
        return verb.low in lexicon.BEFALLING and verb.low not in ("caused", "dumped", "crushed")
    if subject.low in lexicon.FORCES:
        return verb.low != "caused" and (
            verb.low in lexicon.BEFALLING or not (_has_object(rest) or lows[:1] == ["from"])
        )
    if verb.low in ("received", "suffered", "sustained", "needed"):
        return not {"treatment", "injuries", "burns", "damage", "aid"}.isdisjoint(lows[:3])
    if subject.low in lexicon.RESCUERS and verb.low in lexicon.RESCUES:
        return True
    if verb.low == "died" and lows[:1] in (["of"], ["from"]):
        return False
    if verb.low == "reached" and not {"surface", "safety", "shore", "land"}.isdisjoint(lows[:2]):
        return True
    if subject.low in lexicon.CROWDS and verb.low in lexicon.ESCAPES:
        return True
    if subject.is_name or subject.low in lexicon.PEOPLE:
        return verb.low in ("died", "drowned", "survived", "reopened", "erupted", "arrived")
    return verb.low in lexicon.HAPPENINGS and (
        not _has_object(rest) or verb.low in ("resumed", "reopened")
    )


def _has_object(rest: list[Word]) -> bool:
    dated = rest and rest[0].low in lexicon.WEEKDAYS | lexicon.RELATIVE_DAYS | {"last", "early"}
    return bool(rest) and rest[0].tag.startswith(("DT", "NN", "JJ", "CD", "PRP")) and not dated
