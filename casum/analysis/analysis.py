"""The analyse stage: all that can be known of a topic before any setting of the later stages."""

import datetime
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from casum.analysis.encoders import Encoders
from casum.analysis.facts import Facts
from casum.analysis.genre import GENRES, choose_genre
from casum.analysis.query import Query, match_query
from casum.analysis.search import Search
from casum.analysis.sentences import as_series, find_sentences, is_series, without_copies
from casum.analysis.similarity import Similarity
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
        self.relative_times = topic.language.relative_times(_differing_periods(topic))
        self.device = "auto"
        """Where the sentences that are not yet parsed will be. It changes no parse."""
        self._queries: dict[str, Query] = {}
        self._parses: dict[tuple[str, int], Parse] = {}
        self._readings: dict[tuple[int, Wording], Reading] = {}

    def __reduce__(self) -> tuple[type, tuple[Topic, type[Similarity]]]:
        # A parse would take spaCy's whole vocabulary with it.
        return Analysis, (self.topic, type(self.similarity))

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.similarity)

    @cached_property
    def search(self) -> Search:
        return Search(self.similarity)

    def query(self, text: str, device: str) -> Query:
        """What a summary's query asks for. Only the last one is kept."""
        if not text:
            return Query(np.zeros(len(self.topic.sentences)))
        if (query := self._queries.get(text)) is None:
            query = match_query(text, self.search, self.facts.figures, Encoders(device))
            self._queries = {text: query}
        return query

    def parse(self, sentences: Sequence[int], parser: str) -> list[Parse]:
        if missing := [i for i in sentences if (parser, i) not in self._parses]:
            texts = [self.topic.texts[i] for i in missing]
            parsed = self.topic.language.parse(texts, parser, self.device)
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


def _differing_periods(topic: Topic) -> set[str]:
    """Those of which "last week" or "next month" would mean different ones in different sources."""
    days = {datetime.date.fromisoformat(each.date) for each in topic.documents if each.date}
    periods = {"week": "%G-%V", "month": "%Y-%m"}
    return {name for name, code in periods.items() if len({d.strftime(code) for d in days}) > 1}


def analyse(
    documents: Iterable[Document],
    skipped: Iterable[Skipped],
    language: Language,
    genre: str,
    similarity: type[Similarity],
) -> Analysis:
    """`genre` is a genre's name, or "auto"."""
    bodies, empty = find_sentences(documents, language)
    in_issues = is_series(bodies) if genre == "auto" else GENRES[genre].in_issues
    kept, sentences, copies = as_series(bodies) if in_issues else without_copies(bodies)
    chosen = choose_genre("series" if in_issues else genre, kept, sentences, language.speech)
    every_skip = tuple(dict.fromkeys((*skipped, *empty, *copies)))
    return Analysis(Topic(kept, sentences, language, chosen, every_skip), similarity)
