"""The plain-text phrases that the app and the exports share."""

import datetime
import re
import shlex
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from casum import __version__
from casum.document import Document
from casum.notices import as_lines
from casum.settings import OPTIONS, flag

if TYPE_CHECKING:
    from casum.analysis.facts import Figure
    from casum.record import Request
    from casum.result import Result
    from casum.selection.summary import Choices

MADE_BY = "Made by casum"
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """One line, without the characters that XML forbids."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def day(document: Document) -> str:
    if document.date is None:
        return "undated"
    date = datetime.date.fromisoformat(document.date)
    return f"{date.day} {date:%b %Y}"


def headline(document: Document) -> str:
    return document.title or document.name


def byline(document: Document) -> str:
    """What the headline leaves unsaid."""
    return f"{document.name}, {day(document)}" if document.title else day(document)


def reference(document: Document) -> str:
    return f"{headline(document)} ({byline(document)})"


def citations(result: "Result") -> dict[int, int]:
    """Each cited document's number: the summary's sources in order, then those that dispute it."""
    cited = [line.sentence for line in result.summary]
    cited += [figure.sentence for d in result.disagreements for figure in d.others]
    documents = dict.fromkeys(result.sentences[i].document for i in cited)
    return {document: number for number, document in enumerate(documents, 1)}


def disputes(result: "Result", numbers: dict[int, int]) -> list[str]:
    def cited(figures: Iterable["Figure"]) -> str:
        sources: dict[str, set[int]] = {}
        for figure in figures:
            number = numbers[result.sentences[figure.sentence].document]
            sources.setdefault(figure.text, set()).add(number)
        return " and ".join(f"{text} {sorted(found)}" for text, found in sources.items())

    return [
        f"“{d.about}”: the summary gives {cited([d.printed])}; others give {cited(d.others)}."
        for d in result.disagreements
    ]


def cautions(result: "Result") -> tuple[str, ...]:
    """The notices about the summary itself, without those about skipped files."""
    return as_lines(result.cautions)


def theme_name(result: "Result", theme: int) -> str:
    return ", ".join(term.term for term in result.theme_terms(theme)[:3])


def describe(settings: dict[str, Any]) -> str:
    """Settings by their labels: "Length in words: 100 · Seed: 2"."""
    shown = {None: "learned", "": "none"}
    return " · ".join(f"{OPTIONS[k].label}: {shown.get(v, v)}" for k, v in settings.items())


def describe_choices(choices: "Choices") -> str:
    return ", ".join(f"{len(places)} {kind}" for kind, places in vars(choices).items() if places)


def genre_used(result: "Result") -> str:
    return f"read as {result.genre}" + " (guessed)" * (result.settings.genre == "auto")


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
        text = str(value)
        words += [f"{flag(name)}={text}"] if text.startswith("-") else [flag(name), text]
    return shlex.join(words)


def provenance(result: "Result") -> str:
    made = f"{MADE_BY} {__version__} from {count(len(result.documents), 'document')}"
    made += f", {genre_used(result)}"
    chosen = describe_choices(result.choices)
    settings = describe(result.settings.departures()) or "Default settings"
    by_user = f" Chosen by the user: {chosen}." if chosen else ""
    return f"{made}, by selecting and deleting only. {settings}.{by_user}"
