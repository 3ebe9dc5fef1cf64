"""The figures that an English sentence gives as current, read from the words around them.

There is no parse, since every sentence of a topic may have to be read.
"""

import dataclasses
import functools
import itertools
import re
from collections.abc import Sequence

from casum.languages.english.stems import WORD, stem_words
from casum.languages.english.words import (
    MONTH_ABBREVIATIONS,
    MONTH_NAMES,
    SAID,
    WEEKDAYS,
    nouns,
    verbs,
    word_set,
)
from casum.languages.quantity import SCALE, Quantity, Revision

_SMALL = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|"
    "sixteen|seventeen|eighteen|nineteen"
)
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split("|"), 1)} | {
    word: 10 * value for value, word in enumerate(_TENS.split("|"), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SCALES |= {"trillion": 1e12, "k": 1e3, "m": 1e6, "bn": 1e9}
_DIGITS = r"(?:\d{1,3}[-‑ ])?\d/\d\b|\d{1,3}(?:,\d{3}){1,4}|\d{1,12}(?:\.\d+)?"
_NUMBER = re.compile(
    rf"(?<![\w.,:/])(?<!\d-)(?P<currency>(?:US)?[$£€¥])?(?:(?<!from )(?:{_DIGITS}) to (?=\d))?"
    rf"(?P<digits>{_DIGITS}|(?:{_TENS})(?:-(?:{_SMALL}))?|{_SMALL})"
    r"(?P<scales>(?: (?:dozen|hundred|thousand|[a-z]{1,2}illion))*+(?(currency)(?:k|m|bn)?))"
    r"(?![\w/]|-\d|-year-old|['′″]|[.,:]\d)(?P<percent>%| per ?cent(?:age points?)?)?",
    re.IGNORECASE | re.ASCII,
)
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_CLAUSE_END = re.compile(
    rf"[;:()—]|,\s|\b(?:after|while|but|because|although|when|and|{'|'.join(sorted(SAID))})\b",
    re.IGNORECASE,
)

# "12 people, most of them children, were"
_ASIDE = re.compile(r"\A( \w+), [^,]+,(?= w[ae])")

_CALENDAR = frozenset({*MONTH_NAMES, *MONTH_ABBREVIATIONS})
_CLOCK = word_set("a.m. p.m. am pm o'clock gmt utc local")
_UNITS = nouns(
    "year month week day hour minute second mile yard kilometre kilometer metre meter km degree "
    "time inch cent euro dollar pound"
) | word_set("feet foot mph")
_ROUGHLY = word_set("about around over nearly almost some roughly approximately estimated than")
_HEDGES = _ROUGHLY | word_set("least more as many much only just exactly all well an")
_AUXILIARIES = word_set("is are was were has have had will remain remains")
_ANYONE = word_set("people person persons others crowd")
# They say that a figure is given, and nothing of what it counts.
_EMPTY = (
    verbs("confirm report believe presume fear know remain stand reach leave put continue list")
    | verbs("pass top")
    | nouns("number total figure tally count")
    | _ROUGHLY
    | WEEKDAYS
    | _CALENDAR
)
_DEATHS = verbs("kill die drown perish") | nouns("death fatality toll") | {"dead", "lives"}
_MOVES: dict[Revision, frozenset[str]] = {
    "down": verbs("fall drop lower reduce cut downgrade") | {"down"},
    "up": verbs("rise climb jump grow increase soar double raise upgrade bring push"),
    "corrected": verbs("revise correct update"),
}
_MOVING = frozenset().union(*_MOVES.values())
_NO_SUBJECT = _EMPTY | _MOVING
_RESTATING = word_set("now total final latest altogether") | _MOVES["corrected"]
_PARTS = word_set("including among another additional further between")
_SUPPOSED = word_set("could may might would if likely")
_OTHER_TIMES = word_set("ago previously initially originally annually each every")


def find_quantities(text: str) -> list[Quantity]:
    """Parts ("including two children"), guesses and former figures ("from 12") are left out."""
    text = text[:1000]
    found = [each for number in _NUMBER.finditer(text) if (each := _read(text, number))]
    # In "45 were reported dead, a figure since revised to 12", 12 takes the place of 45.
    for old, new in itertools.pairwise(found[:]):
        if new.revision == "corrected" and not new.measure and new.unit == old.unit:
            found[found.index(new)] = dataclasses.replace(
                new, noun=old.noun, predicate=old.predicate, measure=old.measure
            )
            found.remove(old)
    return found


def _read(text: str, number: re.Match[str]) -> Quantity | None:
    start, end = number.span()
    earlier = WORD.findall(text, 0, start)
    before = WORD.findall(_CLAUSE_END.split(text[:start])[-1])
    after = WORD.findall(_CLAUSE_END.split(_ASIDE.sub(r"\1", text[end:]))[0])
    lead, hedges = _without_hedges(_lower(before))
    if _is_label(number, before, _lower(after)):
        return None
    if not _is_current(_lower(earlier), lead, _lower(after)):
        return None
    unit, after = _unit(number, after)
    noun, predicate = _roles(before, lead, after, earlier)
    revision = _revision(lead, _lower([*earlier[:2], *before, *after]))
    if not (unit or noun or predicate or revision):
        return None
    words = set(_lower([*noun, *predicate, *after[:1]]))
    is_floor = "bodies" in words
    counts_deaths = is_floor or words & _DEATHS or {"claimed", "victims"} <= words
    return Quantity(
        span=(start, end),
        value=_value(number),
        unit=unit,
        noun=tuple(word for word in noun if word.lower() not in _DEATHS | {"victims"}),
        predicate=predicate,
        before=_content(before),
        after=_content(after),
        measure="deaths" if counts_deaths and not unit else None,
        years=_years([*earlier, *after]),
        indefinite=_lower(earlier[:1]) in (["a"], ["an"]) and len(earlier) > 1 + len(hedges),
        is_change=lead[-1:] == ["by"] or (unit == "%" and bool(_MOVING.intersection(lead[-1:]))),
        is_rough=not _ROUGHLY.isdisjoint(hedges),
        is_floor=is_floor,
        revision=revision,
    )


def _without_hedges(words: list[str]) -> tuple[list[str], list[str]]:
    """The words before a number less their closing "more than" or "at least", and those."""
    count = sum(1 for _ in itertools.takewhile(_HEDGES.__contains__, reversed(words)))
    keep = len(words) - count - (words[-count - 1 :][:2] == ["at", "least"])
    return words[:keep], words[keep:]


def _unit(number: re.Match[str], after: list[str]) -> tuple[str, list[str]]:
    """Its unit, and the words after that."""
    if number["currency"] or number["percent"]:
        return (number["currency"] or "%")[-1], after
    if after and after[0].lower() in _UNITS:
        return after[0].lower().removesuffix("s"), after[1:]
    return SCALE * ("." in number["digits"] and not number["scales"]), after


def _is_label(number: re.Match[str], before: list[str], after: list[str]) -> bool:
    """A date, a time, an age or a name, as in "March 3", "Ann Lee, 34," and "Flight 447"."""
    if number["currency"] or number["percent"]:
        return False
    previous, following = (before or [""])[-1], (after or [""])[0]
    if _YEAR.fullmatch(number[0]) or number[0].lower() == "one" or not (before or after):
        return True
    if following in _CLOCK or not _CALENDAR.isdisjoint({previous.lower(), following} - {"may"}):
        return True
    is_noun = _is_content(previous) and not _is_verb(previous)
    named = previous.istitle() and (len(before) > 1 or previous == "May")
    return is_noun and number[0].isdigit() and (named or not _is_content(following))


def _is_current(earlier: list[str], lead: list[str], rest: list[str]) -> bool:
    if lead[-1:] == ["from"] or "not" in lead[-2:]:
        return False
    # "Two of the nuns" are a part. "24 of the 50 on board" are all that there is to count.
    some_of = rest[:1] == ["of"] and not any(word[0].isdigit() for word in rest[1:3])
    if some_of or rest[:1] == ["more"] or not _PARTS.isdisjoint(lead[:1] + lead[-1:]):
        return False
    if earlier[:1] == ["last"] or rest[1:3] == ["a", "year"]:
        return False
    return _SUPPOSED.isdisjoint(lead[-4:]) and (
        _OTHER_TIMES.isdisjoint(earlier + rest) or not _MOVES["corrected"].isdisjoint(lead)
    )


def _roles(
    before: list[str], lead: list[str], after: list[str], earlier: list[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words for what is counted, and for what is said of it."""
    counted = list(itertools.takewhile(lambda w: _is_content(w) and not _is_verb(w), after[:3]))
    noun = tuple(word for word in _content(counted) if word.lower() not in _ANYONE)[:2]
    telling, rest = _content(before), after[len(counted) :]
    if telling and lead[-1:] == [telling[-1].lower()] and _is_verb(telling[-1]):
        return noun, telling[-1:]  # "killed 12"
    # "12 people died", "12 on board are still missing"
    verb = next((at for at, word in enumerate(rest[:5]) if word.lower() in _AUXILIARIES), None)
    if rest and _is_verb(rest[0]) and (counted or not rest[0].endswith("ing")):
        verb = 0
    if verb is not None and (said := _content(rest[verb:])[:1]):
        return noun, said
    if noun or lead[-1:] == ["of"]:
        return noun, telling[-1:]  # "the bodies of 19"
    subject = telling or _content(earlier)
    return noun, subject[:2] + subject[2:][-1:]  # "the death toll from the blast rose to 31"


def _revision(lead: list[str], clause: list[str]) -> Revision | None:
    if lead[-1:] in (["to"], ["past"], ["above"]):
        for word, (direction, moves) in itertools.product(reversed(lead), _MOVES.items()):
            if word in moves:
                return direction
    return None if _RESTATING.isdisjoint(clause) else "restated"


def _years(words: list[str]) -> frozenset[str]:
    """Those that date the figure. "The worst since 1976" does not, unless it goes on "when"."""
    dating = (
        word for before, word in itertools.pairwise(words) if before != "since" or "when" in words
    )
    return frozenset(filter(_YEAR.fullmatch, dating))


def _value(number: re.Match[str]) -> float:
    digits = number["digits"].lower().replace(",", "").replace("‑", "-").replace(" ", "-")
    value = 0.0
    for part in digits.split("-"):
        top, _, bottom = part.partition("/")
        value += _VALUES.get(part) or float(top) / (int(bottom or 1) or 1)
    for scale in number["scales"].lower().split():
        value *= _SCALES.get(scale, 1)
    return value


def _is_verb(word: str) -> bool:
    return word.lower().endswith(("ed", "ing")) or word.lower() in ("dead", "hurt", "kills", "cost")


@functools.lru_cache(20_000)
def _is_content(word: str) -> bool:
    return word[:1].isalpha() and not stem_words([word])[0][1]


def _content(words: Sequence[str]) -> tuple[str, ...]:
    """The words that could say what a figure is for."""
    telling = ((word, word.lower().replace("’", "'").removesuffix("'s")) for word in words)
    return tuple(word for word, plain in telling if _is_content(word) and plain not in _NO_SUBJECT)


def _lower(words: Sequence[str]) -> list[str]:
    return [word.lower() for word in words]
