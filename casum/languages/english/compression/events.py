"""Whether a clause reports a plain event: one that anyone could check, and that blames no one."""

from itertools import pairwise

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.tree import Word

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
_UNDERGONE = lexicon.BEFALLING | lexicon.RESCUES
# In the passive these imply someone at fault: "was left on a trolley".
_BLAMING = ("caused", "started", "left", "put", "made", "forced", "dropped", "dumped")
_PLAIN_PAIRS = {("more", "than"), ("just", "before"), ("just", "after")}
_NOT_PLAIN = (
    lexicon.QUALIFIERS - lexicon.HAPPENINGS - lexicon.IMPACTS - lexicon.FORCES - {"later", "alive"}
) | (lexicon.JUDGEMENTS | lexicon.PARTISANS | frozenset(lexicon.PRONOUNS) - {"its", "their"})


def is_plain_event(words: list[Word]) -> bool:
    """Whether it is like "A ferry sank", which stands without "police said". "A man stole a car"
    does not."""
    return _has_plain_words(words) and _has_blameless_verbs(words)


def _has_plain_words(words: list[Word]) -> bool:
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
    return True


def _has_blameless_verbs(words: list[Word]) -> bool:
    verbs = [n for n, word in enumerate(words) if is_verb(word)]
    verbs = verbs or [n for n, word in enumerate(words) if word.low in lexicon.PLAIN_PASTS]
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
            if not state and not any(is_verb(word) for word in rest[:2]):
                return False
        elif mishap is subject and verb.low in _HARMS:
            continue  # "A wall collapsed and trapped a worker"
        elif not _is_blameless(verb, subject, passive, words[n + 1 : clause]):
            return False
        elif not passive:
            mishap = subject
    return True


def is_verb(word: Word) -> bool:
    if word.low.endswith("ed") and word.low in lexicon.BEFALLING:
        return word.dep != "amod" or word.head.i != word.i + 1
    return word.tag.startswith(("VB", "MD")) and word.dep not in ("amod", "compound")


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
    if passive:
        return _is_undergone(verb, subject, lows)
    if verb.low in ("ran", "run", "gave", "came", "come", "went", "gone"):
        astray = subject.low in lexicon.FORCES and lows[:1] in (["off"], ["down"], ["ashore"])
        return astray or lows[:1] in (["aground"], ["way"])
    if verb.low in ("lost", "losing"):
        return not {"power", "electricity"}.isdisjoint(lows[:2])
    if subject.low in lexicon.VEHICLES | lexicon.ANIMALS | lexicon.FORCES:
        return _is_mishap(verb, subject, rest)
    return _is_innocent_act(verb, subject, rest)


def _is_undergone(verb: Word, subject: Word, lows: list[str]) -> bool:
    """Whether a passive points at no culprit, like "was rescued" and unlike "was hit"."""
    if verb.low in ("hit", "struck", "knocked") and "by" not in lows:
        return False
    evidence = subject.low in lexicon.ABSTRACT - lexicon.FRAMES  # "the records were destroyed"
    return verb.low in _UNDERGONE and verb.low not in _BLAMING and not evidence


def _is_mishap(verb: Word, subject: Word, rest: list[Word]) -> bool:
    """Whether what a vehicle, an animal or a storm did is no one's fault."""
    lows = [word.low for word in rest]
    if subject.low in lexicon.VEHICLES and verb.low in ("hit", "struck", "left", "sank"):
        # Who hit whom is a matter of blame.
        return not any(low in lexicon.PEOPLE | lexicon.VEHICLES for low in lows[:4])
    if subject.low in lexicon.VEHICLES | lexicon.ANIMALS:
        return verb.low in lexicon.BEFALLING and verb.low not in ("caused", "dumped", "crushed")
    return verb.low != "caused" and (
        verb.low in lexicon.BEFALLING or not (_has_object(rest) or lows[:1] == ["from"])
    )


def _is_innocent_act(verb: Word, subject: Word, rest: list[Word]) -> bool:
    """Whether people or things only suffer, escape or rescue."""
    lows = [word.low for word in rest]
    if verb.low in ("received", "suffered", "sustained", "needed"):
        return not {"treatment", "injuries", "burns", "damage", "aid"}.isdisjoint(lows[:3])
    if subject.low in lexicon.RESCUERS and verb.low in lexicon.RESCUES:
        return True
    if verb.low == "died" and lows[:1] in (["of"], ["from"]):
        return False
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
