"""The analyse stage: all that can be known of a topic before any setting of the later stages."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from casum.analysis.facts import Facts
from casum.analysis.genre import choose_genre
from casum.analysis.sentences import split
from casum.analysis.similarity import Similarity
from casum.analysis.timeline import unplaced_times
from casum.analysis.topic import Topic
from casum.document import Document, Skipped
from casum.languages.language import Language
from casum.languages.parse import Parse, Reading, Surroundings
from casum.languages.wording import Wording

_RECALLED_CHARACTERS = 10_000


class Analysis:
    """A topic, with what is worked out about it on demand and then kept. Revisions of a summary
    share one, which is what makes them quick."""

    def __init__(self, topic: Topic, similarity: type[Similarity]) -> None:
        self.topic, self.similarity = topic, similarity(topic)
        self.relative_times = unplaced_times(topic)
        self._parses: dict[tuple[str, int], Parse] = {}
        self._readings: dict[tuple[int, Wording], Reading] = {}

    def __reduce__(self) -> tuple[type, tuple[Topic, type[Similarity]]]:
        # A parse would take spaCy's whole vocabulary with it.
        return Analysis, (self.topic, type(self.similarity))

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.topic)

    def parse(self, sentences: Sequence[int], parser: str) -> list[Parse]:
        if missing := [i for i in sentences if (parser, i) not in self._parses]:
            parsed = self.topic.language.parse([self.topic.texts[i] for i in missing], parser)
            self._parses.update(zip(((parser, i) for i in missing), parsed, strict=True))
        return [self._parses[parser, i] for i in sentences]

    def read(self, index: int, parse: Parse, wordings: list[Wording]) -> dict[Wording, Reading]:
        """How each wording of a sentence reads away from its document."""
        if missing := [wording for wording in wordings if (index, wording) not in self._readings]:
            readings = parse.read(missing, self._surroundings(index))
            self._readings.update(zip(((index, w) for w in missing), readings, strict=True))
        return {wording: self._readings[index, wording] for wording in wordings}

    def _surroundings(self, index: int) -> Surroundings:
        sentence, genre = self.topic.sentences[index], self.topic.genre
        start = sentence.span[0] if sentence.position else 0
        before = self.topic.document_of(index).text[max(0, start - _RECALLED_CHARACTERS) : start]
        return Surroundings(
            before, genre.first_person, genre.subjective, genre.fragments, self.relative_times
        )


def analyse(
    documents: Iterable[Document],
    skipped: Iterable[Skipped],
    language: Language,
    genre: str,
    similarity: type[Similarity],
) -> Analysis:
    """`genre` is a genre's name, or "auto"."""
    kept, sentences, dropped = split(documents, language)
    chosen = choose_genre(genre, kept, sentences, language.speech)
    every_skip = tuple(dict.fromkeys((*skipped, *dropped)))
    return Analysis(Topic(kept, sentences, language, chosen, every_skip), similarity)
