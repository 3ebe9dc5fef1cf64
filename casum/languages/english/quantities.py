"""The numbers in one sentence, and what each of them counts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from casum.document import Span
from casum.languages.english.stems import WORD, content_stems
from casum.languages.wording import Wording

_SMALL = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|"
    "sixteen|seventeen|eighteen|nineteen"
)
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split("|"), 1)} | {
    word: 10 * value for value, word in enumerate(_TENS.split("|"), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_NUMBER = re.compile(
    r"(?<![\w.,:/])(?:(?<!-)|(?<=magnitude-))(?P<currency>(?:US)?\$|[£€])?"
    rf"(?P<digits>\d{{1,3}}(?:,\d{{3}}){{1,4}}|\d{{1,12}}(?:\.\d+)?|(?:{_TENS})(?:-(?:{_SMALL}))?"
    rf"|{_SMALL})(?P<scales>(?: (?:{'|'.join(_SCALES)}))*)"
    r"(?![\w/]|-(?!magnitude|acre|hectare)|[.,:]\d)",
    re.IGNORECASE | re.ASCII,
)
_YEAR = r"(?:1[89]|20)\d\d"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE_OR_RANGE = re.compile(rf"(?:\b{_MONTH}\w*\.?|between \S+ (?:and|to)) $")
# Times and distances are of many things in one story, and the words around don't tell which.
_UNIT = re.compile(
    r" (?:(?:year|month|week|day|hour|minute|second|time|mile|yard|degree|(?:kilo)?met(?:re|er))s?"
    r"|[ap]\.?m|local|km|feet|foot|inches|o'clock|GMT)\b"
)
_PERCENT = re.compile(r"%| per ?cent")

_ROUGHLY = (
    r"more than|up to|about|around|over|nearly|almost|some|roughly|approximately|an estimated"
)
_HEDGE = re.compile(
    rf"\b(?:(?:well |just )?(?:{_ROUGHLY})|at least|as (?:many|much) as|only|just|exactly|all) $"
)
_IS_ROUGH = re.compile(rf"\b(?:{_ROUGHLY}) $")

ANYONE = (
    "residents|passengers|villagers|inhabitants|occupants|tenants|civilians|workers|miners|"
    "migrants|pilgrims|worshipp?ers|shoppers|suspects|protesters|demonstrators|bodies"
)
"""Words for whoever was there. Those in `_SOME` are usually a part of the toll."""
_SOME = (
    "soldiers|troops|officers|police(?:men)?|firefighters|children|women|men|students|pupils|"
    "tourists|patients|sailors|fishermen|climbers|guards|militants|rebels|fans|crew(?: members)?"
)
_WHO = rf"(?: (?:other|more))?(?: people| persons?| others| victims| (?P<group>{ANYONE}|{_SOME}))?"
_LINK = (
    r"(?: (?:on |a)board(?: the [a-z]+)?)?"
    r"(?: (?:are|is|were|was|have|has|had|been|now|still|also|so far|remain\w*|confirmed|reported|"
    r"feared|presumed|believed|known|thought|listed as|"
    r"forced|ordered|to|be|being|left|found|seriously))*"
)
_MOVED = (
    r"(?P<up>rose|ris(?:es?|en|ing)|climb\w*|jump\w*|gr[eo]w\w*|increas\w*|soar\w*|doubl\w*|"
    r"rais\w*|upgrad\w*|bring\w*|brought|push\w*|tak(?:es|ing)|took|up(?:wards?)?(?! to $))"
    r"|(?P<down>fell|fall\w*|drop\w*|lower\w*|reduc\w*|cut|downgrad\w*|down(?:wards?)?)"
    r"|(?P<corrected>revis\w*|correct\w*|updat\w*)"
)
_RESTATED = re.compile(r"\b(?:now|revised|corrected|in all|in total|a total of)\b")
_MOVE = re.compile(rf"\b(?:{_MOVED})\b")
_REACHES = (
    r"\b(?:[^;]{0,100}? (?:to|to be|at|is|was|past|above|hits?|near\w*)(?: now)?"
    # These verbs tie a figure to its toll however long the subject is.
    r"|[^;]*? (?:reach\w*|(?:sur)?pass\w*|exceed\w*|top\w*|st(?:ands|ood) at"
    r"|(?:rose|ris\w+|climb\w*|jump\w*|soar\w*) (?:to|past|above))(?: now)?| of|:) $"
)


@dataclass(frozen=True)
class _Toll:
    """A toll is one thing however it is worded."""

    after: re.Pattern[str]
    """As in "12 were killed"."""
    verb: re.Pattern[str]
    """As in "killed 12"."""
    total: re.Pattern[str]
    """As in "the toll stands at 12"."""
    words: str


def _toll(after: str, verb: str, total: str) -> _Toll:
    number = rf"(?:number|count|total) of (?:[a-z]+ ){{0,3}}(?:{after})"
    return _Toll(
        re.compile(rf"{_WHO}(?:, (?:including|most|many|among) [^,]+,)?{_LINK} (?:{after})\b"),
        re.compile(rf"\b(?:{verb}) $"),
        re.compile(rf"\b(?:{total}|{number}){_REACHES}"),
        f"{after} {total}",
    )


_TOLLS = {
    "injured": _toll(
        "injured|wounded|hurt|injuries", "injur(?:es?|ed|ing)|wound(?:s|ed|ing)", "injury toll"
    ),
    "missing": _toll("missing|unaccounted", "(?!)", "missing list"),
    "deaths": _toll(
        "dead|killed|died|drowned|deaths|fatalities|perished|lives|lost their lives|bodies",
        "kill(?:s|ed|ing)?|(?:killing|deaths|lives|bodies) of",
        "toll|death count",
    ),
    "evacuated": _toll(
        "evacuated?|evacuees|fled|flee|leave their homes",
        "evacuat(?:es?|ed|ing|ion of)",
        "evacuations",
    ),
    "arrested": _toll(
        "arrested|detained|arrests", "arrest(?:ed|ing| of)|detain(?:ed|ing)", "arrests"
    ),
}
_COUNTS_PEOPLE = re.compile(
    rf"{_WHO}(?:(?<=people)|(?(group)|(?=[.,;:]|$| (?:and|in|on|at|as|after|when|with|since|so|"
    r"across|including|but|from|by|before|during|while|over|of the \d+"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b)))"
)
_COUNTS_THINGS = re.compile(r" (?!as\b|across\b|[a-z]+days\b)[a-z]+s\b")
# "Destroyed 300 homes" and "450 houses were destroyed" are a toll too.
_BEFELL = (
    "destroy|damag|flood|burn|evacuat|displac|infect|rescu|recover|affect|clos|cancell?|recall|"
    "trapp|kill|injur|wound|hospitali[sz]"
)
_BEFELL_AFTER = re.compile(rf" ([a-z]+){_LINK} (?:({_BEFELL})ed|(homeless|without power))\b")
_BEFELL_BEFORE = re.compile(rf"\b({_BEFELL})(?:ed|ing) $")
_BEFELL_TOTAL = re.compile(rf"\bnumber of ([a-z]+) ({_BEFELL})ed{_REACHES}")
_AREA = re.compile(r"[ -](acre|hectare)s?\b")
_BURNS = re.compile(r"fire|blaze|burn|scorch|char[rs]")
_MAGNITUDE = re.compile(r"magnitude(?:-|[^;]{0,60} (?:to|of|at|was) | )$")
_DAMAGE = re.compile(r"\b(?:damage|losses)\b")

_ADDED = re.compile(r"\b(?:another|additional|further|others?|more|new)\b")
_PART_BEFORE = re.compile(r"\b(?:includ\w+|among (?:\w+ ?){1,2}|of (?:the \w+|those|them),?) $")
_PART_AFTER = re.compile(
    r" of\b(?! the \d+ \w* ?(?:on |a)board)"
    r"|.{0,40}\b(?:among|at the scene|in (?:the )?hospital|alone)\b"
)
_OTHER_TIME = re.compile(
    r"\b(?:previous\w*|earlier(?! (?:on )?\w+day)|at first|ago|separately"
    r"|(?:initial|original)(?:ly| (?:\w+ )?(?:report|toll|estimate|figure|count)s?)"
    r"|last (?:year|month)|(?:a|per|every) (?:year|day)|^last week|annually|each|unrelated"
    r"|elsewhere|(?:second|another|similar|separate(?: \w+)?) "
    r"(?:attack|incident|accident|crash|shooting|bomb(?:ing)?|blast|explosion|\w*quake|fire))\b"
)
_FORECAST = re.compile(r"\b(?:could|may|might|would|will|expected|likely)\b[^,;]{0,30}$")
_BREAK = re.compile(r";|\b(?:after|as(?! many| much)|while|but|because|although|said|says)\b")

_EVENTS = {
    "blast": "blasts?|explosions?|explod\\w+|bomb(?:s|ed|ings?)?",
    "quake": "(?:earth)?quakes?|tremors?|temblor",
    "aftershock": "aftershocks?",
    "fire": "(?:wild|bush)?fires?|blazes?|inferno",
    "crash": "crash\\w*|collision|collided|derail\\w*|pile-?up",
    "sinking": "sank|sinking|sunk|capsiz\\w+|shipwreck",
    "storm": "storms?|hurricane|typhoon|cyclone|tornado\\w*|flood\\w*",
    "slide": "(?:land|mud)slides?|avalanche",
    "shooting": "shootings?|gunm[ae]n|gunfire|opened fire",
    "raid": "raid\\w*|shoot-?out|gun ?(?:battle|fight)|operation|siege",
    "strike": "air ?strikes?|shelling",
    "unrest": "clash\\w*|riot(?:s|ing)?|protests?|unrest|looting",
    "disease": "outbreak|epidemic|cholera|virus",
    "stampede": "stampede",
    "tsunami": "tsunamis?",
    "war": "war",
}
_EVENT = re.compile(rf"\b(?:{'|'.join(f'(?P<{k}>{words})' for k, words in _EVENTS.items())})\b")
_PLACE = re.compile(r"\b(?:[Ii]n|near) (?:the |[a-z]+ern )?(?:[a-z]+ of )?((?:[A-Z][a-z]+ ?)+)")
_DATED = re.compile(rf"(?<!built in )(?<!since )\b{_YEAR}\b|(?<=since ){_YEAR}(?=,? when)")

Change = Literal["up", "down", "corrected"]


@dataclass(frozen=True)
class Scope:
    """What a toll's own clause says that it is a toll of."""

    events: frozenset[str] = frozenset()
    places: frozenset[str] = frozenset()
    years: frozenset[str] = frozenset()
    group: str | None = None


