"""Where one sentence of a paragraph ends and the next begins.

In doubt it does not cut: two sentences taken for one still say what the source said, and half
a sentence may not.
"""

import re
from collections.abc import Iterator

from casum.document import Span
from casum.languages.english.words import (
    MONTH_ABBREVIATIONS,
    REPORTING,
    SAID,
    WEEKDAY_NAMES,
    verbs,
    word_set,
)
from casum.languages.punctuation import BARE_NOTE, NOTE_MARK, bounded

_NEVER_LAST = word_set("mr mrs ms messrs mme mlle e.g i.e eg ie cf viz vs v")
# Abbreviations only when capitalised: several are words too.
_TITLES = word_set(
    """dr drs prof profs gov govs sen sens rep reps gen lt lieut col sgt capt cpt cmdr cdr adm maj
    sgts brig dir mgr exec cpl pvt pfc spc det insp supt const rev revd fr msgr hon rt pres amb atty
    asst assoc dep sec secy treas comm commr cllr ald st sts ste mt ft pt wm chas thos geo"""
)
SHORT_WEEKDAYS = {name[:3] for name in WEEKDAY_NAMES} | {"tues", "thur", "thurs"}
_NAME_PARTS = (MONTH_ABBREVIATIONS | SHORT_WEEKDAYS) - {"sun"} | word_set(
    """inc corp co cos ltd plc bros jr sr esq dept depts univ inst assn natl intl govt mfg ave blvd
    rd sq hwy ln hosp div dist admin acad soc ala ariz ark calif colo conn del fla ga ill ind kan
    kans ky la md mass mich minn miss mo mont neb nev okla ore pa tenn tex va vt wash wis wyo ont
    que"""
)
# Abbreviations only before a number.
_COUNTERS = word_set(
    """no nos p pp para paras fig figs vol vols ch chap sec sect art arts eq eqs ref refs tab est ca
    c ext tel rm apt ste op ver rev ed app sch reg pt pg ln max min ex rs"""
)
_SHORTENINGS = word_set(
    """etc al approx deg appt avg dept govt misc incl excl esp est orig resp viz ibid cit ed eds min
    mins max sec secs hr hrs yr yrs mo mos wk wks oz lb lbs ft sq cu gal qt pt tsp tbsp mi temp pkg
    qty amt inc corp co ltd sp spp var assoc asst prof dr mt"""
)
_ALSO_WORDS = word_set("ed est max min sec temp gal co al mo var cit")
_LEAD_INS = word_set("al approx deg esp incl excl")
_SUBJECTS = word_set(
    """the it he she they we i this these those there his her their our my however"""
)
_OPENERS = _SUBJECTS | word_set(
    """a an you that its your but and or so yet in on at by for from with without as if when while
    after before since until although though because despite during under about according meanwhile
    also then now still instead some many most more much all both each every few several other
    others another such no not none nobody nothing neither one two three four five what who why how
    where which here today yesterday last later earlier only even once is are was were do does did
    please to of over among between just half anyone everyone mr mrs ms dr"""
)
# Words that follow "U.S." or "9 a.m." within a sentence.
_CARRIES_ON = frozenset(WEEKDAY_NAMES) | word_set(
    """congress marines marshals forces rangers seals airways airlines states islands olympics
    championships nationals games masters news customs census virgin ambassadors senators
    representatives attorneys courts holdings systems works eastern central pacific mountain
    greenwich christmas"""
)
_ADDRESS_ENDINGS = word_set("com net org gov edu js pdf txt exe")
_STOP = re.compile(
    r"[.?!…](?<![.?!…]{2})(?<![.?!…] \.(?!\w))(?:[.?!…]| \.(?!\w))*+"
    rf"(?P<close>(?:[\"”’'»›)\]]|{NOTE_MARK}| [\"”»](?!\S)"
    rf"|{BARE_NOTE}(?=\s[\"“]?[A-Z])"
    r"| ?[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff])*+)"
    r"(?:(?P<gap>\s++)(?=\S)|(?=[“(]?[A-Z](?:[a-z]|['’ ][a-z])))"
)
# Most stops follow a longish word in lower case, and need no more thought.
_PLAIN_END = re.compile(r"(?<=[a-z]{5})(?<!approx)(?<![A-Z][a-z]{5})\. [\"“]?[A-Z]")
# The next word, any signs attached to it, and the word after that.
_NEXT = re.compile(r"[\"“‘'«‹(\[`]{0,3}([^\W_]*)(\S{0,30})\s{0,9}(\S{0,30})")
_LAST_WORD = re.compile(r"[^\W_]+(?:[.'’][^\W_]+)*\Z")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]{1,2}|\d+[ap]\.m")
# Who asked or exclaimed, as in '"Who pays?" Mr. Pike asked.'
_SPEECH_VERBS = REPORTING | verbs("ask shout yell cry reply exclaim demand wonder tweet scream")
_FINITE = sorted(verb for verb in _SPEECH_VERBS if verb.endswith(("ed", "s", "id", "ote", "old")))
_SPEAKER = re.compile(
    rf"(?:[A-Z][\w.'’-]{{0,20}}\s){{1,4}}(?:{'|'.join(_FINITE)})\b"
    r"(?!,?:?\s(?:that|he|she|it|they|the|[\"“]))"
)
_FRONTED = re.compile(r"(?i:at|by|on|in|from|until|after|before|around|shortly|just|about)\s")
_TIME_GOES_ON = re.compile(
    rf"\S+\s+(?:time\b|Standard|Summer|\d)|(?:{'|'.join(sorted(SHORT_WEEKDAYS)).title()})\b"
)
# A letter after one of these is a label, not someone's initial.
_LETTERED = re.compile(
    r"\b(?i:vitamin|hepatitis|plan|type|group|class|category|grade|block|gate|terminal|zone|phase"
    r"|option|series|model|appendix|annex|exhibit|schedule|section|war) [A-Z]\Z"
)
_VERBS = SAID | word_set("is was has had will would are were have")
_VERB = re.compile(rf"(?:{'|'.join(sorted(_VERBS))}|[a-z]{{3,}}ed)\b")


