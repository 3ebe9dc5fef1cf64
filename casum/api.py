"""The functions that `import casum` offers."""

import dataclasses
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from casum import pipeline
from casum.briefing import answers
from casum.briefing.answers import Reply
from casum.errors import InputError
from casum.languages.english.language import ENGLISH
from casum.notices import as_lines
from casum.pipeline import Source
from casum.reading.sources import Upload
from casum.record import Request
from casum.result import Result, split_options
from casum.salience.salience import Progress
from casum.saving import load, looks_saved
from casum.settings import Settings


def summarize(
    sources: Source | Iterable[Source],
    *,
    text_column: str | None = None,
    ignore: Iterable[Path] = (),
    progress: Progress | None = None,
    **options: Any,
) -> Result:
    """Summarise one topic.

    `sources` are files, folders, zips, Documents or a saved JSON result. `options` are the fields
    of Settings and of Choices. The files in `ignore` are never read as documents.
    """
    settings, chosen = split_options(options)
    saved, request = _gathered(sources, settings, text_column, ignore)
    if saved:
        return saved.revise(progress=progress, **options)
    return Result.of(pipeline.run(request, progress=progress, chosen=chosen))


def ask(
    question: str,
    sources: Source | Iterable[Source],
    *,
    text_column: str | None = None,
    **options: Any,
) -> Reply:
    """The passages that answer a question, with no summary made. To ask several, use Result.ask."""
    request = _gathered(sources, options, text_column, ())[1]
    analysis = pipeline.analysed(request)
    reply = answers.ask(analysis, question, request.settings.device)
    skipped = as_lines(each.notice for each in analysis.topic.skipped)
    return dataclasses.replace(reply, notices=(*reply.notices, *skipped))


def _gathered(
    sources: Source | Iterable[Source],
    settings: dict[str, Any],
    text_column: str | None,
    ignore: Iterable[Path],
) -> tuple[Result | None, Request]:
    """The saved result, if that is all that was given, and what is asked for."""
    given = sources if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
    opened = [(source, open_saved(source)) for source in given]
    saved = [result for _, result in opened if result]
    others = [source for source, result in opened if not result]
    if len(saved) > 1:
        raise InputError("Several saved results were given, each with its own settings. Give one.")
    earlier = saved[0].request if saved else None
    if earlier and not others:
        return saved[0], dataclasses.replace(earlier, settings=earlier.settings.revise(**settings))
    return None, pipeline.gather(
        others, settings, text_column=text_column, ignore=ignore, earlier=earlier
    )


def compressions(sentence: str, parser: str = "spacy") -> list[str]:
    """Every wording of `sentence` that casum could print, at any ε or budget.

    Left out are those without one of its figures, which need a later source that replaces it.
    """
    if not (text := " ".join(sentence.split())):
        raise InputError("The sentence is empty. Give one English sentence.")
    [parsed] = ENGLISH.parse([text], Settings(parser=parser).parser)
    sound = (w for w in parsed.wordings if not any(c.holds_quantity for c in w.cuts))
    return list(dict.fromkeys(wording.text for wording in sound))


def open_saved(source: Source) -> Result | None:
    """The Result in `source`, if it is one of casum's JSON exports."""
    if isinstance(source, Upload):
        return Result.of(load(source.data, source.name)) if looks_saved(source.data) else None
    if not isinstance(source, str | os.PathLike) or not os.path.isfile(source):  # noqa: PTH113
        return None
    try:
        with Path(source).open("rb") as file:
            head = file.read(200)
            if not looks_saved(head):
                return None
            return Result.of(load(head + file.read(), Path(source).name))
    except OSError:
        return None  # the reader says why, and goes on with the other files
