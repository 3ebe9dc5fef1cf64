"""The rule for a bare day that only says when something happened."""

import re
from collections.abc import Iterator

from casum.languages.english.compression import lexicon
from casum.languages.english.compression.markers import opening
from casum.languages.english.compression.proposal import Proposal
from casum.languages.english.compression.tree import Tree, Word

_ANCHORS = lexicon.WEEKDAYS | lexicon.RELATIVE_DAYS | lexicon.DAY_PARTS
_DAY_WORDS = _ANCHORS | lexicon.MONTHS | {"week"}
_RELATIVE_PAIRS = (
    "last night", "this morning", "this afternoon", "this evening", "last week", "this week"
)  # fmt: skip
_DAY_OF_MONTH = re.compile(r"\d\d?(?:st|nd|rd|th)?")
_NUMERIC_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+")
_HUNDREDS = re.compile(r"[\d,]{3,}")
_SINGLE_EVENTS = lexicon.FORCES | lexicon.INCIDENTS
_AMOUNTS = lexicon.AMOUNTS - {"least"}
_NAMED_DAYS = ("good", "black", "easter", "palm", "ash", "super", "cyber", "bloody")
_DATED_DIRECTLY = lexicon.SPEECH | lexicon.HAPPENINGS | lexicon.RULINGS | lexicon.MEETING
_ONE_OFF = lexicon.ACTIONS | lexicon.IMPACTS | lexicon.RULINGS | lexicon.SPEECH
_COMPARATIVES = ("JJR", "JJS", "RBR", "RBS")


def bare_dates(tree: Tree) -> Iterator[Proposal]:
    """Days such as "yesterday", "earlier today", "on Monday evening" and "on March 23"."""
    for word in tree.words:
        if word.low not in _DAY_WORDS or not (reason := _kind(tree, word)):
            continue
        extent = _extent(tree, word)
        tops = [w for w in tree.words[extent.start : extent.stop] if w.head.i not in extent]
        verb = _dated(tops[0]) if tops else word
        if (
            all(_dated(w) is verb and w.dep in ("npadvmod", "prep", "advmod") for w in tops)
            and _is_bare(tree, extent)
            and not _may_be_object(tree, verb, extent)
            and _only_dates(tree, verb, extent)
        ):
            leads = extent.start == opening(tree) and tree.low(extent.stop) == ","
            routine = reason == "relative date" and word.low != "week"
            yield Proposal(extent.start, extent.stop + leads, reason, host=verb, routine=routine)


def _kind(tree: Tree, word: Word) -> str | None:
    if word.low in lexicon.WEEKDAYS:
        return "weekday"
    if word.low in lexicon.MONTHS:  # a year shows that the event is no news, so it stays
        dated = tree.low(word.i - 1) == "on" and _DAY_OF_MONTH.fullmatch(tree.low(word.i + 1))
        year = tree.low(word.i + 2).isdigit() or tree.low(word.i + 3).isdigit()
        return "date" if dated and not year else None
    pair = f"{tree.low(word.i - 1)} {word.low}"
    named = not word.text.islower() and word.i != opening(tree)  # "USA Today"
    relative = word.low in ("today", "yesterday") or pair in _RELATIVE_PAIRS
    return "relative date" if relative and not named else None


def doubled_weekdays(tree: Tree) -> Iterator[Proposal]:
    """The "Sunday," of "on Sunday, January 16"."""
    for word in tree.words:
        if word.low in lexicon.WEEKDAYS and tree.low(word.i - 1) == "on":
            month = word.i + 1 + (tree.low(word.i + 1) == ",")
            if tree.low(month) in lexicon.MONTHS and _DAY_OF_MONTH.fullmatch(tree.low(month + 1)):
                yield Proposal(word.i, month, "weekday", formula=True)


def _dated(day: Word) -> Word:
    """The verb that the day dates, even if it hangs from "at a hearing"."""
    head = day.head
    if head.dep == "pobj" and head.low in lexicon.INCIDENTS and head.i < day.i:
        return head.clause
    return head


def _extent(tree: Tree, day: Word) -> range:
    start = day.i - (day.low in lexicon.DAY_PARTS or day.low == "week")
    stop = day.i + 1 + (tree.low(day.i + 1) in lexicon.DAY_PARTS or day.low in lexicon.MONTHS)
    start -= tree.low(start - 1) == "on"
    start -= tree.low(start - 1) in ("early", "earlier", "late")
    return range(start, stop)


