"""Carrying what the user decided about a file over to a new reading of it."""

from collections import defaultdict
from collections.abc import Sequence

from casum.document import Document, Span
from casum.projects import questions
from casum.projects.project import Work
from casum.selection.summary import Choices, Place
from casum.selection.task import sentences_at


def carry_over(
    work: Work, old: Sequence[Document], new: Sequence[Document], same_rows: bool = False
) -> int:
    """Move choices, answers, corrections and ticks from `old` documents to `new` ones, and return
    how many pins, exclusions and restored cuts no longer apply.

    A row is followed by its text, since its number changes when rows are added above it. With
    `same_rows` the numbers hold, as when the text is taken from another column.
    """
    before, after = {d.name: d for d in old}, {d.name: d for d in new}
    if same_rows or len(old) == len(new) == 1:
        names = {name: name for name in before if name in after}
    else:
        names = _by_text(old, new)

    def move(place: Place) -> Place | None:
        if place.document not in before:
            return place
        text, heir = before[place.document].text, after.get(names.get(place.document, ""))
        if heir and heir.text == text:
            return Place(heir.name, place.span)
        start, end = _sentence_around(work, place, text)
        holders = [d for d in ([heir] if heir else new) if text[start:end] in d.text]
        if len(holders) != 1:
            return None
        shift = holders[0].text.index(text[start:end]) - start
        return Place(holders[0].name, (place.span[0] + shift, place.span[1] + shift))

    moved = {kind: list(map(move, places)) for kind, places in vars(work.choices).items()}
    work.choices = Choices(**{kind: tuple(filter(None, places)) for kind, places in moved.items()})

    work.questions = tuple(questions.moved(each, move) for each in work.questions)

    def stays(name: str) -> bool:
        return name in names or name not in before

    work.left_out = frozenset(names.get(n, n) for n in work.left_out if stays(n))
    work.corrections = {names.get(n, n): c for n, c in work.corrections.items() if stays(n)}
    return sum(places.count(None) for kind, places in moved.items() if kind != "cuts")


def _by_text(old: Sequence[Document], new: Sequence[Document]) -> dict[str, str]:
    waiting = defaultdict(list)
    for document in reversed(new):
        waiting[document.text].append(document.name)
    return {d.name: waiting[d.text].pop() for d in old if waiting[d.text]}


def _sentence_around(work: Work, place: Place, text: str) -> Span:
    """A cut's few words may occur anywhere, so it is found again by its whole sentence."""
    if work.shown:
        topic = work.shown.result.topic
        for index in sentences_at(topic, [place]):
            if topic.document_of(index).text == text:
                return topic.sentences[index].span
    return place.span
