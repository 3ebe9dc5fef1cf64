"""Which of a sentence's safe wordings ε and the other sources allow."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from casum.analysis.analysis import Analysis
from casum.languages.parse import Parse
from casum.languages.wording import Cut, Wording, reword
from casum.settings import Settings


@dataclass(frozen=True)
class CutRules:
    analysis: Analysis
    settings: Settings
    word_salience: Mapping[str, float]

    def wordings(self, sentence: int, parse: Parse, may_go: Callable[[Cut], bool]) -> list[Wording]:
        known = {wording.cuts: wording for wording in parse.wordings}
        open_cuts = set(filter(may_go, {cut for cuts in known for cut in cuts}))
        sets = dict.fromkeys(tuple(cut for cut in cuts if cut in open_cuts) for cuts in known)
        wordings = [known.get(cuts) or reword(parse.text, cuts) for cuts in sets]
        sound = [wording for wording in wordings if self._is_vouched_for(sentence, wording)]
        return _with_most_of([cut for cut in open_cuts if cut.routine], sound)

    def may_go(self, sentence: int, cut: Cut) -> bool:
        epsilon, topic, figures = (
            self.settings.epsilon,
            self.analysis.topic,
            self.analysis.facts.figures,
        )
        if epsilon == 0:
            return False
        if cut.holds_quantity:  # only an outdated figure is worth nothing
            start, end = cut.span
            held = [m for m in figures.mentions(sentence) if start <= m.quantity.span[0] < end]
            return bool(held) and all(map(figures.updates, held))
        if cut.routine or epsilon == 1:
            return True
        words = topic.language.word.findall(topic.texts[sentence][slice(*cut.span)])
        # The paper counts stop words as 0. Leaving them out spreads ε's effect over its range.
        as_printed = self.settings.training == "paper"
        counted = [stem for stem, stop in topic.language.stem(words) if as_printed or not stop]
        salience = sum(self.word_salience.get(stem, 0) for stem in counted)
        return salience < epsilon * (len(counted) or 1)

    def _is_vouched_for(self, sentence: int, wording: Wording) -> bool:
        """Who said it may go only if another source says it too, with the same figures."""
        if not any(cut.needs_second_source for cut in wording.cuts):
            return True
        facts = self.analysis.facts
        disputed = any(facts.figures.disagreements(sentence, wording))
        return facts.confirms(sentence, wording.text) and not disputed


def _with_most_of(routine: Collection[Cut], wordings: list[Wording]) -> list[Wording]:
    def left_in(wording: Wording) -> int:
        return sum(any(a <= cut.span[0] < b for a, b in wording.kept) for cut in routine)

    fewest = min(map(left_in, wordings))
    return [wording for wording in wordings if left_in(wording) == fewest]