def sentence_spans(text: str, start: int, end: int) -> Iterator[Span]:
    """The sentences of the paragraph text[start:end], which has no outer whitespace."""
    for stop in _STOP.finditer(text, start, end):
        if _ends_sentence(text, start, stop, end):
            yield from bounded(text, start, stop.end("close"))
            start = stop.end()
    yield from bounded(text, start, end)


def _ends_sentence(text: str, start: int, stop: re.Match[str], end: int) -> bool:
    """Whether `stop` ends the sentence that began at `start`."""
    if _PLAIN_END.match(text, stop.start(), end):
        return True
    marks = text[stop.start() : stop.start("close")]
    before = text[max(start, stop.start() - 40) : stop.start()]
    token = before.rsplit(None, 1)[-1] if before[-1:].strip() else ""
    word = found[0] if (found := _LAST_WORD.search(token)) else ""
    ahead = _NEXT.match(text, stop.end(), end)
    assert ahead  # every part of the pattern is optional
    following, attached, _ = ahead.groups()
    if not before or (not following and attached.startswith(tuple(",;:)-–—."))):
        return False
    if not stop["gap"] and (not (token or stop["close"]) or _is_address(token, ahead)):
        return False
    if following[:1].islower() and following.islower():
        return _ends_before_lower_case(word, marks, stop["close"], following, text[start])
    if "?" in marks or "!" in marks:
        if stop["close"]:
            return not _SPEAKER.match(text, stop.end(), end) and not _is_aside(before, stop)
        return word not in ("Yahoo", "Jeopardy", "E") or following.lower() in _OPENERS
    if marks != ".":  # an ellipsis
        return (following.lower() in _OPENERS and following != "I") or len(marks) == 2
    if stop["close"][:1].isdigit():  # "Fig.3 Shows" has no note
        return word.lower() not in _COUNTERS and not _is_abbreviation(word)
    if stop["close"].strip(")]"):
        return True
    if len(word) == 1 and ahead[3].islower() and _is_label(before, following, attached):
        return True
    return _ends_at_full_stop(word, ahead, text[start : min(stop.start(), start + 80)])


