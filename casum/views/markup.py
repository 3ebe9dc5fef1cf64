"""HTML fragments for the app and the report. Every piece of users' text is escaped here.

An element with `data-do` and `data-on` asks the app to act. In the report, its link does the work.
"""

import re
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

import numpy as np

from casum.analysis.disagreement import Figure
from casum.document import Span
from casum.result import Result
from casum.selection.summary import SummarySentence
from casum.views.measures import document_shares, scaled, theme_shares
from casum.views.wording import count, day, headline, runs_from_right, theme_name, time_of

STYLE = files("casum.views").joinpath("style.css").read_text(encoding="utf-8")
_USERS_TEXT = frozenset({"prose", "passage", "title", "section"})
_MARKUP = re.compile(r"<[^>]*>|&#?\w+;")
_MOST_SIMILAR = 4
_MOST_BARS = 12


def tag(name: str, style: str, *inner: str) -> str:
    html = "".join(inner)
    direction = _direction(html) if _USERS_TEXT.intersection(style.split()) else ""
    return f'<{name} class="{style}"{direction}>{html}</{name}>'


def _direction(html: str) -> str:
    """By most of its letters. A browser goes by the first, which may be in a foreign name."""
    return ' dir="rtl"' * (not html.isascii() and runs_from_right(_MARKUP.sub("", html)))


def marked(text: str, within: Span, spans: Iterable[Span]) -> str:
    """A stretch of `text`, with those of the ordered `spans` that fall in it marked."""
    (at, stop), parts = within, []
    for start, end in spans:
        if (start := max(start, at)) < (end := min(end, stop)):
            parts += [escape(text[at:start]), f"<mark>{escape(text[start:end])}</mark>"]
            at = end
    return "".join([*parts, escape(text[at:stop])])


def caption(text: str) -> str:
    return tag("p", "quiet", escape(text))


def heading(text: str) -> str:
    return tag("h4", "label", escape(text))


def button(label: str, action: str, on: object, help: str, style: str = "tool") -> str:
    asks = f'data-do="{action}" data-on="{escape(str(on))}" title="{escape(help)}"'
    return f'<button type="button" class="{style}" {asks}>{escape(label)}</button>'


def link(sentence: int, inner: str, style: str) -> str:
    asks = f'href="#s{sentence}" data-do="open" data-on="{sentence}"'
    return f'<a class="{style}"{_direction(inner) * (style == "prose")} {asks}>{inner}</a>'


def source(result: Result, sentence: int) -> str:
    """A sentence's document and date."""
    found = result.sentences[sentence]
    document = result.documents[found.document]
    block = result.topic.block_of(sentence)
    scanned = "recognised text" * bool(block and block.recognised)
    facts = (document.place(found.span[0]), day(document), time_of(result, sentence), scanned)
    cited = " · ".join(f"<bdi>{escape(fact)}</bdi>" for fact in facts if fact)
    return f'<span class="source" title="{escape(headline(document))}">{cited}</span>'


def speaker(result: Result, sentence: int) -> str:
    name = result.sentences[sentence].speaker
    return f'<b class="speaker">{escape(name)}:</b> ' if name else ""


def bracketed(
    result: Result, line: SummarySentence, restorable: bool = False, changed: Sequence[Span] = ()
) -> str:
    """The source's sentence, with each removal in brackets and its reason after it."""
    if not line.removed:
        return escape(line.text)
    found = result.sentences[line.sentence]
    text, at, parts = result.documents[found.document].text, found.span[0], []
    for removal in sorted(line.removed, key=lambda removal: removal.span):
        start, end = removal.span
        cut = text[max(start, at) : end]
        reason = tag("span", "reason", escape(removal.reason))
        if restorable:
            on = f"{line.sentence} {start} {end}"
            reason = button(f"{removal.reason} ↺", "restore", on, "Put these words back", "reason")
        before, after = " " * cut[:1].isspace(), " " * cut[-1:].isspace()
        removed = tag("span", "removed", f"[{escape(cut.strip())}]")
        parts += [marked(text, (at, start), changed), before, removed, reason, after]
        at = max(at, end)
    return "".join([*parts, marked(text, (at, found.span[1]), changed)])


