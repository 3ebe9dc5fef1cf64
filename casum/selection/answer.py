"""The lines that open a summary with the answer to its query."""

from casum.languages.parse import Flaw
from casum.selection.needs import Needs, Reason
from casum.selection.task import Task

_UNREADABLE = (Flaw.UNCLOSED, Flaw.NO_SPEAKER)


def answers_in_context(task: Task) -> tuple[int, ...]:
    """The answers that fit, the best first, each after what it points back at."""
    room = task.settings.words - int(task.topic.lengths[sorted(task.pinned)].sum())
    needs, opening = Needs(task), list[int]()
    for answer in task.answers:
        if not any(_clashes(task, answer, other) for other in opening):
            new = [
                i for i in _with_context(task, needs, answer, room, not opening) if i not in opening
            ]
            opening += new
            room -= int(task.topic.lengths[new].sum())
    return tuple(opening)


def _clashes(task: Task, one: int, other: int) -> bool:
    figures = task.facts.figures
    differing = (each for mention in figures.mentions(one) for each in figures.differing(mention))
    return task.facts.repeats(one, other) or any(each.sentence == other for each in differing)


def _with_context(task: Task, needs: Needs, answer: int, room: int, is_best: bool) -> list[int]:
    """The best answer comes with as much context as there is room for. Another needs all of it."""
    lengths = task.topic.lengths
    lines = _whole_quotation(task, answer) if task.topic.sentences[answer].quoted else [answer]
    if lengths[lines].sum() > room:
        return []
    for sentence in lines:  # which grows, with the nearest context first
        wording, reading = list(task.readings([sentence])[0].items())[-1]
        if reading.flaw in _UNREADABLE and not task.topic.sentences[sentence].quoted:
            return [] if sentence == answer else [answer] * is_best
        wanted = (Reason.ANTECEDENT, *[Reason.UPDATE] * (sentence == answer))
        own = (need for need in needs.of(sentence, wording, reading) if need.reason in wanted)
        for need in sorted(own, key=lambda need: (-need.reason, need.sentences)):
            if set(lines).isdisjoint(need.sentences):
                givers = [i for i in need.sentences if task.is_usable(i)][:1]
                if givers and lengths[lines + givers].sum() <= room:
                    lines += givers
                elif not is_best:
                    return []
    return sorted(lines)


def _whole_quotation(task: Task, sentence: int) -> list[int]:
    """All of the quotation that a sentence is in, if that opens, closes and names its speaker."""
    topic, paragraph = task.topic, task.topic.sentences[sentence].paragraph
    run = [
        i
        for i in topic.neighbours(sentence)[max(0, topic.positions[sentence] - 20) :][:40]
        if topic.sentences[i].paragraph == paragraph and topic.sentences[i].quoted
    ]
    text = " ".join(topic.texts[i] for i in run)
    is_whole = run and run[-1] - run[0] < len(run) and task.excluded.isdisjoint(run)
    if not is_whole or sum(map(text.count, '"“”')) % 2 or not any(mark in text for mark in '"“'):
        return []
    return run if any(parse.speaker() for parse in task.analysis.parse(run, "spacy")) else []
