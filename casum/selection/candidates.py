"""The shortlist: which sentences are parsed, and which of their wordings may be printed."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from casum.analysis.timeline import later_event
from casum.errors import InputError
from casum.languages.parse import Flaw, Parse, Reading
from casum.languages.wording import Wording
from casum.selection.allowed import allowed_wordings
from casum.selection.task import Task

_SHORTLIST = 42
_MOST_ROUNDS = 6
_LONGEST = 1500  # characters: longer than any sentence, and slow to parse


@dataclass(frozen=True, eq=False)
class Candidate:
    sentence: int
    parse: Parse
    wordings: dict[Wording, Reading]
    """Those that ε, the user's choices and readability allow, and that fit the budget."""


def word_count(wording: Wording) -> int:
    return wording.text.count(" ") + 1


def shortlist(task: Task, worth: np.ndarray, leaning: bool = False) -> list[Candidate]:
    """The pinned sentences, then the best by `worth` that read well. Never empty.

    `leaning` admits wordings that make sense only after the sentence before them. Only if nothing
    at all reads well are flawed sentences offered.
    """
    budget, facts = task.settings.words, task.facts

    def fits(sentence: int, wording: Wording, reading: Reading) -> bool:
        return word_count(wording) <= budget

    def stands_free(sentence: int, wording: Wording, reading: Reading) -> bool:
        return not reading.leans_on

    def is_sound(sentence: int, wording: Wording, reading: Reading) -> bool:
        counts = (count for count in facts.counts(sentence) if count.is_in(wording))
        excused = reading.flaw == Flaw.RELATIVE_DATE and sentence in essential
        return (not reading.flaw or excused) and not any(map(facts.updates, counts))

    pinned = _read(task, sorted(task.pinned))
    check_pins(sum(min(map(word_count, c.wordings)) for c in pinned), budget)
    ranked, size = _distinct(task, worth), max(_SHORTLIST, budget // 6)
    essential = set(task.answers)
    answers = _read(task, _open(task, task.answers))
    tried = {c.sentence: c for c in answers + _read(task, _context(task, answers))}
    for _ in range(_MOST_ROUNDS):
        batch = _read(task, list(itertools.islice(ranked, size)))
        tried |= {c.sentence: c for c in batch + _read(task, _updates(task, batch))}
        fitting = _keeping(list(tried.values()), fits)
        sound = _keeping(fitting, is_sound)
        free = _keeping(sound, stands_free)
        if len(batch) < size or sum(max(map(word_count, c.wordings)) for c in free) >= 2 * budget:
            break
    if not any(task.topic.positions[c.sentence] == 0 for c in pinned + free):
        # Better a "tomorrow" than a summary that never says what happened.
        essential.update(i for i in tried if task.topic.positions[i] == 0)
        sound = _keeping(fitting, is_sound)
        free = _keeping(sound, stands_free)
    if pinned or free:
        return _keeping(pinned, fits) + (sound if leaning else free)
    if not fitting:
        raise nothing_fits(task)
    return fitting


def check_pins(words: int, budget: int) -> None:
    if words > budget:
        raise InputError(
            f"The pinned sentences need {words} words, and the length is {budget}. "
            "Raise the length (--words) or unpin one."
        )


def nothing_fits(task: Task) -> InputError:
    topic = task.topic
    usable = [i for i in range(len(topic.sentences)) if _is_usable(task, i)]
    if not usable:
        return InputError(
            "No sentence can stand in a summary: each is excluded, is inside a longer quotation, "
            f"or runs past {_LONGEST:,} characters without ending. Add documents with whole "
            "sentences, or pin a sentence."
        )
    return InputError(
        f"No sentence fits in a length of {task.settings.words}: the shortest has "
        f"{topic.lengths[usable].min()} words. Raise the length (--words)."
    )


def _is_usable(task: Task, index: int) -> bool:
    return (
        index not in task.excluded
        and not task.topic.sentences[index].quoted
        and len(task.topic.texts[index]) <= _LONGEST
    )


def _distinct(task: Task, worth: np.ndarray) -> Iterator[int]:
    """Sentences by falling worth, each text once. Those that might fit come first."""
    topic, budget = task.topic, task.settings.words
    cuttable = topic.lengths <= (2 * budget if task.settings.epsilon else budget)
    fits = np.where(topic.lengths <= budget, 1, 0.5)
    order = np.argsort(-worth * fits, kind="stable")
    seen = {_plain(topic.texts[i]) for i in task.pinned | task.excluded}
    for index in order[cuttable[order]].tolist():
        if _is_usable(task, index) and (text := _plain(topic.texts[index])) not in seen:
            seen.add(text)
            yield index


def _plain(text: str) -> str:
    return re.sub(r"\W+", "", text.lower())


def _read(task: Task, sentences: list[int]) -> list[Candidate]:
    analysis = task.analysis
    parses = analysis.parse(sentences, task.settings.parser)
    return [
        Candidate(index, parse, analysis.read(index, parse, allowed_wordings(task, index, parse)))
        for index, parse in zip(sentences, parses, strict=True)
    ]


def _updates(task: Task, candidates: list[Candidate]) -> list[int]:
    """The sentences that give a later figure than a candidate's, however little else they say."""
    facts = task.facts
    later = {
        update.sentence
        for candidate in candidates
        for count in facts.counts(candidate.sentence)
        for update in facts.updates(count)
    }
    return _open(task, later)


def _context(task: Task, candidates: list[Candidate]) -> list[int]:
    """The sentences that these lean on, or that introduce their people and things."""
    topic = task.topic
    found: set[int] = set()
    for candidate in candidates:
        index, reading = candidate.sentence, next(iter(candidate.wordings.values()))
        first = index - topic.sentences[index].position
        if reading.leans_on:
            found.update(range(max(0, first, index - 2), index))
        if (event := later_event(topic, index)) is not None:
            found.add(event)
        for stem in (reading.nouns | reading.surnames) & topic.tokens.stems.keys():
            holders = topic.tokens.holders(topic.tokens.stems[stem])
            found.update(holders[holders >= first][:1].tolist())
    return _open(task, found)


def _open(task: Task, sentences: Iterable[int]) -> list[int]:
    return [i for i in sorted(sentences) if _is_usable(task, i) and i not in task.pinned]


def _keeping(
    candidates: list[Candidate], test: Callable[[int, Wording, Reading], bool]
) -> list[Candidate]:
    narrowed = (
        replace(c, wordings={w: r for w, r in c.wordings.items() if test(c.sentence, w, r)})
        for c in candidates
    )
    return [candidate for candidate in narrowed if candidate.wordings]
