"""Two summaries side by side, with their differences marked."""

import difflib
from collections.abc import Sequence
from html import escape

from casum.evaluation.rouge import score
from casum.result import Result
from casum.views.markup import source, speaker, tag

_METRICS = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeSU4": "ROUGE-SU4"}


def against(result: Result, other: Result) -> str:
    """`result`'s summary, marking the sentences and the words that `other` lacks."""
    theirs = {other.place(line.sentence): line.text for line in other.summary}
    cards = []
    for line in result.summary:
        twin = theirs.get(result.place(line.sentence))
        if twin is None:
            style, text, note = "card only", escape(line.text), tag("span", "flag", "Only here")
        else:
            verdict = "In both" if twin == line.text else "In both, cut differently"
            style, text, note = "card", _marked(line.text, twin), tag("span", "quiet", verdict)
        about = tag("div", "about", source(result, line.sentence), note)
        cards.append(
            tag("div", style, tag("p", "prose", speaker(result, line.sentence), text), about)
        )
    return "".join(cards)


def rouge_table(sides: Sequence[tuple[str, Result]], references: Sequence[str]) -> str:
    """Each side is scored at its own length, as `casum evaluate` scores it."""
    scores = [score(r.text, references, r.settings.words) for _, r in sides]
    rows = [tag("tr", "", "<th></th>", *(f"<th>{name}</th>" for name in _METRICS.values()))]
    for (name, _), own in zip(sides, scores, strict=True):
        cells = (
            tag("td", "best" * (own[m] > min(s[m] for s in scores)), f"{own[m]:.1f}")
            for m in _METRICS
        )
        rows.append(tag("tr", "", f"<th>{escape(name)}</th>", *cells))
    return tag("table", "scores", *rows)


def _marked(text: str, other: str) -> str:
    words = text.split()
    matcher = difflib.SequenceMatcher(None, words, other.split(), autojunk=False)
    runs = ((kind, escape(" ".join(words[a:b]))) for kind, a, b, _, _ in matcher.get_opcodes())
    return " ".join(run if kind == "equal" else f"<mark>{run}</mark>" for kind, run in runs if run)
