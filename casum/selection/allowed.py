"""Which of a sentence's safe wordings ε and the user's choices allow."""

from collections.abc import Collection

from casum.languages.parse import Parse
from casum.languages.wording import Cut, Wording, reword
from casum.selection.task import Task


def allowed_wordings(task: Task, sentence: int, parse: Parse) -> list[Wording]:
    known = {wording.cuts: wording for wording in parse.wordings}
    proposed = {cut for cuts in known for cut in cuts}
    open_cuts = {cut for cut in proposed if _may_go(task, sentence, cut)}
    routine = {cut for cut in open_cuts if cut.routine}
    sets = dict.fromkeys(tuple(cut for cut in cuts if cut in open_cuts) for cuts in known)
    wordings = [known.get(cuts) or reword(parse.text, cuts) for cuts in sets]
    sound = [w for w in wordings if _is_vouched_for(task, sentence, w)]
    return _with_most_of(routine, sound)


def _may_go(task: Task, sentence: int, cut: Cut) -> bool:
    epsilon, language = task.settings.epsilon, task.topic.language
    if epsilon == 0 or task.is_restored(sentence, cut):
        return False
    counts = (c for c in task.facts.counts(sentence) if cut.span[0] <= c.span[0] < cut.span[1])
    # An outdated figure is worth nothing, however salient its words.
    if cut.routine or epsilon == 1 or any(map(task.facts.updates, counts)):
        return True
    stems = language.stem(language.word.findall(task.topic.texts[sentence][slice(*cut.span)]))
    # The paper counts stop words as 0. Leaving them out spreads ε's effect over its range.
    counted = [stem for stem, stop in stems if not stop or task.settings.training == "paper"]
    return sum(task.word_salience.get(stem, 0) for stem in counted) < epsilon * (len(counted) or 1)


def _is_vouched_for(task: Task, sentence: int, wording: Wording) -> bool:
    """Who said it may go only if another source says it too, with the same figures."""
    if not any(cut.needs_echo for cut in wording.cuts):
        return True
    disputed = any(task.facts.disagreements(sentence, wording))
    return task.analysis.similarity.confirms(sentence, wording.text) and not disputed


def _with_most_of(routine: Collection[Cut], wordings: list[Wording]) -> list[Wording]:
    def left_in(wording: Wording) -> int:
        return sum(any(a <= cut.span[0] < b for a, b in wording.kept) for cut in routine)

    fewest = min(map(left_in, wordings))
    return [wording for wording in wordings if left_in(wording) == fewest]
