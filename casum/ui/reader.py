"""A sentence in its document, with what the user can decide about it."""

from collections.abc import Callable, Iterable, Mapping
from html import escape

from casum.projects.project import Project
from casum.result import Result
from casum.selection.summary import Place
from casum.selection.task import sentences_at
from casum.ui import panels
from casum.views import markup
from casum.views.markup import button, tag
from casum.views.measures import document_ranges, salience_shades
from casum.views.passage import passage
from casum.views.wording import headline

# Sentences drawn on either side of the open one. A whole book would make each click slow.
_AROUND = 150


def actions(project: Project, result: Result) -> dict[str, Callable[[str], object]]:
    """What the buttons and links of `result`'s panels do."""

    def open_(on: str) -> None:
        project.opened = result.place(int(on))

    def restore(on: str) -> None:
        sentence, start, end = map(int, on.split())
        project.choose("restored", Place(result.place(sentence).document, (start, end)))

    def include(on: str) -> None:
        document, start, end = map(int, on.split())
        project.opened = Place(result.documents[document].name, (start, end))
        project.choose("pinned", project.opened)

    return {
        "include": include,
        "open": open_,
        "restore": restore,
        "pin": lambda on: project.choose("pinned", result.place(int(on))),
        "exclude": lambda on: project.choose("excluded", result.place(int(on))),
        "release": lambda on: project.take_back(result.place(int(on))),
    }


def decided(project: Project, result: Result) -> dict[int, str]:
    """The sentences that the user has decided on, and how."""
    kinds = {"pinned": "Pinned", "restored": "Restored", "excluded": "Excluded"}
    states: dict[int, str] = {}
    for kind, label in kinds.items():
        for sentence in sorted(sentences_at(result.topic, getattr(project.choices, kind))):
            states[sentence] = f"{states[sentence]} · {label}" if sentence in states else label
    return states


def tools(sentence: int, state: str | None) -> str:
    if state:
        undo = button("Undo", "release", sentence, "Take back your last choice on this sentence")
        return tag("span", "tools", tag("span", "state", state), undo)
    return tag(
        "span",
        "tools",
        button("Pin", "pin", sentence, "Keep this in the summary, and solve the rest around it"),
        button("Exclude", "exclude", sentence, "Never use this sentence"),
    )


def card(
    result: Result,
    sentence: int,
    html: str,
    flags: Iterable[str],
    opened: int,
    states: Mapping[int, str],
) -> str:
    """A sentence to click, with its source and what can be decided about it."""
    about = tag(
        "div",
        "about",
        markup.link(sentence, markup.source(result, sentence), "cite"),
        markup.dispute_mark(result, sentence),
        *(tag("span", "flag", escape(flag)) for flag in flags),
        tools(sentence, states.get(sentence)),
    )
    style = "card" + " opened" * (sentence == opened)
    asks = f'data-do="open" data-on="{sentence}"'
    return f'<div class="{style}" {asks}>{tag("p", "prose", html)}{about}</div>'


def read(project: Project, result: Result, shaded: bool = False, evidence: bool = True) -> None:
    opened = project.opened_sentence(result)
    index = result.sentences[opened].document
    whole = document_ranges(result)[index]
    shown = range(max(whole.start, opened - _AROUND), min(whole.stop, opened + _AROUND))
    shades = salience_shades(result) if shaded else None
    text = passage(result, shown, opened, shades)
    if shown.start > whole.start:
        text = button("Earlier text", "open", shown.start - 1, "Go back in this document") + text
    if shown.stop < whole.stop:
        text += button("Later text", "open", shown.stop, "Go on in this document")
    about = markup.speaker(result, opened) + markup.source(result, opened)
    about += tools(opened, decided(project, result).get(opened))
    sheet = tag(
        "div",
        "sheet",
        tag("p", "title", escape(headline(result.documents[index]))),
        tag("div", "about", about),
        tag("div", "scroll", text),
    )
    beneath = markup.evidence(result, opened) if evidence else ""
    panels.clickable("reader", sheet + beneath, **actions(project, result))
