"""The plain-text phrases that the app and the exports share."""

import datetime
import re
import shlex
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from casum import __version__
from casum.document import DateSource, Document
from casum.notices import Kind, as_lines
from casum.settings import OPTIONS, flag

if TYPE_CHECKING:
    from casum.record import Request
    from casum.result import Result
    from casum.selection.summary import Choices

MADE_BY = "Made by casum"
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """One line, without the characters that XML forbids."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def runs_from_right(text: str) -> bool:
    """Whether most of its letters are of a script such as Arabic or Hebrew."""
    kinds: Counter[str] = Counter()
    for character, number in Counter(text).items():
        kinds[unicodedata.bidirectional(character)] += number
    return kinds["R"] + kinds["AL"] > kinds["L"]


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-") or "summary"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def day(document: Document) -> str:
    if document.date is None:
        return "undated"
    date = datetime.date.fromisoformat(document.date)
    made = "file made " * (document.date_source is DateSource.CREATED)
    return f"{made}{date.day} {date:%b %Y}"


def needs_dates(result: "Result") -> bool:
    """Whether a reader needs each sentence's date to place it: the documents span more than a day,
    and the headings don't give it."""
    documents, sections = result.documents, result.sections
    is_headed = result.settings.by == "date" and all(
        documents[i].date == each.date for each in sections for i in each.documents if each.date
    )
    return len({document.date for document in documents} - {None}) > 1 and not is_headed


def time_of(result: "Result", sentence: int) -> str:
    """When it was said or sent, if its source says."""
    block = result.topic.block_of(sentence)
    return (block and block.time) or ""


def headline(document: Document) -> str:
    return document.title or document.name


def byline(document: Document) -> str:
    """What the headline leaves unsaid."""
    return f"{document.name}, {day(document)}" if document.title else day(document)


def reference(document: Document) -> str:
    title = headline(document)
    if runs_from_right(title):  # unseen marks keep its punctuation and digits on their own sides
        title = f"\u200f{title}\u200f\u200e"
    return f"{title} ({byline(document)})"


def cautions(result: "Result") -> tuple[str, ...]:
    """The notices that qualify the summary. Skipped files are counted, and not named."""
    lost = sum(each.kind in (Kind.UNUSABLE, Kind.LANGUAGE) for each in result.topic.skipped)
    unread = f"The summary leaves out what could not be read, in {count(lost, 'file')}."
    return (*as_lines(result.cautions), *([unread] if lost else []))


def theme_name(result: "Result", theme: int) -> str:
    if (
        result.settings.by == "theme"
        and result.settings.training != "paper"
        and result.salience.epochs
        and theme < len(result.sections)
    ):
        return result.sections[theme].title
    return ", ".join(term.term for term in result.theme_terms(theme)[:3])


def describe(settings: dict[str, Any]) -> str:
    """Settings by their labels: "Length in words: 100 · Seed: 2"."""
    shown = {None: "learned", "": "none"}
    values = {k: " and ".join(v) if isinstance(v, tuple) else v for k, v in settings.items()}
    return " · ".join(f"{OPTIONS[k].label}: {shown.get(v, v)}" for k, v in values.items())


def describe_choices(choices: "Choices") -> str:
    counts = {kind: len(getattr(choices, kind)) for kind in ("pinned", "excluded", "restored")}
    return ", ".join(f"{number} {kind}" for kind, number in counts.items() if number)


def genre_used(result: "Result") -> str:
    return f"read as {result.genre}" + " (guessed)" * (result.settings.genre == "auto")


def languages_used(result: "Result") -> str:
    from casum.reading.language import language_name

    codes = Counter(language.code for language in result.topic.languages)
    names = ", ".join(language_name(code) for code, _ in codes.most_common())
    return f"in {names}" + " (detected)" * (result.settings.language == "auto")


def differences(request: "Request", other: "Request") -> str:
    """What one request has that `other` does not, in words."""
    settings = {k: v for k, v in vars(request.settings).items() if v != getattr(other.settings, k)}
    found = [describe(settings)]
    if not request.reads_like(other):
        found.append(f"the {count(len(request.documents), 'document')} as they were")
    if request.choices != other.choices:
        found.append(describe_choices(request.choices) or "nothing pinned or excluded")
    return " · ".join(filter(None, found))


def command(paths: Iterable[str], settings: dict[str, Any]) -> str:
    words = ["casum", "summarize", *(f"./{p}" if p.startswith("-") else p for p in paths)]
    for name, value in settings.items():
        for text in value if isinstance(value, tuple) else [str(value)]:
            words += [f"{flag(name)}={text}"] if text.startswith("-") else [flag(name), text]
    return shlex.join(words)


def provenance(result: "Result") -> str:
    made = f"{MADE_BY} {__version__} from {count(len(result.documents), 'document')}"
    made += f", {genre_used(result)}"
    chosen = describe_choices(result.choices)
    settings = describe(result.settings.departures()) or "Default settings"
    by_user = f" Chosen by the user: {chosen}." if chosen else ""
    return f"{made}, by selecting and deleting only. {settings}.{by_user}"