@dataclass(frozen=True)
class Count:
    """A number in a sentence, and what it counts."""

    sentence: int
    span: Span
    value: float
    about: str
    """A toll's name, or the word counted."""
    is_toll: bool
    context: frozenset[str] = frozenset()
    """For a toll, what sets it apart from the story's own; otherwise, the stems around it."""
    scope: Scope = Scope()
    is_total: bool = False
    """It is given as the whole: "the toll", "the number of injured"."""
    is_rough: bool = False
    change: Change | None = None

    def is_in(self, wording: Wording) -> bool:
        return any(start <= self.span[0] < end for start, end in wording.kept)


def find_counts(sentence: int, text: str) -> list[Count]:
    """The figures that a sentence gives as current: no parts, forecasts or former figures."""
    text = text[:1000]
    counts: list[Count] = []
    last = None
    for number in _numbers(text):
        last = count = _read(sentence, text, number, last)
        if count and _is_current(count, text, counts):
            counts.append(count)
    changed = {count.about for count in counts if count.change}
    return [count for count in counts if count.change or count.about not in changed]


def events_in(text: str) -> list[str]:
    return [str(event.lastgroup) for event in _EVENT.finditer(text.lower())]


def cue_words(about: str) -> frozenset[str]:
    """Stems of which any other report of this toll has one."""
    words = _TOLLS[about].words if about in _TOLLS else about.replace("damage", "damage losses")
    return frozenset(content_stems(words))


