"""The shortlist: which sentences are parsed, and which of their wordings may be printed."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from casum.analysis.topic import Topic
from casum.errors import InputError
from casum.languages.parse import Flaw, Parse, Reading, Tense
from casum.languages.wording import Wording
from casum.selection.needs import Needs
from casum.selection.task import Task

_SHORTLIST = 42
_MOST_ROUNDS = 6
_DEEPEST_NEED = 3
_SHORTEST_SPOKEN = 6  # words
_FEW = 4
"""Of so few documents, none can be spared."""
_SAME_WORDS = 0.9
"""The cosine from which a sentence is not worth a place beside another."""


@dataclass(frozen=True, eq=False)
class Candidate:
    sentence: int
    parse: Parse
    wordings: dict[Wording, Reading]
    """Those that ε, the user's choices and readability allow, and that fit the budget."""


def word_count(topic: Topic, sentence: int, wording: Wording) -> int:
    """With its speaker's name."""
    return wording.text.count(" ") + 1 + int(topic.name_lengths[sentence])


def shortlist(
    task: Task, worth: np.ndarray, needs: Needs | None = None, wanted: Iterable[int] = ()
) -> list[Candidate]:
    """The pinned sentences, then the best by `worth` that read well. Never empty.

    With `needs`, it has the sentences that those need too. Without, none leans on the one before
    it. Only if nothing at all reads well are flawed sentences offered.
    """

    def lengths(candidate: Candidate) -> list[int]:
        return [word_count(task.topic, candidate.sentence, each) for each in candidate.wordings]

    budget = task.settings.words
    pinned = _read(task, sorted(task.pinned))
    check_pins(sum(min(lengths(c)) for c in pinned), budget)
    ranked, size = _distinct(task, worth), max(_SHORTLIST, budget // 6)
    essential = [*task.answers, *(needs.latest if needs else ())]
    asked = [*wanted, *(sentence for part in task.query.parts for sentence in part[:4])]
    tried: dict[int, Candidate] = {}

    def fits(sentence: int, wording: Wording, reading: Reading) -> bool:
        return word_count(task.topic, sentence, wording) <= budget

    def is_sound(sentence: int, wording: Wording, reading: Reading) -> bool:
        return _is_sound(task, sentence, wording, reading, sentence in essential)

    def is_free(sentence: int, wording: Wording, reading: Reading) -> bool:
        return not reading.leans_on and is_sound(sentence, wording, reading)

    for _ in range(_MOST_ROUNDS):
        batch = list(itertools.islice(ranked, size))
        _take_in(task, needs, [*essential, *asked, *batch], tried)
        fitting = _keeping(tried.values(), fits)
        free = _keeping(fitting, is_free)
        if len(batch) < size or sum(max(lengths(c)) for c in free) >= 2 * budget:
            break
    # Better a "tomorrow" than a summary that never says what happened.
    is_opened = any(task.topic.positions[c.sentence] == 0 for c in pinned + free)
    if not is_opened or (len(task.topic.documents) <= _FEW and not task.facts.is_one_story):
        essential += (i for i in tried if task.topic.positions[i] == 0)
        free = _keeping(fitting, is_free)
    if pinned or free:
        return _keeping(pinned, fits) + (_keeping(fitting, is_sound) if needs else free)
    if not fitting:
        raise nothing_fits(task)
    return fitting


def _is_sound(task: Task, sentence: int, wording: Wording, reading: Reading, vital: bool) -> bool:
    topic, figures = task.topic, task.facts.figures
    mentions = [mention for mention in figures.mentions(sentence) if mention.is_in(wording)]
    if topic.genre.in_issues:
        if topic.days[sentence] == topic.days.max():
            return reading.flaw in (None, Flaw.RELATIVE_DATE)
        # What the newest issue no longer says may no longer hold, unless it simply happened.
        return not (reading.flaw or mentions) and reading.tense is Tense.PAST
    if topic.genre.spoken and topic.lengths[sentence] < _SHORTEST_SPOKEN:
        return False
    # One meeting has one "today".
    excused = (
        vital or (topic.genre.spoken and len(topic.documents) == 1)
    ) and reading.flaw is Flaw.RELATIVE_DATE
    return (not reading.flaw or excused) and not any(map(figures.updates, mentions))


def _take_in(
    task: Task, needs: Needs | None, sentences: Iterable[int], tried: dict[int, Candidate]
) -> None:
    """Add sentences to `tried`, along with those that they need or that give a later figure."""
    figures = task.facts.figures
    for _ in range(_DEEPEST_NEED + 1):
        new = (i for i in dict.fromkeys(sentences) if i not in tried and i not in task.pinned)
        batch = _read(task, list(filter(task.is_usable, new)))
        tried |= {candidate.sentence: candidate for candidate in batch}
        wanted = {
            update.sentence
            for candidate in batch
            for mention in figures.mentions(candidate.sentence)
            for update in figures.updates(mention)
        }
        for candidate in batch if needs else ():
            for wording, reading in candidate.wordings.items():
                if reading.flaw in (None, Flaw.RELATIVE_DATE) and needs:
                    own = needs.of(candidate.sentence, wording, reading)
                    wanted.update(i for need in own for i in need.sentences[:1])
        sentences = sorted(wanted)


def check_pins(words: int, budget: int) -> None:
    if words > budget:
        raise InputError(
            f"The pinned sentences need {words} words, and the length is {budget}. "
            "Raise the length (--words) or unpin one."
        )


def nothing_fits(task: Task) -> InputError:
    topic = task.topic
    if task.settings.since and not any(map(task.is_news, range(len(topic.sentences)))):
        return InputError(
            f"The documents since {task.settings.since} add nothing to the earlier ones."
        )
    usable = [i for i in range(len(topic.sentences)) if task.is_usable(i)]
    if not usable:
        return InputError(
            "No sentence can stand in a summary: each is excluded or is inside a longer quotation. "
            "Add documents, or pin a sentence."
        )
    shortest = int((topic.lengths + topic.name_lengths)[usable].min())
    if shortest <= task.settings.words:
        return InputError(
            f"No sentence that can be understood alone fits in a length of {task.settings.words}. "
            "Raise the length (--words), exclude fewer, or pin a sentence."
        )
    return InputError(
        f"No sentence fits in a length of {task.settings.words}: the shortest has "
        f"{shortest} words. Raise the length (--words)."
    )


def _distinct(task: Task, worth: np.ndarray) -> Iterator[int]:
    """Sentences by falling worth, without reprints of any. Those that might fit come first."""
    topic, budget, vectors = task.topic, task.settings.words, task.analysis.similarity.vectors
    cuttable = topic.lengths <= (2 * budget if task.settings.epsilon else budget)
    fits = np.where(topic.lengths <= budget, 1, 0.5)
    order = np.argsort(-worth * fits, kind="stable")
    seen = sorted(task.pinned)
    for index in order[cuttable[order]].tolist():
        alike = np.flatnonzero(vectors[seen] @ vectors[index] >= _SAME_WORDS).tolist()
        if not any(task.facts.repeats(seen[at], index) for at in alike) and task.is_news(index):
            seen.append(index)
            yield index


def _read(task: Task, sentences: list[int]) -> list[Candidate]:
    parses = task.analysis.parse(sentences, task.settings.parser)
    return list(map(Candidate, sentences, parses, task.readings(sentences)))


def _keeping(
    candidates: Iterable[Candidate], test: Callable[[int, Wording, Reading], bool]
) -> list[Candidate]:
    narrowed = (
        replace(c, wordings={w: r for w, r in c.wordings.items() if test(c.sentence, w, r)})
        for c in candidates
    )
    return [candidate for candidate in narrowed if candidate.wordings]
