"""A table with a document in each row: which columns hold the text, the title and the date."""

import datetime
import html
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from casum.document import Block, DateSource, Document, Skipped
from casum.errors import InputError
from casum.notices import Kind
from casum.reading.dates import DATE, doubt_about, find_stamp, puts_day_first
from casum.reading.plain import tidy
from casum.reading.transcripts import clock

Row = tuple[int, Sequence[str]]
"""A row's number, as its user would count it, and its cells."""

SAMPLE_ROWS = 2_000
TEXT_NAMES = re.compile(
    r"text|body|content|review|comment|feedback|article|message|answer|response|remark|story"
    r"|note|verbatim|opinion|abstract|transcript",
    re.IGNORECASE,
)
_TITLE_NAMES = re.compile(r"(?:review|article|post)?[ _.]?(?:title|headline|subject|summary)", re.I)
# What the table's keeper wrote, about or in answer to the text.
_REPLY_NAMES = re.compile(
    r"reply|resolution|response.from|(?:\b|_)(?:owner|seller|business|company|developer|manage\w+"
    r"|host|agent|staff|internal|admin|moderator|support|operator|advis[eo]r|analyst|our)\S{0,2}.?"
    r"(?:response|answer|note|remark)|(?:agent|internal|admin|moderator)\S{0,2}.?comment",
    re.IGNORECASE,
)
_DATE_NAMES = re.compile(
    r"(?<!candi)date|stamp|time$|publish|posted|created|submitted|\bday\b|when", re.IGNORECASE
)
_SPEAKER_NAMES = re.compile(r"speaker(?:.?name)?", re.IGNORECASE)
_TIME_NAMES = re.compile(r"start(?:.?time)?|time(?:.?(?:stamp|code))?", re.IGNORECASE)
_OTHER_DATES = re.compile(r"birth|updat|modif|edit|scrap|crawl|export", re.IGNORECASE)
_NO_ANSWER = re.compile(r"\W*+(?:n/?a|none|null|nan|nil|no comments?)?\W*", re.IGNORECASE)
# Names and addresses are capitalised throughout, and prose is not.
_PROSE_WORD = re.compile(r"^[^\W\d_]| (?:[^\W\dA-Z_]|[A-Z]{2})")
_STYLE_TAG = re.compile(r"</?(?:[biu]|em|strong|span|div|a)(?: \w+=[^<>]*)?>", re.IGNORECASE)
_BOLD = re.compile(r"(?<![\w*])\*\*(\w[^*\n]*)(?<! )\*\*(?![\w*])")
_ENTITY = re.compile(r"&#?\w{1,10};")
_LINE_BREAK_TAG = re.compile(r"<br ?/?>|</?p>", re.IGNORECASE)


class Table(NamedTuple):
    name: str
    header: Sequence[str]
    """Empty if it has none."""
    rows: Iterable[Row]


class NoTextColumn(InputError):
    """The table is not one of documents, though another sheet may be."""


def column_names(header: Sequence[str], rows: Iterable[Row]) -> list[str]:
    """A column without a name is known by its number."""
    widths = (len(cells) for _, cells in itertools.islice(rows, SAMPLE_ROWS))
    return [cell(header, n) or str(n + 1) for n in range(max([len(header), *widths]))]


