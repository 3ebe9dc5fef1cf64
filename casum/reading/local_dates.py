"""The date line at the head of a text that is not in English."""

import dataclasses
import functools
import itertools
import re
from typing import Any

from casum.document import Block, BlockKind, DateSource, Document

_LINE = re.compile(r"\S[^\n]*")
_LONGEST = 60  # characters
_MOST_WORDS = 7
_LABEL = re.compile(r"[^\d,،:]{1,30}[,،:]\s*")
"""A place or a word before the date: "Paris, le 3 mars 2024", "Stand: 3. März 2024"."""


def with_local_date(document: Document, language: str) -> Document:
    """With that date, and with all down to its line as front matter, the first line the title."""
    lines = list(itertools.islice(_LINE.finditer(document.text, 0, 1500), 4))
    for number, line in enumerate(lines[:-1]):
        if len(line[0]) <= _LONGEST and (date := _read(line[0], language)):
            head = [Block(each.span(), BlockKind.FRONT_MATTER) for each in lines[: number + 1]]
            if any(len(each[0]) > 200 for each in lines[:number]):
                return document
            start = lines[number + 1].start()
            body = [
                dataclasses.replace(block, span=(max(block.start, start), block.end))
                for block in document.blocks
                if block.end > start
            ]
            is_known = document.date_source in (DateSource.GIVEN, DateSource.FIELD)
            return dataclasses.replace(
                document,
                title=document.title or (lines[0][0].strip() if number else None),
                date=document.date if is_known else date,
                date_source=document.date_source if is_known else DateSource.TEXT,
                blocks=(*head, *body),
            )
    return document


def _read(line: str, language: str) -> str | None:
    if label := _LABEL.match(line):
        return _whole_date(line, language) or _whole_date(line[label.end() :], language)
    return _whole_date(line, language)


def _whole_date(line: str, language: str) -> str | None:
    # Only with its month in words. In figures, it could be read two ways.
    if not (re.search(r"\d{4}", line) and re.search(r"[^\W\d_]", line)):
        return None
    if len(line.split()) > _MOST_WORDS:
        return None
    found = (parser.get_date_data(line).date_obj for parser in _parsers(language))
    return next((day.date().isoformat() for day in found if day), None)


@functools.cache
def _parsers(language: str) -> list[Any]:
    """One for the language, then one for each region, since the Levant has its own months."""
    from dateparser.data.languages_info import language_locale_dict
    from dateparser.date import DateDataParser

    if language not in language_locale_dict:
        return []
    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    locales = (language, *language_locale_dict[language])
    return [DateDataParser(locales=[locale], settings=settings) for locale in locales]
