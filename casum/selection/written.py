"""The chosen wordings as a Summary: traced to their sources, with their disputes and notices."""

from casum.analysis.disagreement import Disagreement
from casum.analysis.topic import Topic
from casum.languages.wording import Wording
from casum.models import STATIC
from casum.notices import Kind, Notice
from casum.selection.candidates import nothing_fits
from casum.selection.notices import notices
from casum.selection.solver import OUT_OF_TIME
from casum.selection.summary import Removal, Summary, SummarySentence
from casum.selection.task import Picks, Task


def written(task: Task, picks: Picks, in_time: bool = True) -> Summary:
    if not picks:
        raise nothing_fits(task)
    figures = task.facts.figures
    # A timeline is itself the history of its figures.
    disagreements = (found for pick in picks.items() for found in figures.disagreements(*pick))
    return Summary(
        tuple(_traced(task.topic, index, wording) for index, wording in picks.items()),
        tuple(d for d in disagreements if task.settings.by != "date" or _is_same_day(task, d)),
        (*notices(task, picks), *(() if in_time else [Notice(Kind.SOLVER, OUT_OF_TIME)])),
        task.query.models or (STATIC,),
    )


def _is_same_day(task: Task, dispute: Disagreement) -> bool:
    days = task.topic.days
    return all(days[other.sentence] == days[dispute.printed.sentence] for other in dispute.others)


def _traced(topic: Topic, index: int, wording: Wording) -> SummarySentence:
    kept = tuple(topic.locate(index, span) for span in wording.kept)
    removed = tuple(Removal(topic.locate(index, cut.span), cut.reason) for cut in wording.cuts)
    return SummarySentence(index, wording.text, kept, removed)