def read_rows(table: Table, text_column: str | None) -> Iterator[Document | Skipped]:
    """The document in each row that has text."""
    name, header, rows = table.name, table.header, iter(table.rows)
    sample = list(itertools.islice(rows, SAMPLE_ROWS))
    names = column_names(header, sample)
    columns = [[cell(cells, column) for _, cells in sample] for column in range(len(names))]
    title = next((n for n, each in enumerate(names) if _TITLE_NAMES.fullmatch(each)), None)
    if text_column is None:
        text, rivals = _find_text(names, columns, title)
        for rival in rivals:
            reason = f"the text was taken from {names[text]!r}. Choose with --text-column."
            yield Skipped(f"column {names[rival]!r} of {name}", reason, Kind.NOT_CHOSEN)
    else:
        text = _named(names, text_column)
    date = _find_date(names, columns, text)
    day_first = None if date is None else puts_day_first(columns[date])
    speaker, time = (
        next((n for n, each in enumerate(names) if pattern.fullmatch(each)), None)
        for pattern in (_SPEAKER_NAMES, _TIME_NAMES)
    )
    others = [n for n in range(len(names)) if n != text and (cell(header, n) or any(columns[n]))]
    doubt = None
    for number, cells in itertools.chain(sample, rows):
        words = cell(cells, text)
        if _NO_ANSWER.fullmatch(words) or words == cell(header, text):
            continue
        day = _day(cell(cells, date), day_first)
        doubt = doubt or (None if day else doubt_about(cell(cells, date)))
        heading = " ".join(tidy(cell(cells, title)).split()) if title != text else ""
        words, who = _plain(words), tidy(cell(cells, speaker))
        turn = Block((0, len(words)), speaker=who, time=clock(cell(cells, time)))
        yield Document(
            f"{name}, row {number}",
            words,
            heading or None,
            day,
            blocks=(turn,) if who and words and speaker != text else (),
            date_source=DateSource.FIELD,
            columns=tuple((names[n], _value(cell(cells, n))) for n in others),
        )
    if doubt:
        yield Skipped(f"the dates of {name}", doubt, Kind.DOUBTFUL_DATE)


def cell(cells: Sequence[str], column: int | None) -> str:
    """A cell's text, which is empty if the row or the table has no such column."""
    return cells[column].strip() if column is not None and column < len(cells) else ""


def _value(words: str) -> str:
    return words if words.isascii() else tidy(words)  # JSON can spell half a character


def _plain(words: str) -> str:
    """A cell without the scraps of markup that exports from the web leave in it."""
    words = _BOLD.sub(r"\1", words) if "**" in words else words
    words = _STYLE_TAG.sub("", _LINE_BREAK_TAG.sub("\n", words))
    return tidy(_ENTITY.sub(lambda entity: html.unescape(entity[0]), words))


def _day(value: str, day_first: bool | None = None) -> str | None:
    if re.fullmatch(r"[34]\d{4}(?:[.,]\d+)?", value):  # a spreadsheet's count of days
        return (datetime.date(1899, 12, 30) + datetime.timedelta(int(value[:5]))).isoformat()
    if re.fullmatch(r"1\d{9}(?:\d{3}|\.\d+)?", value):  # Unix seconds or milliseconds
        return datetime.datetime.fromtimestamp(int(value[:10]), datetime.UTC).date().isoformat()
    return find_stamp(value, day_first)


def _named(names: list[str], wanted: str) -> int:
    for column, name in enumerate(names):
        if name.casefold() == wanted.strip().casefold():
            return column
    raise NoTextColumn(f"it has no column {wanted!r}. Give one of: {', '.join(names[:30])}.")


def _find_text(
    names: list[str], columns: list[list[str]], title: int | None
) -> tuple[int, list[int]]:
    """The column with the most prose, and any others that come close."""
    scores, amounts = [], []
    for column, cells in enumerate(columns):
        # Distinct cells, so that a product's description repeated on each row counts once.
        prose = [each[:2000] for each in set(cells) if not each.startswith(("{", "[{", '["', "['"))]
        words = [len(_PROSE_WORD.findall(each)) for each in prose]
        named = bool(TEXT_NAMES.search(names[column]))
        score = sum(count for count in words if count >= (2 if named else 4))
        second = column == title or _REPLY_NAMES.search(names[column])
        scores.append(score * (0.1 if second else 2 if named else 1))
        amounts.append(scores[-1] if column == title else score * (1 + named))
    if not any(scores):
        raise NoTextColumn(
            "no column holds sentences, so it has no text. Name one with --text-column."
        )
    best = scores.index(max(scores))
    close = [n for n, amount in enumerate(amounts) if n != best and amount > scores[best] / 3]
    return best, [column for column in close if len(set(columns[column])) > 1]


def _find_date(names: list[str], columns: list[list[str]], text: int) -> int | None:
    dated = []
    for column, cells in enumerate(columns):
        values = [each for each in cells if each][:50]
        named = bool(_DATE_NAMES.search(names[column]))
        short = [each for each in values if len(each) < 60 and (named or DATE.search(each))]
        count = sum(bool(_day(each) or doubt_about(each)) for each in short)
        if column != text and count > len(values) / 2 and not _OTHER_DATES.search(names[column]):
            dated.append((not named, column))
    return min(dated)[1] if dated else None
