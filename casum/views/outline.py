"""A summary with its sources, in plain text, as Markdown and Word both lay it out."""

import itertools
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from casum.views.wording import cautions, day, needs_dates, provenance, reference, time_of

if TYPE_CHECKING:
    from casum.analysis.disagreement import Disagreement, Figure
    from casum.result import Result

_OWN_CITATION = re.compile(r"\[\d[\d,–\- ]*\]")
_MOST_QUOTED = 3


@dataclass(frozen=True)
class CitedLine:
    text: str
    citation: str
    place: str
    """Its date and page, where those help."""


class Outline:
    def __init__(self, result: "Result") -> None:
        self._result = result
        cited = [line.sentence for line in result.summary]
        cited += [figure.sentence for each in result.disagreements for figure in _rivals(each)]
        documents = dict.fromkeys(result.sentences[i].document for i in cited)
        self._numbers = {document: number for number, document in enumerate(documents, 1)}
        # A source's own "[5]" must not pass for the fifth source.
        has_own = any(_OWN_CITATION.search(result.topic.texts[i]) for i in cited)
        self._label = "source " * has_own
        self._dated = needs_dates(result)

    @property
    def sections(self) -> list[tuple[str, list[CitedLine]]]:
        """Each heading and its lines. A flat summary is one section with no heading."""
        result = self._result
        lines = [
            CitedLine(
                result.spoken(line),
                self._cite(line.sentence),
                self._place(line.sentence, self._dated),
            )
            for line in result.summary
        ]
        found = [(result.heading(each), [lines[i] for i in each.lines]) for each in result.sections]
        return found or [("", lines)]

    @property
    def lists(self) -> dict[str, list[str]]:
        """What qualifies the summary, by heading."""
        found = self._result.disagreements
        lists = {
            "Notes": list(cautions(self._result)),
            "Where sources disagree": [self._dispute(each) for each in found if not each.changed],
            "How figures changed": [self._history(each) for each in found if each.changed],
        }
        return {heading: items for heading, items in lists.items() if items}

    @property
    def sources(self) -> list[tuple[str, str]]:
        """Each citation, and its document."""
        documents = self._result.documents
        return [(f"[{self._label}{n}]", reference(documents[d])) for d, n in self._numbers.items()]

    @property
    def provenance(self) -> str:
        return provenance(self._result)

    def _dispute(self, dispute: "Disagreement") -> str:
        def quoted(sentence: int) -> str:
            text = self._result.topic.texts[sentence]
            return f"“{text}” {self._cite(sentence)} ({self._place(sentence, dated=True)})"

        others = _rivals(dispute)
        against = "; ".join(quoted(figure.sentence) for figure in others[:_MOST_QUOTED])
        more = "".join(f"; {f.text} {self._cite(f.sentence)}" for f in others[_MOST_QUOTED:])
        return f"{quoted(dispute.printed.sentence)}, but {against}{more}."

    def _history(self, change: "Disagreement") -> str:
        # One day's figures are rival estimates, and none of them replaced another.
        topic = self._result.topic
        days = itertools.groupby(_rivals(change), lambda f: topic.days[f.sentence] or -f.sentence)
        told = [" or ".join(map(self._step, figures)) for _, figures in days]
        return f"“{change.about}”: {' → '.join([*told, self._step(change.printed)])}."

    def _step(self, figure: "Figure") -> str:
        return f"{figure.text} {self._cite(figure.sentence)} ({self._place(figure.sentence, True)})"

    def _cite(self, sentence: int) -> str:
        return f"[{self._label}{self._numbers[self._result.sentences[sentence].document]}]"

    def _place(self, sentence: int, dated: bool) -> str:
        document = self._result.topic.document_of(sentence)
        page = document.page(self._result.sentences[sentence].span[0])
        time = time_of(self._result, sentence)
        return ", ".join(
            [day(document)] * dated + [time] * bool(time) + [f"page {page}"] * bool(page)
        )


def _rivals(found: "Disagreement") -> list["Figure"]:
    """The other figures that are shown: each step of a change, or each value in a dispute."""
    if not found.changed:
        return list({figure.text: figure for figure in reversed(found.others)}.values())[::-1]
    steps = sorted(found.others, key=lambda figure: figure.sentence)
    return [next(same) for _, same in itertools.groupby(steps, lambda figure: figure.text)]