def dispute_mark(result: Result, sentence: int) -> str:
    own = [each for each in result.disagreements if each.printed.sentence == sentence]
    labels = {False: "Sources differ", True: "Latest figure"}
    return "".join(
        tag("span", "flag", escape(f"{labels[d.changed]}: {d.printed.text}")) for d in own
    )


def quotes(result: Result, sentences: Iterable[int]) -> str:
    return "".join(quote(result, i, escape(result.topic.texts[i])) for i in sentences)


def quote(result: Result, sentence: int, inner: str) -> str:
    return link(
        sentence,
        tag("span", "prose", speaker(result, sentence), inner) + source(result, sentence),
        "quote",
    )


def figure(result: Result, found: Figure) -> str:
    """Its sentence, with the number marked."""
    before, number, after = map(escape, result.topic.texts[found.sentence].partition(found.text))
    return quote(result, found.sentence, f"{before}<mark>{number}</mark>{after}")


def evidence(result: Result, sentence: int) -> str:
    """What the other documents have to say about a sentence."""
    parts = []
    for dispute in result.disagreements:
        if dispute.printed.sentence == sentence:
            parts.append(
                heading(f"{'Earlier' if dispute.changed else 'Other'} figures: {dispute.about}")
            )
            parts += (figure(result, other) for other in dispute.others)
    same = result.analysis.facts.said_elsewhere(sentence)
    parts += [heading("Said elsewhere"), quotes(result, same[:_MOST_SIMILAR])]
    if not same:
        parts.append(caption("No other source has a sentence close to this one."))
    elif len(same) > _MOST_SIMILAR:
        parts.append(caption(f"These are the closest {_MOST_SIMILAR}."))
    return "".join(parts)


def passage(
    result: Result, shown: range, opened: int | None = None, shades: np.ndarray | None = None
) -> str:
    """Neighbouring sentences of one document, with all that lies between and around them."""
    sentences = result.sentences
    document = sentences[shown.start].document
    text = result.documents[document].text
    chosen = {line.sentence for line in result.summary}

    def continues(index: int) -> bool:
        return 0 <= index < len(sentences) and sentences[index].document == document

    at = sentences[shown.start].span[0] if continues(shown.start - 1) else 0
    parts = []
    for i in shown:
        start, end = sentences[i].span
        style = "sentence" + " chosen" * (i in chosen) + " opened" * (i == opened)
        shade = "" if shades is None else f' style="--shade:{shades[i]:.2f}"'
        parts.append(escape(text[at:start]))
        parts.append(
            f'<span id="s{i}" class="{style}" data-do="open" data-on="{i}"{shade}>'
            f"{escape(result.topic.texts[i])}</span>"
        )
        at = end
    if not continues(shown.stop):
        parts.append(escape(text[at:].rstrip()))
    return tag("div", "passage", *parts)


def bars(rows: Iterable[tuple[str, float, str]]) -> str:
    """Rows of a label in HTML, a length from 0 to 1, and the value to print."""
    return "".join(
        tag(
            "div",
            "bar",
            tag("span", "name", label),
            tag("span", "track", f'<span style="width:{length:.1%}"></span>'),
            tag("span", "value", value),
        )
        for label, length, value in rows
    )


def contributions(result: Result) -> str:
    def shares(names: Sequence[str], values: np.ndarray) -> str:
        labels = [
            f'<span dir="auto" title="{escape(name)}">{escape(name)}</span>' for name in names
        ]
        return bars(zip(labels, scaled(values), (f"{v:.0%}" for v in values), strict=True))

    by_document = document_shares(result)
    order = np.argsort(-by_document, kind="stable")
    top, rest = order[:_MOST_BARS], order[_MOST_BARS:]
    documents = shares([headline(result.documents[d]) for d in top], by_document[top])
    if len(rest):
        documents += caption(f"{count(len(rest), 'other')}: {by_document[rest].sum():.0%}")
    by_theme = theme_shares(result)
    themes = shares([theme_name(result, j) for j in range(len(by_theme))], by_theme)
    return tag(
        "div",
        "halves",
        tag("div", "", heading("Share of the summary, by document"), documents),
        tag("div", "", heading("Share of the summary, by theme"), themes),
    )