def _numbers(text: str) -> Iterator[re.Match[str]]:
    for number in _NUMBER.finditer(text):
        start, end = number.span()
        is_date = _DATE_OR_RANGE.search(text[max(0, start - 25) : start])
        if not (is_date or re.fullmatch(_YEAR, number[0]) or _UNIT.match(text, end)):
            yield number


def _sides(text: str, span: Span) -> tuple[str, str]:
    """The words before a number, less any "at least", and after it."""
    before = text[max(0, span[0] - 250) : span[0]].lower()
    return before[:-20] + _HEDGE.sub("", before[-20:]), text[span[1] :].lower()


def _read(sentence: int, text: str, number: re.Match[str], last: Count | None) -> Count | None:
    span = number.span()
    before, after = _sides(text, span)
    change = _change(before)
    toll, is_total = _toll_of(number, before, after)
    if not toll and change and last and last.is_toll and _COUNTS_PEOPLE.match(after):
        toll, is_total = last.about, True  # "90 were reported dead, a figure revised to 12"
    about = toll or _counted(number, text[span[1] :])
    if not about:
        return None
    is_rough = bool(_IS_ROUGH.search(text[max(0, span[0] - 20) : span[0]].lower()))
    count = Count(sentence, span, _value(number), about, bool(toll))
    count = replace(count, is_total=is_total, is_rough=is_rough, change=change)
    if toll:
        return replace(count, scope=_scope(text, count))
    around = content_stems(before[-80:])[-4:] + content_stems(after[:80])[:4]
    return replace(count, context=frozenset(s for s in around if not s[0].isdigit()) - {about})


def _value(number: re.Match[str]) -> float:
    digits = number["digits"].lower().replace(",", "")
    value = float(digits) if digits[0].isdigit() else sum(_VALUES[w] for w in digits.split("-"))
    for scale in number["scales"].lower().split():
        value *= _SCALES[scale]
    return value


