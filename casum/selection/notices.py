"""What a reader of the summary should be told about it."""

from collections.abc import Iterator

from casum.notices import Kind, Notice
from casum.selection.task import Picks, Task


def notices(task: Task, picks: Picks) -> Iterator[Notice]:
    topic, relevance = task.topic, task.query.relevance
    for index, wording in picks.items():
        document = topic.documents[topic.sentences[index].document]
        if not topic.genre.subjective and (
            day := task.analysis.relative_times.search(wording.text)
        ):
            dated = f"is dated {document.date}" if document.date else "has no date"
            yield Notice(
                Kind.RELATIVE_DATE,
                f"“{day[0]}” in the summary is from {document.name}, which {dated}.",
            )
    teams = (
        {
            topic.sources[index]
            for (index, wording), readings in zip(
                picks.items(), task.readings(list(picks)), strict=True
            )
            if wording in readings and readings[wording].speaks_as_we
        }
        if topic.genre.own_subjects and not task.salience.ranking
        else set()
    )
    if len(teams) > 1:
        yield Notice(
            Kind.SPEAKERS, "“We” is the writers of each sentence's own source, and not one team."
        )
    unmet = task.answers and relevance[list(picks)].max() < relevance[task.answers[0]] / 2
    if unmet and not task.salience.ranking:
        best = topic.sentences[task.answers[0]]
        yield Notice(
            Kind.QUERY,
            f"The best match to the query, in {topic.documents[best.document].name}, is left out: "
            f"it {'is inside a longer quotation' if best.quoted else 'needs more room or context'}."
            f" It reads: {topic.texts[task.answers[0]][:300]}",
        )
