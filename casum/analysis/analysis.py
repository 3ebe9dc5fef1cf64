"""The analyse stage: all that can be known of a topic before any setting of the later stages."""

import datetime
import itertools
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from casum.analysis.encoders import Encoders
from casum.analysis.facts import Facts
from casum.analysis.genre import choose_genre
from casum.analysis.labels import label_terms
from casum.analysis.query import Query, match_query
from casum.analysis.search import Search
from casum.analysis.sentences import as_series, as_votes, find_sentences, is_series, without_copies
from casum.analysis.sentiment import Sentiment
from casum.analysis.similarity import Similarity
from casum.analysis.strays import find_strays
from casum.analysis.themes import ThemeFinder, Themes
from casum.analysis.topic import Topic, main_language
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
        self._themes: dict[tuple[int, bool], Themes] = {}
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
    def strays(self) -> frozenset[int]:
        return find_strays(self.similarity)

    @cached_property
    def search(self) -> Search:
        return Search(self.similarity)

    @cached_property
    def sentiment(self) -> Sentiment:
        return Sentiment(self.similarity)

    def label(self, stem: str) -> str:
        """A stem as the topic writes it."""
        return self._labels[stem]

    @cached_property
    def _labels(self) -> dict[str, str]:
        stems = self.topic.tokens.names
        return dict(zip(stems, label_terms(self.topic, stems), strict=True))

    def themes(self, count: int, device: str | None) -> Themes:
        """With no device, they go by static vectors alone."""
        if (count, bool(device)) not in self._themes:
            encoders = Encoders(device) if device else None
            finder = ThemeFinder(self.similarity, self.sentiment, self._stands_alone, encoders)
            self._themes[count, bool(device)] = finder.find(count)
        return self._themes[count, bool(device)]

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
            for language, run in itertools.groupby(missing, self.topic.language_of):
                own = list(run)
                parsed = language.parse([self.topic.texts[i] for i in own], parser, self.device)
                self._parses.update(zip(((parser, i) for i in own), parsed, strict=True))
        return [self._parses[parser, i] for i in sentences]

    def read(self, index: int, parse: Parse, wordings: list[Wording]) -> dict[Wording, Reading]:
        """How each wording of a sentence reads away from its document."""
        if missing := [wording for wording in wordings if (index, wording) not in self._readings]:
            readings = parse.read(missing, self._surroundings(index))
            self._readings.update(zip(((index, w) for w in missing), readings, strict=True))
        return {wording: self._readings[index, wording] for wording in wordings}

    def _stands_alone(self, index: int) -> bool:
        figures = self.facts.figures
        if self.topic.sentences[index].quoted or any(map(figures.updates, figures.mentions(index))):
            return False
        [parse] = self.parse([index], "spacy")
        sound = [w for w in parse.wordings if all(cut.routine for cut in w.cuts)]
        return any(
            not (reading.flaw or reading.leans_on)
            and all(map(self.topic.is_common, reading.nouns))
            and not any(self.facts.full_names(name, index) for name in reading.surnames)
            for reading in self.read(index, parse, sound).values()
        )

    def _surroundings(self, index: int) -> Surroundings:
        sentence, genre = self.topic.sentences[index], self.topic.genre
        start = sentence.span[0] if sentence.position else 0
        before = self.topic.document_of(index).text[max(0, start - _RECALLED_CHARACTERS) : start]
        return Surroundings(
            before,
            genre.first_person,
            genre.subjective,
            genre.fragments,
            self.relative_times,
            genre.spoken,
        )


def _differing_periods(topic: Topic) -> set[str]:
    """Those of which "last week" or "next month" would mean different ones in different sources."""
    days = {datetime.date.fromisoformat(each.date) for each in topic.documents if each.date}
    periods = {"week": "%G-%V", "month": "%Y-%m"}
    return {name for name, code in periods.items() if len({d.strftime(code) for d in days}) > 1}


def analyse(
    documents: Sequence[tuple[Document, Language]],
    skipped: Iterable[Skipped],
    genre: str,
    similarity_for: Callable[[Language], type[Similarity]],
) -> Analysis:
    """Each document comes with its language. `genre` is a genre's name, or "auto"."""
    bodies, empty = find_sentences(documents)
    by_name = {body.document.name: body.language for body in bodies}
    language = main_language((body.language, len(body.sentences)) for body in bodies)
    asked = "series" if genre == "auto" and is_series(bodies) else genre
    chosen = choose_genre(asked, bodies, language.speech)
    split = as_series if chosen.in_issues else as_votes if chosen.subjective else without_copies
    kept, sentences, copies = split(bodies)
    languages = tuple(by_name[document.name] for document in kept)
    every_skip = tuple(dict.fromkeys((*skipped, *empty, *copies)))
    topic = Topic(kept, sentences, languages, chosen, every_skip)
    return Analysis(topic, similarity_for(topic.language))