def _is_bare(tree: Tree, extent: range) -> bool:
    """Whether the day is no part of a longer phrase: "until today", "Monday, June 3"."""
    before, after = extent.start - 1, extent.stop
    leaning = tree.tag(before) in ("IN", "TO", "DT", "JJ", "CC", "HYPH", "PRP$", "POS", "RB")
    if leaning and before >= opening(tree) and tree.low(before) != "also":
        return tree.words[before].dep == "oprd"  # "found guilty Monday"
    if tree.low(before) in _NAMED_DAYS:
        return False
    if tree.low(after) == "," and tree.low(after + 2) in ("day", "eve", "anniversary"):
        return False
    after += tree.low(after) == ","
    if _NUMERIC_DATE.match(tree.text, tree.words[min(after, len(tree.words) - 1)].start):
        return False
    if tree.tag(after) in ("POS", "HYPH", "-LRB-") or tree.low(after) in ("when", "of"):
        return False
    return lexicon.MONTHS.isdisjoint((tree.low(after), tree.low(after + 1)))


def _may_be_object(tree: Tree, verb: Word, extent: range) -> bool:
    """Whether a day with no "on" may complete the verb: "chose Monday", "dated the letter Monday".

    It only gives the time after a verb that is known to need no day.
    """
    if extent.start < verb.i or tree.low(extent.start) == "on":
        return False
    if extent.start != verb.i + 1 or verb.under("auxpass"):
        return verb.low not in _DATED_DIRECTLY and verb.low not in _ONE_OFF
    return verb.low not in _DATED_DIRECTLY and not verb.under("ccomp", "xcomp")


def _only_dates(tree: Tree, verb: Word, extent: range) -> bool:
    """Whether the clause tells of a single past event, and nothing else leans on the day."""
    moves = verb.low in lexicon.MOVEMENTS and not verb.under("dobj")
    others = [word for word in tree.words if word.i not in extent]
    if not verb.is_past or verb.low in lexicon.STATES or moves:
        return False
    if verb.low in lexicon.SPEECH and verb.under("ccomp"):
        return not any(_leans_on_day(tree, word) for word in others)
    if len(others) < 6 and not any(word.i > verb.i and word.dep != "punct" for word in others):
        return False  # "The minister resigned" is all that would be left
    for word in others:
        if word.low in _ANCHORS or _is_calendar_date(tree, word) or _leans_on_day(tree, word):
            return False
        if word.low in ("but", "yet", "instead") and word.i >= opening(tree) and word.head is verb:
            return False
    own = [word for word in verb.own_words() if word.i not in extent]
    if any(word.tag in _COMPARATIVES and word.low not in ("least", "more") for word in own):
        return False
    if any(word.low in _AMOUNTS and tree.tag(word.i + 1) != "HYPH" for word in own):
        return _is_one_event(own)
    counts = [word for word in own if _counts(tree, word)]
    if verb.low not in lexicon.TALLIES:
        counts = [
            word
            for word in counts
            if word.head.dep == "dobj"
            and (verb.low not in _ONE_OFF or _HUNDREDS.fullmatch(word.text))
        ]
    return not counts or _is_one_event(own)


def _is_calendar_date(tree: Tree, word: Word) -> bool:
    return word.low in lexicon.MONTHS and tree.low(word.i - 1) == "on"


def _is_one_event(words: list[Word]) -> bool:
    """Whether the figures belong to a crash or a storm, rather than to the day."""
    return any(
        word.tag == "NN"
        and word.low in _SINGLE_EVENTS
        and (word.dep == "nsubj" or any(child.low in ("a", "an") for child in word.children))
        for word in words
    )


def _leans_on_day(tree: Tree, word: Word) -> bool:
    """Whether this word gives a time that is reckoned from the day, or set against it."""
    if word.low in lexicon.RELATIVE_TIMES:
        placed = tree.tag(word.i + 1) == "HYPH" or tree.low(word.i + 1) in ("after", "of")
        return not placed and not word.is_name and not word.low.endswith("days")
    return word.low in lexicon.RELATIVE_DAYS


def _counts(tree: Tree, word: Word) -> bool:
    """Whether this is a figure that might be the day's own."""
    named = word.dep == "appos" or tree.tag(word.i + 1) == "HYPH" or word.head.is_name
    return word.tag == "CD" and not named
