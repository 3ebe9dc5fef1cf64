"""The stages in order: read, analyse, distil, compose. Nothing else calls them."""

import dataclasses
import numbers
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from casum.analysis.analysis import Analysis, analyse
from casum.analysis.columns import filtered
from casum.analysis.languages import assign_languages
from casum.analysis.similarity import similarity_for
from casum.analysis.topic import Topic
from casum.briefing.by_language import by_language
from casum.briefing.sections import brief
from casum.document import Document, Skipped
from casum.errors import InputError
from casum.languages.choice import find_language, language_of
from casum.methods.distil import distil
from casum.reading.sources import Upload, read
from casum.record import Record, Request
from casum.salience.salience import Progress
from casum.selection.compose import compose
from casum.selection.summary import Choices, Place
from casum.selection.task import Task, place_of
from casum.settings import Settings

Source = str | os.PathLike[str] | Document | Upload
_GENRE_SAMPLE = 200  # documents


def gather(
    sources: Iterable[Source],
    options: Mapping[str, Any],
    *,
    text_column: str | None = None,
    ignore: Iterable[Path] = (),
    earlier: Request | None = None,
) -> Request:
    """Read a topic, adding it to `earlier`. Its query.txt counts unless `options` has a query."""
    earlier = earlier or Request((), (), Settings(), Choices())
    settings = earlier.settings.revise(**options)
    collection = read([*earlier.documents, *sources], text_column=text_column, ignore=ignore)
    if options.get("query") is None and collection.query:
        settings = settings.revise(query=collection.query)
    return Request(collection.documents, collection.skipped, settings, earlier.choices)


def run(
    request: Request,
    earlier: Record | None = None,
    progress: Progress | None = None,
    *,
    retrain: bool = False,
    chosen: Mapping[str, Any] | None = None,
) -> Record:
    """Summarise, reusing each stage of `earlier` that the request leaves as it was.

    `chosen` replaces fields of the request's choices, and may name sentences by their indices.
    """
    if earlier and not request.analyses_like(earlier.request):
        earlier = None
    analysis = earlier.analysis if earlier else analysed(request)
    choices = revise_choices(request.choices, chosen or {}, analysis.topic)
    # A choice in a document that was left out has no effect, and must not name it in an export.
    choices = choices.within({document.name for document in analysis.topic.documents})
    request = dataclasses.replace(request, choices=choices)
    if earlier and not retrain and request == earlier.request:
        return earlier
    if earlier and not retrain and request.trains_like(earlier.request):
        salience = earlier.salience
    else:
        salience = distil(analysis, request.settings, progress)
    task = Task(analysis, salience, request.settings, choices)
    summary = by_language(task, compose) if request.settings.by == "list" else brief(task)
    return Record(request, analysis, salience, summary)


def analysed(request: Request) -> Analysis:
    settings = request.settings
    documents, refused = filtered(request.documents, settings.where), list[Skipped]()
    genre = settings.genre
    if genre == "auto" and len(documents) < len(request.documents):
        # The few rows that a filter leaves are the same kind of writing as the rest.
        sample = request.documents[:: 1 + len(request.documents) // _GENRE_SAMPLE]
        whole = Request(sample, (), settings.revise(where=()), Choices())
        genre = analysed(whole).topic.genre.name
    if settings.language == "auto":
        served, refused = assign_languages(documents, find_language)
    else:
        served = [(document, language_of(settings.language)) for document in documents]
    return analyse(served, (*request.skipped, *refused), genre, similarity_for)


def revise_choices(choices: Choices, chosen: Mapping[str, Any], topic: Topic) -> Choices:
    """`choices` with some fields replaced, each by Places or by indices of `topic`'s sentences."""

    def place(choice: Any) -> Place:
        if isinstance(choice, numbers.Integral) and 0 <= int(choice) < len(topic.sentences):
            return place_of(topic, int(choice))
        if isinstance(choice, Place):
            return Place(choice.document, (int(choice.span[0]), int(choice.span[1])))
        raise InputError(
            f"{choice!r} can't be pinned, excluded or restored. Give a list of Places, or of "
            f"sentences' indices from 0 to {len(topic.sentences) - 1}."
        )

    def places(given: Any) -> tuple[Place, ...]:
        listed = given if isinstance(given, Iterable) else () if given is None else [given]
        return tuple(dict.fromkeys(map(place, listed)))

    changes = {kind: places(given) for kind, given in chosen.items()}
    return dataclasses.replace(choices, **changes)