def _change(before: str) -> Change | None:
    """How the figure moved, in "rose to" or "was revised down to"."""
    if not before.endswith((" to ", " past ", " above ")) or before.endswith(" close to "):
        return None
    moves = {move.lastgroup for move in _MOVE.finditer(_BREAK.split(before)[-1])}
    changes: tuple[Change, ...] = ("down", "up", "corrected")
    return next((change for change in changes if change in moves), None)


def _toll_of(number: re.Match[str], before: str, after: str) -> tuple[str | None, bool]:
    """The toll that a number gives, and whether it is called the total."""
    if _PERCENT.match(after):
        return None, False
    if number["currency"]:
        is_damage = _DAMAGE.search(f"{before[-70:]} {after[:25]}")
        return (f"damage in {number['currency'][-1]}" if is_damage else None), False
    if "." in number[0] and (_MAGNITUDE.search(before) or after[1:].startswith("magnitude")):
        return "magnitude", False
    if area := _AREA.match(after):
        return (f"{area[1]}s" if _BURNS.search(before + after) else None), False
    return _people_toll(before, after) or _other_toll(before, after)


def _people_toll(before: str, after: str) -> tuple[str, bool] | None:
    for name, toll in _TOLLS.items():
        if toll.after.match(after):
            return name, bool(
                _RESTATED.search(before) or "revising" in after or toll.total.search(before)
            )
    for name, toll in _TOLLS.items():
        if toll.verb.search(before[-20:]) and _COUNTS_PEOPLE.match(after):
            return name, False
    if _COUNTS_THINGS.match(after) and not _COUNTS_PEOPLE.match(after):
        return None
    # In "the toll rose to 31 and the number of injured to 40", the nearest total is the one.
    totals = [
        (m.start(), name) for name, toll in _TOLLS.items() if (m := toll.total.search(before))
    ]
    return (max(totals)[1], True) if totals else None


def _other_toll(before: str, after: str) -> tuple[str | None, bool]:
    total = _BEFELL_TOTAL.search(before)
    if befell := _BEFELL_AFTER.match(after) or total:
        noun, fate = befell[1], f"{befell[2]}ed" if befell[2] else befell[3]
    elif (verb := _BEFELL_BEFORE.search(before[-20:])) and (
        things := re.match(r" (people|[a-z]+s)\b", after)
    ):
        noun, fate = things[1], f"{verb[1]}ed"
    else:
        return None, False
    return f"{'homes' if noun == 'houses' else noun} {fate}", bool(total)


def _counted(number: re.Match[str], after: str) -> str | None:
    if number["currency"]:
        return number["currency"][-1]
    if _PERCENT.match(after):
        return "%"
    word = WORD.match(after, 1) if after.startswith(" ") else None
    stems = content_stems(word[0]) if word and word[0].islower() else []
    return stems[0] if stems else None


def _clause(text: str, span: Span) -> tuple[str, str]:
    """The number's own clause, before it and after it."""
    before = _BREAK.split(text[: span[0]].removesuffix("as ").removesuffix("at least "))[-1]
    return before, _BREAK.split(text[span[1] :])[0].split(", ")[0]


def _scope(text: str, count: Count) -> Scope:
    before, after = _clause(text, count.span)
    # "Killed in the raid" names its event. Failing that, the clause does, or the sentence.
    events = events_in(after)[:1] or events_in(before)
    if not events and not count.is_total:
        events = events_in(text)
    who = re.match(_WHO, after.lower())
    return Scope(
        frozenset(events),
        frozenset(content_stems(" ".join(_PLACE.findall(f"{before}, {after}")))),
        frozenset(_DATED.findall(text[: count.span[1]] + after)),
        who["group"] if who else None,
    )


def _is_current(count: Count, text: str, earlier: list[Count]) -> bool:
    before, after = _sides(text, count.span)
    if before.endswith(" from ") and (_MOVE.search(before) or earlier):
        return False
    if not count.is_toll:
        return True
    clause = " ".join(_clause(text, count.span)).lower()
    if _FORECAST.search(before) or _PART_BEFORE.search(before[-30:]):
        return False
    if count.change:
        return True
    # "12 died and another 40 were hurt" gives all the injured; "another 12 died" adds to the dead.
    is_added = _ADDED.search(" ".join(before.split()[-1:] + after.split()[:1]))
    if is_added and (count.about == "deaths" or (earlier and earlier[-1].about == count.about)):
        return False
    return not (_PART_AFTER.match(after.split(",")[0]) or _OTHER_TIME.search(clause))
