"""What kind of writing a topic is, and what follows from that."""

import dataclasses
import re
from collections.abc import Sequence
from dataclasses import dataclass

from casum.analysis.columns import ratings
from casum.analysis.sentences import Prose
from casum.languages.language import Speech
from casum.languages.quotations import quoted_spans

_SAMPLE = 2000  # sentences
_MANY = 15  # documents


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
    own_subjects: bool = False
    """Each document has a subject of its own, such as an incident or a study."""
    in_issues: bool = False
    """Each document replaces the one before, and their differences are the story."""
    spoken: bool = False
    """People talk in turns. Most of it is chatter, and a statement must say something alone."""
    shape: str = "list"
    """The value of `by` that suits it."""
    fragments: bool = False
    """A sentence needs no subject or verb: "Boils fast"."""

    @property
    def is_story(self) -> bool:
        """Its documents are reports of the same events, each with its news first."""
        return self.has_lead and not self.own_subjects


NEWS = Genre("news")
REPORT = Genre("report", first_person=True, own_subjects=True, shape="document")
SERIES = Genre("series", has_lead=False, first_person=True, in_issues=True, shape="date")
OPINIONS = Genre("opinions", has_lead=False, first_person=True, subjective=True, shape="theme")
CONVERSATION = Genre("conversation", has_lead=False, first_person=True, spoken=True)
GENRES = {genre.name: genre for genre in (NEWS, REPORT, SERIES, OPINIONS, CONVERSATION)}


def choose_genre(asked: str, bodies: Sequence[Prose], speech: Speech) -> Genre:
    """The genre named `asked`, or for "auto" the one that the text suggests."""
    every = [(body.document.text, sentence) for body in bodies for sentence in body.sentences]
    sample = every[:: 1 + len(every) // _SAMPLE]
    texts = [" ".join(text[slice(*sentence.span)].split()) for text, sentence in sample]
    terse = _is_terse(texts)
    if asked != "auto":
        genre = GENRES[asked]
    elif sum(bool(sentence.speaker) for _, sentence in sample) > len(sample) / 2:
        genre = CONVERSATION
    elif terse or _are_remarks(bodies, len(every), texts, speech):
        genre = OPINIONS
    else:
        unquoted = [text for text, (_, each) in zip(texts, sample, strict=True) if not each.quoted]
        genre = _by_speaker(unquoted, len(sample), speech)
        # One or two titled pieces that say "I" are memos or columns, and no poll of opinions.
        if genre is OPINIONS and len(bodies) <= 2 and all(body.document.title for body in bodies):
            genre = REPORT
    return dataclasses.replace(genre, fragments=terse and genre.first_person)


def _are_remarks(bodies: Sequence[Prose], size: int, texts: list[str], speech: Speech) -> bool:
    """Rated rows, a file with one item a line, or many short texts that report nobody's words."""
    if ratings([body.document for body in bodies]) is not None:
        return True
    if all(body.itemised for body in bodies) and len({tuple(body.texts) for body in bodies}) == 1:
        return True
    reported = sum(bool(speech.reported.search(text)) for text in texts)
    return len(bodies) >= _MANY and size <= 5 * len(bodies) and reported < len(texts) / 20


def _is_terse(texts: list[str]) -> bool:
    """Jottings, or reviews of a few words each, where whole sentences are the exception."""
    unfinished = sum(text[-1].isalnum() for text in texts)
    words = sum(text.count(" ") + 1 for text in texts)
    return len(texts) > 2 and 2 * unfinished >= len(texts) and words < 12 * len(texts)


def _by_speaker(texts: list[str], total: int, speech: Speech) -> Genre:
    """Reviewers say "I", a team that reports on its work says "we", and news says who said so."""
    personal = [text for text in texts if _holds_unquoted(text, speech.first_person)]
    others = [speech.plural.sub("", text) for text in personal]
    singular = sum(_holds_unquoted(text, speech.first_person) for text in others)
    judging = sum(bool(speech.opinion.search(text)) for text in others)
    # A story that reprints a letter or a post is full of "I" too, but says who said what.
    reported = sum(bool(speech.reported.search(text)) for text in texts)
    if len(personal) < 4 * reported or len(personal) < max(total / 20, min(2, total / 4)):
        return NEWS
    if max(singular, judging) < len(personal) / 3:
        return REPORT
    return OPINIONS if len(personal) >= total / 4 else NEWS


def _holds_unquoted(text: str, pattern: re.Pattern[str]) -> bool:
    places = [word.start() for word in pattern.finditer(text)]
    quoted = quoted_spans(text) if places else []
    return any(not any(start <= at < end for start, end in quoted) for at in places)
