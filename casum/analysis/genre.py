"""What kind of writing a topic is, and what follows from that."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from casum.document import Document, Sentence
from casum.languages.language import Speech
from casum.languages.quotations import quoted_spans

_SAMPLE = 2000  # sentences


@dataclass(frozen=True)
class Genre:
    name: str
    has_lead: bool = True
    """A document opens with its main point."""
    first_person: bool = False
    """Its writers may say "I" and "we"."""
    subjective: bool = False
    """Each writer gives their own view of one thing. Their figures are not compared, and "it"
    needs no introduction."""
    fragments: bool = False
    """A sentence needs no subject or verb: "Boils fast"."""


NEWS = Genre("news")
REPORT = Genre("report", first_person=True)
SERIES = Genre("series", first_person=True)
OPINIONS = Genre("opinions", has_lead=False, first_person=True, subjective=True)
CONVERSATION = Genre("conversation", has_lead=False, first_person=True)
GENRES = {genre.name: genre for genre in (NEWS, REPORT, SERIES, OPINIONS, CONVERSATION)}


def choose_genre(
    asked: str, documents: Sequence[Document], sentences: Sequence[Sentence], speech: Speech
) -> Genre:
    """The genre named `asked`, or for "auto" the one that the text suggests."""
    sample = sentences[:: 1 + len(sentences) // _SAMPLE]
    texts = [" ".join(documents[each.document].text[slice(*each.span)].split()) for each in sample]
    terse = _is_terse(texts)
    if asked == "auto":
        one_item_a_line = max(each.source for each in sentences) >= len(documents)
        unquoted = [text for text, each in zip(texts, sample, strict=True) if not each.quoted]
        personal = one_item_a_line or terse or _is_personal(unquoted, len(sample), speech)
        genre = OPINIONS if personal else NEWS
    else:
        genre = GENRES[asked]
    return dataclasses.replace(genre, fragments=terse and genre.first_person)


def _is_terse(texts: list[str]) -> bool:
    """Jottings, or reviews of a few words each, where whole sentences are the exception."""
    unfinished = sum(text[-1].isalnum() for text in texts)
    words = sum(text.count(" ") + 1 for text in texts)
    return len(texts) > 2 and 2 * unfinished >= len(texts) and words < 12 * len(texts)


def _is_personal(texts: list[str], total: int, speech: Speech) -> bool:
    personal = sum(_speaks_for_itself(text, speech) for text in texts)
    # A report that reprints a letter or a post is full of "I" too, but says who said what.
    reported = sum(bool(speech.reported.search(text)) for text in texts)
    return personal >= max(total / 4, 4 * reported)


def _speaks_for_itself(text: str, speech: Speech) -> bool:
    places = [word.start() for word in speech.first_person.finditer(text)]
    quoted = quoted_spans(text) if places else []
    return any(not any(start <= at < end for start, end in quoted) for at in places)