def _is_address(token: str, ahead: re.Match[str]) -> bool:
    """Whether a full stop with no space after it is part of an address or a name in code."""
    if ahead[1].lower() in _ADDRESS_ENDINGS:
        return True
    return bool(re.search(r"[@/\\_]|www", token) or re.match(r"[@/(_]|\.[a-z]", ahead[2]))


def _is_label(before: str, following: str, attached: str) -> bool:
    """Whether it is like "Plan B. Workers", and not "the group J. Cole leads"."""
    plural = following.istitle() and following.endswith("s") and not attached
    return plural and bool(_LETTERED.search(before))


def _is_aside(before: str, stop: re.Match[str]) -> bool:
    """Whether this closes a remark such as "(really!)" inside a sentence."""
    return stop["close"] == ")" and bool(re.search(r"[\w,] \([^()]*\Z", before))


def _ends_before_lower_case(word: str, marks: str, close: str, following: str, first: str) -> bool:
    """People who type in a hurry start sentences in lower case."""
    if close or ".." in marks or "…" in marks or " " in marks:
        return False
    if marks == "." and _is_abbreviation(word):
        return False
    if following in _SUBJECTS or (first.islower() and not word[:1].isupper()):
        return True
    return len(word) > 5 if marks == "." else following in _OPENERS and word.islower()


def _is_abbreviation(word: str) -> bool:
    lower = word.lower()
    if lower in _NEVER_LAST or lower in _SHORTENINGS or _DOTTED.fullmatch(lower):
        return True
    if word[:1].isupper():
        return len(word) == 1 or lower in _TITLES or lower in _NAME_PARTS or _lacks_vowels(word)
    return (len(word) == 1 and word.isalpha()) or _lacks_vowels(word)


def _lacks_vowels(word: str) -> bool:
    return (
        word.isascii() and word.isalpha() and word[1:].islower() and not {*word} & {*"aeiouyAEIOUY"}
    )


def _ends_at_full_stop(word: str, ahead: re.Match[str], opening: str) -> bool:
    """The case of a single full stop before a capital, a number or a sign."""
    following, lower = ahead[1], word.lower()
    if word == opening and (word.isdigit() or len(word) == 1):
        return False  # the number of a list item
    if not following[:1].isalpha():
        return not (lower in _COUNTERS or _is_abbreviation(word)) or lower == "etc"
    if not _is_abbreviation(word) or (word.islower() and lower in _ALSO_WORDS - {"al"}):
        return True
    if (lower in _NEVER_LAST and word != "V") or ahead[0].startswith("("):
        return lower == "etc"
    if _FRONTED.match(opening) and len(opening.split()) <= 5:
        return False  # "At 9 a.m. The Times called" has no verb yet
    return _ends_at_abbreviation(word, ahead, opening)


def _ends_at_abbreviation(word: str, ahead: re.Match[str], opening: str) -> bool:
    """Whether its stop ends the sentence too, as in "the U.S. The rest" but not "the U.S. Mint"."""
    following, attached, then = ahead.groups()
    lower, next_lower = word.lower(), following.lower()
    if next_lower in _OPENERS and not attached.startswith("-") and not _is_initial(ahead):
        if lower in _TITLES and attached == ".":
            return False  # "Rev. Dr. Quill"
        return next_lower in _SUBJECTS or not (following.isupper() and then.isupper())
    if next_lower in _CARRIES_ON or following.isupper() or len(opening.split()) < 4:
        return False
    if lower in _TITLES or len(word) == 1 or (word.islower() and lower in _LEAD_INS):
        return False
    if lower == "etc" or lower.endswith(("a.m", "p.m")):
        return not _TIME_GOES_ON.match(ahead[0])
    qualifies = lower.startswith(("u.", "e.u", "d.c", "n.y", "l.a"))  # "the U.S. Mint said"
    plural = following.endswith("s") and not attached and then.islower()
    return (plural and not word.islower()) or (
        not qualifies and not attached and bool(_VERB.match(then))
    )


def _is_initial(ahead: re.Match[str]) -> bool:
    return len(ahead[1]) == 1 and ahead[2].startswith(".")
