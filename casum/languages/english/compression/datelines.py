"""The place, date and agency that open a wire story."""

import re

from casum.languages.english.compression import lexicon
from casum.languages.wording import Cut

_MONTH = "|".join(sorted({month[:3].title() for month in lexicon.MONTHS}))
_DAY = rf"(?i:{_MONTH})[a-zA-Z]*\.?"
_TIME = r"\d\d?:\d\d(?: ?(?i:[ap]\.?m\.?))?(?: [A-Z]{1,3}T| UTC)?"
_DATE = rf"(?:{_DAY} \d\d?|\d\d? {_DAY})(?:,? \d{{4}}(?:,? {_TIME})?)?"
_CAPITAL = r"[A-ZÀ-Þ][\w.'’]*"
_NAME = rf"{_CAPITAL}(?:(?:[ /-]|[ -](?:de|del|la|au|am|on|upon|of|es)[ -]){_CAPITAL}){{0,3}}"
_DATELINE = re.compile(
    rf"(?:(?P<place>{_NAME})(?P<region>, {_NAME}){{0,2}}?(?P<date>,? {_DATE})?,? ?)?"
    r"(?:(?P<agency>(?:--)?\((?:[A-Z][\w.&/ -]{1,30}|dpa)\)|/[A-Z][\w -]{1,30}/) ?)?"
    r"(?P<mark>--+|[—–―:]|(?<=[ )])[-_](?= )|(?<=\) )-?|(?<=[A-Z]{4})-(?=(?:The|An?) )) ?"
    r"""(?=["“‘'`]*[A-Z0-9$£€])"""
)
# With no dash, any other name in brackets may be a ticker or a party: "Apple (AAPL) Chief ...".
_AGENCY = re.compile(r"\((?:AP|AFP|UPI|CNN\w*|Reuters|Bloomberg|Xinhua|[\w ]+ (?:News|Radio))\)")
_WORD = re.compile(r"[^\W\d_]+")
_LABELS = lexicon.QUALIFIERS | lexicon.LABELS | lexicon.REPORTING
_SPEAKERS = lexicon.SPEAKERS | lexicon.PEOPLE
# "KROLL: I never met him" is a transcript, and "BATTERY - It lasts all day" a review.
_NO_REPORT = re.compile(
    r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|me|us|[Yy]our?)\b|\?|^(?:It|They|This|These|Very|Too|Not|Is|Has)\b"
)


def dateline(sentence: str) -> Cut | None:
    """The dateline of `sentence`, found from its text alone."""
    match = _DATELINE.match(sentence)
    if not match or not _is_dateline(match, sentence[match.end() :]):
        return None
    return Cut(match.span(), "dateline", routine=True)


def _is_dateline(match: re.Match[str], story: str) -> bool:
    place = match["place"] or ""
    if len(story.split()) < 3:
        return False
    if not match["mark"]:
        if _AGENCY.fullmatch(match["agency"] or ""):
            return True
        return bool(match["date"]) or (bool(match["region"]) and place.isupper())
    # In "Kroll (Labour) — a former miner — won" the dash has a partner.
    opens_aside = bool(place) and not place.isupper() and re.search(r"[—–]|--| - ", story)
    if match["agency"] and (match["date"] or match["mark"] != ":" or place.isupper()):
        return not opens_aside and lexicon.LABELS.isdisjoint(_words(match["agency"]))
    if not place or _words(place)[-1] in _LABELS:
        return False
    if match["date"]:
        return True
    if len(place) < 4 or _NO_REPORT.search(story):
        return False
    if not place.isupper():
        remark = not lexicon.JUDGEMENTS.isdisjoint(_words(place))  # "Bad News, Folks"
        return bool(match["region"]) and match["mark"] != ":" and not (opens_aside or remark)
    if match["mark"] != ":":
        return True
    # A colon may also follow a speaker.
    quoted = not story[0].isalnum()
    named = _SPEAKERS.intersection(_words(place)) - {"port"}
    return not (quoted or named or lexicon.OPINIONS.intersection(_words(story)))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())
