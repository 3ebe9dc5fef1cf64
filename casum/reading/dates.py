"""Dates as people and programs write them. One that can be read two ways is never guessed."""

import datetime
import re
from collections.abc import Iterable

from casum.languages.english.boundaries import SHORT_WEEKDAYS
from casum.languages.english.words import MONTH_ABBREVIATIONS, MONTH_NAMES, WEEKDAY_NAMES

_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTH_NAMES, 1)}
_MONTH = rf"(?:{'|'.join([*MONTH_NAMES, *sorted(MONTH_ABBREVIATIONS, reverse=True)])})\.?"
_YEAR = r"(?:1[6-9]|20)\d\d"
_ORDINAL = r"(?:st|nd|rd|th)?"
WEEKDAY = rf"(?:{'|'.join(sorted({*WEEKDAY_NAMES, *SHORT_WEEKDAYS}))})\b\.?"

DATE = re.compile(
    rf"""(?<![^\W_]) (?:
      (?P<y1>{_YEAR}) [-/._] (?P<m1>\d\d?) [-/._] (?P<d1>\d\d?)
    | (?P<m2>{_MONTH}) [\s_-]{{0,3}} (?P<d2>\d\d?){_ORDINAL}
      (?: \s\d\d:\d\d:\d\d (?:\s[-+]\d{{4}}|\s[a-z]{{3,4}})? )? [,\s_-]{{1,4}} (?P<y2>{_YEAR})
    | (?P<d3>\d\d?){_ORDINAL} [\s._-]{{0,3}} (?:of\s)? (?P<m3>{_MONTH})
      (?: [,\s_-]{{0,4}} (?P<y3>{_YEAR}) | -(?P<short>\d\d) )
    | (?P<first>\d\d?) (?P<mark>[-/.]) (?P<second>\d\d?) (?P=mark) (?P<y4>{_YEAR}|(?<=/)\d\d)
    ) (?!\d)""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_COMPACT = re.compile(r"(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?:\d{4}|\d{6})?(?!\d)")


def find_date(text: str, day_first: bool | None = None) -> str | None:
    """The first date in `text` as YYYY-MM-DD, or None if it has none that is beyond doubt."""
    readings = _readings(text)
    if len(readings) == 2 and day_first is not None:
        return readings[0 if day_first else 1]
    return readings[0] if len(readings) == 1 else None


def find_stamp(text: str, day_first: bool | None = None) -> str | None:
    """The date in a file name or a field, where 20240305 is a date too."""
    compact = _COMPACT.search(text)
    return find_date(text, day_first) or (compact and iso_date(*compact.groups())) or None


def doubt_about(text: str) -> str | None:
    """What to tell the user if the first date in `text` can be read two ways."""
    if len(readings := _readings(text)) < 2 or not (found := DATE.search(text)):
        return None
    return f"{found[0]} could be {' or '.join(readings)}. Write dates as YYYY-MM-DD."


def puts_day_first(texts: Iterable[str]) -> bool | None:
    """Which way round a column writes its dates, if some of them show it and they agree."""
    dates = [found for text in texts if (found := DATE.search(text)) and found["first"]]
    day_first = any(int(found["first"]) > 12 for found in dates)
    month_first = any(int(found["second"]) > 12 for found in dates)
    return day_first if day_first != month_first else None


def iso_date(year: str, month: str, day: str) -> str | None:
    """None if there is no such day. Two-digit years run from 1969 to 2068, as in POSIX."""
    century = 0 if len(year) > 2 else 1900 if int(year) > 68 else 2000
    number = int(month) if month.isdigit() else _MONTH_NUMBERS[month[:3].lower()]
    try:
        return datetime.date(century + int(year), number, int(day)).isoformat()
    except ValueError:
        return None


def _readings(text: str) -> list[str]:
    """Each day that the first date could be, day-first before month-first."""
    if not (found := DATE.search(text)):
        return []
    if found["first"]:
        days = [iso_date(*found.group("y4", "second", "first"))]
        if found["mark"] != "." or not days[0]:  # those who write dots put the day first
            days.append(iso_date(*found.group("y4", "first", "second")))
    else:
        year = found["y1"] or found["y2"] or found["y3"] or found["short"]
        month = found["m1"] or found["m2"] or found["m3"]
        days = [iso_date(year, month, found["d1"] or found["d2"] or found["d3"])]
    return [day for day in dict.fromkeys(days) if day]
