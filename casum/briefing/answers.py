"""A question's answer, as passages of the sources."""

from dataclasses import dataclass

from casum.analysis.analysis import Analysis
from casum.analysis.encoders import Encoders
from casum.analysis.query import latest_first
from casum.analysis.search import Confidence, Hit, advice
from casum.document import Span
from casum.questions import checked_question

_PASSAGES = 3
_SPEAKER_REACH = (0, 1, -1, 2, -2, 3, -3)
NOT_SURE = "casum has no confident answer. These passages are only the closest that it found."


@dataclass(frozen=True)
class Passage:
    sentence: int
    """An index into the result's sentences."""
    text: str
    """Word for word, with the sentence before it if it leans on that."""
    answer: Span | None
    """The words of `text` that answer, if a model pointed at some."""
    source: str
    """The document's name, with its page."""
    date: str | None
    speaker: str | None = None
    quoted: bool = False
    """It is from inside a longer quotation, and so is not its writer's own claim."""
    outdated: bool = False
    """A later source gives another figure."""


@dataclass(frozen=True)
class Reply:
    question: str
    answered: bool
    """If False, the passages are only the closest. The documents may still hold an answer."""
    passages: tuple[Passage, ...]
    notices: tuple[str, ...]
    models: tuple[str, ...]


def ask(analysis: Analysis, question: str, device: str) -> Reply:
    question = checked_question(question)
    found = analysis.search.find(question, Encoders(device))
    answered = found.confidence is Confidence.SURE
    hits = latest_first(found, analysis.facts.figures)[:_PASSAGES]
    passages = tuple(_passage(analysis, hit, answered) for hit in hits)
    notices = [*([] if answered else [NOT_SURE]), *advice(analysis.topic.language, found.models)]
    return Reply(question, answered, passages, tuple(notices), found.models)


def _passage(analysis: Analysis, hit: Hit, answered: bool) -> Passage:
    topic, index = analysis.topic, hit.sentence
    sentence, document = topic.sentences[index], topic.document_of(index)
    [parse] = analysis.parse([index], "spacy")
    [reading] = analysis.read(index, parse, [parse.wordings[0]]).values()
    follows = index - 1 in topic.neighbours(index) and sentence.position > 0
    leans = reading.leans_on or not all(map(topic.is_common, reading.nouns))
    before = f"{topic.texts[index - 1]} " if follows and leans else ""
    answer = (len(before) + hit.answer[0], len(before) + hit.answer[1]) if hit.answer else None
    figures = analysis.facts.figures
    return Passage(
        index,
        before + topic.texts[index],
        answer if answered else None,
        document.place(sentence.span[0]),
        document.date,
        sentence.speaker or (_speaker(analysis, index) if sentence.quoted else None),
        sentence.quoted,
        any(map(figures.updates, figures.mentions(index))),
    )


def _speaker(analysis: Analysis, index: int) -> str | None:
    """From the nearest sentence of its paragraph, or of the one before, that names a speaker."""
    topic = analysis.topic
    own = topic.sentences[index].paragraph
    near = (index + step for step in _SPEAKER_REACH if index + step in topic.neighbours(index))
    around = [i for i in near if topic.sentences[i].paragraph in (own, own - 1)]
    around.sort(key=lambda i: topic.sentences[i].paragraph != own)
    return next(filter(None, (parse.speaker() for parse in analysis.parse(around, "spacy"))), None)
