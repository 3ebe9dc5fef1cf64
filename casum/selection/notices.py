"""What a reader of the summary should be told about it."""

from collections.abc import Iterator

from casum.analysis.search import Confidence, advice
from casum.notices import Kind, Notice
from casum.reading.language import language_name
from casum.registry import METHODS
from casum.selection.task import Picks, Task


def notices(task: Task, picks: Picks) -> Iterator[Notice]:
    yield from (Notice(Kind.QUERY, text) for text in _about_the_query(task, picks))
    yield from (Notice(Kind.RELATIVE_DATE, text) for text in _relative_dates(task, picks))
    if plain := sorted({each.code for each in task.topic.languages if not each.has_grammar}):
        yield Notice(
            Kind.LANGUAGE,
            f"Sentences in {', '.join(map(language_name, plain))} are printed whole, and matched "
            "by shared stems. Only English is checked for pronouns, revisions and denials.",
        )
    if task.settings.since and (undated := sum(not each.day for each in task.topic.documents)):
        yield Notice(Kind.SHAPE, f"Documents with no date of their own are left out: {undated:,}.")
    if names := [task.topic.documents[document].name for document in sorted(task.strays)]:
        more = f" and {len(names) - 3:,} more" * (len(names) > 3)
        listed = ", ".join(names[:3]) + more
        yield Notice(Kind.SHAPE, f"Left out as short and unrelated to the rest: {listed}.")
    if any(block and block.recognised for block in map(task.topic.block_of, picks)):
        yield Notice(
            Kind.RECOGNISED, "Some sentences were recognised from scans, and may be misread."
        )
    if (
        task.settings.by == "list"
        and task.topic.genre.own_subjects
        and not task.salience.ranking
        and _has_teams(task, picks)
    ):
        yield Notice(Kind.SPEAKERS, "“We” is each sentence's own source, and not one team.")


def _about_the_query(task: Task, picks: Picks) -> Iterator[str]:
    query, asked = task.query, task.settings.query
    if not (asked and METHODS[task.settings.method].uses_query):
        return
    if query.confidence is Confidence.NONE:
        yield (
            f"No sentence matches the query “{asked}” as far as casum can tell, so the summary "
            "is a general one."
        )
    elif query.confidence is Confidence.DOUBTFUL:
        yield f"casum has no confident answer to “{asked}”. The summary has the closest passages."
    else:
        yield from (f"casum found no match for “{part}” in the query." for part in query.unmatched)
    for best in task.answers[:1]:
        if best not in picks and not task.salience.ranking:
            quoted = task.topic.sentences[best].quoted
            why = "is inside a longer quotation" if quoted else "needs more room or context"
            yield (
                f"The best match to the query, in {task.topic.document_of(best).name}, is left "
                f"out: it {why}. It reads: {task.topic.texts[best][:300]}"
            )
    yield from advice(task.topic.language, query.models)


def _relative_dates(task: Task, picks: Picks) -> Iterator[str]:
    genre = task.topic.genre
    is_placed = genre.subjective or genre.spoken or task.settings.by == "date"
    for index, wording in () if is_placed else picks.items():
        if day := task.analysis.relative_times.search(wording.text):
            document = task.topic.document_of(index)
            dated = f"is dated {document.date}" if document.date else "has no date"
            yield f"“{day[0]}” in the summary is from {document.name}, which {dated}."


def _has_teams(task: Task, picks: Picks) -> bool:
    readings = dict(zip(picks, task.readings(list(picks)), strict=True))
    speaking = (i for i in picks if any(reading.speaks_as_we for reading in readings[i].values()))
    return len({task.topic.sources[i] for i in speaking}) > 1
